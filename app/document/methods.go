package document

import (
	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/report"
)

// Methods returns a function, for any goroutine, that writes a paragraph for a paper on the chosen fit.
// version is Pith's. The paragraph is empty if there is no fit.
func (d *Document) Methods(version string) func() string {
	result, candidate := d.result, d.Chosen()
	var groups []*analysis.Result
	if d.comparison != nil && d.comparison.Whole == nil && candidate != nil && d.comparison.Model.ID == candidate.Info.ID {
		groups = Subject{Groups: d.comparison}.Plotted(result)
	}
	return func() string {
		if candidate == nil || candidate.Fit == nil {
			return ""
		}
		return report.Methods(result, candidate, groups, version)
	}
}
