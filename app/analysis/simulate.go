package analysis

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/registry"
)

// Source is a class from which data can be simulated.
type Source struct {
	Info       registry.Info
	Parameters []string // those that need a value

	curve *formula.Formula // nil for a sequence

	// The rest is for sequences alone.

	class    registry.Class
	order    int      // how many earlier symbols the next depends on
	alphabet []string // nil for 0 and 1
}

// NewSource finds the source that a model stands for: a formula in x, the id of a curve, fair, bernoulli
// or markov:K. The error is a [*ModelError].
func NewSource(reg *registry.Registry, model string) (*Source, error) {
	classes, err := Candidates{}.resolve(reg, model, &registry.Data{XNames: []string{"x"}})
	if err != nil {
		return nil, err
	}
	source, err := newSource(model, classes)
	if err != nil {
		return nil, &ModelError{model, err}
	}
	return source, nil
}

func newSource(model string, classes []registry.Class) (*Source, error) {
	if len(classes) != 1 {
		return nil, fmt.Errorf("%s is %d classes, and a source is one", model, len(classes))
	}
	class := classes[0]
	source := &Source{Info: class.Info()}
	if source.Info.Kind == registry.KindSequence {
		return newChain(class, nil)
	}
	parsed, err := syntax.Parse(source.Info.Formula, nil)
	if err != nil {
		return nil, fmt.Errorf("%s is not a formula in one x, so it cannot be simulated", model)
	}
	for _, parameter := range parsed.Parameters {
		if !parameter.Fixed {
			source.Parameters = append(source.Parameters, parameter.Name)
		}
	}
	source.curve, err = formula.Parse(source.Info.Formula, nil)
	return source, err
}

// Simulation is a source with its values, and the data to draw from it.
type Simulation struct {
	Source *Source
	Values map[string]float64 // one for each of the source's parameters
	N      int
	Seed   uint64

	// The rest is for curves alone.

	Range Range   // of x, which is evenly spaced
	Noise float64 // the standard deviation of the Gaussian noise on y
}

// simulatedPrefix begins the name of simulated data.
const simulatedPrefix = "simulated "

// referencePoints is how finely a simulation's true curve is sampled, at least.
const referencePoints = 1000

// Setup draws the data. They come with the source among the candidates and, for a curve, the true curve as
// the reference. The same simulation always gives the same data.
func (s Simulation) Setup() (Setup, error) {
	if err := s.check(); err != nil {
		return Setup{}, err
	}
	data, err := s.draw(0)
	if err != nil {
		return Setup{}, err
	}
	name := simulatedPrefix + Label(s.Source.Info)
	setup := Setup{Candidates: Candidates{Models: []string{s.Source.Info.ID}}}
	if data.Kind() == registry.KindSequence {
		codes, alphabet := data.Sequence()
		setup.Table = &table.Table{Name: name, Sequence: &table.Sequence{Bits: codes, Symbols: alphabet}}
		setup.Columns = table.Selection{Sigma: table.None, Sequence: true}
		return setup, nil
	}
	setup.Table = table.FromColumns(name, []string{"x", "y"}, data.X[0], data.Y)
	setup.Columns = table.Selection{X: []int{0}, Y: 1, Sigma: table.None}
	x := s.Range.Steps(max(referencePoints, min(s.N, 10*referencePoints)))
	y, err := s.Source.curve.Evaluate(s.Values, [][]float64{x})
	setup.Reference = &Reference{Name: "true curve", X: make([][]float64, 1)}
	for i := range y {
		if finite(y[i]) {
			setup.Reference.X[0], setup.Reference.Y = append(setup.Reference.X[0], x[i]), append(setup.Reference.Y, y[i])
		}
	}
	return setup, err
}

func (s Simulation) check() error {
	parameters, curve := s.Source.Parameters, s.Source.curve != nil
	has := "it has none"
	if len(parameters) > 0 {
		has = "its parameters are " + list(parameters, 40)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Values)) {
		switch value := s.Values[name]; {
		case !slices.Contains(parameters, name):
			return fmt.Errorf("%s has no parameter %q; %s", s.Source.Info.ID, name, has)
		case !finite(value):
			return fmt.Errorf("%s must be a finite number", name)
		case !curve && (value < 0 || value > 1):
			return fmt.Errorf("%s is a probability, so it must be from 0 to 1, not %g", name, value)
		}
	}
	missing := slices.DeleteFunc(slices.Clone(parameters), func(name string) bool { _, ok := s.Values[name]; return ok })
	switch {
	case len(missing) > 0 && !s.Source.hasManySymbols():
		return fmt.Errorf("%s needs a value for %s", s.Source.Info.ID, list(missing, 40))
	case s.N < 2:
		return fmt.Errorf("the size must be at least 2, not %d", s.N)
	case s.N > table.MaxRows:
		return fmt.Errorf("the size is past the limit of %s", Count(table.MaxRows, "row"))
	case curve && !(s.Range.Low < s.Range.High && s.Range.Finite()):
		return fmt.Errorf("the range of x must run upwards between finite numbers, not from %g to %g", s.Range.Low, s.Range.High)
	case curve && !(s.Noise >= 0 && finite(s.Noise)):
		return fmt.Errorf("the noise is a standard deviation, so it must be 0 or more, not %g", s.Noise)
	}
	return nil
}

// draw makes one of the seed's data sets, each of which has a random stream of its own.
func (s Simulation) draw(trial int) (*registry.Data, error) {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], s.Seed)
	binary.LittleEndian.PutUint64(key[8:], uint64(trial))
	random := rand.New(rand.NewChaCha8(key))
	if s.Source.curve == nil {
		return s.drawSequence(random)
	}
	x := [][]float64{s.Range.Steps(s.N)}
	y, err := s.Source.curve.Evaluate(s.Values, x)
	if err != nil {
		return nil, err
	}
	for i := range y {
		if y[i] += s.Noise * random.NormFloat64(); !finite(y[i]) {
			return nil, fmt.Errorf("%s has no finite value at x = %g; choose another range", s.Source.Info.ID, x[0][i])
		}
	}
	return &registry.Data{X: x, Y: y, XNames: []string{"x"}, YName: "y"}, nil
}

// Trials is an experiment on how often each code identifies a source.
type Trials struct {
	Simulation // its N and Noise are not used
	Sizes      []int
	Noises     []float64  // not used for a sequence
	Count      int        // data sets for each size and noise level
	Rivals     Candidates // the source competes as well
}

// MaxTrials is the limit on [Trials.Count].
const MaxTrials = 1_000_000

// Outcome is the result of the trials at one size and noise level.
type Outcome struct {
	N          int            `json:"n"`
	Noise      float64        `json:"noise"`
	Trials     int            `json:"trials"`
	Identified map[string]int `json:"identified"` // by code: the data sets on which the source's family came first
}

// Share is the part of the trials in which a code identified the source.
func (o Outcome) Share(code string) float64 { return float64(o.Identified[code]) / float64(o.Trials) }

// Run ranks every data set, and returns an outcome for each size within each noise level. Trial k draws on
// the same random numbers at every size and level, so that differences between them are not luck.
// progress may be nil.
func (t Trials) Run(ctx context.Context, reg *registry.Registry, progress func(done, total int)) ([]Outcome, error) {
	if t.Count < 1 || t.Count > MaxTrials {
		return nil, fmt.Errorf("the number of trials must be from 1 to the limit of %s", Count(MaxTrials, "trial"))
	}
	if t.Source.curve == nil {
		t.Noises = []float64{0}
	}
	var cells []Simulation
	for _, t.Noise = range t.Noises {
		for _, t.N = range t.Sizes {
			if err := t.check(); err != nil {
				return nil, err
			}
			cells = append(cells, t.Simulation)
		}
	}
	if len(cells) == 0 {
		return nil, errors.New("trials need a size and a noise level")
	}
	outcomes := make([]Outcome, len(cells))
	for i, cell := range cells {
		outcomes[i] = Outcome{N: cell.N, Noise: cell.Noise, Trials: t.Count, Identified: map[string]int{}}
		for trial := range t.Count {
			if err := cell.try(ctx, reg, t.Rivals, trial, outcomes[i].Identified); err != nil {
				return nil, err
			}
			if progress != nil {
				progress(i*t.Count+trial+1, len(cells)*t.Count)
			}
		}
	}
	return outcomes, nil
}

// try ranks one data set, and credits the codes that put the source first.
func (s Simulation) try(ctx context.Context, reg *registry.Registry, rivals Candidates, trial int, identified map[string]int) error {
	data, err := s.draw(trial)
	if err != nil {
		return err
	}
	classes, err := rivals.With(s.Source.Info.ID).Classes(reg, data)
	if err != nil {
		return err
	}
	ranking, err := registry.Rank(ctx, data, classes, reg.Scorers(), nil)
	if err != nil {
		return err
	}
	for _, scorer := range reg.Scorers() {
		code := scorer.Info().ID
		count := identified[code]
		if rows := ranking.By(code).Rows; len(rows) > 0 && s.leads(rows[0]) {
			count++
		}
		identified[code] = count // even if 0, so that every code is listed
	}
	return nil
}

// leads reports whether a row is the source's own family. A source that has slid into a simpler class shares
// that class's row, but has not been found.
func (s Simulation) leads(row registry.Row) bool {
	return slices.ContainsFunc(append([]*registry.Candidate{row.Candidate}, row.Same...), func(c *registry.Candidate) bool {
		return c.Info.ID == s.Source.Info.ID && c.Fit.Summary.FreeParameters() == row.Fit.Summary.FreeParameters()
	})
}
