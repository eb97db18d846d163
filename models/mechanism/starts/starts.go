// Package starts finds where the least sum of squares of a mechanism lies, given no starting values and any units.
//
// Dimensions give each parameter a size, and values are drawn about those. The likeliest descend with the measured
// states drawn towards the data, which comes to matching integrals and leaves few false minima; the guide is then
// taken away. Where nothing can guide, a growing stretch of time is fitted instead. The search ends once the same
// minimum has been reached often enough, which is sooner if its residuals look like noise.
package starts

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/mechanism/system"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/rowset"
)

// Minimum is some values from which no step leads down.
type Minimum struct {
	Theta []float64
	// Loss is −ln likelihood, and more for a solution that turns more often than the rows can show.
	Loss float64
	// Doubt is how much of Loss may be the error of a search's solutions, which counts where the rows are precise.
	Doubt float64

	patterned bool
	reached   int // times
}

// Equal is the difference in Loss within which two minima are one, or give one curve.
const Equal = 0.02

// aliasNats is what a solution that turns more often than the rows can show adds to its Loss.
const aliasNats = 10

type search struct {
	ctx     context.Context
	model   *system.Model
	rows    *digest
	even    *registry.Data
	targets []float64
	drawer  *drawer
	guided  bool
	brief   bool
	free    int // parameters
	scratch engine.Scratch
	minima  []*Minimum // the best first
}

// The efforts of a descent from afar, and of one that must tell minima apart.
func rough() system.Effort { return system.Effort{Tolerance: 1e-3, Steps: 600} }
func fair() system.Effort  { return system.Effort{Tolerance: 1e-5, Steps: 5000} }

// Find returns the minima that it reaches, the best first. There are none if no solution reaches every row. The data
// are in order of time. quickest has, for each parameter that is a rate, the greatest size that the best minima have
// or that the rows could resolve, and 0 for the others. A brief search, which is for a mechanism that is expected to fit
// badly, is sooner content with a minimum whose residuals have a pattern.
func Find(ctx context.Context, model *system.Model, data *registry.Data, brief bool) (minima []*Minimum, quickest []float64) {
	const evenShare = 0.03
	s := &search{ctx: ctx, model: model, rows: newDigest(data, len(model.Outputs), model.Origin), brief: brief, free: model.Free()}
	s.even, s.targets, s.drawer = s.rows.even(evenShare), s.rows.targets(), newDrawer(model.System, s.rows)
	for place := range model.Outputs {
		s.guided = s.guided || model.Direct(place)
	}
	s.explore()
	if len(s.minima) > 0 && len(model.States) > len(model.Outputs) {
		s.trySwaps(s.minima[0].Theta)
	}
	return s.minima, s.quickest()
}

func (s *search) quickest() []float64 {
	sizes := make([]float64, len(s.drawer.scales))
	for j, own := range s.drawer.scales {
		if !own.isRate() {
			continue
		}
		sizes[j] = math.Exp(min(own.log-own.power*s.drawer.reach, 600))
		for _, m := range s.minima {
			if m.Loss < s.minima[0].Loss+Equal {
				sizes[j] = max(sizes[j], math.Abs(m.Theta[j]))
			}
		}
	}
	return sizes
}

func (s *search) explore() {
	const mostAttempts, perRound = 90, 3
	for attempts := 0; attempts < mostAttempts && s.ctx.Err() == nil; {
		for _, theta := range s.likeliest(min(1, float64(attempts)/24), perRound) {
			s.attempt(theta, attempts)
			if attempts++; s.isSettled(attempts) {
				return
			}
		}
	}
}

// trySwaps descends from each exchange of two rates that changes only the size of the curve. Steps in a row that
// nothing measures between can come in either order, as absorption and elimination do in a flip-flop.
func (s *search) trySwaps(theta []float64) {
	const alike = 0.9999 // a cosine
	evaluate := s.model.BindWith(s.rows.X, fair(), system.Guide{})
	curve, other := make([]float64, s.rows.Len()), make([]float64, s.rows.Len())
	evaluate(theta, 0, curve, nil)
	for j, p := range s.model.Unknowns {
		for k, q := range s.model.Unknowns[:j] {
			if p.Fixed || q.Fixed || !s.drawer.scales[j].isRate() || !s.drawer.scales[k].isRate() {
				continue
			}
			swapped := slices.Clone(theta)
			swapped[j], swapped[k] = s.drawer.within(p, theta[k]), s.drawer.within(q, theta[j])
			if evaluate(swapped, 0, other, nil); floats.Dot(curve, other) > alike*floats.Norm(curve, 2)*floats.Norm(other, 2) {
				s.finish(swapped)
			}
		}
	}
}

// isSettled reports whether more attempts are unlikely to find anything better. Few rows cannot show a pattern, so
// they need more.
func (s *search) isSettled(attempts int) bool {
	const manyRows = 8 // for each parameter
	if len(s.minima) == 0 {
		return false
	}
	best, size := s.minima[0], s.free
	switch {
	case best.patterned && s.brief:
		return best.reached >= 3 && attempts >= 6 || attempts >= 18
	case best.patterned:
		return best.reached >= 6 && attempts >= 18+2*size
	case s.rows.Len() < manyRows*size || s.rows.Len() < 3*manyRows || len(s.model.States) > len(s.model.Outputs):
		return best.reached >= 3 && attempts >= size
	}
	return best.reached >= 2
}

// likeliest draws some values, and returns the few that come closest to the rows under a guide.
func (s *search) likeliest(boldness float64, count int) (best [][]float64) {
	type drawn struct {
		theta   []float64
		squares float64
	}
	evaluate, curve := s.model.BindWith(s.rows.X, rough(), s.guide(firstGain)), make([]float64, s.rows.Len())
	all := make([]drawn, 8+2*s.free)
	for i := range all {
		theta := s.drawer.draw(boldness)
		evaluate(theta, 0, curve, nil)
		floats.Sub(curve, s.rows.Y)
		floats.Div(curve, s.even.Sigma)
		if all[i] = (drawn{theta, floats.Dot(curve, curve)}); math.IsNaN(all[i].squares) {
			all[i].squares = math.Inf(1)
		}
	}
	slices.SortStableFunc(all, func(a, b drawn) int { return cmp.Compare(a.squares, b.squares) })
	for _, d := range all[:count] {
		best = append(best, d.theta)
	}
	return best
}

const firstGain = 0.4

func (s *search) guide(gain float64) system.Guide {
	if !s.guided {
		return system.Guide{}
	}
	return system.Guide{Gain: gain, Targets: s.targets}
}

// attempt goes from some values to a minimum, by a way that changes from one attempt to the next.
func (s *search) attempt(theta []float64, number int) {
	approach := engine.Tolerance{Steps: 25, Converged: 0.3, Crawling: 1}
	switch way := number % 6; {
	case s.guided && way != 3 && way != 5:
		theta, _ = s.descend(s.even, theta, rough(), s.guide(firstGain), approach)
		if way != 0 && way != 2 || number >= 6 {
			theta, _ = s.descend(s.even, theta, rough(), s.guide(firstGain/6), approach)
		}
	case way%3 != 0:
		for _, share := range []float64{0.15, 0.3, 0.55} {
			if rows := int(share * float64(s.rows.Len())); rows > len(theta) {
				theta, _ = s.descend(s.even.Subset(rowset.Even(rows, rows)), theta, rough(), system.Guide{}, approach)
			}
		}
	}
	if len(s.model.Outputs) > 1 && number%2 == 1 || !s.guided {
		theta, _ = s.descend(s.even, theta, rough(), system.Guide{}, approach)
	}
	s.finish(theta)
}

// finish descends on the rows as they are weighted, and notes where that ends.
func (s *search) finish(theta []float64) {
	const mostRounds, exact, mostDoubt = 5, 1e-5, aliasNats / 2
	n := float64(s.rows.Len())
	curve := make([]float64, s.rows.Len())
	s.model.BindWith(s.rows.X, fair(), system.Guide{})(theta, 0, curve, nil)
	least := exact * s.misfit(make([]float64, len(curve)))
	noise := max(least, s.misfit(curve))
	for round := 0; round < mostRounds && noise < math.Inf(1); round++ {
		// The prior is to count for little beside the rows, however close the curve comes to them.
		bars := floats.ScaleTo(make([]float64, len(curve)), noise/10, s.rows.Sigma)
		before := noise
		theta, curve = s.descend(s.rows.WithY(s.rows.Y, bars), theta, fair(), system.Guide{}, engine.Tolerance{Steps: 30, Converged: 2e-3, Crawling: 1e-2})
		noise = max(least, s.misfit(curve))
		if gain := n * math.Log(before/noise); !(gain > 1) || s.isKnown(n*math.Log(noise)) || s.isHopeless(n*math.Log(noise)-gain) {
			break
		}
	}
	if noise < math.Inf(1) {
		patterned := noise > 10*least && s.rows.isPatterned(curve)
		s.note(&Minimum{Theta: theta, Loss: n * math.Log(noise), Doubt: min(mostDoubt, n*math.Log1p(10*least/noise)), patterned: patterned, reached: 1})
	}
}

func (s *search) isKnown(loss float64) bool {
	return slices.ContainsFunc(s.minima, func(m *Minimum) bool { return math.Abs(m.Loss-loss) < Equal })
}

func (s *search) isHopeless(loss float64) bool { return len(s.minima) > 0 && loss > s.minima[0].Loss }

// misfit is the root mean square of a curve's weighted residuals, or +Inf if it has none.
func (s *search) misfit(curve []float64) float64 {
	residuals := floats.SubTo(make([]float64, len(curve)), curve, s.rows.Y)
	floats.Div(residuals, s.rows.Sigma)
	if size := floats.Norm(residuals, 2) / math.Sqrt(float64(len(curve))); !math.IsNaN(size) {
		return size
	}
	return math.Inf(1)
}

// note adds a minimum to those that are known.
func (s *search) note(found *Minimum) {
	if !s.isHopeless(found.Loss-Equal) && s.outrunsRows(found.Theta) {
		found.Loss, found.patterned = found.Loss+aliasNats, true
	}
	for _, known := range s.minima {
		if math.Abs(known.Loss-found.Loss) < Equal {
			known.reached++
			found.reached, found.patterned = known.reached, known.patterned
		}
	}
	s.minima = append(s.minima, found)
	slices.SortStableFunc(s.minima, func(a, b *Minimum) int { return cmp.Compare(a.Loss, b.Loss) })
}

// outrunsRows reports whether a solution turns more often than some track has rows. It is then an alias: a slower cycle
// passes through the same points.
func (s *search) outrunsRows(theta []float64) bool {
	const visible = 0.01
	shares := []float64{0, 0.2361, 0.3820, 0.6180, 0.8541} // uneven, so as not to keep time with a cycle
	longest := 0
	for track, rows := range s.rows.tracks {
		if len(rows) > len(s.rows.tracks[longest]) {
			longest = track
		}
	}
	rows, x := s.rows.tracks[longest], make([][]float64, len(s.rows.X))
	for i, row := range rows[1:] {
		for j, column := range s.rows.X {
			for _, share := range shares {
				x[j] = append(x[j], column[rows[i]]+share*(column[row]-column[rows[i]]))
			}
		}
	}
	curve := make([]float64, len(x[0]))
	s.model.BindWith(x, fair(), system.Guide{})(theta, 0, curve, nil)
	turns, rise := 0, 0.0
	for i := 1; i < len(curve); i++ {
		if change := curve[i] - curve[i-1]; math.Abs(change) > visible*s.rows.sizes[s.rows.series[longest]].greatest {
			if change*rise < 0 {
				turns++
			}
			rise = change
		}
	}
	return turns >= len(rows)+2*len(s.model.Doses)
}

// descend returns where a descent from some values ends, and the curve there.
func (s *search) descend(
	data *registry.Data, theta []float64, effort system.Effort, guide system.Guide, until engine.Tolerance,
) (end, curve []float64) {
	l := &local{model: s.model, effort: effort, guide: guide}
	for j, value := range theta {
		l.knees = append(l.knees, s.drawer.knee(j, value))
		l.centres = append(l.centres, math.Asinh(value/l.knees[j]))
	}
	d := engine.Problem{Model: l, Data: data, Penalised: true, Scratch: &s.scratch}.Prepare(s.ctx).Start(nil, make([]float64, len(theta)))
	d.Minimise(until)
	return l.values(make([]float64, len(theta)), d.Groups[0].Theta), d.Curve()
}
