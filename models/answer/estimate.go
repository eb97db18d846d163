package answer

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/models/answer/profile"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// Estimate is a number with its standard error and its 95% interval. Whatever does not exist is NaN.
type Estimate struct {
	Name          string
	Value, StdErr float64
	Low, High     float64 // infinite on a side that is open

	// Group is the group of a joint fit that it belongs to, if InGroup. A parameter's or a quantity's Name then ends
	// with it, in square brackets.
	Group   string
	InGroup bool

	Dimension Dimension

	Note  string // whatever else the reader must know
	Fault string // why there is no value, if there is none

	// Question is the place of the text that asked for it. Those that are Declared by the class come after.
	Question int
	Declared bool
	// OfCurve says that a quantity names no parameter, so that it means the same for any class.
	OfCurve bool
	// IsX says that a quantity is a place on the x axis, as x_max is.
	IsX bool

	// Rivals counts the other curves that the interval takes in.
	Rivals int
	// Conditional says that the interval takes the class as given, though the data do not settle on that class.
	Conditional bool

	ofSample   bool
	isQuantile bool
	bias       float64 // how far the value may be off, beyond what its likelihood knows
	whole      bool    // it is a quantile of counts
	unsigned   bool    // it is a statistic of a law that has no values below zero
}

// PlainName is the name without any group.
func (e Estimate) PlainName() string {
	if e.InGroup {
		return strings.TrimSuffix(e.Name, registry.InGroup("", e.Group))
	}
	return e.Name
}

// RivalNoun is what each of the Rivals is.
func (e *Estimate) RivalNoun() string {
	if e.ofSample {
		return "distribution"
	}
	return "curve"
}

func blank(name string) Estimate {
	return Estimate{Name: name, Value: math.NaN(), StdErr: math.NaN(), Low: math.NaN(), High: math.NaN()}
}

// AddNote adds to the estimate's Note.
func (e *Estimate) AddNote(note string) {
	if e.Note == "" {
		e.Note = note
	} else if !strings.Contains(e.Note, note) {
		e.Note += "; " + note
	}
}

// Widen gives the estimate an interval that takes in some rivals. The standard error grows in proportion.
func (e *Estimate) Widen(to registry.Interval, rivals int) {
	if growth := (to.High - to.Low) / (e.High - e.Low); vector.IsFinite(growth) {
		e.StdErr *= growth
	} else if e.Low == e.High && vector.IsFinite(to.High-to.Low) {
		e.StdErr = (to.High - to.Low) / 2 / distuv.UnitNormal.Quantile(0.975)
	}
	moved := func(side string, from, to float64) {
		if !vector.IsFinite(from) || from == to {
			return
		}
		e.Note = strings.Join(slices.DeleteFunc(strings.Split(e.Note, "; "), func(note string) bool {
			return note == edgeNote(side) || note == bothEdgesNote
		}), "; ")
		if math.IsInf(to, 0) {
			e.AddNote("other " + e.RivalNoun() + "s that fit set no " + side + " limit")
		}
	}
	moved("lower", e.Low, to.Low)
	moved("upper", e.High, to.High)
	e.Low, e.High, e.Rivals = to.Low, to.High, rivals
}

const bothEdgesNote = "both limits are the formula's, not the data's"

func edgeNote(side string) string { return "the " + side + " limit is the formula's, not the data's" }

// noteEnds says what is unusual about the ends of the interval.
func (e *Estimate) noteEnds(low, high profile.End) {
	e.Low, e.High = low.Value, high.Value
	switch {
	case e.Low == e.High:
		return
	case math.IsInf(e.Low, 0) && math.IsInf(e.High, 0):
		e.AddNote("these data set no limit")
		return
	case low.Edge && high.Edge:
		e.AddNote(bothEdgesNote)
		return
	case math.IsNaN(e.Low) && math.IsNaN(e.High):
		e.AddNote("no interval could be found")
		return
	}
	for i, end := range []profile.End{low, high} {
		side := [...]string{"lower", "upper"}[i]
		switch {
		case math.IsInf(end.Value, 0):
			e.AddNote("these data set no " + side + " limit")
		case math.IsNaN(end.Value):
			e.AddNote("no " + side + " limit could be found")
		case end.Edge:
			e.AddNote(edgeNote(side))
		}
	}
}

func (e *Estimate) take(result profile.Result) {
	e.StdErr = result.StdErr
	result.Low.Value, result.High.Value = result.Low.Value-max(0, e.bias), result.High.Value-min(0, e.bias)
	if e.unsigned && !(result.Low.Value > 0) { // it has come to rest among some extra zeros, or on its way to them
		result.Low = profile.End{}
	}
	if e.noteEnds(result.Low, result.High); result.Linear && vector.IsFinite(e.StdErr) {
		e.AddNote("the interval is from the standard error alone")
	}
	if result.Bettered {
		e.AddNote("other values fit clearly better, so neither the value nor the interval can be trusted")
	}
}

// Correlations returns the matrix of correlations between the parameters, or nil if the fit has no Root.
// An entry is NaN where either parameter has no standard error.
func Correlations(f *registry.Fit) [][]float64 {
	var units, matrix [][]float64
	for i, row := range f.Root {
		scale := 1 / floats.Norm(row, 2)
		if math.IsNaN(f.Parameters[i].StdErr) {
			scale = math.NaN()
		}
		units = append(units, floats.ScaleTo(make([]float64, len(row)), scale, row))
	}
	for _, a := range units {
		row := make([]float64, len(units))
		for j, b := range units {
			row[j] = math.NaN()
			if len(a) > 0 {
				row[j] = max(-1, min(1, floats.Dot(a, b)))
			}
		}
		matrix = append(matrix, row)
	}
	return matrix
}
