package export

import (
	"bufio"
	"io"
	"strings"
)

// page is a document for reading. Its methods take plain text, and escape it.
type page interface {
	heading(text string)
	paragraph(text string)
	table(s sheet)
}

// writePage writes a document in Markdown, LaTeX or HTML.
func writePage(w io.Writer, format Format, title string, fill func(page)) error {
	out := bufio.NewWriter(w) // keeps the first error until Flush
	switch format {
	case FormatMarkdown:
		out.WriteString("# " + markdownText(title) + "\n")
		fill(markdownPage{out})
	case FormatLaTeX:
		out.WriteString(latexPreamble + `\section*{` + latexText(title) + "}\n")
		fill(latexPage{out})
		out.WriteString("\n\\end{document}\n")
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

type markdownPage struct{ *bufio.Writer }

func (p markdownPage) heading(text string) { p.WriteString("\n## " + markdownText(text) + "\n") }

func (p markdownPage) paragraph(text string) {
	text = markdownText(strings.TrimSpace(text))
	// At the start of a line, these would begin a list or a rule.
	if rest := strings.TrimLeft(text, "0123456789"); rest != "" && strings.ContainsAny(rest[:1], "-+=.)") {
		text = text[:len(text)-len(rest)] + `\` + rest
	}
	p.WriteString("\n" + text + "\n")
}

func (p markdownPage) table(s sheet) {
	line := func(cells []string) {
		for _, text := range cells {
			p.WriteString("| " + markdownText(text) + " ")
		}
		p.WriteString("|\n")
	}
	p.WriteString("\n")
	line(s.headings())
	for _, c := range s.columns {
		if c.show != nil {
			p.WriteString("| ---: ")
		} else {
			p.WriteString("| --- ")
		}
	}
	p.WriteString("|\n")
	for row := range s.rows {
		line(s.shown(row))
	}
}

// markdownText escapes whatever could start emphasis, code, a link, a tag, mathematics or a new cell.
func markdownText(text string) string {
	var out strings.Builder
	text = Printable(text)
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
