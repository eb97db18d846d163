package export

import (
	"bytes"
	_ "embed" // the style sheet
	"encoding/base64"
	"fmt"
	"html"

	"github.com/pithfit/pith/app/chart"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/report"
	"github.com/pithfit/pith/models/vector"
)

//go:embed report.css
var styleSheet string

// htmlPage is one file that loads nothing and runs nothing.
type htmlPage struct{ output }

func htmlText(text string) string { return html.EscapeString(prose.Printable(text)) }

func (p htmlPage) open(s report.Section, depth int) (ending string) {
	switch {
	case s.Folded:
		p.put("<details><summary>" + htmlText(s.Title) + "</summary>\n")
		return "</details>\n"
	case depth > 0:
		fmt.Fprintf(p, "<h%d>%s</h%[1]d>\n", min(depth+1, 3), htmlText(s.Title))
		return ""
	}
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
`, htmlText(s.Title), styleSheet)
	return "</body>\n</html>\n"
}

func (p htmlPage) paragraph(paragraph report.Paragraph) {
	fmt.Fprintf(p, "<p class=\"%s\">%s</p>\n", paragraph.Style, htmlText(paragraph.Text))
}

func (p htmlPage) table(t *report.Table) {
	cell := func(tag string, column report.Column, markup string) {
		class := ""
		if column.Numeric() {
			class = ` class="number"`
		}
		fmt.Fprintf(p, "<%s%s>%s</%[1]s>", tag, class, markup)
	}
	p.put("<div class=\"scroll\"><table>\n<thead><tr>")
	for _, column := range t.Columns {
		cell("th", column, htmlText(column.Heading))
	}
	p.put("</tr></thead>\n<tbody>\n")
	for row := range t.Rows {
		p.put("<tr>")
		for _, c := range row {
			bar := ""
			if c.Kind == report.Share && vector.IsFinite(c.Value) {
				bar = fmt.Sprintf(`<span class="bar"><span style="width:%.0f%%"></span></span>`, 100*c.Value)
			}
			cell("td", c.Column, bar+htmlText(c.String()))
		}
		p.put("</tr>\n")
	}
	p.put("</tbody></table></div>\n")
}

// figures embeds each plot as an image, so that nothing in it is part of the page.
func (p htmlPage) figures(figures []report.Figure) error {
	if figures == nil {
		return nil
	}
	p.put("<div class=\"figures\">\n")
	for _, figure := range figures {
		var svg bytes.Buffer
		if err := figure.Write(&svg, chart.SVG, figure.View); err != nil {
			return err
		}
		fmt.Fprintf(p, "<figure><img alt=\"%[1]s\" src=\"data:image/svg+xml;base64,%[2]s\"><figcaption>%[1]s</figcaption></figure>\n",
			htmlText(figure.Caption), base64.StdEncoding.EncodeToString(svg.Bytes()))
	}
	p.put("</div>\n")
	return nil
}
