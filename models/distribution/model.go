package distribution

import (
	"encoding/json"
	"errors"
	"math"
	"slices"

	"github.com/pithfit/pith/models/distribution/family"
	"github.com/pithfit/pith/models/distribution/sample"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/rowset"
	"gonum.org/v1/gonum/stat/distuv"
)

// Model is the family of a fit to a sample, and how the fit's parameters are dealt out to the groups. As a
// [registry.Model] it is the first group's likelihood.
type Model struct {
	Family *family.Family
	Edges  []float64 // of a histogram's bins, or nil

	tallies *tallies
	places  [][]int
}

// Of returns the model of a fit to a sample, or nil for any other fit.
func Of(fit *registry.Fit) *Model {
	if fit == nil {
		return nil
	}
	model, _ := fit.Model.(*Model)
	return model
}

// Groups counts the laws that were fitted.
func (m *Model) Groups() int { return len(m.places) }

// Places gives, for each of the family's parameters, the place among the fit's of a group's value.
func (m *Model) Places(group int) []int { return m.places[group] }

// Group gives one group's part of a fit, under plain names.
func (m *Model) Group(whole *registry.Fit, group int) *registry.Fit {
	if m.tallies.names == nil {
		return whole
	}
	own, t := *whole, m.tallies
	own.Parameters, own.Root, own.Sharing = rowset.Gather(whole.Parameters, m.places[group]), nil, nil
	places := make([]int, len(own.Parameters))
	for j, p := range m.Family.Parameters {
		own.Parameters[j].Name, places[j] = p.Name, j
	}
	own.Model = &Model{Family: m.Family, places: [][]int{places}, tallies: &tallies{whole: t.whole, coarse: t.coarse[group:][:1], fine: t.fine[group:][:1]}}
	return &own
}

// Sample is a group's values, which are condensed if they are very many.
func (m *Model) Sample(group int) *sample.Sample { return m.tallies.fine[group] }

// Counted reports whether the law is of counts, so that its quantiles are whole numbers.
func (m *Model) Counted() bool { return m.Family.Counts }

// Law is a group's law at some values of the fit's parameters, or nil if they give none. If the model is Counted, it is
// [family.Smeared].
func (m *Model) Law(theta []float64, group int) family.Law {
	own := rowset.Gather(theta, m.places[group])
	if !m.Family.Admits(own) {
		return nil
	} else if m.Counted() {
		return family.Smeared(m.Family.Law(own))
	}
	return m.Family.Law(own)
}

// Laws has each group's law, as it was fitted.
func (m *Model) Laws(fit *registry.Fit) (laws []family.Law) {
	for group := range m.places {
		laws = append(laws, m.Law(fit.Theta(), group))
	}
	return laws
}

// Quantile is that of one of the model's laws.
func (m *Model) Quantile(law family.Law, share float64) float64 {
	return family.Quantile(law, share, m.tallies.whole.Median, m.tallies.whole.Spread)
}

func (m *Model) likelihood(group int) *likelihood {
	s := m.tallies.coarse[group]
	return &likelihood{family: m.Family, sample: s, bounds: boundsOn(m.Family, s, true), floor: s.Measured.Total() * math.Log(s.Step)}
}

// Parameters describes the family's.
func (m *Model) Parameters() []registry.ModelParameter { return m.likelihood(0).Parameters() }

// Bind gives rows whose sum of squares is twice the loss, and a constant. It takes no x.
func (m *Model) Bind(x [][]float64) registry.Evaluator { return m.likelihood(0).Bind(x) }

// Surrogate returns a least-squares fit that has the same likelihood as a fit to a sample, with its rows and a model
// for each group, so that it can be profiled. A histogram has no models.
//
// With few values, a profile at the usual height is too narrow once a width is estimated. It is cut at the height that
// gives a normal mean Student's interval, n/2·ln(1 + t²/ν), which serves other families as Bartlett's factor would.
func Surrogate(fit *registry.Fit) (rows *registry.Data, surrogate *registry.Fit, models []registry.Model) {
	const plenty, room = 1 << 30, 1000
	m, theta, free := Of(fit), fit.Theta(), fit.Summary.Sample.P
	freedom, squares := plenty, float64(plenty)
	if n := m.tallies.whole.Measured.Total(); m.Family.Free() > 1 && m.Edges == nil {
		freedom = max(1, int(min(n, plenty))-free+1)
		nu := float64(freedom)
		t := distuv.StudentsT{Sigma: 1, Nu: nu}.Quantile(0.975)
		squares = nu * min(n, plenty) * math.Log1p(t*t/nu) / (t * t)
	}
	surrogate = &registry.Fit{Parameters: fit.Parameters, Root: fit.Root}
	surrogate.Summary.Curve = &registry.CurveSummary{N: freedom + free, P: free, RSS: squares, Reach: 1}
	var laws together
	for g := range m.places {
		l, own := m.likelihood(g), rowset.Gather(theta, m.places[g])
		for j, place := range m.places[g] {
			if isShared := place == m.places[0][j] && place == m.places[len(m.places)-1][j]; isShared {
				l.bounds[j] = boundsOn(m.Family, m.tallies.whole, true)[j]
			}
		}
		if laws = append(laws, l); m.Edges == nil {
			l.fitted, l.floor, models = own, m.Family.LossOn(l.sample)(own)-room, append(models, l)
		}
	}
	return laws.rows(m.tallies.names), surrogate, models
}

// saved is what a fit needs besides its parameters.
type saved struct {
	Edges []float64 `json:"edges,omitempty"`
}

// Save gives the edges of a histogram.
func (m *Model) Save() json.RawMessage {
	state, _ := json.Marshal(saved{m.Edges}) // they are finite
	return state
}

// restored deals a saved fit's parameters out by their names.
func restored(f *family.Family, fit *registry.Fit, data *registry.Data) (*Model, error) {
	t, err := talliesOf(data)
	if err != nil {
		return nil, err
	}
	placeOf := map[string]int{}
	for place, p := range fit.Parameters {
		placeOf[p.Name] = place
	}
	m := &Model{Family: f, tallies: t, places: make([][]int, len(t.coarse))}
	for g := range m.places {
		for _, p := range f.Parameters {
			place, found := placeOf[p.Name]
			if !found && t.names != nil {
				place, found = placeOf[registry.InGroup(p.Name, t.names[g])]
			}
			if !found {
				return nil, errors.New("it has no value for " + p.Name)
			}
			m.places[g] = append(m.places[g], place)
		}
		if m.Law(fit.Theta(), g) == nil || slices.ContainsFunc(fit.Theta(), math.IsNaN) {
			return nil, errors.New("its values give no distribution")
		}
	}
	return m, nil
}
