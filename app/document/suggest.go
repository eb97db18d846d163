package document

import (
	"cmp"
	"math"
	"slices"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/registry"
)

// IsName reports whether some text is words such as "IC50" or "sine wave", and not a formula in x.
func (d *Document) IsName(text string) bool {
	if !analysis.LooksLikeName(text) {
		return false
	}
	typed := d.Formula(text)
	return typed == nil || !typed.Tree().Varies
}

// Suggest lists the classes that a name may mean, the likeliest first.
func (d *Document) Suggest(text string) []registry.Info {
	if !d.IsName(text) {
		return nil
	}
	data := &registry.Data{}
	if d.result != nil {
		data = d.result.Data
	}
	found := d.State().Candidates.Search(d.Registry(), text, data)
	slices.SortStableFunc(found, func(a, b analysis.Match) int {
		return cmp.Or(cmp.Compare(a.Distance, b.Distance), cmp.Compare(d.place(a.Info()), d.place(b.Info())))
	})
	return convert.Each(found, analysis.Match.Info)
}

// place is the rank of a class, so that of equal matches the one that suits the data comes first.
func (d *Document) place(info registry.Info) int {
	if result := d.Current(); result != nil && result.Pending == 0 {
		if row, ok := result.Row(info.ID); ok {
			return row.Rank
		}
	}
	return math.MaxInt
}
