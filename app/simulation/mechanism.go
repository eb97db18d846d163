package simulation

import (
	"slices"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/mechanism"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/series"
)

// newMechanism makes a source whose series are those that the mechanism says are measured, or else all its states.
func newMechanism(info registry.Info, m *mechanism.Class) (*Source, error) {
	names := m.Measured
	if names == nil && m.Sole() != "" {
		names = []string{m.Sole()}
	} else if names == nil {
		names = m.Quantities()
	}
	laidOut := func(times []float64) *registry.Data {
		data := &registry.Data{X: make([][]float64, 1), XNames: []string{m.TimeName}}
		var of []float64
		for _, t := range times {
			for place := range names {
				data.X[0], of = append(data.X[0], t), append(of, float64(place))
			}
		}
		series.Lay(data, names, of)
		return data
	}
	s, err := m.System(laidOut(nil))
	if err != nil {
		return nil, err
	}
	source := &Source{Info: info}
	for _, p := range s.Unknowns {
		if p.Fixed || slices.Contains(m.ProductStarts(), p.Name) {
			source.optional = append(source.optional, p.Name)
		} else {
			source.Parameters = append(source.Parameters, p.Name)
		}
	}
	source.curve = func(values map[string]float64, times []float64) (*registry.Data, error) {
		data := laidOut(times)
		model, err := m.Model(data)
		if err != nil {
			return nil, err
		}
		curve := engine.Curve{Model: model}
		for _, p := range model.Unknowns {
			value, given := values[p.Name]
			if !given {
				value = p.Value
			}
			curve.Theta = append(curve.Theta, value)
		}
		data.Y = make([]float64, len(data.X[0]))
		curve.Predict(data.X, data.Y, nil)
		return data, nil
	}
	return source, nil
}
