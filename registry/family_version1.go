package registry

import "math"

// isVersion1 reports whether a curve was read from a file of version 1, since [Rank] gives every other a
// resolution. Such a ranking keeps the rows and weights that it was saved with.
func (f *Fit) isVersion1() bool { return f.Summary.Curve != nil && f.Summary.Curve.Resolution == 0 }

// shareRowInVersion1 is the rule by which those rows were made. Its numbers are part of that format.
func (c comparison) shareRowInVersion1(a, b *Fit) bool {
	within := func(squares, noises float64) bool {
		p, q := a.Summary.Curve.ScoredRSS(), b.Summary.Curve.ScoredRSS()
		return math.Abs(p-q) <= squares*p && agree(c.atData(a), c.atData(b), noises*a.Noise, a)
	}
	n, noises := float64(c.rows), 1e-6
	if c.rows > 16384 {
		noises = 0.3 / math.Sqrt(n)
	}
	return a.Summary.Curve.P == b.Summary.Curve.P && within(1e-5, noises) || b.Collapsed && within(0.2/n, 0.25)
}
