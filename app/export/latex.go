package export

import (
	"fmt"
	"strings"

	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/report"
)

const latexPreamble = `\documentclass{article}
\usepackage[margin=2cm]{geometry}
\usepackage{amsmath,array,booktabs,iftex,longtable}
% pdfLaTeX shows a character that it has no type for by its number.
\ifPDFTeX\usepackage[T1]{fontenc}\newcommand\unicode[2]{[U+#1]}\else\newcommand\unicode[2]{#2}\fi
\setlength\parindent{0pt}\setlength\parskip{1ex}\setlength\tabcolsep{4pt}\raggedright
\begin{document}
`

type latexPage struct{ output }

func (p latexPage) open(s report.Section, depth int) (ending string) {
	if depth == 0 {
		p.put(latexPreamble)
		ending = "\n\\end{document}\n"
	}
	p.put("\n\\" + strings.Repeat("sub", min(depth, 2)) + "section*{" + LaTeXText(s.Title) + "}\n")
	return ending
}

func (p latexPage) paragraph(paragraph report.Paragraph) {
	p.put("\n" + LaTeXText(paragraph.Text) + "\n")
}

func (p latexPage) table(t *report.Table) {
	cells := gridOf(t, true)
	widths := cells.widths
	// Long text wraps, in what is left of a line of about this many characters.
	const long = 24
	left, wanted := 104, 0
	for i, width := range widths {
		left -= 2
		if width > long && !t.Columns[i].Numeric() {
			wanted += min(width, 60)
		} else {
			left -= width
		}
	}
	size := `\small`
	if left < 0 { // even what cannot wrap is too wide
		size = `\scriptsize`
	}
	p.put("\n{" + size + "\n\\begin{longtable}[l]{@{}")
	for i, c := range t.Columns {
		switch {
		case c.Numeric():
			p.put("r")
		case widths[i] > long:
			fmt.Fprintf(p, `>{\raggedright\arraybackslash}p{%.2f\linewidth}`, float64(min(widths[i], max(14, left*min(widths[i], 60)/wanted)))/104)
		default:
			p.put("l")
		}
	}
	line := func(texts []string) {
		for i, text := range texts {
			texts[i] = LaTeXText(text)
			if t.Columns[i].Numeric() && strings.HasPrefix(text, "-") {
				texts[i] = "$-$" + LaTeXText(text[1:])
			}
		}
		p.put(strings.Join(texts, " & ") + " \\\\\n")
	}
	p.put("@{}}\n\\toprule\n")
	line(cells.row(0))
	p.put("\\midrule\n\\endhead\n")
	for i := 1; i < len(cells.rows); i++ {
		line(cells.row(i))
	}
	p.put("\\bottomrule\n\\end{longtable}}\n")
}

// LaTeXText makes text safe in a paragraph or a table's cell.
func LaTeXText(text string) string {
	var out strings.Builder
	previous := ' '
	for _, r := range prose.Printable(text) {
		switch symbol := latexSymbol(r); {
		case strings.ContainsRune("#$%&_{}", r):
			out.WriteString(`\` + string(r))
		case strings.ContainsRune("[]*`", r), r == previous && strings.ContainsRune("-,'", r):
			// Braces keep these from being read as an option of the \\ before them, or as half of a ligature.
			out.WriteString("{" + string(r) + "}")
		case symbol != "":
			out.WriteString(symbol)
		case r < 0x180 && !strings.ContainsRune("ĦħĸĿŀŉŦŧſ", r), strings.ContainsRune("–—‘’“”…€‰", r):
			out.WriteRune(r)
		default:
			fmt.Fprintf(&out, `\unicode{%04X}{%c}`, r, r)
		}
		if r == '+' || r == '*' { // a long formula may break here
			out.WriteString(`\allowbreak{}`)
		}
		previous = r
	}
	return out.String()
}

func latexSymbol(r rune) string {
	if name := LaTeXGreek(r); name != "" {
		return "$" + name + "$"
	}
	for _, symbol := range [...]struct {
		r    rune
		code string
	}{
		{'\\', `\textbackslash{}`}, {'^', `\textasciicircum{}`}, {'~', `\textasciitilde{}`}, {'<', `\textless{}`},
		{'>', `\textgreater{}`}, {'|', `\textbar{}`}, {'"', `\textquotedbl{}`}, {'−', `$-$`}, {'≤', `$\le$`}, {'≥', `$\ge$`},
		{'≈', `$\approx$`}, {'√', `$\surd$`}, {'∞', `$\infty$`}, {'→', `$\to$`}, {'⁻', `$^-$`}, {'′', `$'$`},
	} {
		if symbol.r == r {
			return symbol.code
		}
	}
	switch {
	case r >= '₀' && r <= '₉':
		return fmt.Sprintf("$_%d$", r-'₀')
	case r == '⁰' || r >= '⁴' && r <= '⁹':
		return fmt.Sprintf("$^%d$", r-'⁰')
	}
	return ""
}

// GreekNames spells α to ω, in the order of Unicode.
const GreekNames = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho varsigma sigma tau upsilon phi chi psi omega"

// GreekName spells a Greek letter, with a capital if it is one. For any other character it returns "".
func GreekName(r rune) string {
	switch {
	case r == 'µ':
		return "mu"
	case r >= 'α' && r <= 'ω':
		return strings.Fields(GreekNames)[r-'α']
	case r >= 'Α' && r <= 'Ω':
		name := GreekName(r - 'Α' + 'α')
		return strings.ToUpper(name[:1]) + name[1:]
	}
	return ""
}

// LaTeXGreek is a Greek letter in mathematics. TeX has no names for those that look like Latin ones.
func LaTeXGreek(r rune) string {
	const alike, latin = "ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo"
	if at := strings.IndexRune(alike, r); at >= 0 {
		return latin[at/2 : at/2+1]
	}
	if name := GreekName(r); name != "" && name != "Varsigma" {
		return `\` + name
	}
	return ""
}
