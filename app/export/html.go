package export

import (
	"bytes"
	_ "embed" // the style sheet
	"encoding/base64"
	"fmt"
	"html"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/chart"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/registry"
)

//go:embed report.css
var styleSheet string

// htmlPage is one file that loads nothing and runs nothing.
type htmlPage struct{ output }

func htmlText(text string) string { return html.EscapeString(prose.Printable(text)) }

func (p htmlPage) open(title string) {
	fmt.Fprintf(p, `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>%[1]s</title>
<style>
%[2]s</style>
</head>
<body>
<h1>%[1]s</h1>
`, htmlText(title), styleSheet)
}

func (p htmlPage) close() { p.put("</body>\n</html>\n") }

func (p htmlPage) element(tag, class, text string) {
	if class != "" {
		class = ` class="` + class + `"`
	}
	fmt.Fprintf(p, "<%s%s>%s</%[1]s>\n", tag, class, htmlText(text))
}

func (p htmlPage) heading(text string)   { p.element("h2", "", text) }
func (p htmlPage) paragraph(text string) { p.element("p", "", text) }

func (p htmlPage) table(s sheet) {
	line := func(tag string, texts []string, row []cell) {
		p.put("<tr>")
		for i, text := range texts {
			class, bar := "", ""
			if s.columns[i].show != nil {
				class = ` class="number"`
			}
			if s.columns[i].bar && row != nil && exists(row[i].value) {
				bar = fmt.Sprintf(`<span class="bar"><span style="width:%.0f%%"></span></span>`, 100*row[i].value)
			}
			fmt.Fprintf(p, "<%s%s>%s%s</%[1]s>", tag, class, bar, htmlText(text))
		}
		p.put("</tr>\n")
	}
	p.put("<div class=\"scroll\"><table>\n<thead>")
	line("th", s.headings(), nil)
	p.put("</thead>\n<tbody>\n")
	for row := range s.rows {
		line("td", s.shown(row), row)
	}
	p.put("</tbody></table></div>\n")
}

// figure embeds a plot as an image, so that nothing in it is part of the page.
func (p htmlPage) figure(figure *chart.Figure, view chart.View, caption string) error {
	var svg bytes.Buffer
	if err := figure.Write(&svg, chart.SVG, view); err != nil {
		return err
	}
	fmt.Fprintf(p, "<figure><img alt=\"%[1]s\" src=\"data:image/svg+xml;base64,%[2]s\"><figcaption>%[1]s</figcaption></figure>\n",
		htmlText(caption), base64.StdEncoding.EncodeToString(svg.Bytes()))
	return nil
}

// folded puts what fill writes behind a line that opens it.
func (p htmlPage) folded(summary string, fill func()) {
	p.put("<details>")
	p.element("summary", "", summary)
	fill()
	p.put("</details>\n")
}

// report writes the verdict, plots, ranking, best candidates and method.
func (p htmlPage) report(r *analysis.Result) error {
	const listed, described = 15, 5
	p.element("p", "account", r.Account())
	verdict, class := r.Verdict(), "verdict"
	if verdict.Doubtful() {
		class += " doubtful"
	}
	p.element("p", class, verdict.Text)
	for _, remark := range r.Remarks() {
		p.element("p", "remark", remark)
	}
	if rows := r.Standings.Rows; len(rows) > 0 {
		caption := analysis.Label(rows[0].Info) + ", with its 95% bands and its residuals."
		if r.Data.Symbols != nil {
			caption = "The sequence and the running shares of its symbols."
		} else if r.Data.Kind() == registry.KindSequence {
			caption = "The sequence and its running share of ones."
		} else if len(r.Data.Predictors()) > 1 {
			caption = analysis.Label(rows[0].Info) + ": observed against fitted."
		}
		p.put("<div class=\"figures\">\n")
		err := p.figure(chart.Of(r), chart.Opening(r), caption)
		if err == nil && len(rows) > 1 {
			err = p.figure(chart.ComplexityOf(r), chart.View{}, "Code length against the number of parameters. The winner is ringed.")
		}
		if err != nil {
			return err
		}
		p.put("</div>\n")

		p.heading("Ranking")
		p.table(standingsSheet(r, rows[:min(listed, len(rows))], true))
		p.element("p", "remark", standingsKey(r))
		if len(rows) > listed {
			p.folded(fmt.Sprintf("%d more", len(rows)-listed), func() { p.table(standingsSheet(r, rows[listed:], true)) })
		}
	}
	if count := len(r.Standings.Unranked); count > 0 {
		p.folded(fmt.Sprintf("%d unranked", count), func() { p.table(unrankedSheet(r)) })
	}
	for i, row := range r.Standings.Rows[:min(described, len(r.Standings.Rows))] {
		details := r.Details(row.Candidate)
		if title := fmt.Sprintf("%d. %s", row.Rank, details[0].Title); i == 0 {
			p.heading("The best model: " + details[0].Title)
			p.details(details)
		} else {
			if i == 1 {
				p.heading("Runners-up")
			}
			p.folded(title, func() { p.details(details) })
		}
	}
	addReplicates(p, r)
	p.heading("Method")
	for _, text := range method(r) {
		p.paragraph(text)
	}
	p.paragraph("Each other code's column gives the bits behind that code's own best.")
	for _, code := range r.Codes() {
		if code.ID != r.Standings.Score {
			p.paragraph(code.Name + ". " + code.About)
		}
	}
	return nil
}

func (p htmlPage) details(details analysis.Details) {
	for i, section := range details {
		if i > 0 {
			p.element("h3", "", section.Title)
		}
		for _, text := range section.Text {
			class := ""
			if strings.HasPrefix(text, "y = ") {
				class = "formula"
			}
			p.element("p", class, text)
		}
		if section.Table != nil {
			p.table(textSheet(section.Title, section.Table))
		}
	}
}
