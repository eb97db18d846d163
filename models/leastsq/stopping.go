package leastsq

import "math"

// stopping says when a descent stops. Gains are shares of the sum of squares.
type stopping struct {
	steps     int     // the most that it takes
	tolerance float64 // the gain that a full step must promise
	enough    float64 // the same, once convergence is slow
	crawl     float64 // the gain that three steps running must make
	toBeat    float64 // if not 0, the sum of squares that it must have a hope of reaching
	rough     int     // the steps that it takes before that hope is judged
}

func (s stopping) isScreening() bool { return s.toBeat > 0 }

// course is what a descent has seen so far.
type course struct {
	stopping
	step           int
	rss            float64
	gain, lastGain float64    // what a full Gauss–Newton step promises, now and a step ago
	before         [3]float64 // the sums of squares at the last three steps
}

func newCourse(until stopping) course {
	unknown := math.Inf(1)
	return course{stopping: until, gain: unknown, before: [3]float64{unknown, unknown, unknown}}
}

// arrive notes the sum of squares at a new point, and what a full step from it promises.
func (c *course) arrive(rss, gain float64) { c.rss, c.gain, c.lastGain = rss, gain, c.gain }

// advance notes that a step has been taken.
func (c *course) advance() {
	c.before[c.step%len(c.before)] = c.rss
	c.step++
}

func (c *course) finished() bool {
	return c.converged() || c.closeEnough() || c.cannotWin() || c.crawling()
}

// converged reports whether a full step would gain next to nothing. A gain of NaN counts.
func (c *course) converged() bool { return !(c.gain > c.tolerance*c.rss) }

// closeEnough reports whether little is left, and it is not shrinking at Newton's pace.
func (c *course) closeEnough() bool { return c.gain < c.enough*c.rss && c.gain > c.lastGain/100 }

// cannotWin reports whether, past the first rough steps, twice the promised gain would not beat the best fit.
func (c *course) cannotWin() bool {
	return c.isScreening() && c.step >= c.rough && c.rss-2*c.gain > c.toBeat
}

// crawling reports whether three steps have gained little, and less than one promises, as in a curved valley.
func (c *course) crawling() bool {
	gained := c.before[c.step%len(c.before)] - c.rss
	return gained < c.crawl*c.rss && gained < c.gain
}

// slack is how much the next step may seem to lose and still be taken.
func (c *course) slack() float64 {
	if c.gain < hiddenGain*c.rss && c.gain < c.lastGain {
		return roundingSlack * c.rss
	}
	return 0
}
