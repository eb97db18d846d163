package starts

import (
	"math"
	"slices"

	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/leastsq"
)

// choice is the numbers in [0, 1) that decide one step of one draw.
type choice struct {
	even             float64 // spread evenly over draws: the main decision
	mode, side, fine float64
}

// scene is parameter values on the rows of a sample.
type scene struct {
	theta []float64
	x     [][]float64
	last  int // the last row
}

func (s scene) value(t tree.Term, row int) float64 { return t.Sign * t.At(s.theta, s.x, row) }

func (s scene) sum(terms []tree.Term, row int) float64 {
	sum := 0.0
	for _, t := range terms {
		sum += s.value(t, row)
	}
	return sum
}

// extremes returns the rows, among a few probes, at which f is least and greatest, and its values there.
// Along one x, the ends and the middle will do.
func (s scene) extremes(f func(row int) float64) (lowRow, highRow int, low, high float64) {
	probes := 2
	if len(s.x) > 1 {
		probes = 12
	}
	low, high = math.Inf(1), math.Inf(-1)
	for i := 0; i <= probes; i++ {
		row := i * s.last / probes
		v := f(row)
		if math.IsInf(v, 0) && i < probes { // a zero at the first row, under a logarithm or a division
			row += max(1, s.last/8)
			v = f(min(row, s.last))
		}
		if v < low && !math.IsInf(v, 0) {
			lowRow, low = row, v
		}
		if v > high && !math.IsInf(v, 0) {
			highRow, high = row, v
		}
	}
	return min(lowRow, s.last), min(highRow, s.last), low, high
}

// spread is the range of a node's values.
func (s scene) spread(n *tree.Node) float64 {
	_, _, low, high := s.extremes(func(row int) float64 { return n.At(s.theta, s.x, row) })
	return high - low
}

type drawing struct {
	scene
	*Plan
	clues   *leastsq.Clues
	focus   int    // the row of the latest location drawn
	waves   int    // how many frequencies have been drawn
	pairing choice // shared by the whole draw
}

// between is log-uniform from low to high, as u goes from 0 to 1.
func between(low, high, u float64) float64 { return low * math.Exp(u*math.Log(high/low)) }

// Draw gives the parameters in group plausible values, given the rest of theta.
func (p *Plan) Draw(theta []float64, group []int, clues *leastsq.Clues) {
	d := drawing{scene: scene{theta, clues.Sample.X, clues.Sample.Len() - 1}, Plan: p, clues: clues}
	var choices [tree.MaxSet]choice
	for _, parameter := range group {
		c := choice{clues.Even(parameter), clues.Rand.Float64(), clues.Rand.Float64(), clues.Rand.Float64()}
		choices[parameter] = c
		// This stands in until the parameter's step, and for good if it has none. Many such parameters are
		// shares, and many others are near 1.
		value := 0.1 + 0.8*c.fine
		if p.stepOf[parameter] == nil && c.mode < 0.5 {
			value = between(0.05, 20, c.even) * signed(c.side < 0.85)
		}
		theta[parameter] = p.bounded(parameter, value, c)
	}
	d.pairing = choice{clues.Rand.Float64(), clues.Rand.Float64(), clues.Rand.Float64(), clues.Rand.Float64()}
	d.settle(group, &choices)
	if len(p.powers) > 1 && d.pairing.even < 0.6 {
		row, y := d.aimOutput(&step{alone: d.pairing.even < 0.3}, d.pairing)
		factor := math.Abs(y / p.rest.At(theta, d.x, row))
		for _, parameter := range group {
			power := math.Round(1e3*p.powers[parameter]) / 1e3
			if scaled := theta[parameter] * math.Pow(factor, power); scaled != 0 && math.Abs(scaled) < 1e300 {
				theta[parameter] = p.bounded(parameter, scaled, choices[parameter])
			}
		}
	}
}

// settle takes the steps of the parameters in group.
func (d *drawing) settle(group []int, choices *[tree.MaxSet]choice) {
	p, theta := d.Plan, d.theta
	pass := func() {
		d.waves = 0
		for i := range p.steps {
			if s := &p.steps[i]; slices.Contains(group, s.parameter) {
				d.take(s, choices[s.parameter])
			}
		}
	}
	if len(p.feedback) == 0 {
		pass()
		return
	}
	// Steps that depend on each other are repeated. For products and powers a pass is a linear map of the
	// parameters' logarithms, so two passes show where it is heading, or running from (Aitken's Δ²).
	start := slices.Clone(theta)
	pass()
	once := slices.Clone(theta)
	pass()
	settled := true
	for _, j := range p.feedback {
		first, second := math.Log(math.Abs(once[j]/start[j])), math.Log(math.Abs(theta[j]/once[j]))
		if further := second * second / (first - second); math.Abs(second) > 0.05 && math.Abs(further) < 200 {
			theta[j], settled = p.bounded(j, theta[j]*math.Exp(further), choices[j]), false
		}
	}
	if !settled {
		pass()
	}
}

func signed(positive bool) float64 { return float64(2*oneIf(positive) - 1) }

// bounded brings a value within the parameter's bounds, by its sign if that will do.
func (p *Plan) bounded(parameter int, value float64, c choice) float64 {
	low, high := p.low[parameter], p.high[parameter]
	switch {
	case low <= value && value <= high:
		return value
	case low <= -value && -value <= high:
		return -value
	case !math.IsInf(high-low, 0):
		return low + (high-low)*c.even
	case value < low:
		return low + c.fine*(low-value)
	}
	return high - c.fine*(value-high)
}

func (d *drawing) take(s *step, c choice) {
	before := d.theta[s.parameter]
	if s.goal != output { // so that "as written" means with a positive parameter
		d.theta[s.parameter] = math.Abs(before)
	}
	row, target := d.aim(s, c)
	value := s.path.solve(d.theta, d.x, row, target*s.site.Sign)
	if math.IsNaN(value) || math.IsInf(value, 0) {
		value = before
	}
	d.theta[s.parameter] = d.bounded(s.parameter, value, c)
}

// aim chooses a row, and the value that the step's site should have there.
func (d *drawing) aim(s *step, c choice) (row int, target float64) {
	switch s.goal {
	case frequency:
		return d.stretched(s, d.turns(s, c))
	case sweep:
		total := d.spread(s.others[0].Node)
		return d.stretched(s, between(0.3, 3+total, c.even)*signed(c.side < 0.5))
	case phase:
		return 0, 2 * math.Pi * (c.even - 0.5)
	case rate:
		return d.aimRate(s, c)
	case offset:
		return 0, d.aimOffset(s, c)
	case unity:
		return d.place(c), between(0.95, 1.05, c.fine)
	case balance:
		return d.aimBalance(s, c)
	case exponent:
		return 0, d.aimExponent(s, c)
	}
	return d.aimOutput(s, c)
}

// stretched scales the site so that its range over the data is |spread|, turning it over if that is negative.
func (d *drawing) stretched(s *step, spread float64) (int, float64) {
	lowRow, highRow, low, high := d.extremes(func(row int) float64 { return d.value(s.site, row) })
	if -low > high {
		return lowRow, low * spread / (high - low)
	}
	return highRow, high * spread / (high - low)
}

// turns chooses how many radians a wave goes through over the data.
func (d *drawing) turns(s *step, c choice) float64 {
	var carrier func(x [][]float64, row int) float64
	width := d.x[0][d.last] - d.x[0][0]
	if s.carrier != nil {
		carrier, width = func(x [][]float64, row int) float64 { return s.carrier.At(nil, x, row) }, d.spread(s.carrier)
	} else if d.clues.Tuned != 0 {
		return width * d.clues.Tuned
	}
	peaks, sign := d.clues.Frequencies(s.parameter, carrier), signed(!s.locked || c.side < 0.9)
	// Periodogram peaks are taken in geometrically falling shares.
	peak := func(u float64) float64 { return width * peaks[int(math.Log1p(-u)/math.Log(0.6))%len(peaks)] }
	d.waves++
	switch pair := d.pairing; {
	case len(peaks) > 1 && pair.mode < 0.35 && d.count(frequency) > 1:
		// A product of two waves shows lines at their sum and difference, and perhaps at the faster itself.
		a, b := width*peaks[0], peak(0.4+0.6*pair.even)
		faster, slower := (a+b)/2, math.Abs(a-b)/2
		if pair.fine < 0.4 {
			faster, slower = a, 2*slower
		}
		if (d.waves%2 == 0) == (pair.side < 0.5) {
			return max(1, slower)
		}
		return faster
	case len(peaks) == 0 || c.mode < 0.15:
		return sign * between(0.5, 25, c.even)
	case c.mode < 0.15+min(0.3, 6/float64(d.last+1)): // few rows make a poor periodogram
		return sign * c.even * math.Pi * width / d.clues.Survey.Spacing().Gap
	}
	// The strongest line may be a harmonic, as it is for sin² and |sin|.
	harmonic := [...]float64{1, 1, 1, 1, 1, 1, 1, 1, 0.5, 0.5, 0.5, 2, 1.0 / 3}
	return sign * peak(c.even) * harmonic[int(c.fine*float64(len(harmonic)))]
}

func (d *drawing) row(u float64) int { return int(u * float64(d.last+1)) }

// place chooses the row for a location, half the time where the residuals are large, and makes it the focus.
func (d *drawing) place(c choice) int {
	if d.focus = d.row(c.even); c.side < 0.5 {
		d.focus = d.clues.StandingOut(c.even)
	}
	return d.focus
}

// neighbour is a row some way from another, on the side that has room. Distances are spread over all
// scales, with more of them large.
func (d *drawing) neighbour(from int, u float64) int {
	room := max(from, d.last-from)
	distance := int(math.Round(between(1, float64(max(1, room)), math.Sqrt(u))))
	if from+distance <= d.last {
		return from + distance
	}
	return max(0, from-distance)
}

// aimRate makes the site change by about 1 between a row and its neighbour.
func (d *drawing) aimRate(s *step, c choice) (int, float64) {
	sign := signed(c.side < 0.6)
	switch {
	case len(d.x) > 1:
		return d.stretched(s, sign*between(0.2, 40, c.even))
	case c.mode < 0.2:
		return d.stretched(s, sign*between(0.1, 3, c.even))
	case c.mode < 0.4 && !s.focused: // or be about 1 in size somewhere
		row := d.row(c.even)
		return row, sign * math.Copysign(between(0.4, 2.5, c.fine), d.value(s.site, row))
	}
	from := d.focus
	if !s.focused {
		from = d.last * oneIf(c.mode > 0.85)
	}
	row := d.neighbour(from, c.even)
	here, there := d.value(s.site, from), d.value(s.site, row)
	if change := math.Abs(there - here); change > 0 && !math.IsInf(change, 0) && there != 0 {
		return row, sign * there * between(0.7, 1.4, c.fine) / change
	}
	return d.stretched(s, sign*between(1, 40, c.even))
}

// aimOffset puts the zero of the sum inside the data or beyond either end, or makes the site as large as
// the rest of the sum is at some row.
func (d *drawing) aimOffset(s *step, c choice) float64 {
	rest := func(row int) float64 { return d.sum(s.others, row) }
	inside, matched := 0.75, 0.85
	switch s.domain {
	case nonzero:
		inside, matched = 0.12, 0.6
	case positive:
		inside, matched = 0, 0.3
	case switched:
		inside = 1
	}
	if s.focused && s.domain != anything && c.mode < 0.8 { // the g² of (x − m)² + g²
		return rest(d.neighbour(d.focus, c.even))
	}
	if c.mode < inside {
		row := d.place(c)
		beside := min(d.last, max(0, row+int(signed(c.fine < 0.5))))
		return -rest(row) - (rest(beside)-rest(row))*math.Mod(c.fine, 0.5)
	}
	lowRow, highRow, low, high := d.extremes(rest)
	d.focus = lowRow
	if c.mode < matched {
		return rest(d.row(c.even)) * between(0.5, 2, c.fine)
	}
	distance := (high - low) * between(0.003, 30, c.even)
	if s.domain == positive || c.side < 0.5 {
		return distance - low
	}
	d.focus = highRow
	return -high - distance
}

// aimBalance makes the site comparable with the rest of the sum at some row. Where the two have opposite
// signs and the sum must not vanish, the one stays the smaller throughout.
func (d *drawing) aimBalance(s *step, c choice) (int, float64) {
	row, ratio := d.row(c.even), between(0.1, 10, c.fine)
	if s.focused && c.mode < 0.85 {
		row, ratio = d.neighbour(d.focus, c.even), between(0.7, 1.4, c.fine)
	}
	site, rest := d.value(s.site, row), d.sum(s.others, row)
	if site == 0 || rest == 0 || math.IsInf(site+rest, 0) {
		row = d.last - row/2
		site, rest = d.value(s.site, row), d.sum(s.others, row)
	}
	sign := math.Copysign(1, site)
	if c.side > 0.75 && s.path.growth() != asPower || c.side > 0.9 {
		sign = -sign
	}
	if sign*rest > 0 || s.domain == anything && c.mode > 0.4 || s.domain == nonzero && c.mode > 0.8 {
		return row, sign * ratio * math.Abs(rest)
	}
	if s.domain == anything || s.domain == switched { // the sum changes sign at this row
		d.focus = row
		return row, -rest
	}
	share := func(row int) float64 { return math.Abs(d.value(s.site, row) / d.sum(s.others, row)) }
	lowRow, highRow, _, _ := d.extremes(share)
	margin := 1 + between(0.003, 10, c.even)
	if s.domain == positive && rest < 0 {
		return lowRow, -d.sum(s.others, lowRow) * margin
	}
	return highRow, -d.sum(s.others, highRow) / margin
}

// aimExponent takes an everyday exponent, or else one that makes the power change by a few factors of e.
func (d *drawing) aimExponent(s *step, c choice) float64 {
	sign := math.Copysign(1, d.value(s.site, 0)) * signed(c.side < 0.7)
	if c.mode < 0.4 {
		_, _, low, high := d.extremes(func(row int) float64 { return math.Log(math.Abs(d.value(s.others[0], row))) })
		if high > low {
			return sign * between(0.5, 25, c.even) / (high - low)
		}
	}
	return sign * between(0.25, 6, c.even)
}

// aimOutput gives a term the value of y at some row or, beside other terms, a share of y's range.
func (d *drawing) aimOutput(s *step, c choice) (int, float64) {
	y, row := d.clues.Sample.Y, d.row(c.even)
	if other := d.row(c.fine); math.Abs(y[other]) > math.Abs(y[row]) {
		row = other
	}
	if s.alone || c.mode < 0.4 {
		return row, y[row]
	}
	return row, (slices.Max(y) - slices.Min(y)) * between(0.05, 2, c.fine) * signed(c.side < 0.6)
}
