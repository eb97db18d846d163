package filedialog

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/saved"
	"github.com/pithfit/pith/app/window/filedialog/native"
)

// Filter is a kind of file.
type Filter = native.Filter

// The kinds of file that Pith reads. It goes by a file's content, so these are only their usual extensions.
var (
	Tables = Filter{Name: "Tables", Extensions: []string{
		".csv", ".tsv", ".tab", ".txt", ".dat", ".asc", ".prn", ".xy", ".xlsx", ".xlsm", ".xls", ".ods",
		".pzfx", ".prism", ".jdx", ".dx", ".jcamp",
	}}
	Data    = Filter{Name: "Data and saved analyses", Extensions: slices.Concat(Tables.Extensions, []string{saved.Extension})}
	Packs   = Filter{Name: "Model packs", Extensions: []string{".toml"}}
	Layouts = Filter{Name: "Plate layouts", Extensions: []string{".csv", ".tsv", ".txt"}}
)

func passes(f Filter, name string) bool {
	return len(f.Extensions) == 0 || slices.Contains(f.Extensions, strings.ToLower(filepath.Ext(name)))
}

func namesOf(filters []Filter) []string {
	return convert.Each(filters, func(f Filter) string { return f.Name })
}
