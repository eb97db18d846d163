// Package export draws the documents of package report, for other programs and for people. It writes to an
// io.Writer and opens no file.
//
// Formats for programs have every number at full precision, and formats for reading round them. A user's
// names and formulas stay text in all of them.
package export

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/report"
)

// Format is a kind of file, named as --format takes it.
type Format string

// The formats.
const (
	FormatText     Format = "text"
	FormatCSV      Format = "csv"
	FormatTSV      Format = "tsv"
	FormatJSON     Format = "json"
	FormatMarkdown Format = "markdown"
	FormatLaTeX    Format = "latex"
	FormatXLSX     Format = "xlsx"
	FormatHTML     Format = "html"
)

// Option describes a format or a language, for a menu or a message.
type Option[T ~string] struct {
	ID         T
	Title      string
	Extensions []string // with their points, the usual one first
}

// Formats lists the formats, the usual one first.
func Formats() []Option[Format] {
	return []Option[Format]{
		{FormatCSV, "CSV", []string{".csv"}},
		{FormatXLSX, "Excel workbook", []string{".xlsx"}},
		{FormatHTML, "HTML report", []string{".html", ".htm"}},
		{FormatMarkdown, "Markdown", []string{".md", ".markdown"}},
		{FormatLaTeX, "LaTeX", []string{".tex"}},
		{FormatJSON, "JSON", []string{".json"}},
		{FormatTSV, "Tab-separated", []string{".tsv"}},
		{FormatText, "Plain text", []string{".txt"}},
	}
}

// FormatNamed finds a format by its name or its extension. The error lists the choices.
func FormatNamed(name string) (Format, error) { return OptionNamed(Formats(), "format", name) }

// FormatOf chooses a format by a file's extension. The error lists the choices.
func FormatOf(path string) (Format, error) { return OptionOf(Formats(), path) }

// OptionNamed finds an option by its name or its extension. what is the noun for one.
func OptionNamed[T ~string](options []Option[T], what, name string) (T, error) {
	var names []string
	for _, option := range options {
		if strings.EqualFold(name, string(option.ID)) || strings.EqualFold("."+name, option.Extensions[0]) {
			return option.ID, nil
		}
		names = append(names, string(option.ID))
	}
	return "", fmt.Errorf("there is no %s %q; the choices are %s", what, prose.Shorten(name, 40), strings.Join(names, ", "))
}

// OptionOf chooses an option by a file's extension.
func OptionOf[T ~string](options []Option[T], path string) (T, error) {
	var usual []string
	for _, option := range options {
		for _, extension := range option.Extensions {
			if strings.EqualFold(filepath.Ext(path), extension) {
				return option.ID, nil
			}
		}
		usual = append(usual, option.Extensions[0])
	}
	return "", fmt.Errorf("%s: the name must end in one of %s", path, strings.Join(usual, ", "))
}

// Medium is what a document in the format is for.
func (f Format) Medium() report.Medium {
	switch f {
	case FormatText:
		return report.Terminal
	case FormatMarkdown, FormatLaTeX:
		return report.Page
	case FormatHTML:
		return report.Web
	case FormatXLSX:
		return report.Workbook
	}
	return report.Data
}

// Write draws a document that was made for the format's medium.
func Write(ctx context.Context, w io.Writer, format Format, document report.Section) (err error) {
	out := output{bufio.NewWriter(w)}
	switch format {
	case FormatText:
		document.Title = "" // whoever asked knows what for
		(&terminalPage{output: out}).section(document)
	case FormatCSV:
		err = writeCSV(out, document.Tables()[0])
	case FormatTSV:
		err = writeDelimited(out, '\t', document.Tables()[0])
	case FormatJSON:
		err = writeObjects(out, document.Tables()[0])
	case FormatXLSX:
		err = writeWorkbook(ctx, out, document.Tables())
	case FormatMarkdown:
		err = draw(markdownPage{out}, document, 0)
	case FormatLaTeX:
		err = draw(latexPage{out}, document, 0)
	case FormatHTML:
		err = draw(htmlPage{out}, document, 0)
	default:
		_, err = FormatNamed(string(format))
	}
	return cmp.Or(err, ctx.Err(), out.Flush())
}

// Result writes some part of a result.
func Result(ctx context.Context, w io.Writer, format Format, part report.Builder, r *analysis.Result, options report.Options) error {
	options.Medium = format.Medium()
	document, err := part(ctx, r, options)
	if err != nil {
		return err
	}
	return Write(ctx, w, format, document)
}

// Ranking writes a result's ranking, which as JSON is more than a table.
func Ranking(ctx context.Context, w io.Writer, format Format, r *analysis.Result, options report.Options) error {
	if format == FormatJSON {
		return rankingAsJSON(ctx, w, r)
	}
	return Result(ctx, w, format, report.Ranking, r, options)
}

// Batch writes the summaries of many files or groups, which as JSON are more than a table.
func Batch(ctx context.Context, w io.Writer, format Format, summaries []report.Summary) error {
	if format == FormatJSON {
		return batchAsJSON(w, summaries)
	}
	return Write(ctx, w, format, report.Batch(summaries, format.Medium()))
}

// Comment is how a file in the format holds a [safefile.Stamp]. It is empty if the format has no comments.
func (f Format) Comment() string {
	return map[Format]string{FormatText: "\n# %s", FormatMarkdown: "\n<!-- %s -->", FormatHTML: "<!-- %s -->", FormatLaTeX: "% %s"}[f]
}

// Wrote reports whether a file that has no stamp is one of this package's, by asking the writer of each format.
func Wrote(file *io.SectionReader) bool {
	again := func() io.Reader { return io.NewSectionReader(file, 0, min(file.Size(), mostJudged)) }
	return wroteWorkbook(file) || wroteDelimited(again(), ',') || wroteDelimited(again(), '\t') || wroteObjects(again()) || wroteJSON(again())
}

// mostJudged bounds the bytes that are read to tell whose a file is.
const mostJudged = 64 << 20
