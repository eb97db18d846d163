package export

import (
	"bufio"
	"strings"
	"unicode/utf8"

	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/report"
)

// terminalWidth is where paragraphs wrap. It is fixed, so that output does not depend on the terminal.
const terminalWidth = 100

// terminalPage writes text for a terminal. It holds blank lines back until more text follows.
type terminalPage struct {
	output
	begun  bool
	blanks int
}

func (p *terminalPage) line(text string) {
	if text = strings.TrimRight(prose.Printable(text), " "); text == "" {
		p.blanks++
		return
	}
	p.put(strings.Repeat("\n", p.blanks) + text + "\n")
	p.begun, p.blanks = true, 0
}

// gap leaves one blank line, however often it is called.
func (p *terminalPage) gap() {
	if p.begun {
		p.blanks = max(1, p.blanks)
	}
}

func (p *terminalPage) paragraph(indent, text string) {
	line := ""
	for word := range strings.FieldsSeq(text) {
		switch {
		case line == "":
			line = indent + word
		case utf8.RuneCountInString(line+word) >= terminalWidth:
			p.line(line)
			line = indent + word
		default:
			line += " " + word
		}
	}
	if line != "" {
		p.line(line)
	}
}

// Text draws a section as plain text.
func Text(section report.Section) string {
	var text strings.Builder
	page := terminalPage{output: output{bufio.NewWriter(&text)}}
	page.section(section)
	_ = page.Flush() // a Builder does not fail
	return text.String()
}

func (p *terminalPage) section(s report.Section) {
	p.gap()
	if s.Title != "" {
		p.line(s.Title)
	}
	indent := ""
	if s.Inset {
		indent = "  "
	}
	for _, paragraph := range s.Text {
		switch paragraph.Style {
		case report.Formula:
			p.line(indent + paragraph.Text)
		case report.Item:
			p.paragraph(indent+"  ", paragraph.Text)
		default:
			p.paragraph(indent, paragraph.Text)
		}
	}
	if s.Table != nil {
		p.table(indent, s.Table)
	}
	for _, part := range s.Parts {
		p.section(part)
	}
}

func (p *terminalPage) table(indent string, t *report.Table) {
	p.paragraph("", t.Caption)
	if indent == "" {
		p.gap()
	}
	right := map[int]bool{}
	for i, c := range t.Columns {
		right[i] = t.Align == report.ByKind && c.Numeric() || t.Align == report.Right && c.Kind != report.Estimate
	}
	p.columns(indent, gridOf(t, !t.Headless), right)
}

// columns aligns cells to the left, but for the columns in right.
func (p *terminalPage) columns(indent string, cells grid, right map[int]bool) {
	for i := range cells.rows {
		row := cells.row(i)
		for j, cell := range row {
			padding := strings.Repeat(" ", cells.widths[j]-utf8.RuneCountInString(cell))
			if right[j] {
				row[j] = padding + cell
			} else {
				row[j] = cell + padding
			}
		}
		p.line(indent + strings.Join(row, "  "))
	}
}

// grid holds printable cells while their columns are measured. There may be millions of rows, so each is one string.
type grid struct {
	rows   []string
	widths []int // in characters
}

func gridOf(t *report.Table, headed bool) (g grid) {
	if headed {
		g.add(t.Headings()...)
	}
	for row := range t.Rows {
		g.add(convert.Each(row, report.Cell.String)...)
	}
	return g
}

func (g *grid) add(cells ...string) {
	for j, cell := range cells {
		if j == len(g.widths) {
			g.widths = append(g.widths, 0)
		}
		cells[j] = prose.Printable(cell)
		g.widths[j] = max(g.widths[j], utf8.RuneCountInString(cell))
	}
	g.rows = append(g.rows, strings.Join(cells, "\t"))
}

func (g *grid) row(i int) []string { return strings.Split(g.rows[i], "\t") }
