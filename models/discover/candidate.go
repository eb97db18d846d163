package discover

import (
	"math"

	"github.com/pithfit/pith/models/discover/form"
	"github.com/pithfit/pith/models/discover/library"
	"github.com/pithfit/pith/models/discover/screen"
)

// Past these limits a formula is no longer one that a person would read.
const (
	mostParameters = 20
	mostDepth      = 3
	mostNameBits   = 220
	mostUntidyBits = 330 // tidying may still shorten a name
	// mostRoughSize is for a formula that leaves more than noise, and so is only an approximation.
	mostRoughSize = 130
)

// finishing takes a fit to within a small part of a bit.
var finishing = screen.Effort{Steps: 25, Tolerance: 1e-4}

// candidate is a formula in normal form, fitted to the whole sample.
type candidate struct {
	form         form.Sum
	key, outline uint64
	parameters   int
	meanSquare   float64 // of its residuals
	name         float64 // the bits for its name
	bits         float64 // about its whole code length
	constants    []screen.Constant
	strays       []int // of the sample; known once it is tidy

	simple         bool
	tidy, expanded bool
	quiet          bool // it is tidy, and leaves only noise
	outlying       bool // it is tidy, and some row is far from it
	retired        bool // a tidier form has taken its place
}

// size is how long a formula is, whatever the precision of its constants.
func (c *candidate) size() float64 { return c.name + library.ParameterBits*float64(c.parameters) }

// isConstant reports whether c is the constant, which is on every list and is not to be found again.
func (c *candidate) isConstant() bool { return len(c.form) == 1 && len(c.form[0].Factors) == 0 }

// readable reports whether a tidy candidate is worth its length to a reader.
func (c *candidate) readable() bool {
	return c.size() <= mostRoughSize || c.quiet && c.name <= mostNameBits
}

// tempered is the code length if the sample had only some number of rows. With few, a short formula that is
// roughly right comes before a long one that is close, and it is more often the way to the law.
func (c *candidate) tempered(rows float64) float64 { return c.size() + rows/2*math.Log2(c.meanSquare) }

// judge turns formulas into candidates.
type judge struct {
	sample  *screen.Sample
	prices  form.Prices
	nearest neighbours
}

// fit returns nil if s is too long or cannot be fitted.
func (j judge) fit(fitter *screen.Fitter, s form.Sum) *candidate {
	s = s.Normal()
	c := &candidate{
		form: s, key: s.Key(), outline: s.Outline(), simple: s.Simple(),
		parameters: s.Parameters(), name: j.prices.Sum(s),
	}
	tooLong := c.parameters > min(mostParameters, j.sample.Len()/2) || s.Depth() > mostDepth || c.name > mostUntidyBits
	if len(s) == 0 || tooLong {
		return nil
	}
	if c.meanSquare = fitter.Fit(j.sample, s, finishing); math.IsInf(c.meanSquare, 0) {
		return nil
	}
	c.constants = fitter.Constants()
	c.bits = c.name + float64(j.sample.Len())/2*math.Log2(c.meanSquare)
	for _, constant := range c.constants {
		c.bits += constant.Bits
	}
	if math.IsNaN(c.bits) || math.IsInf(c.bits, 0) {
		return nil
	}
	return c
}
