package form

import "math"

// The name of a formula is a string of choices, and each costs −log₂ of its chance. The chances of every choice
// add up to at most 1, so the shares 2^−bits of all names do too (Kraft's inequality). They are set by what laws
// are usually like: a bracket often starts with 1, squares stand under roots, and a function has a short argument.
// The values of free constants are no part of the name, since the code that scores the fit pays for those.
var (
	half     = bitsOf(0.5)
	likely   = bitsOf(0.8)
	unlikely = bitsOf(0.2)

	// The sorts of scale.
	freeBits     = bitsOf(0.45)
	oneBits      = bitsOf(0.25)
	minusOneBits = bitsOf(0.13)
	roundBits    = bitsOf(0.16) + half // and a sign
	oddBits      = bitsOf(0.005) + 32  // any other number, as a 32-bit float

	// quoteBits says that a factor is taken whole from the user's formulas.
	quoteBits = bitsOf(0.01)
)

func bitsOf(chance float64) float64 { return -math.Log2(chance) }

// Prices is the code in which formulas are named for one set of data.
type Prices struct {
	// Columns has the range of each column. The reader of a name knows x, so the code may depend on it.
	Columns []Range
	// Quoted holds the BaseKey of each factor that the user has written, and so needs no spelling.
	Quoted map[uint64]bool
}

// Sum is the length in bits of the name of s.
func (p Prices) Sum(s Sum) float64 { return p.terms(s, p.powers()) }

// Term is what a term adds to the name of a sum.
func (p Prices) Term(t Term) float64 { return p.terms(Sum{t}, p.powers()) }

// Product is the length of the name of a product.
func (p Prices) Product(factors []Factor) float64 { return p.product(factors, p.powers()) }

func (p Prices) columnBits() float64 { return math.Log2(float64(len(p.Columns))) }

// powers is the code for the powers of columns. A lone x often has a power that must be measured.
func (p Prices) powers() *powerCode {
	if len(p.Columns) == 1 {
		return &lonePowers
	}
	return &columnPowers
}

// terms names each term, and says whether another follows.
func (p Prices) terms(s Sum, powers *powerCode) float64 {
	bits := 0.0
	for _, term := range s {
		bits += half + scaleBits(term) + p.product(term.Factors, powers)
	}
	return bits
}

func scaleBits(t Term) float64 {
	if t.Free {
		return freeBits
	}
	switch round, ok := asRound(t.Scale); {
	case !ok:
		return oddBits
	case round.Value != 1:
		return roundBits + round.Bits
	case t.Scale < 0:
		return minusOneBits
	}
	return oneBits
}

// product says before each factor, and at the end, whether there is another.
func (p Prices) product(factors []Factor, powers *powerCode) float64 {
	bits := bitsOf(1 - p.another(len(factors)))
	for i, f := range factors {
		bits += bitsOf(p.another(i)) + functions[f.Func].bits
		switch f.Func {
		case Column:
			bits += p.columnBits() + powers.bits(f)
		case Group, Expm1:
			bits += p.argument(f) + bracketPowers.bits(f)
		default:
			bits += p.argument(f) + functionPowers.bits(f)
		}
		// Every order of the factors names the same product, which gets all their shares.
		bits -= math.Log2(float64(i+1) / float64(1+f.copiesAmong(factors[:i])))
	}
	return bits
}

// another is the chance that a product goes on after some factors. With a lone x it most often has just one.
func (p Prices) another(after int) float64 {
	switch {
	case len(p.Columns) > 1:
		return 0.5
	case after == 0:
		return 0.65
	}
	return 0.25
}

// copiesAmong counts the factors that are spelt as f is.
func (f Factor) copiesAmong(others []Factor) int {
	copies := 0
	for _, other := range others {
		if other.Func == f.Func && other.Column == f.Column && other.BaseKey() == f.BaseKey() {
			copies++
		}
	}
	return copies
}

// powerCode prices the powers in one setting: a few usual ones by their own chances, and the rest as
// RoundPowers does, within the chance that is left.
type powerCode struct {
	usual       []usualPower
	loose, rest float64
}

type usualPower struct{ value, bits float64 }

func newPowerCode(loose float64, chances map[float64]float64) powerCode {
	code, left, others := powerCode{loose: bitsOf(loose)}, 1-loose-math.Exp2(-oddBits+32), 0.0
	for _, round := range RoundPowers {
		if chance, ok := chances[round.Value]; ok {
			code.usual, left = append(code.usual, usualPower{round.Value, bitsOf(chance)}), left-chance
		} else {
			others += math.Exp2(-round.Bits)
		}
	}
	code.rest = bitsOf(left / others)
	return code
}

var (
	columnPowers     = newPowerCode(0.03, map[float64]float64{1: 0.48, -1: 0.22, 2: 0.12, -2: 0.06})
	lonePowers       = newPowerCode(0.12, map[float64]float64{1: 0.44, -1: 0.13, 2: 0.14, -2: 0.03})
	powersUnderRoots = newPowerCode(0.01, map[float64]float64{1: 0.22, -1: 0.12, 2: 0.4, -2: 0.22})
	bracketPowers    = newPowerCode(0.02, map[float64]float64{
		1: 0.27, -1: 0.3, 0.5: 0.14, -0.5: 0.14, 2: 0.07, -2: 0.025,
	})
	functionPowers = newPowerCode(0.005, map[float64]float64{1: 0.82, -1: 0.04, 2: 0.1, -2: 0.02})
)

func (c *powerCode) bits(f Factor) float64 {
	if f.Loose {
		return c.loose + steepnessBits(f.Power)
	}
	for _, usual := range c.usual {
		if usual.value == f.Power {
			return usual.bits
		}
	}
	if round, ok := asRoundPower(f.Power); ok {
		return c.rest + round.Bits
	}
	return oddBits
}

// steepnessBits is what a fitted power pays for its size. The codes that pay for its value hold 23 to be as likely
// as 2.3, which suits a scale. But laws have small powers, and a large one is a stand-in for an exponential.
func steepnessBits(power float64) float64 {
	const usualPower = 3
	return 2 * math.Log2(max(1, math.Abs(power)/usualPower))
}
