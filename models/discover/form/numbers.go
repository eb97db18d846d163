package form

import (
	"cmp"
	"math"
	"slices"
)

// Round is a number that is cheap to name: Above/Below times π to the power Pi.
type Round struct {
	Above, Below, Pi int
	Value            float64
	Bits             float64
}

// wholeBits is the price of a small whole number as a numerator or denominator.
var wholeBits = map[int]float64{1: 0.7, 2: 2.5, 3: 4, 4: 4.3, 5: 6, 6: 6.5, 8: 6.5, 10: 6.5, 7: 9, 9: 8, 12: 9, 16: 9}

// piBits is the price of a power of π.
var piBits = map[int]float64{0: 0.3, 1: 3.8, -1: 3.8, 2: 7, -2: 7}

// spareBits hands on the share of the fractions that cancel, and of 1, which has a code of its own.
const spareBits = 0.9

// roundScales lists the positive scales that have a short name, in ascending order.
var roundScales = func() []Round {
	var list []Round
	for above, aboveBits := range wholeBits {
		for below, belowBits := range wholeBits {
			for pi, bits := range piBits {
				if coprime(above, below) {
					value := float64(above) / float64(below) * math.Pow(math.Pi, float64(pi))
					list = append(list, Round{above, below, pi, value, aboveBits + belowBits + bits - spareBits})
				}
			}
		}
	}
	slices.SortFunc(list, func(a, b Round) int { return cmp.Compare(a.Value, b.Value) })
	return list
}()

func coprime(a, b int) bool {
	for b != 0 {
		a, b = b, a%b
	}
	return a == 1
}

// RoundScales lists the round numbers from low to high, which are positive.
func RoundScales(low, high float64) []Round {
	place := func(v float64) int {
		at, _ := slices.BinarySearchFunc(roundScales, v, func(r Round, v float64) int { return cmp.Compare(r.Value, v) })
		return at
	}
	return roundScales[place(low):place(high)]
}

// asRound finds the round number that |v| is.
func asRound(v float64) (Round, bool) {
	const tolerance = 1e-12
	near := RoundScales(math.Abs(v)*(1-tolerance), math.Abs(v)*(1+tolerance))
	if len(near) == 0 {
		return Round{}, false
	}
	return near[0], true
}

// RoundPowers lists the powers that have a short name, with their prices.
var RoundPowers = []Round{
	power(1, 1, 1), power(-1, 1, 2.4), power(2, 1, 3.2), power(-2, 1, 4.5), power(1, 2, 5), power(-1, 2, 5.5),
	power(3, 1, 5.5), power(-3, 1, 7), power(4, 1, 7), power(-4, 1, 8), power(3, 2, 8), power(-3, 2, 8.5),
	power(5, 1, 8.5), power(-5, 1, 9.5), power(6, 1, 9.5), power(-6, 1, 10), power(5, 2, 10.5), power(-5, 2, 11),
	power(1, 3, 9.5), power(-1, 3, 10.5), power(2, 3, 10), power(-2, 3, 11), power(1, 4, 10.5), power(-1, 4, 11.5),
	power(3, 4, 11.5), power(4, 3, 11.5), power(5, 3, 12), power(7, 1, 13.5), power(8, 1, 14), power(9, 1, 15),
	power(10, 1, 15.5), power(-12, 1, 16),
}

func power(above, below int, bits float64) Round {
	return Round{Above: above, Below: below, Value: float64(above) / float64(below), Bits: bits}
}

func asRoundPower(v float64) (Round, bool) {
	for _, round := range RoundPowers {
		if math.Abs(round.Value-v) < 1e-9 {
			return round, true
		}
	}
	return Round{}, false
}
