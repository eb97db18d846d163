// Package simulation makes data from a formula, a distribution or a chain, and measures how often a ranking finds their source.
package simulation

import (
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models/distribution/family"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/mechanism"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/series"
)

// Source is a class from which data can be simulated.
type Source struct {
	Info       registry.Info
	Parameters []string // those that need a value

	optional []string // those that may be given one
	// curve gives data with no noise at some x. It is nil for a sample or a sequence.
	curve  func(values map[string]float64, x []float64) (*registry.Data, error)
	family *family.Family // of a sample

	// The rest is for sequences alone.

	class    registry.Class
	order    int      // how many earlier symbols the next depends on
	alphabet []string // nil for 0 and 1
}

// NewSource finds the source that a model stands for: a formula in x, a mechanism, the id of one or of a
// distribution, fair, bernoulli or markov:K. The error is a [*analysis.ModelError].
func NewSource(reg *registry.Registry, model string) (*Source, error) {
	classes, err := analysis.Candidates{}.Resolve(reg, model, &registry.Data{XNames: []string{"x"}})
	if err != nil {
		return nil, err
	}
	source, err := newSource(model, classes)
	if err != nil {
		return nil, &analysis.ModelError{Model: model, Err: err}
	}
	return source, nil
}

func newSource(model string, classes []registry.Class) (*Source, error) {
	if len(classes) != 1 {
		return nil, fmt.Errorf("%s is %d models, and a source is one", model, len(classes))
	}
	class := classes[0]
	source := &Source{Info: class.Info()}
	if source.Info.Kind == registry.KindSequence {
		return newChain(class, nil)
	}
	if source.Info.Kind == registry.KindSample {
		return newDistribution(class)
	}
	if m := mechanism.Of(class); m != nil {
		return newMechanism(source.Info, m)
	}
	// A class that restores its own model takes its form from data, and its Formula is only a sketch.
	parsed, err := syntax.Parse(source.Info.Formula, nil)
	if _, isSketch := class.(registry.Restorer); isSketch || err != nil {
		return nil, fmt.Errorf("%s is not a formula in one x, so it cannot be simulated", model)
	}
	for _, parameter := range parsed.Parameters {
		if !parameter.Fixed {
			source.Parameters = append(source.Parameters, parameter.Name)
		}
	}
	typed, err := formula.Parse(source.Info.Formula, nil)
	source.curve = func(values map[string]float64, x []float64) (*registry.Data, error) {
		y, err := typed.Evaluate(values, [][]float64{x})
		return &registry.Data{X: [][]float64{x}, Y: y, XNames: []string{"x"}, YName: "y"}, err
	}
	return source, err
}

// Simulation is a source with its values, and the data to draw from it.
type Simulation struct {
	Source *Source
	Values map[string]float64 // one for each of the source's parameters
	N      int
	Seed   uint64

	// The rest is for curves alone.

	Range registry.Interval // of x, which is evenly spaced
	// NoiseModel is the kind of noise. If it is nil, that is binomial with OutOf and constant without.
	NoiseModel registry.NoiseModel
	Noise      float64 // its size, as a [registry.Simulator] takes it
	OutOf      int     // the trials in each row, or 0 if y is no share of a total
}

// referencePoints is how finely a simulation's true curve is sampled, at least.
const referencePoints = 1000

// Setup draws the data. They come with the source among the candidates and, for one curve, the true one as
// the reference. The same simulation always gives the same data.
func (s Simulation) Setup() (analysis.Setup, error) {
	if err := s.check(); err != nil {
		return analysis.Setup{}, err
	}
	data, err := s.draw(0)
	if err != nil {
		return analysis.Setup{}, err
	}
	name := analysis.SimulatedPrefix + analysis.Label(s.Source.Info)
	setup := analysis.Setup{Candidates: analysis.Candidates{Models: []string{s.Source.Info.ID}}}
	if data.Kind() == registry.KindSequence {
		codes, alphabet := data.Sequence()
		setup.Table = &table.Table{Name: name, Sequence: &table.Sequence{Bits: codes, Symbols: alphabet}}
		setup.Columns = table.Selection{Sequence: true}
		return setup, nil
	}
	if data.Kind() == registry.KindSample {
		setup.Table, setup.Columns = table.FromColumns(name, []string{data.YName}, data.Y), table.Selection{Sample: true}
		return setup, nil
	}
	setup.Table, setup.Columns = tableOf(name, data)
	if series.Several(data) {
		setup.Candidates.OnlyModels = true
		return setup, nil
	}
	x := analysis.Steps(s.Range, max(referencePoints, min(s.N, 10*referencePoints)))
	clean, err := s.Source.curve(s.Values, x)
	if err != nil {
		return setup, err
	}
	y := clean.Y
	setup.Reference = &analysis.Reference{Name: "true curve", X: make([][]float64, 1)}
	for i := range y {
		if vector.IsFinite(y[i]) {
			setup.Reference.X[0], setup.Reference.Y = append(setup.Reference.X[0], x[i]), append(setup.Reference.Y, y[i])
		}
	}
	return setup, nil
}

// tableOf lays out simulated points as a file would have them: with successes, not their share.
func tableOf(name string, data *registry.Data) (*table.Table, table.Selection) {
	names := append([]string{data.XNames[0]}, series.Names(data)...)
	count := len(names) - 1
	of := func(place int, values []float64) (column []float64) { // the series take turns
		for row := place; row < len(values); row += count {
			column = append(column, values[row])
		}
		return column
	}
	y, columns := slices.Clone(data.Y), [][]float64{of(0, data.X[0])}
	for i, total := range data.OutOf {
		y[i] = math.Round(y[i] * total)
	}
	selection := table.Selection{X: []int{0}, Y: 1, Series: count > 1}
	for place := range count {
		if columns = append(columns, of(place, y)); place > 0 {
			selection.Replicates = append(selection.Replicates, 1+place)
		}
	}
	if data.Sigma != nil {
		selection = selection.With(table.Sigma, len(columns))
		names, columns = append(names, "sigma"), append(columns, of(0, data.Sigma))
	}
	if data.OutOf != nil {
		selection = selection.With(table.OutOf, len(columns))
		names, columns = append(names, "total"), append(columns, of(0, data.OutOf))
	}
	return table.FromColumns(name, names, columns...), selection
}

func (s Simulation) check() error {
	parameters, curve := s.Source.Parameters, s.Source.curve != nil
	has := "it has none"
	if len(parameters) > 0 {
		has = "its parameters are " + prose.List(parameters, 40)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Values)) {
		switch value := s.Values[name]; {
		case !slices.Contains(parameters, name) && !slices.Contains(s.Source.optional, name):
			return fmt.Errorf("%s has no parameter %q; %s", s.Source.Info.ID, name, has)
		case !vector.IsFinite(value):
			return fmt.Errorf("%s must be a finite number", name)
		case s.Source.Info.Kind == registry.KindSequence && (value < 0 || value > 1):
			return fmt.Errorf("%s is a probability, so it must be from 0 to 1, not %g", name, value)
		}
	}
	missing := slices.DeleteFunc(slices.Clone(parameters), func(name string) bool { _, ok := s.Values[name]; return ok })
	switch {
	case len(missing) > 0 && !s.Source.hasManySymbols():
		return fmt.Errorf("%s needs a value for %s", s.Source.Info.ID, prose.List(missing, 40))
	case s.N < 2:
		return fmt.Errorf("the size must be at least 2, not %d", s.N)
	case s.N > table.MaxRows:
		return fmt.Errorf("the size is past the limit of %s", prose.Count(table.MaxRows, "row"))
	case curve && !(s.Range.Low < s.Range.High && vector.IsFinite(s.Range.High-s.Range.Low)):
		return fmt.Errorf("the range of x must run upwards between finite numbers, not from %g to %g", s.Range.Low, s.Range.High)
	case curve:
		return s.checkNoise()
	}
	return nil
}

// draw makes one of the seed's data sets, each of which has a random stream of its own.
func (s Simulation) draw(trial int) (*registry.Data, error) {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], s.Seed)
	binary.LittleEndian.PutUint64(key[8:], uint64(trial))
	random := rand.New(rand.NewChaCha8(key))
	if s.Source.family != nil {
		return s.drawSample(random)
	} else if s.Source.curve == nil {
		return s.drawSequence(random)
	}
	clean, err := s.Source.curve(s.Values, analysis.Steps(s.Range, s.N))
	if err != nil {
		return nil, err
	}
	for i, y := range clean.Y {
		if !vector.IsFinite(y) {
			return nil, fmt.Errorf("%s has no finite value at x = %g; choose another range", s.Source.Info.ID, clean.X[0][i])
		}
	}
	return s.scatter(random, clean)
}
