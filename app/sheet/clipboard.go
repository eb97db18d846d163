package sheet

import (
	"slices"
	"strings"

	"github.com/pithfit/pith/app/table/value"
)

// Split divides text that a spreadsheet has copied into rows of cells. An empty line is an empty cell, which
// encoding/csv would drop, moving the rest of its column up beside the wrong rows.
func Split(text string) (cells [][]string) {
	for line := range strings.Lines(strings.TrimRight(text, "\r\n")) {
		cells = append(cells, strings.Split(strings.TrimRight(line, "\r\n"), "\t"))
	}
	return cells
}

// Copy writes a block for a spreadsheet to paste.
func (s Sheet) Copy(b Block) string {
	b, some := s.Within(b)
	if !some {
		return ""
	}
	var text strings.Builder
	cells := make([]string, b.Last.Column-b.First.Column+1)
	for row := b.First.Row; row <= b.Last.Row; row++ {
		for i := range cells {
			cells[i] = s.Text(Place{row, b.First.Column + i})
		}
		text.WriteString(Line(cells))
	}
	return text.String()
}

var oneCell = strings.NewReplacer("\t", " ", "\n", " ", "\r", " ")

// Line writes a row of cells for a spreadsheet to paste. Text that it would take for a formula is marked as text.
func Line(cells []string) string {
	cells = slices.Clone(cells)
	for i := range cells {
		cells[i] = oneCell.Replace(cells[i])
		if strings.IndexAny(cells[i], `=+-@"`) == 0 && !value.ReadNumber(cells[i], '.').IsBare() {
			cells[i] = "'" + cells[i]
		}
	}
	return strings.Join(cells, "\t") + "\n"
}
