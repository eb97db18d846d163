package table

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/table/layout"
	"github.com/pithfit/pith/app/table/value"
	"github.com/pithfit/pith/models/formula/tree"
)

// ErrorBars gives the bar of each row of the table, for one of a selection's y columns. The chosen column has the
// bars of what was measured, so if y is calculated from that they are multiplied by the slope, to first order.
// The note says so, if it makes a difference.
func (t *Table) ErrorBars(s Selection, y int) (bars []float64, note string, _ error) {
	given, turns := &t.Columns[s.Place(Sigma)], len(t.Columns[y].Expressions)
	if turns == 0 || given.Values == nil {
		return given.Values, "", nil
	}
	bars = slices.Clone(given.Values)
	for turn := range turns {
		calculated, err := t.derivation(y, turn)
		if err != nil {
			return nil, "", err
		}
		slope, said, err := t.carriage(s, calculated, turn)
		if err != nil {
			return nil, "", err
		}
		for i, factor := range slope {
			bars[turn+i*turns] *= factor
		}
		note = cmp.Or(note, said)
	}
	return bars, note, nil
}

// carriage is what the bars are multiplied by in the rows of one turn, or nil if they stand as they are.
func (t *Table) carriage(s Selection, y *derivation, turn int) (factors []float64, note string, _ error) {
	if y.calculation == nil {
		return nil, "", nil
	}
	bars, err := t.derivation(s.Place(Sigma), 0)
	if err != nil {
		return nil, "", err
	}
	turns := len(t.Columns[y.place].Expressions)
	slopes := func(source int) (sizes []float64) {
		slope := y.slope(source)
		for row := turn; row < t.Len(); row += turns {
			sizes = append(sizes, math.Abs(slope(row)))
		}
		return sizes
	}
	sources, err := t.besideX(s, y.origins())
	if err != nil {
		return nil, "", err
	}
	measured, isSure := t.measuredBy(bars, sources)
	factors = slopes(measured)
	known := slices.DeleteFunc(slices.Clone(factors), math.IsNaN)
	isConstant := len(slices.Compact(known)) <= 1
	barsName, yName := value.Quote(t.Columns[bars.place].Name), value.Quote(y.text)

	// Bars that are calculated from y's own columns, or only rescaled as y is, have been transformed by the user.
	isTransformed := bars.calculation != nil && (isConstant || slices.ContainsFunc(y.origins(), bars.uses))
	if isTransformed || namesRelative(&t.Columns[bars.origins()[0]], &t.Columns[measured]) {
		return nil, fmt.Sprintf("The error bars %s are taken to be those of %s already.", barsName, yName), nil
	}
	measuredName := value.Quote(t.Columns[measured].Name)
	for _, other := range sources {
		if !isSure && !slices.EqualFunc(factors, slopes(other), areClose) {
			const problem = "the error bars %s could be those of %s or of %s; calculate those of %s from the same columns, " +
				"or put the name of one in their heading"
			return nil, "", &ChoiceError{fmt.Sprintf(problem, barsName, measuredName, value.Quote(t.Columns[other].Name), yName)}
		}
	}
	if isConstant && (len(known) == 0 || known[0] == 1) {
		return nil, "", nil
	}
	return factors, fmt.Sprintf("The error bars of %s are carried through to %s by its slope.", measuredName, yName), nil
}

// namesRelative reports whether the heading of some bars says that they are a share of what was measured, or those
// of its logarithm.
func namesRelative(bars, measured *Column) bool {
	says := func(word string) bool { return hasWord(bars, []string{word}) && !hasWord(measured, []string{word}) }
	return slices.ContainsFunc(strings.Fields("cv rsd rel relative fractional log ln"), says)
}

func areClose(a, b float64) bool { return !(math.Abs(a-b) > 1e-9*max(a, b)) }

// besideX leaves out of some columns those that give x, unless no others remain.
func (t *Table) besideX(s Selection, columns []int) ([]int, error) {
	others := slices.Clone(columns)
	for _, place := range s.X {
		x, err := t.derivation(place, 0)
		if err != nil {
			return nil, err
		}
		if beside := slices.DeleteFunc(slices.Clone(others), x.uses); len(beside) > 0 {
			others = beside
		}
	}
	return others, nil
}

// measuredBy finds which of some columns has these error bars: the one whose name is in their heading, or else
// the first, which is sure only if the bars come straight after it.
func (t *Table) measuredBy(bars *derivation, columns []int) (place int, isSure bool) {
	given := bars.origins()[0]
	heading := layout.NameWords(t.Columns[given].Name)
	named := slices.DeleteFunc(slices.Clone(columns), func(place int) bool {
		words := layout.NameWords(layout.BareName(t.Columns[place].Name))
		return len(words) == 0 || slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(heading, word) })
	})
	if len(named) == 1 {
		return named[0], true
	}
	return columns[0], given == columns[0]+1
}

// derivation is how a column comes from those that were not calculated.
type derivation struct {
	place        int
	*calculation // nil if the column is one of those
	inputs       [][]float64
	operands     []*derivation // one a variable
}

// derivation reads one of a column's expressions, which may use the columns to its left.
func (t *Table) derivation(place, turn int) (d *derivation, err error) {
	d = &derivation{place: place}
	expressions := t.Columns[place].Expressions
	if len(expressions) == 0 || expressions[turn] == "" {
		return d, nil
	}
	left := *t
	left.Columns = t.Columns[:place]
	if d.calculation, err = left.parse(expressions[turn]); err != nil {
		return nil, err
	}
	for _, source := range d.sources {
		operand, err := t.derivation(source, 0)
		if err != nil {
			return nil, err
		}
		d.operands = append(d.operands, operand)
	}
	d.inputs, _, err = t.inputsOf(d.calculation)
	return d, err
}

// origins lists the columns that were not calculated, in the order in which they are first used.
func (d *derivation) origins() (places []int) {
	if d.calculation == nil {
		return []int{d.place}
	}
	for _, operand := range d.operands {
		isListed := func(place int) bool { return slices.Contains(places, place) }
		places = append(places, slices.DeleteFunc(operand.origins(), isListed)...)
	}
	return places
}

func (d *derivation) uses(origin int) bool { return slices.Contains(d.origins(), origin) }

// slope is the column's derivative with respect to one of its origins, by the chain rule.
func (d *derivation) slope(origin int) func(row int) float64 {
	if d.calculation == nil {
		return func(int) float64 { return 1 }
	}
	var terms []func(row int) float64
	for i, operand := range d.operands {
		if !operand.uses(origin) {
			continue
		}
		outer := d.root.Replace(func(n *tree.Node) *tree.Node {
			if n.Op == tree.Variable && n.Index == i {
				return tree.Param(0, n.Name)
			}
			return nil
		}).Derivative(0)
		inner := operand.slope(origin)
		terms = append(terms, func(row int) float64 { return outer.At(d.inputs[i][row:row+1], d.inputs, row) * inner(row) })
	}
	return func(row int) (sum float64) {
		for _, term := range terms {
			sum += term(row)
		}
		return sum
	}
}

// carryErrorBars gives each point of an extract the bar of its own y column.
func (t *Table) carryErrorBars(s Selection, e *Extract) error {
	ys := s.AllY()
	if !s.Has(Sigma) || !slices.ContainsFunc(ys, func(y int) bool { return t.Columns[y].Expressions != nil }) {
		return nil
	}
	bars := make([][]float64, len(ys))
	for i, y := range ys {
		own, note, err := t.ErrorBars(s, y)
		if err != nil {
			return err
		}
		bars[i], e.Note = own, cmp.Or(e.Note, note)
	}
	given, carried := e.Data.Sigma, make([]float64, 0, e.Data.Len())
	for len(carried) < len(given) {
		row := e.Row(len(carried))
		for i, y := range ys {
			if math.IsNaN(t.Columns[y].Values[row]) {
				continue
			}
			if bar := bars[i][row]; given[len(carried)] > 0 && !(bar > 0 && bar <= math.MaxFloat64) {
				const problem = "the error bar on line %d cannot be carried through to %s, whose slope there is 0 or infinite"
				return fmt.Errorf(problem, t.Lines[row], value.Quote(t.Columns[y].Name))
			}
			carried = append(carried, bars[i][row])
		}
	}
	e.Data.Sigma = carried
	return nil
}
