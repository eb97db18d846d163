package discover

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/discover/form"
	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/formula/tree"
)

// entryBits says that a formula is a found one, and not on the list.
const entryBits = 3

// written gives a candidate in the spelling that has the fewest symbols. Its price is that of its cheapest name.
func (s *search) written(c *candidate) Found {
	columns := make([]*tree.Node, len(s.sample.Columns))
	for j, column := range s.sample.Columns {
		columns[j] = tree.Moved(tree.Var(j, syntax.VariableName(j, len(columns))), column.Origin, 1)
	}
	taken := ColumnNames(s.data)
	curve := slices.Clone(s.reporter.Values(s.sample, c.form))
	plainest := c.form.Write(columns, taken)
	for next := c.form; next != nil; {
		respellings := next.Respellings()
		next = nil
		for _, other := range respellings {
			written := other.Write(columns, taken)
			if symbols(written.Root) < symbols(plainest.Root) && s.gives(other, curve) {
				next, plainest = other, written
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

// gives reports whether a formula has some values at the rows of the sample, and no pole between them.
func (s *search) gives(formula form.Sum, curve []float64) bool {
	const rounding = 1e-12
	if _, sound := s.reporter.SoundValues(s.between, formula); !sound {
		return false
	}
	return floats.Distance(s.reporter.Values(s.sample, formula), curve, 2) <= rounding*floats.Norm(curve, 2)
}
