package table

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/table/jcamp"
	"github.com/pithfit/pith/app/table/layout"
	"github.com/pithfit/pith/app/table/prism"
	"github.com/pithfit/pith/app/table/workbook"
)

func fromWorkbook(ctx context.Context, raw []byte, options Options) (*Table, error) {
	book, err := workbook.Open(ctx, raw)
	if err != nil {
		return nil, err
	}
	defer book.Close()
	var tabs []tab
	for _, own := range book.Tabs {
		tabs = append(tabs, tab{own.Name, own.Hidden, func() (*Table, error) {
			sheet, err := own.Sheet(ctx)
			if err != nil {
				return nil, err
			}
			return fromSheet(ctx, sheet, options)
		}})
	}
	return fromTabs(tabs, options)
}

func fromPrism(ctx context.Context, raw []byte, options Options) (*Table, error) {
	tables, err := prism.Read(ctx, raw)
	if err != nil {
		return nil, err
	}
	var tabs []tab
	for _, own := range tables {
		tabs = append(tabs, tab{name: own.Title, read: func() (*Table, error) {
			sheet, notes, err := own.Sheet()
			if err != nil {
				return nil, err
			}
			found, err := layout.Whole(ctx, sheet, options.forLayout())
			if err != nil {
				return nil, err
			}
			for row := range found.Lines {
				found.Lines[row]-- // Prism does not number its headings
			}
			found.Notes = append(notes, found.Notes...)
			return fromLayout(found, options), nil
		}})
	}
	return fromTabs(tabs, options)
}

func fromJCAMP(ctx context.Context, decoded string, options Options) (*Table, error) {
	spectra, err := jcamp.Read(ctx, decoded)
	if err != nil {
		return nil, err
	}
	var tabs []tab
	for _, spectrum := range spectra {
		read := func() (*Table, error) { return fromSpectrum(spectrum, options), nil }
		tabs = append(tabs, tab{name: layout.Printable(spectrum.Title), read: read})
	}
	t, err := fromTabs(tabs, options)
	if err == nil && len(tabs) == 1 {
		t.Sheet, t.Sheets = "", nil
	}
	return t, err
}

func fromSpectrum(spectrum jcamp.Spectrum, options Options) *Table {
	missing := options.forLayout().Sentinels()
	var columns [][]float64
	for _, v := range spectrum.Variables {
		for i := range v.Values {
			if slices.Contains(missing, v.Values[i]) || math.IsInf(v.Values[i], 0) {
				v.Values[i] = math.NaN()
			}
		}
		columns = append(columns, v.Values)
	}
	t := FromColumns("", nil, columns...)
	for i, v := range spectrum.Variables {
		c := &t.Columns[i]
		c.Name, c.Unit = layout.Printable(v.Name), layout.Printable(v.Unit)
		c.Aliases = []string{c.Unit} // which is often all that names it, as ABSORBANCE does
	}
	t.note("The file was read as JCAMP-DX. Line numbers count its points.")
	return t
}

// checkMarkup refuses the web pages and XML that some programs export under the name .xls.
func checkMarkup(decoded string) error {
	head := strings.ToLower(strings.TrimSpace(decoded[:min(len(decoded), 1024)]))
	isPage := strings.Contains(head, "<html") && strings.Contains(strings.ToLower(decoded), "</td>") || strings.HasPrefix(head, "<table")
	if strings.HasPrefix(head, "<") && (isPage || strings.Contains(head, "schemas-microsoft-com:office:spreadsheet")) {
		return errors.New("its table is in HTML or XML; open it in a spreadsheet, and save it as .xlsx or CSV")
	}
	return nil
}
