package document

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/series"
)

// SetCandidates changes which classes compete.
func (d *Document) SetCandidates(candidates analysis.Candidates) {
	d.Change(d.withCandidates(candidates))
}

// Typed reports whether a candidate is one that the user added.
func (d *Document) Typed(id string) bool { return slices.Contains(d.State().Candidates.Models, id) }

// Editable is the text of a formula that was typed or found, or "" for any other candidate.
func (d *Document) Editable(id string) string {
	switch {
	case d.Found(id):
		return d.result.FormulaToEdit(d.result.Candidate(id))
	case d.Typed(id) && (d.Formula(id) != nil || d.Mechanism(id) != nil):
		return id
	}
	return ""
}

// Resolve finds the classes that a typed model stands for.
func (d *Document) Resolve(model string) ([]registry.Class, error) {
	setup := d.State()
	shape := &registry.Data{X: make([][]float64, len(setup.Columns.X))}
	for _, x := range setup.Columns.X {
		shape.XNames = append(shape.XNames, setup.Table.Columns[x].Name)
	}
	if setup.Columns.Series && len(shape.X) > 0 {
		series.Lay(shape, []string{""}, nil)
	}
	if d.IsSample() {
		shape.Is, shape.YName = registry.KindSample, setup.Table.Columns[setup.Columns.Y].Name
	}
	only := analysis.Candidates{Packs: setup.Candidates.Packs}
	classes, err := only.Resolve(d.Registry(), model, shape)
	if analysis.NeedsData(err) {
		var rows *analysis.Rows
		if rows, err = setup.Rows(); err == nil {
			classes, err = only.Resolve(d.Registry(), model, rows.Data)
		}
	}
	if err != nil {
		return nil, err
	}
	switch kind := classes[0].Info().Kind; {
	case kind == d.Kind():
	case !d.HasRows():
		return nil, errors.New("these data are a sequence, whose models are fair, bernoulli, bernoulli:G and markov:K")
	case kind == registry.KindSample:
		return nil, errors.New("that is a distribution; to rank those, say under x that y is a sample")
	default:
		return nil, fmt.Errorf("that model is for a %s, and these data are a %s", kind, d.Kind())
	}
	return classes, nil
}

// Formula returns the formula that a model is, or nil if it is the id of a class.
func (d *Document) Formula(model string) *formula.Formula {
	classes, err := d.Resolve(model)
	if err != nil {
		return nil
	}
	typed, _ := classes[0].(*formula.Formula)
	return typed
}

// AddModel adds a model to the ranking, and selects the class of it that has this id.
// It takes the place, and the pin, of the model called replaced, which may be "".
func (d *Document) AddModel(model, id, replaced string) {
	d.repin(replaced, id)
	if strings.EqualFold(model, id) {
		model = id
	}
	d.selected = id
	if replaced == model || replaced == "" && d.Typed(model) {
		d.Select(id)
		return
	}
	d.SetCandidates(d.State().Candidates.Without(replaced).With(model))
}

// RemoveModel takes a typed model out of the ranking.
func (d *Document) RemoveModel(model string) {
	d.repin(model, "")
	d.SetCandidates(d.State().Candidates.Without(model))
}

// peaksModel is the class that finds any number of peaks.
const peaksModel = "peaks"

// These families of the catalogue have curves with a set number of peaks, and waves.
const peakFamily, waveFamily = "peak", "periodic"

// CanFindPeaks reports whether the data are a single curve against one x, and peaks have not been asked for.
func (d *Document) CanFindPeaks() bool {
	if setup := d.State(); !d.IsCurve() || len(setup.Columns.X) > 1 || setup.Columns.Series || setup.Joint != nil || d.Typed(peaksModel) || d.HasPeaks() {
		return false
	}
	_, err := d.Resolve(peaksModel)
	return err == nil
}

// OffersPeaks reports whether the data look like a spectrum: a listed peak leads, or else no curve is
// good and one of those is still near the top. Peaks also imitate the crests of a wave, which is no spectrum.
func (d *Document) OffersPeaks() bool {
	if d.result == nil || d.verdict == nil || !d.CanFindPeaks() {
		return false
	}
	near := 1
	if d.verdict.Doubtful() {
		near = 10
	}
	rows := d.result.Standings.Rows
	isNear := func(family string) bool {
		return slices.ContainsFunc(rows[:min(near, len(rows))], func(r registry.Row) bool { return r.Info.Family == family })
	}
	if !isNear(peakFamily) {
		return false
	}
	return !isNear(waveFamily) || !swingsEvenly(d.result.Data.Y)
}

// swingsEvenly reports whether y goes about as far below its mean as above. Peaks go to one side of their baseline.
func swingsEvenly(y []float64) bool {
	const lopsided = 1.5 // the ratio of the two swings
	mean := floats.Sum(y) / float64(len(y))
	up, down := floats.Max(y)-mean, mean-floats.Min(y)
	return max(up, down) < lopsided*min(up, down)
}

// FindPeaks adds the class that finds peaks, and selects it.
func (d *Document) FindPeaks() { d.AddModel(peaksModel, peaksModel, "") }
