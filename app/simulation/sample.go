package simulation

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/models/distribution"
	"github.com/pithfit/pith/models/distribution/family"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

func newDistribution(class registry.Class) (*Source, error) {
	own, isFamily := class.(distribution.Class)
	if !isFamily {
		return nil, errors.New("a histogram has its bins from data, so it cannot be simulated")
	}
	source := &Source{Info: class.Info(), family: own.FamilyOn(nil)}
	source.Parameters = convert.Each(source.family.Parameters, func(p family.Parameter) string { return p.Name })
	return source, nil
}

// Example is a value for a parameter with which the source can be simulated, if the others have theirs.
func (s *Source) Example(parameter int) float64 {
	switch {
	case s.family != nil:
		return s.family.Example(parameter)
	case s.curve != nil:
		return 1
	}
	return 0.5
}

func (s Simulation) law() (family.Law, error) {
	f, theta := s.Source.family, convert.Each(s.Source.Parameters, func(name string) float64 { return s.Values[name] })
	if err := f.Refuses(theta); err != nil {
		return nil, fmt.Errorf("in %s, %w", s.Source.Info.ID, err)
	}
	return f.Law(theta), nil
}

func (s Simulation) drawSample(random *rand.Rand) (*registry.Data, error) {
	law, err := s.law()
	if err != nil {
		return nil, err
	}
	data := &registry.Data{Is: registry.KindSample, X: [][]float64{make([]float64, s.N)}, Y: make([]float64, s.N), YName: "y"}
	for i := range data.Y {
		data.X[0][i], data.Y[i] = float64(i+1), max(random.Float64(), math.SmallestNonzeroFloat64)
	}
	if family.Invert(law, s.Source.family.Counts, data.Y); !vector.Finite(data.Y) {
		return nil, fmt.Errorf("with these values, %s gives numbers too large to hold", s.Source.Info.ID)
	}
	return data, nil
}
