package export

import (
	"strings"
	"unicode/utf8"

	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/report"
)

// terminalWidth is where paragraphs wrap. It is fixed, so that output does not depend on the terminal.
const terminalWidth = 100

// terminalPage gathers text for a terminal.
type terminalPage struct {
	strings.Builder
}

func (p *terminalPage) line(text string) {
	p.WriteString(strings.TrimRight(prose.Printable(text), " ") + "\n")
}

// gap leaves one blank line, however often it is called.
func (p *terminalPage) gap() {
	if p.Len() > 0 && !strings.HasSuffix(p.String(), "\n\n") {
		p.WriteByte('\n')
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
	var page terminalPage
	page.section(section)
	return page.text()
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
	cells, right := t.Texts(), map[int]bool{}
	if t.Headless {
		cells = cells[1:]
	}
	for i, c := range t.Columns {
		right[i] = t.Align == report.ByKind && c.Numeric() || t.Align == report.Right && c.Kind != report.Estimate
	}
	p.columns(indent, cells, right)
}

// columns aligns cells to the left, but for the columns in right.
func (p *terminalPage) columns(indent string, cells [][]string, right map[int]bool) {
	widths := widthsOf(cells)
	for _, row := range cells {
		for j, cell := range row {
			padding := strings.Repeat(" ", widths[j]-utf8.RuneCountInString(cell))
			if right[j] {
				row[j] = padding + cell
			} else {
				row[j] = cell + padding
			}
		}
		p.line(indent + strings.Join(row, "  "))
	}
}

// widthsOf measures each column, in characters.
func widthsOf(cells [][]string) map[int]int {
	widths := map[int]int{}
	for _, row := range cells {
		for j, cell := range row {
			widths[j] = max(widths[j], utf8.RuneCountInString(cell))
		}
	}
	return widths
}

func (p *terminalPage) text() string { return strings.TrimRight(p.String(), "\n") + "\n" }
