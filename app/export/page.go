package export

import (
	"bufio"
	"io"
	"strings"

	"github.com/pithfit/pith/app/prose"
)

// page is a document for reading. Its methods take plain text, and escape it.
type page interface {
	heading(text string)
	paragraph(text string)
	table(s sheet)
}

// output keeps the first error of any write until Flush.
type output struct{ *bufio.Writer }

func (o output) put(text string) { _, _ = o.WriteString(text) }

// writePage writes a document in Markdown, LaTeX or HTML.
func writePage(w io.Writer, format Format, title string, fill func(page)) error {
	out := output{bufio.NewWriter(w)}
	switch format {
	case FormatMarkdown:
		out.put("# " + markdownText(title) + "\n")
		fill(markdownPage{out})
	case FormatLaTeX:
		out.put(latexPreamble + `\section*{` + latexText(title) + "}\n")
		fill(latexPage{out})
		out.put("\n\\end{document}\n")
	case FormatHTML:
		p := htmlPage{out}
		p.open(title)
		fill(p)
		p.close()
	default:
		_, err := FormatNamed(string(format))
		return err
	}
	return out.Flush()
}

type markdownPage struct{ output }

func (p markdownPage) heading(text string) { p.put("\n## " + markdownText(text) + "\n") }

func (p markdownPage) paragraph(text string) {
	text = markdownText(strings.TrimSpace(text))
	// At the start of a line, these would begin a list or a rule.
	if rest := strings.TrimLeft(text, "0123456789"); rest != "" && strings.ContainsAny(rest[:1], "-+=.)") {
		text = text[:len(text)-len(rest)] + `\` + rest
	}
	p.put("\n" + text + "\n")
}

func (p markdownPage) table(s sheet) {
	line := func(cells []string) {
		for _, text := range cells {
			p.put("| " + markdownText(text) + " ")
		}
		p.put("|\n")
	}
	p.put("\n")
	line(s.headings())
	for _, c := range s.columns {
		if c.show != nil {
			p.put("| ---: ")
		} else {
			p.put("| --- ")
		}
	}
	p.put("|\n")
	for row := range s.rows {
		line(s.shown(row))
	}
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
