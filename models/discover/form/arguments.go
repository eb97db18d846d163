package form

import (
	"math"
	"slices"
)

// This file prices the arguments of functions and brackets.

// Range is the least and the greatest value of a column.
type Range struct{ Low, High float64 }

// mayBeKelvin reports whether a column could be an absolute temperature. Calendar years are too large.
func (r Range) mayBeKelvin() bool { return r.Low >= 100 && r.Low <= 1500 && r.High < 3*r.Low }

const (
	// straightChance is that of a straight argument, as in the peaks, edges, waves and decays of a laboratory.
	straightChance = 0.4
	// unseenPeakBits is what a peak pays if its top lies beyond the rows, where it is only a stand-in for a bend.
	unseenPeakBits = 4
)

func (p Prices) argument(f Factor) float64 {
	bits := p.spelling(f)
	if len(p.Quoted) > 0 && p.Quoted[f.BaseKey()] {
		return min(bits, quoteBits-functions[f.Func].bits+math.Log2(float64(len(p.Quoted))))
	}
	return bits
}

func (p Prices) spelling(f Factor) float64 {
	arg, powers := f.Arg, p.powers()
	if f.Func == Group && !f.Loose && !Whole(f.Power) {
		powers = &powersUnderRoots
	}
	if len(arg) == 0 {
		return oddBits
	}
	chance, isBracket := straightChance, f.Func == Group || f.Func == Log
	if isBracket {
		chance /= float64(len(p.Columns) * len(p.Columns))
	}
	if bits, ok := p.straight(f); ok {
		return bitsOf(chance) + bits
	}
	bits := bitsOf(1 - chance)
	switch {
	case !isBracket:
		return bits + p.short(arg, powers)
	case arg.startsWithOne():
		return bits + half + p.short(arg[1:], powers)
	case f.Func == Group && len(arg) > 1:
		// It pays to say that it does not start with 1, and saves as much by having a second term for certain.
		return bits + p.terms(arg, powers)
	}
	return bits + half + p.short(arg, powers)
}

// short names a sum that is likely to end after any term.
func (p Prices) short(s Sum, powers *powerCode) float64 {
	return p.terms(s, powers) + float64(len(s)-1)*(unlikely-half) + likely - half
}

func (s Sum) startsWithOne() bool {
	return len(s) > 1 && s.Constant() == 0 && !s[0].Free && s[0].Scale == 1
}

// straight names the argument of f if it is k·x + p. For a bracket or a logarithm that is 1 + k·x, and for an
// exponential, a sum of rates.
func (p Prices) straight(f Factor) (bits float64, ok bool) {
	switch f.Func {
	case Exp, Expm1:
		return p.rates(f.Arg)
	case Group, Log:
		ok = f.Arg.startsWithOne()
	default:
		ok = f.Arg.Constant() == 0 && f.Arg[0].Free
	}
	if !ok || len(f.Arg) != 2 || !f.Arg[1].Free || !f.Arg[1].isColumnTo(1) {
		return 0, false
	}
	if (f.Func == Gauss || f.Func == Lorentz) && !p.vanishesWithin(f.Arg) {
		return p.columnBits() + unseenPeakBits, true
	}
	return p.columnBits(), true
}

// vanishesWithin reports whether p + k·x is zero within the range of x, or a tenth of that from its ends.
func (p Prices) vanishesWithin(line Sum) bool {
	within, zero := p.Columns[line[1].Factors[0].Column], -line[0].Scale/line[1].Scale
	margin := (within.High - within.Low) / 10
	return zero >= within.Low-margin && zero <= within.High+margin
}

// isColumnTo reports whether t is a multiple of one column to a fixed power.
func (t Term) isColumnTo(power float64) bool {
	return len(t.Factors) == 1 && t.Factors[0].Func == Column && t.Factors[0].Power == power && !t.Factors[0].Loose
}

// rateChances are those of k·x, k/x and k/(x + c) in an exponent.
type rateChances struct{ direct, inverse, shifted float64 }

// An absolute temperature stands below the line, as in Boltzmann's factor. Over its narrow range the data can
// seldom tell that from k·x, and its range is only a hint of what a column is, so the odds leave the two in a tie.
var (
	usualRates  = rateChances{direct: 0.88, inverse: 0.08, shifted: 0.04}
	kelvinRates = rateChances{direct: 0.12, inverse: 0.84, shifted: 0.04}
)

// rates names an exponent in which every term is k·x, k/x or k/(x + c).
func (p Prices) rates(exponent Sum) (bits float64, ok bool) {
	const another = 0.1
	for _, term := range exponent {
		chance := p.rateChance(term)
		if chance == 0 {
			return 0, false
		}
		bits += p.columnBits() + bitsOf(chance)
	}
	return bits + float64(len(exponent)-1)*bitsOf(another) + bitsOf(1-another), true
}

// rateChance is 0 for a term that is no rate.
func (p Prices) rateChance(t Term) float64 {
	if !t.Free || len(t.Factors) != 1 {
		return 0
	}
	f := t.Factors[0]
	switch {
	case t.isColumnTo(1):
		return p.ratesOf(f.Column).direct
	case t.isColumnTo(-1):
		return p.ratesOf(f.Column).inverse
	case f.Func == Group && f.Power == -1 && !f.Loose && f.Arg.isShiftedColumn():
		return p.ratesOf(f.Arg[1].Factors[0].Column).shifted
	}
	return 0
}

func (p Prices) ratesOf(column int) rateChances {
	if p.Columns[column].mayBeKelvin() {
		return kelvinRates
	}
	return usualRates
}

// isShiftedColumn reports whether s is x + c or, which gives the same curves, 1 + k·x.
func (s Sum) isShiftedColumn() bool {
	isUnit := func(t Term) bool { return !t.Free && math.Abs(t.Scale) == 1 }
	return len(s) == 2 && s.Constant() == 0 && s[1].isColumnTo(1) && s.Parameters() == 1 && slices.ContainsFunc(s, isUnit)
}
