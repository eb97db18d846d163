package peaks

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry/scatter"
)

// This file proposes the models that are one change away from a fitted one.

// sighting is a bump in the residuals, with the sum of squares that it would save.
type sighting struct {
	bump
	saving float64
}

// sightings slides a bump of every width along the residuals, each on a level of its own, and returns the best few
// that are not at one place.
func (s *spectrum) sightings(t *trial, most int) []bump {
	const widthFactor, stepShare = 1.6, 0.3
	residuals := s.residuals(t.model, t.weighing)
	var all []sighting
	for fwhm := s.narrowest; fwhm < widestShare*s.span(); fwhm *= widthFactor {
		for centre := s.low; centre <= s.high; {
			seen, next := s.look(residuals, t.Weights.Weight, centre, fwhm)
			if seen.saving > 0 && (seen.height < 0) == t.Dips {
				all = append(all, seen)
			}
			centre = max(centre+stepShare*fwhm, next, math.Nextafter(centre, math.Inf(1)))
		}
	}
	var bumps []bump
	for len(bumps) < most && len(all) > 0 {
		best := slices.MaxFunc(all, func(a, b sighting) int { return cmp.Compare(a.saving, b.saving) })
		bumps = append(bumps, best.bump)
		all = slices.DeleteFunc(all, func(other sighting) bool {
			return math.Abs(other.centre-best.centre) < min(other.fwhm, best.fwhm)
		})
	}
	return bumps
}

// look fits a bump and a level to the residuals about one place. next is the first centre that has any row under it.
func (s *spectrum) look(residuals, weights []float64, centre, fwhm float64) (seen sighting, next float64) {
	const window, foot = 1.8, 0.924 // in FWHMs; (1 − u²)² is half as high at 0.541 of its foot
	x := s.data.X[0]
	from, _ := slices.BinarySearch(x, centre-window*fwhm)
	var total, kernel, squares, level, product float64
	for i := from; i < len(x) && x[i] <= centre+window*fwhm; i++ {
		u, w := (x[i]-centre)/(foot*fwhm), weights[i]*weights[i]
		total, level = total+w, level+w*residuals[i]
		if k := 1 - u*u; k > 0 {
			kernel, squares, product = kernel+w*k*k, squares+w*k*k*k*k, product+w*k*k*residuals[i]
		}
	}
	after, _ := slices.BinarySearch(x, centre)
	next = x[min(after, len(x)-1)] - fwhm
	if own := squares - kernel*kernel/total; own > 1e-6*squares {
		height := (product - kernel*level/total) / own
		seen = sighting{bump{centre, height, fwhm}, height * height * own}
	}
	return seen, next
}

// splits divides in two each of the few peaks that fit worst, since a pair that overlaps leaves no bump to see.
func (s *spectrum) splits(t *trial, most int) (models []model) {
	const apart, narrower, lower = 0.22, 0.8, 0.63
	residuals, bumps := s.whitened(t.model, t.weighing), t.bumps()
	misfits := make([]float64, len(bumps))
	for i, b := range bumps {
		from, _ := slices.BinarySearch(s.data.X[0], b.centre-b.fwhm)
		to, _ := slices.BinarySearch(s.data.X[0], b.centre+b.fwhm)
		misfits[i] = -stretchSquares(residuals[from:to])
	}
	for _, i := range ascending(misfits, most) {
		half := bump{bumps[i].centre - apart*bumps[i].fwhm, lower * bumps[i].height, narrower * bumps[i].fwhm}
		other := half
		other.centre += 2 * apart * bumps[i].fwhm
		models = append(models, t.with([]int{i}, half, other))
	}
	return models
}

// stretchSquares is the part of a sum of squares that the means of a few stretches account for.
func stretchSquares(residuals []float64) (squares float64) {
	const stretches = 8
	for stretch := range slices.Chunk(residuals, len(residuals)/stretches+1) {
		squares += floats.Sum(stretch) * floats.Sum(stretch) / float64(len(stretch))
	}
	return squares
}

// ascending lists the places of the least few values.
func ascending(values []float64, most int) []int {
	places := make([]int, len(values))
	floats.ArgsortStable(values, places)
	return places[:min(most, len(places))]
}

// removals takes out each of the few peaks whose size is least sure. One that overlaps another is merged into it.
// Of those that are beyond doubt, it takes only the first.
func (s *spectrum) removals(t *trial, most int) (models []model) {
	const (
		overlapping = 0.6 // of the wider FWHM
		beyondDoubt = 10  // standard errors
	)
	root, bumps := s.root(t), t.bumps()
	sureness := make([]float64, len(bumps))
	for i := range bumps {
		at := i * t.profile.size()
		sureness[i] = math.Abs(t.theta[at]) / cmp.Or(floats.Norm(root[at], 2), 1)
	}
	merged := map[[2]int]bool{}
	for at, i := range ascending(sureness, most) {
		if sureness[at] > beyondDoubt && at > 0 { // they have been sorted
			break
		}
		a, distances := bumps[i], make([]float64, len(bumps))
		for j, b := range bumps {
			distances[j] = math.Abs(a.centre-b.centre)/max(a.fwhm, b.fwhm) + math.Abs(math.Log(a.fwhm/b.fwhm))/8
		}
		distances[i] = math.Inf(1)
		j := floats.MinIdx(distances)
		if pair := [2]int{min(i, j), max(i, j)}; distances[j] < overlapping && a.height != 0 && !merged[pair] {
			models, merged[pair] = append(models, t.with([]int{j, i}, merge(a, bumps[j]))), true
		} else {
			models = append(models, t.with([]int{i}))
		}
	}
	return models
}

// merge keeps two bumps' area and mean, and about their spread.
func merge(a, b bump) bump {
	areaA, areaB := a.height*a.fwhm, b.height*b.fwhm
	share := areaA / (areaA + areaB)
	apart := (a.centre - b.centre) / sigmaOfFWHM
	fwhm := math.Hypot(math.Sqrt(share*(1-share))*apart, share*a.fwhm+(1-share)*b.fwhm)
	return bump{share*a.centre + (1-share)*b.centre, (areaA + areaB) / fwhm, fwhm}
}

// broadPeak lists the widest peak, if it is wide enough to be standing in for part of the baseline.
func (s *spectrum) broadPeak(m model) []int {
	const broadShare = 0.12
	var widths []float64
	for _, b := range m.bumps() {
		widths = append(widths, b.fwhm)
	}
	if len(widths) == 0 || floats.Max(widths) < broadShare*s.span() {
		return nil
	}
	return []int{floats.MaxIdx(widths)}
}

// rebased returns the model on another baseline, as close as can be to what its peaks leave.
func (s *spectrum) rebased(m model, w weighing, baseline Baseline) model {
	layout := m.Layout
	layout.Baseline = baseline
	bare := newModel(m.Layout, m.peaks(), make([]float64, m.Baseline.size()))
	left := s.whitened(bare, w)
	decays, linear := []float64{0}, baseline.size()
	if baseline.decays() {
		decays, linear = []float64{-12, -4, -1, 1, 4, 12}, linear-1
	}
	var best []float64
	least, n := math.Inf(1), s.data.Len()
	for _, decay := range decays {
		ground := newModel(layout, nil, slices.Repeat([]float64{decay / s.span()}, baseline.size()))
		columns := s.memory.Columns(baseline.size()+1, n)
		ground.evaluate(ground.theta, s.data.X[0], columns[baseline.size()], columns[:baseline.size()], new(engine.Scratch))
		for _, column := range columns[:linear] {
			scatter.Whiten(w.Weights, column, 0, 0)
		}
		copy(ground.theta, leastsq.Shares(columns[:linear], left, redundantShare))
		miss := slices.Clone(left)
		for j, column := range columns[:linear] {
			vector.AddScaled(miss, column, -ground.theta[j])
		}
		if squares := vector.Dot(miss, miss); squares < least || best == nil {
			best, least = ground.theta, squares
		}
	}
	return newModel(layout, m.peaks(), best)
}

// isRough reports whether neighbouring residuals are no more alike than those of noise.
func (s *spectrum) isRough(t *trial) bool {
	const standardErrors = 3
	z := s.whitened(t.model, t.weighing)
	return t.fit.Exact() || vector.Dot(z[1:], z[:len(z)-1]) < standardErrors*vector.Dot(z, z)/math.Sqrt(float64(len(z)))
}
