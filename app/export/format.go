// Package export writes results for other programs and for people: a ranking, the summary of a batch,
// fitted values, and a fitted formula as code. It writes to an io.Writer and opens no file.
//
// Formats for programs have every number at full precision, and formats for reading round them. A user's
// names and formulas stay text in all of them.
package export

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/prose"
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

// Formats lists the formats. [Ranking], [Summary] and [Values] can each write all of them.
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
func FormatNamed(name string) (Format, error) { return optionNamed(Formats(), "format", name) }

// FormatOf chooses a format by a file's extension. The error lists the choices.
func FormatOf(path string) (Format, error) { return optionOf(Formats(), path) }

func optionNamed[T ~string](options []Option[T], what, name string) (T, error) {
	var names []string
	for _, option := range options {
		if strings.EqualFold(name, string(option.ID)) || strings.EqualFold("."+name, option.Extensions[0]) {
			return option.ID, nil
		}
		names = append(names, string(option.ID))
	}
	return "", fmt.Errorf("there is no %s %q; the choices are %s", what, prose.Shorten(name, 40), strings.Join(names, ", "))
}

func optionOf[T ~string](options []Option[T], path string) (T, error) {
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

// sourceName names the data without the folders above its file, which a reader of an export has no need to see.
func sourceName(r *analysis.Result) string {
	folders, _ := filepath.Split(r.Setup.Table.Name)
	if !slices.Contains(r.Setup.Inputs, r.Setup.Table.Name) && !filepath.IsAbs(folders) {
		return r.Setup.Name()
	}
	return strings.TrimPrefix(r.Setup.Name(), folders)
}

// writeSheet writes a lone table in any format.
func writeSheet(ctx context.Context, w io.Writer, format Format, s sheet) error {
	switch format {
	case FormatCSV:
		return s.writeCSV(w)
	case FormatTSV:
		return s.writeDelimited(w, '\t')
	case FormatJSON:
		return s.writeJSON(w)
	case FormatXLSX:
		return writeWorkbook(ctx, w, s)
	case FormatText:
		cells := [][]string{s.headings()}
		for row := range s.rows {
			cells = append(cells, s.shown(row))
		}
		return TextTable(w, s.caption, cells)
	}
	return writePage(w, format, s.name, func(p page) {
		p.paragraph(s.caption)
		p.table(s)
	})
}
