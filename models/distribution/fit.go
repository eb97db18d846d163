package distribution

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/pithfit/pith/models/distribution/family"
	"github.com/pithfit/pith/models/distribution/sample"
	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/registry"
	"gonum.org/v1/gonum/floats"
)

// tallies are the samples of some data's groups, or of them all if they have none.
type tallies struct {
	names []string
	whole *sample.Sample
	// A descent works on coarse, and the length of the data is measured on fine. Both are exact for a few hundred values.
	coarse, fine []*sample.Sample
}

func talliesOf(data *registry.Data) (*tallies, error) {
	const coarseRuns, fineRuns = 128, 4096
	groups, err := sample.Groups(data)
	if err != nil {
		return nil, err
	}
	type key struct{}
	return registry.Shared(data, key{}, func() *tallies {
		t := &tallies{names: data.Groups}
		for _, s := range groups {
			fine := s.Condensed(fineRuns)
			t.coarse, t.fine = append(t.coarse, fine.Condensed(coarseRuns)), append(t.fine, fine)
		}
		if t.whole = t.coarse[0]; data.Groups != nil {
			whole, _ := sample.Of(data)
			t.whole = whole.Condensed(coarseRuns)
		}
		return t
	}), nil
}

// optimum is the most likely laws of a family for some groups, of which there may be one.
type optimum struct {
	*tallies
	family *family.Family
	shared tree.Set
	laws   together
	values [][]float64   // for each group
	roots  [][][]float64 // likewise
	loss   float64
}

var errImpossible = errors.New("gives some value no chance, from any of its starts")

// descend takes a start for each group to the nearest maximum of the likelihood.
func (t *tallies) descend(ctx context.Context, f *family.Family, shared tree.Set, starts [][]float64, settled float64) (*optimum, error) {
	const mostSteps = 60
	o := &optimum{tallies: t, family: f, shared: shared}
	ofWhole := boundsOn(f, t.whole, false)
	starts = slices.Clone(starts)
	for g, s := range t.coarse {
		// No chance is above 1, and a loss counts a measured value's in steps.
		l := &likelihood{family: f, sample: s, bounds: boundsOn(f, s, false), floor: s.Measured.Total()*math.Log(s.Step) - 100*s.Size()}
		for j := range shared.All() {
			l.bounds[j] = ofWhole[j]
		}
		if len(t.coarse) > 1 {
			l.pins = func(j int) bool { return !shared.Has(j) && f.Parameters[j].Role.Placed() }
		}
		o.laws, starts[g] = append(o.laws, l), l.within(starts[g])
	}
	d := engine.Problem{Model: o.laws, Data: o.laws.rows(t.names)}.Prepare(ctx).Start(shared.Has, starts...)
	for range 2 { // the engine's gains are shares of the sum of squares, which a distant start inflates
		variance := d.Squares() / float64(d.Data.Len())
		if math.IsInf(variance, 1) {
			return nil, errImpossible
		}
		d.Minimise(engine.Tolerance{Steps: mostSteps, Converged: settled * settled / variance, Crawling: 100 * settled / variance})
		if d.Squares() > variance*float64(d.Data.Len())/2 {
			break
		}
	}
	for g, theta := range d.Values() {
		o.values = append(o.values, o.laws[g].within(theta))
		o.loss += f.LossOn(t.fine[g])(o.values[g])
	}
	if math.IsInf(o.loss, 1) || ctx.Err() != nil {
		return nil, cmp.Or(ctx.Err(), errImpossible)
	}
	o.roots = (&engine.Optimum{Descent: d}).Roots()
	return o, nil
}

// How near a descent comes to its optimum, in standard errors.
const fine, rough = 1e-5, 3e-3

// fit finds the most likely law of a family for one sample.
func (t *tallies) fit(ctx context.Context, f *family.Family) (*optimum, error) {
	const unsureDescents = 4 // from starts that were not made for the family
	s := t.coarse[0]
	if err := f.Holds(s); err != nil {
		return nil, err
	}
	if free, measured := f.Free(), t.fine[0].Measured; int(measured.Total()) <= free {
		return nil, fmt.Errorf("needs more than %d values that were measured", free)
	}
	starts, descents := likeliestFirst(f, s), 1
	if f.Known != nil || slices.ContainsFunc(f.Parameters, func(p family.Parameter) bool { return p.Role == family.Free }) {
		descents = unsureDescents
	}
	var best *optimum
	var failure error
	for _, start := range starts {
		o, err := t.fitFrom(ctx, f, start)
		if err != nil {
			failure = cmp.Or(failure, err)
			continue
		}
		if best == nil || o.loss < best.loss-rough {
			best = o
		}
		if descents--; descents == 0 {
			break
		}
	}
	if best == nil {
		return nil, cmp.Or(ctx.Err(), failure, f.Impossible, errImpossible)
	}
	return best, nil
}

func (t *tallies) fitFrom(ctx context.Context, f *family.Family, start []float64) (*optimum, error) {
	settled := fine
	if f.Parts > 1 {
		settled = rough
	}
	o, err := t.descend(ctx, f, 0, [][]float64{start}, settled)
	if err != nil {
		return nil, err
	}
	if sorted := f.InOrder(o.values[0]); !slices.Equal(sorted, o.values[0]) {
		if o, err = t.descend(ctx, f, 0, [][]float64{sorted}, settled); err != nil {
			return nil, err
		}
	}
	return o, o.check()
}

func (o *optimum) check() error {
	for g, theta := range o.values {
		if hasCollapsed(o.family, theta, o.coarse[g]) {
			return errors.New("shrinks onto one value that occurs many times, where a density has no bound")
		}
		if o.family.Check == nil {
			continue
		}
		if err := o.family.Check(theta, o.coarse[g]); err != nil {
			return err
		}
	}
	return nil
}

// hasCollapsed reports whether a law has much of its weight on the commonest value, far within the gaps beside it.
// Extra zeros are meant to.
func hasCollapsed(f *family.Family, theta []float64, s *sample.Sample) bool {
	const within, apart, much = 1e-3, 10, 0.2
	values := s.Measured.Values
	if f.Counts || len(values) < 2 {
		return false
	}
	at := floats.MaxIdx(s.Measured.Counts)
	v, gaps := values[at], values[min(at+1, len(values)-1)]-values[max(0, at-1)]
	reach := within * gaps
	return v != 0 && s.Measured.Counts[at] > 1 && apart*s.Step < gaps && family.Between(f.Law(theta), v-reach, v+reach) > much
}

// likeliestFirst orders the starts that give every value some chance.
func likeliestFirst(f *family.Family, s *sample.Sample) (starts [][]float64) {
	l, loss := likelihood{bounds: boundsOn(f, s, false)}, f.LossOn(s)
	var losses []float64
	for _, start := range f.Starts(s) {
		start = l.within(start)
		own := loss(start)
		if at, known := slices.BinarySearch(losses, own); !known && own < math.Inf(1) {
			losses, starts = slices.Insert(losses, at, own), slices.Insert(starts, at, start)
		}
	}
	return starts
}
