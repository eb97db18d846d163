package discover

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/discover/form"
	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/formula/tree"
)

// entryBits says that a formula is a found one, and not on the list.
const entryBits = 3

// written gives a candidate in its plainest spelling. Its price is that of its cheapest name.
func (s *search) written(c *candidate) Found {
	columns := make([]*tree.Node, len(s.sample.Columns))
	for j, column := range s.sample.Columns {
		columns[j] = tree.Moved(tree.Var(j, syntax.VariableName(j, len(columns))), column.Origin, 1)
	}
	taken := ColumnNames(s.data)
	curve := slices.Clone(s.reporter.Values(s.sample, c.form))
	plainest := c.form.Write(columns, taken)
	least := symbols(plainest.Root) + s.offsetBits(c.form)
	for next := c.form; next != nil; {
		respellings := next.Respellings()
		next = nil
		for _, other := range respellings {
			written := other.Write(columns, taken)
			length := symbols(written.Root) + s.offsetBits(other)
			if length < least && s.gives(other, curve) {
				next, plainest, least = other, written, length
			}
		}
	}
	return Found{Formula: plainest.Root.String(), Start: plainest.Values, Bits: entryBits + c.name}
}

func symbols(root *tree.Node) int {
	count := 0
	for range root.Walk() {
		count++
	}
	return count
}

// offsetBits is what the codes charge for u + c beyond what they do for 1 + k·u, in whole bits. They take c to range
// as widely as u does, where that is over 20 times its size.
func (s *search) offsetBits(formula form.Sum) int {
	const span = 20
	bits := 0.0
	for _, f := range formula.Factors() {
		if at := f.Arg.Constant(); f.Func == form.Group && at >= 0 && f.Arg[at].Free && f.Arg[at].Scale != 0 {
			largest := floats.Norm(s.reporter.Values(s.sample, f.Arg), math.Inf(1))
			bits += math.Log2(max(1, largest/(span*math.Abs(f.Arg[at].Scale))))
		}
	}
	return int(bits)
}

// gives reports whether a formula has some values at the rows of the sample, and no pole between them.
func (s *search) gives(formula form.Sum, curve []float64) bool {
	const rounding = 1e-12
	if !s.holdsBetweenRows(formula) {
		return false
	}
	return floats.Distance(s.reporter.Values(s.sample, formula), curve, 2) <= rounding*floats.Norm(curve, 2)
}
