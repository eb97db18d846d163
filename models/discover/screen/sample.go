// Package screen fits formulas quickly, from given values and on a sample of the rows, and says roughly how
// many bits each would take. It is for sorting thousands of proposals; the few that survive are fitted
// and scored in full elsewhere.
package screen

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/discover/form"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/rowset"
)

// Sample is some rows of the data, shuffled, so that the first few are a sample too.
type Sample struct {
	Columns []Column
	Y       []float64 // times Weight
	Weight  []float64 // 1/σ, scaled so that Y has a mean square of 1
	// Floor is the mean square of residuals that counts as exact.
	Floor float64
	// Largest is the greatest size of y in all the data.
	Largest float64

	extreme []bool // whether y is far from its usual values at each row; nil if there is no y
}

// Column is an x column of a sample. What it says of signs holds for all the rows of the data.
type Column struct {
	Values []float64 // x − Origin
	// Origin is 0 unless x lies so far from zero, as dates do, that only its changes can matter.
	Origin float64
	form.Range
	// Divides says that a formula may divide by the column.
	Divides bool
	// Logs is log x − Centre, or nil if x is ever negative.
	Logs   []float64
	Centre float64
}

// Varies reports whether the column has more than one value.
func (c *Column) Varies() bool { return c.Low < c.High }

// CrossesZero reports whether the column takes both signs.
func (c *Column) CrossesZero() bool { return c.Low < 0 && c.High > 0 }

const (
	// A lone x is measured from an origin if it lies farFromZero times its range from zero, as years do. One of
	// several is more often a factor of a law, and has to lie veryFarFromZero.
	farFromZero, veryFarFromZero = 20, 1000
	// logOfZero makes every positive power of 0 vanish, and the derivative in that power too.
	logOfZero = -1e100
	// exactShare of the largest y is the size of residual below which fits tie.
	exactShare = 1e-11
)

// NewSample draws at most some number of rows, always the same ones.
func NewSample(data *registry.Data, rows int) *Sample {
	chosen := draw(data, rows)
	s := &Sample{Y: rowset.Gather(data.Y, chosen), Weight: make([]float64, len(chosen))}
	s.Largest, s.extreme = floats.Norm(data.Y, math.Inf(1)), extremes(s.Y)
	for i, row := range chosen {
		if s.Weight[i] = 1; data.Sigma != nil {
			s.Weight[i] = 1 / data.Sigma[row]
		}
	}
	floats.Mul(s.Y, s.Weight)
	s.normalise()
	far := float64(farFromZero)
	if len(data.X) > 1 {
		far = veryFarFromZero
	}
	for _, x := range data.X {
		column := newColumn(rowset.Gather(x, chosen), slices.Min(x), slices.Max(x), far)
		column.Divides = s.mayDivide(&column, x)
		s.Columns = append(s.Columns, column)
	}
	return s
}

// normalise gives Y a mean square of 1, and sets the Floor.
func (s *Sample) normalise() {
	if size := floats.Norm(s.Y, 2) / math.Sqrt(float64(s.Len())); size > 0 {
		floats.Scale(1/size, s.Y)
		floats.Scale(1/size, s.Weight)
	}
	s.Floor = math.Pow(exactShare*max(1, floats.Norm(s.Y, math.Inf(1))), 2)
}

// draw always takes the rows at the ends of each column, where a formula is likeliest to be undefined.
func draw(data *registry.Data, rows int) []int {
	random := rand.New(rand.NewPCG(1, 2))
	if data.Len() <= rows {
		return random.Perm(data.Len())
	}
	var chosen []int
	taken := map[int]bool{}
	take := func(row int) {
		if !taken[row] && len(chosen) < rows {
			taken[row], chosen = true, append(chosen, row)
		}
	}
	for _, x := range data.X {
		take(floats.MinIdx(x))
		take(floats.MaxIdx(x))
	}
	for len(chosen) < rows {
		take(random.IntN(data.Len()))
	}
	random.Shuffle(rows, func(i, j int) { chosen[i], chosen[j] = chosen[j], chosen[i] })
	return chosen
}

func newColumn(values []float64, low, high, far float64) Column {
	c := Column{Values: values}
	if width := high - low; width > 0 && min(math.Abs(low), math.Abs(high)) > far*width {
		exponent := int(math.Floor(math.Log10(width)))
		if c.Origin = math.Floor(low/math.Pow10(exponent)) * math.Pow10(exponent); exponent < 0 {
			c.Origin = math.Floor(low*math.Pow10(-exponent)) / math.Pow10(-exponent)
		}
		floats.AddConst(-c.Origin, values)
	}
	if c.Low, c.High = low-c.Origin, high-c.Origin; c.Low < 0 || !c.Varies() {
		return c
	}
	c.Logs = make([]float64, len(values))
	vector.Log(c.Logs, values)
	c.Centre = finiteMean(c.Logs)
	for i, log := range c.Logs {
		c.Logs[i] = max(log-c.Centre, logOfZero)
	}
	return c
}

func finiteMean(values []float64) float64 {
	sum, count := 0.0, 0.0
	for _, v := range values {
		if math.Abs(v) <= math.MaxFloat64 {
			sum, count = sum+v, count+1
		}
	}
	return sum / max(count, 1)
}

// Len is the number of rows.
func (s *Sample) Len() int { return len(s.Y) }

// First is the sample of the first rows of s, or s if it has no more.
func (s *Sample) First(rows int) *Sample {
	if rows >= s.Len() {
		return s
	}
	first := &Sample{Columns: slices.Clone(s.Columns), Y: s.Y[:rows], Weight: s.Weight[:rows], Floor: s.Floor}
	first.extreme = s.extreme[:rows]
	for i := range first.Columns {
		c := &first.Columns[i]
		if c.Values = c.Values[:rows]; c.Logs != nil {
			c.Logs = c.Logs[:rows]
		}
	}
	return first
}

// Without is the sample less some of its rows.
func (s *Sample) Without(rows []int) *Sample {
	var kept []int
	for row := range s.Len() {
		if !slices.Contains(rows, row) {
			kept = append(kept, row)
		}
	}
	fewer := &Sample{Y: rowset.Gather(s.Y, kept), Weight: rowset.Gather(s.Weight, kept), Largest: s.Largest}
	for _, row := range kept {
		fewer.extreme = append(fewer.extreme, s.extreme[row])
	}
	for _, column := range s.Columns {
		fewer.Columns = append(fewer.Columns, column.with(rowset.Gather(column.Values, kept)))
	}
	fewer.normalise()
	return fewer
}

// Between is a sample of points that lie between rows of s, at which to look for poles. It has no use for y.
// No point lies between rows on opposite sides of the zero of a column that divides.
func (s *Sample) Between(points int) *Sample {
	sides, onSide := make([]int, s.Len()), map[int][]int{}
	for row := range sides {
		for j, column := range s.Columns {
			if column.Divides && column.Values[row] < 0 {
				sides[row] |= 1 << j
			}
		}
		onSide[sides[row]] = append(onSide[sides[row]], row)
	}
	between := &Sample{Y: make([]float64, points), Weight: make([]float64, points)}
	for _, column := range s.Columns {
		random := rand.New(rand.NewPCG(3, 4)) // afresh, so that every column takes the same rows
		values := make([]float64, points)
		for i := range values {
			others := onSide[sides[i%s.Len()]]
			from, to := column.Values[i%s.Len()], column.Values[others[random.IntN(len(others))]]
			if share := random.Float64(); i >= s.Len() {
				from += share * (to - from)
			}
			values[i] = from
		}
		between.Columns = append(between.Columns, column.with(values))
	}
	return between
}

func (c Column) with(values []float64) Column {
	if c.Values = values; c.Logs != nil {
		c.Logs = make([]float64, len(values))
		for i, v := range values {
			c.Logs[i] = max(math.Log(v)-c.Centre, logOfZero)
		}
	}
	return c
}
