package residuals

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// A test of the residuals speaks only when the effect is both unlikely by chance and large enough to
// matter, since a million rows make any trifle significant.
const (
	alarmLevel  = 0.004 // the chance that one test speaks of residuals that are plain noise
	leastShare  = 0.02  // of the residuals' variance that structure must account for
	leastGrowth = 1.5   // of the residuals' size, from the lowest third of |y| to the highest
)

// group is the residuals at one value of x. Pooling them makes the tests blind to the order of the rows.
type group struct {
	n, sum, squares float64
}

func (g *group) add(other group) {
	g.n, g.sum, g.squares = g.n+other.n, g.sum+other.sum, g.squares+other.squares
}

// standard is the group's sum scaled to the variance of one residual.
func (g group) standard() float64 { return g.sum / math.Sqrt(g.n) }

// equalRuns sorts the places of some values in ascending order, with those of equal values together.
func equalRuns(values []float64) [][]int {
	order := make([]int, len(values))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(values[a], values[b]) })
	runs := make([][]int, 0, len(values))
	for from, to := 0, 1; from < len(order); to++ {
		if to == len(order) || values[order[to]] != values[order[from]] {
			runs, from = append(runs, order[from:to]), to
		}
	}
	return runs
}

func pool(runs [][]int, residuals []float64) []group {
	groups := make([]group, len(runs))
	for at, run := range runs {
		for _, i := range run {
			groups[at].add(group{1, residuals[i], residuals[i] * residuals[i]})
		}
	}
	return groups
}

// patterned runs three tests on groups in the order of x, for a fit with spent parameters: neighbours
// alike, repeats alike, and long stretches alike. All three take the noise to be of one size, so when it is
// known not to be, a test that does not must agree.
func patterned(groups []group, spent int, absorbed [][]float64, level float64, unevenNoise bool) bool {
	if unevenNoise && !signsCluster(groups, level) {
		return false
	}
	return serial(groups, absorbed, level) || lackOfFit(groups, spent, level) || lackOfFit(stretches(groups), 0, level)
}

// serial is the Durbin–Watson test. The statistic is d = zᵀAz/zᵀz, where zᵀAz sums the squared steps between
// neighbours. With M the projection away from the absorbed axes, its mean and variance follow from the traces
// of MA and (MA)², and a beta distribution on 0 to 4 with those moments gives the tail.
func serial(groups []group, absorbed [][]float64, level float64) bool {
	n := len(groups)
	free := float64(n - len(absorbed))
	if free < 4 {
		return false
	}
	timesA := func(v []float64) []float64 {
		product := make([]float64, n)
		for i := range v {
			product[i] = 2*v[i] - v[max(i-1, 0)] - v[min(i+1, n-1)]
		}
		return product
	}
	trace, traceOfSquare := 2*float64(n-1), 6*float64(n)-8
	for _, axis := range absorbed {
		image := timesA(axis)
		trace, traceOfSquare = trace-floats.Dot(axis, image), traceOfSquare-2*floats.Dot(image, image)
		for _, other := range absorbed {
			traceOfSquare += floats.Dot(other, image) * floats.Dot(other, image)
		}
	}
	z, all := make([]float64, n), 0.0
	for i, g := range groups {
		z[i], all = g.standard(), all+g.squares
	}
	squares := floats.Dot(z, z)
	d, mean := floats.Dot(z, timesA(z))/squares, trace/free
	variance := 2 * (traceOfSquare - trace*mean) / (free * (free + 2))
	size := mean*(4-mean)/variance - 1
	return size > 0 && (1-d/mean)*squares >= leastShare*all &&
		distuv.Beta{Alpha: size * mean / 4, Beta: size * (1 - mean/4)}.CDF(d/4) < level
}

// lackOfFit is the F test of the groups' means against the scatter within them.
func lackOfFit(groups []group, spent int, level float64) bool {
	var all group
	between := 0.0
	for _, g := range groups {
		all.add(g)
		between += g.standard() * g.standard()
	}
	within := all.squares - between
	freeBetween, freeWithin := float64(len(groups)-spent), all.n-float64(len(groups))
	// Repeats that agree exactly are copies of a row, and say nothing of the noise.
	if freeBetween < 1 || freeWithin < 3 || !(within > 1e-12*all.squares) {
		return false
	}
	noise := within / freeWithin
	return between-freeBetween*noise >= leastShare*all.squares &&
		distuv.F{D1: freeBetween, D2: freeWithin}.Survival(between/freeBetween/noise) < level
}

// stretches merges n groups into about √n runs of neighbours.
func stretches(groups []group) []group {
	merged := make([]group, int(math.Sqrt(float64(len(groups)))))
	for i, g := range groups {
		merged[i*len(merged)/len(groups)].add(g)
	}
	return merged
}

// signsCluster reports whether neighbours share their sign more often than a fair coin would have it.
func signsCluster(groups []group, level float64) bool {
	changes := 0.0
	for i := 1; i < len(groups); i++ {
		if (groups[i].sum > 0) != (groups[i-1].sum > 0) {
			changes++
		}
	}
	return len(groups) > 1 && distuv.Binomial{N: float64(len(groups) - 1), P: 0.5}.CDF(changes) < level
}

// growthRows bounds the rows that are ranked in the test for growth. It is ample to see leastGrowth.
const growthRows = 2048

// grows is Spearman's test of |residual| against |fitted value|.
func grows(fitted, residuals []float64) bool {
	var height, size []float64
	for i := 0; i < len(fitted); i += len(fitted)/growthRows + 1 {
		height, size = append(height, math.Abs(fitted[i])), append(size, math.Abs(residuals[i]))
	}
	n := float64(len(height))
	if n < 10 {
		return false
	}
	heights := ranks(height)
	var low, high group
	for i, rank := range heights {
		if rank <= (n-1)/3 {
			low.add(group{n: 1, sum: size[i]})
		} else if rank >= 2*(n-1)/3 {
			high.add(group{n: 1, sum: size[i]})
		}
	}
	if !(high.sum/high.n > leastGrowth*low.sum/low.n) {
		return false
	}
	rho := min(stat.Correlation(heights, ranks(size), nil), 1-1e-12)
	return distuv.StudentsT{Sigma: 1, Nu: n - 2}.Survival(rho*math.Sqrt((n-2)/(1-rho*rho))) < alarmLevel
}

// ranks counts from 0, and gives equal values the mean of their ranks.
func ranks(values []float64) []float64 {
	ranked, below := make([]float64, len(values)), 0
	for _, run := range equalRuns(values) {
		for _, i := range run {
			ranked[i] = float64(below) + float64(len(run)-1)/2
		}
		below += len(run)
	}
	return ranked
}
