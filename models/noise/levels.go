package noise

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/noise/latent"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/odr"
)

// atLevels is the true x of [orthogonal] noise, where they seem to lie at a few levels. The rows of a level then share
// one true y, so y varies less at a measured x than a tangent says. A law with no levels credits that to a staircase.
type atLevels struct {
	*latent.Levels
	standing []int // for each level, the row that is nearest to its mean
	exact    []int // the rows whose x has no error, which belong to no level
	// smoothX and ofX are the log-likelihoods of the measured x under the smooth law, and under the better of the two.
	smoothX, ofX float64
}

// levelFeet is how one curve passes the levels' means.
type levelFeet struct {
	// heights is each mean's residual from its tangent, plus the curve at its standing row. So the residual follows a
	// curve that has since moved a little.
	heights, slopes []float64
}

// findLevels returns nil if a smooth law of the true x will serve.
func (o orthogonal) findLevels() *atLevels {
	var l atLevels
	var rows []latent.Point
	for i, bar := range o.xBars {
		if bar > 0 {
			rows = append(rows, o.point(i))
		} else {
			l.exact = append(l.exact, i)
		}
	}
	if l.Levels = latent.FindLevels(rows, o.bars != nil); l.Levels == nil {
		return nil
	}
	for _, mean := range l.Means {
		l.standing = append(l.standing, o.nearestRow(mean, l.Scale, l.standing))
	}
	l.smoothX = o.ofX
	if o.design == nil {
		for _, row := range rows {
			l.smoothX += logGaussian(row.X-o.centre, math.Hypot(math.Sqrt(o.trueVariance(1)), row.SigmaX))
		}
	}
	l.ofX = max(l.smoothX, l.OfX())
	if !o.levelsPay(l) {
		return nil
	}
	return &l
}

func (o orthogonal) point(row int) latent.Point {
	p := latent.Point{X: o.x[row], Y: o.y[row], SigmaX: o.xBars[row], SigmaY: 1}
	if o.bars != nil {
		p.SigmaY = o.typicalBar * o.bars[row]
	}
	return p
}

func (o orthogonal) nearestRow(to latent.Point, scale latent.Scale, taken []int) (row int) {
	least := math.Inf(1)
	for i := range o.x {
		distance := math.Hypot((o.x[i]-to.X)/(scale.X*to.SigmaX), (o.y[i]-to.Y)/(scale.Y*to.SigmaY))
		if distance < least && !slices.Contains(taken, i) {
			row, least = i, distance
		}
	}
	return row
}

// levelsPay compares the two laws on the curve that joins the means. Any rows can be cut into levels, but if they are
// spread evenly, the smooth law describes them better along that curve.
func (o orthogonal) levelsPay(l atLevels) bool {
	o.known, o.levels = false, &l
	curve := make([]float64, len(o.x))
	l.joined(o.x, curve)
	values := []float64{max(l.Scale.Y, o.least)}
	o = o.About(l.joined, values).(orthogonal)
	return o.levelsLikelihood(curve) > o.logLikelihood(curve, o.likeliest(curve, values))+l.smoothX
}

// joined is the curve that runs straight from each mean to the next, and on past the ends.
func (l *atLevels) joined(x, y []float64) {
	for i, at := range x {
		k := 1
		for k < len(l.Means)-1 && l.Means[k].X < at {
			k++
		}
		from, to := l.Means[k-1], l.Means[k]
		y[i] = from.Y + (to.Y-from.Y)*(at-from.X)/(to.X-from.X)
	}
}

// levelFeet finds the means' feet. A curve takes an x for every row, so each mean borrows the place of its standing row.
func (o orthogonal) levelFeet(curve odr.Curve) *levelFeet {
	l := o.levels
	var means odr.Rows
	for _, mean := range l.Means {
		means.X, means.SigmaX = append(means.X, mean.X), append(means.SigmaX, l.Scale.X*mean.SigmaX)
		means.Y, means.SigmaY = append(means.Y, mean.Y), append(means.SigmaY, max(l.Scale.Y*mean.SigmaY, o.least/float64(len(o.x))))
	}
	everyY := make([]float64, len(o.x))
	atMeans := func(x, y []float64) {
		everyX := slices.Clone(o.x)
		for k, row := range l.standing {
			everyX[row] = x[k]
		}
		curve(everyX, everyY)
		for k, row := range l.standing {
			y[k] = everyY[row]
		}
	}
	feet, heights := means.Feet(atMeans), make([]float64, len(means.X))
	atMeans(means.X, heights)
	floats.SubTo(heights, means.Y, heights)
	curve(o.x, everyY)
	for k, row := range l.standing {
		heights[k] += everyY[row] - feet.Shift[k]
	}
	return &levelFeet{heights, feet.Slope}
}

// eitherLaw is the log-likelihood of y given the measured x, under whichever law describes x and y together in fewer bits
// with this curve. smooth is that under the smooth law.
func (o orthogonal) eitherLaw(curve []float64, smooth float64) float64 {
	joint := smooth + o.levels.smoothX
	if o.passing != nil {
		if atLevels := o.levelsLikelihood(curve); atLevels > joint {
			joint = atLevels
		}
	}
	return joint - o.levels.ofX
}

// levelsLikelihood is that of x and y together. It finds its own size for the noise, since the scatter within the levels
// shows that of y, which along a steep curve the errors of x would hide.
func (o orthogonal) levelsLikelihood(curve []float64) float64 {
	l := o.levels
	residuals := slices.Clone(o.passing.heights)
	for k, row := range l.standing {
		residuals[k] -= curve[row]
	}
	at := func(logSigma float64) float64 {
		sigma, factor := o.sizes([]float64{math.Exp(logSigma)})
		scale := latent.Scale{X: factor, Y: sigma}
		if o.bars != nil {
			scale.Y = factor
		}
		sum := l.LogLikelihood(residuals, o.passing.slopes, scale)
		for _, row := range l.exact {
			sum += logGaussian(o.y[row]-curve[row], sigma*o.bar(row))
		}
		return sum
	}
	if o.known {
		return at(0)
	}
	from := l.Scale.Y
	if o.bars != nil {
		from *= o.typicalBar
	}
	return at(climb(at, math.Log(from), registry.Interval{Low: math.Log(o.least), High: math.Inf(1)}, 1))
}
