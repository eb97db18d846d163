package export

import (
	"bufio"
	"cmp"
	"strings"

	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/report"
)

// page is a document for reading. Its methods take plain text, and escape it.
type page interface {
	// open begins a section that has a title, and returns what ends it. The document itself is at depth 0.
	open(s report.Section, depth int) (ending string)
	paragraph(report.Paragraph)
	figures([]report.Figure) error
	table(*report.Table)
	put(markup string)
}

// output keeps the first error of any write until Flush.
type output struct{ *bufio.Writer }

func (o output) put(text string) { _, _ = o.WriteString(text) }

// figures passes over the plots, for a page that cannot hold them.
func (output) figures([]report.Figure) error { return nil }

func draw(p page, s report.Section, depth int) error {
	if s.Title != "" || depth == 0 {
		defer p.put(p.open(s, depth))
	}
	for _, paragraph := range s.Text {
		p.paragraph(paragraph)
	}
	err := p.figures(s.Figures)
	if s.Table != nil && s.Table.Caption != "" {
		p.paragraph(report.Paragraph{Text: s.Table.Caption})
	}
	if s.Table != nil {
		p.table(s.Table)
	}
	for _, part := range s.Parts {
		err = cmp.Or(err, draw(p, part, depth+1))
	}
	return err
}

type markdownPage struct{ output }

func (p markdownPage) open(s report.Section, depth int) string {
	if depth > 0 {
		p.put("\n")
	}
	p.put(strings.Repeat("#", depth+1) + " " + markdownText(s.Title) + "\n")
	return ""
}

func (p markdownPage) table(t *report.Table) {
	line := func(cells []string) { p.put("| " + strings.Join(cells, " | ") + " |\n") }
	p.put("\n")
	line(convert.Each(t.Headings(), markdownText))
	line(convert.Each(t.Columns, func(c report.Column) string {
		if c.Numeric() {
			return "---:"
		}
		return "---"
	}))
	for row := range t.Rows {
		line(convert.Each(row, func(c report.Cell) string { return markdownText(c.String()) }))
	}
}

func (p markdownPage) paragraph(paragraph report.Paragraph) {
	text := markdownText(strings.TrimSpace(paragraph.Text))
	// At the start of a line, these would begin a list or a rule.
	if rest := strings.TrimLeft(text, "0123456789"); rest != "" && strings.ContainsAny(rest[:1], "-+=.)") {
		text = text[:len(text)-len(rest)] + `\` + rest
	}
	p.put("\n" + text + "\n")
}

// markdownText escapes whatever could start emphasis, code, a link, a tag, mathematics or a new cell.
func markdownText(text string) string {
	var out strings.Builder
	text = prose.Printable(text)
	for i, r := range text {
		switch {
		case r == '<':
			out.WriteString("&lt;")
			continue
		case strings.ContainsRune("\\`*_[]|~^$#&>@", r), strings.HasPrefix(text[i:], "://"), r == '.' && strings.HasSuffix(text[:i], "www"):
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}
