package export

import (
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/prose"
)

// replicateSheet has a row for each x of each group.
func replicateSheet(r *analysis.Result) sheet {
	type line = analysis.Replicate
	var fields []field[line]
	if j := r.Setup.Joint; j != nil {
		fields = append(fields, textField(r.Setup.Table.Columns[j.Column].Name, func(l line) string { return l.Group }))
	}
	for i, name := range r.Data.XNames {
		if axis := r.Setup.XAxis(); i == 0 && axis != nil {
			fields = append(fields, textField(name, func(l line) string { return axis.Format(l.X[0]) }))
		} else {
			fields = append(fields, numberField(name, figures(7), func(l line) float64 { return l.X[i] }))
		}
	}
	s := newSheet("Replicates", r.Replicates(), append(fields,
		numberField("n_fitted", exact, func(l line) float64 { return float64(l.N) }),
		numberField("mean", figures(5), func(l line) float64 { return l.Mean }),
		numberField("sd", figures(3), func(l line) float64 { return l.SD }),
		numberField("sem", figures(3), func(l line) float64 { return l.SEM }),
	)...)
	s.caption = "Replicates of " + r.Data.YName + ". The fit uses every value."
	return s
}

func showsReplicates(r *analysis.Result) bool {
	return r.Setup.Bars != analysis.EachRow && !r.Setup.Columns.Sequence
}

func addReplicates(p page, r *analysis.Result) {
	if showsReplicates(r) {
		s := replicateSheet(r)
		p.heading(s.name)
		p.paragraph(s.caption)
		p.table(s)
	}
}

// replicates writes each mean with the bar that was asked for, in place of the sheet's last three columns.
func (p *terminalPage) replicates(r *analysis.Result) {
	if !showsReplicates(r) {
		return
	}
	s := replicateSheet(r)
	mean := len(s.columns) - 3
	bar := mean + 1
	if r.Setup.Bars == analysis.MeanSEM {
		bar++
	}
	cells := [][]string{append(s.headings()[:mean-1], "n", "mean ± "+strings.ToUpper(string(r.Setup.Bars)))}
	for row := range s.rows {
		cells = append(cells, append(s.shown(row)[:mean], prose.PlusMinus(row[mean].value, row[bar].value)))
	}
	p.gap()
	p.paragraph("", s.caption)
	p.table("  ", cells, mean)
}

type jsonReplicate struct {
	Group string    `json:"group,omitempty"`
	X     []float64 `json:"x"`
	N     int       `json:"n"`
	Mean  float64   `json:"mean"`
	SD    *float64  `json:"sd"`
	SEM   *float64  `json:"sem"`
}

func newJSONReplicates(r *analysis.Result) (replicates []jsonReplicate) {
	if !showsReplicates(r) {
		return nil
	}
	for _, own := range r.Replicates() {
		replicates = append(replicates, jsonReplicate{own.Group, own.X, own.N, own.Mean, orNull(own.SD), orNull(own.SEM)})
	}
	return replicates
}
