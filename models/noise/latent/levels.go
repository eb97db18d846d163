package latent

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const (
	mostLevels = 64
	// A law whose levels are not repeated says nothing about the true x.
	rowsForLevel = 2
	leastSquares = 1e-100 // keeps a scale above 0
)

// Point is a row or the mean of some, with the standard deviations of its coordinates.
type Point struct{ X, Y, SigmaX, SigmaY float64 }

// Scale is the factors on the deviations of x and of y.
type Scale struct{ X, Y float64 }

// Levels is a law that has only a few points, as the standards of a calibration do. Each row is shared among the levels
// once, with no curve in mind, so a curve need only be compared with their means.
type Levels struct {
	Means []Point // in order of x, with their standard errors at a scale of 1
	Scale Scale   // that which the scatter within the levels suggests

	rows               []Point
	together           bool // whether one factor scales x and y, or only y is scaled
	weights            []float64
	squaresX, squaresY float64 // within the levels
	fixed              float64 // the part of the log-likelihood that neither a scale nor a curve changes
	spanX, spanY       float64
}

// FindLevels finds the levels that give the rows the shortest code, or returns nil if they have none. It looks at y as
// well as x, since a steep curve parts levels that overlap in x. The deviations of y are known only up to a factor, which
// is on those of x too if together is true.
func FindLevels(rows []Point, together bool) *Levels {
	const mostHalvings, leastScatter = 24, 0.05
	if len(rows) < 2*rowsForLevel {
		return nil
	}
	whole := (&Levels{rows: rows, together: together}).from([][]Point{rows})
	var best *Levels
	scale, count := whole.Scale.Y, 1
	for range mostHalvings {
		scale /= 2
		groups := divided(slices.Clone(rows), whole.scaled(scale))
		if len(groups) > min(2*mostLevels, len(rows)/rowsForLevel) {
			break
		}
		if len(groups) == count {
			continue
		}
		count = len(groups)
		if found := whole.from(groups).settled(); best == nil || found.nats() < best.nats() {
			best = found
		}
	}
	if best == nil {
		return nil
	}
	best = best.pruned()
	// An x that is repeated with no scatter is a setting, and not a measurement of its level.
	scatters := best.squaresX > leastScatter*best.freedom()*best.Scale.X*best.Scale.X
	if len(best.Means) < 2 || len(best.Means) > mostLevels || !scatters || best.arePlateaus() {
		return nil
	}
	return best
}

// arePlateaus reports whether the rows are likelier if each level's true x fill the room between it and its neighbours.
// A staircase makes clusters in y out of x that are spread evenly.
func (l *Levels) arePlateaus() bool {
	last := len(l.Means) - 1
	edges := []float64{(3*l.Means[0].X - l.Means[1].X) / 2}
	for k := range last {
		edges = append(edges, (l.Means[k].X+l.Means[k+1].X)/2)
	}
	edges = append(edges, 2*l.Means[last].X-edges[last])
	ofY, gain := l.scaled(math.Sqrt(max(l.squaresY, leastSquares)/l.freedom())), 0.0
	for _, row := range l.rows {
		points, plateaus, bar := math.SmallestNonzeroFloat64, math.SmallestNonzeroFloat64, ofY.X*row.SigmaX
		for k, mean := range l.Means {
			points += l.weights[k] * gaussian(row.X-mean.X, l.Scale.X*row.SigmaX) * gaussian(row.Y-mean.Y, l.Scale.Y*row.SigmaY)
			inside := below((row.X-edges[k])/bar) - below((row.X-edges[k+1])/bar)
			plateaus += l.weights[k] * inside / (edges[k+1] - edges[k]) * gaussian(row.Y-mean.Y, ofY.Y*row.SigmaY)
		}
		gain += math.Log(plateaus) - math.Log(points)
	}
	return gain > -float64(len(l.Means))/2 // each place was fitted to the points, which gains them half a nat by chance
}

// LogLikelihood is that of the rows' x and y, less the price of the law, given each mean's residual from a curve's
// tangent and the slope of that. The levels' true x are integrated out, so a steep curve pays for passing near them.
func (l *Levels) LogLikelihood(residuals, slopes []float64, scale Scale) float64 {
	sum := l.within(scale) - l.weightsPrice()
	for k, mean := range l.Means {
		across, up := scale.X*mean.SigmaX, scale.Y*mean.SigmaY
		deviation := math.Hypot(up, slopes[k]*across)
		sum -= square(residuals[k]/deviation)/2 + l.placePrice(l.spanX, across*up/deviation)
	}
	return sum
}

// OfX is the log-likelihood of the measured x alone, less the price of the law.
func (l *Levels) OfX() float64 {
	sum, terms := -l.weightsPrice(), make([]float64, len(l.Means))
	for _, mean := range l.Means {
		sum -= l.placePrice(l.spanX, l.Scale.X*mean.SigmaX)
	}
	for _, row := range l.rows {
		deviation := l.Scale.X * row.SigmaX
		for k, mean := range l.Means {
			terms[k] = math.Log(l.weights[k]) - square((row.X-mean.X)/deviation)/2
		}
		sum += floats.LogSumExp(terms) - math.Log(math.Sqrt(2*math.Pi)*deviation)
	}
	return sum
}

func (l *Levels) scaled(factor float64) Scale {
	if l.together {
		return Scale{factor, factor}
	}
	return Scale{1, factor}
}

func (l *Levels) freedom() float64 { return float64(len(l.rows) - len(l.Means)) }

// within is the log-likelihood of the rows, if each level is at its mean.
func (l *Levels) within(scale Scale) float64 {
	squares := l.squaresX/square(scale.X) + l.squaresY/square(scale.Y)
	return l.fixed - squares/2 - float64(len(l.rows))*math.Log(scale.X*scale.Y)
}

// placePrice is that of one coordinate of a level, to within its standard error. K places in order have a volume of
// span^K/K!, which is about e·span/K for each.
func (l *Levels) placePrice(span, deviation float64) float64 {
	return math.Log1p(math.E * span / float64(len(l.Means)) / (math.Sqrt(2*math.Pi) * deviation))
}

func (l *Levels) weightsPrice() float64 {
	count := float64(len(l.Means))
	return (count - 1) / 2 * math.Log(float64(len(l.rows))/count)
}

// nats is the length of the rows' code if each level has a y of its own.
func (l *Levels) nats() float64 {
	sum := l.weightsPrice() - l.within(l.Scale)
	for _, mean := range l.Means {
		sum += l.placePrice(l.spanX, l.Scale.X*mean.SigmaX) + l.placePrice(l.spanY, l.Scale.Y*mean.SigmaY)
	}
	return sum
}

// from has a level for each group of the same rows.
func (l *Levels) from(groups [][]Point) *Levels {
	tallies := make([]tally, len(groups))
	for k, group := range groups {
		for _, row := range group {
			tallies[k].add(row, 1)
		}
	}
	return l.with(tallies, 0)
}

// with has a level for each tally that is not empty. entropy is that of the rows' shares in them.
func (l *Levels) with(tallies []tally, entropy float64) *Levels {
	const leastRows = 1e-3
	tallies = slices.DeleteFunc(tallies, func(t tally) bool { return t.rows < leastRows })
	slices.SortFunc(tallies, func(a, b tally) int { return cmp.Compare(a.x.mean, b.x.mean) })
	other, n := &Levels{rows: l.rows, together: l.together, fixed: entropy}, float64(len(l.rows))
	for _, t := range tallies {
		other.Means = append(other.Means, Point{t.x.mean, t.y.mean, 1 / math.Sqrt(t.x.precision), 1 / math.Sqrt(t.y.precision)})
		other.weights = append(other.weights, t.rows/n)
		other.squaresX, other.squaresY = other.squaresX+t.x.squares, other.squaresY+t.y.squares
		other.fixed += t.rows * math.Log(t.rows/n)
	}
	low, high := l.rows[0], l.rows[0]
	for _, row := range l.rows {
		other.fixed -= math.Log(2 * math.Pi * row.SigmaX * row.SigmaY)
		low.X, low.Y, high.X, high.Y = min(low.X, row.X), min(low.Y, row.Y), max(high.X, row.X), max(high.Y, row.Y)
	}
	other.spanX, other.spanY = high.X-low.X, high.Y-low.Y
	squares := other.squaresY
	if l.together {
		squares = (other.squaresX + other.squaresY) / 2
	}
	other.Scale = l.scaled(math.Sqrt(max(squares, leastSquares) / other.freedom()))
	return other
}

// reshared is a step of expectation–maximisation.
func (l *Levels) reshared() *Levels {
	tallies, terms, entropy := make([]tally, len(l.Means)), make([]float64, len(l.Means)), 0.0
	logWeights := make([]float64, len(l.weights))
	for k, weight := range l.weights {
		logWeights[k] = math.Log(weight)
	}
	for _, row := range l.rows {
		across, up := 1/(l.Scale.X*row.SigmaX), 1/(l.Scale.Y*row.SigmaY)
		for k, mean := range l.Means {
			terms[k] = logWeights[k] - (square((row.X-mean.X)*across)+square((row.Y-mean.Y)*up))/2
		}
		total := floats.LogSumExp(terms)
		for k, term := range terms {
			if term-total > -far*far/2 {
				share := math.Exp(term - total)
				tallies[k].add(row, share)
				entropy -= share * (term - total)
			}
		}
	}
	return l.with(tallies, entropy)
}

func (l *Levels) settled() *Levels {
	const mostSteps, settledNats = 20, 0.1
	for range mostSteps {
		before := l.nats()
		if l = l.reshared(); !(l.nats() < before-settledNats) {
			break
		}
	}
	return l
}

// pruned drops the level that seems to matter least, for as long as that shortens the code.
func (l *Levels) pruned() *Levels {
	for len(l.Means) > 1 {
		k, fewer := l.weakest(), *l
		fewer.Means, fewer.weights = slices.Delete(slices.Clone(l.Means), k, k+1), slices.Delete(slices.Clone(l.weights), k, k+1)
		trial := fewer.reshared().settled()
		if !(trial.nats() < l.nats()) {
			break
		}
		l = trial
	}
	return l
}

// weakest is the level whose rows would lose least by moving to another.
func (l *Levels) weakest() (level int) {
	least := math.Inf(1)
	for k, mean := range l.Means {
		for j, other := range l.Means {
			loss := square((mean.X-other.X)/(l.Scale.X*mean.SigmaX)) + square((mean.Y-other.Y)/(l.Scale.Y*mean.SigmaY))
			if j != k && loss < least {
				level, least = k, loss
			}
		}
	}
	return level
}

// divided cuts the rows in two at the best gap in x or in y, and so on for as long as a cut pays for saying which side
// each row is on. It reorders them.
func divided(rows []Point, scale Scale) [][]Point {
	const levelNats = 2 // low, since a level too many can be pruned
	orders := []func(a, b Point) int{
		func(a, b Point) int { return cmp.Compare(a.X, b.X) },
		func(a, b Point) int { return cmp.Compare(a.Y, b.Y) },
	}
	var cut, order int
	most := float64(levelNats)
	for o, compare := range orders {
		slices.SortFunc(rows, compare)
		var left, right tally
		tails := make([]float64, len(rows))
		for i, row := range slices.Backward(rows) {
			right.add(row, 1)
			tails[i] = right.nats(scale)
		}
		for i := 1; i < len(rows); i++ {
			left.add(rows[i-1], 1)
			if gain := tails[0] - left.nats(scale) - tails[i]; gain > most {
				cut, order, most = i, o, gain
			}
		}
	}
	if cut == 0 {
		return [][]Point{rows}
	}
	slices.SortFunc(rows, orders[order])
	return append(divided(rows[:cut], scale), divided(rows[cut:], scale)...)
}

// tally sums up the rows of one level.
type tally struct {
	rows float64
	x, y moments
}

func (t *tally) add(row Point, share float64) {
	t.rows += share
	t.x.add(row.X, share/square(row.SigmaX))
	t.y.add(row.Y, share/square(row.SigmaY))
}

// nats is the length of the rows' code, but for terms that do not depend on how they are grouped.
func (t *tally) nats(scale Scale) float64 {
	return (t.x.squares/square(scale.X)+t.y.squares/square(scale.Y))/2 - t.rows*math.Log(t.rows)
}

// moments is a weighted mean, the sum of its weights, and that of the weighted squares about it.
type moments struct{ mean, precision, squares float64 }

func (m *moments) add(value, weight float64) {
	before, step := m.precision, value-m.mean
	m.precision += weight
	m.mean += step * (weight / m.precision)
	m.squares += step * step * weight * (before / m.precision)
}

func square(v float64) float64 { return v * v }

func gaussian(residual, deviation float64) float64 {
	return math.Exp(-square(residual/deviation)/2) / (math.Sqrt(2*math.Pi) * deviation)
}
