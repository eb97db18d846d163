package registry

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"

	"github.com/pithfit/pith/registry/axis"
)

// Kind is the sort of data that a class describes.
type Kind string

// The kinds of data.
const (
	KindCurve    Kind = "curve"    // y against one or more x
	KindSequence Kind = "sequence" // a string of symbols
	KindSample   Kind = "sample"   // values of y whose order means nothing; x is only their row number
)

// Data is a curve, a sequence or a sample. It is shared between goroutines, so it must not change once it
// has been handed to a class.
type Data struct {
	Is Kind // if it is empty, the kind follows from the fields that are set

	X     [][]float64 // one slice a column, each as long as Y; rows may come in any order
	Y     []float64
	Sigma []float64 // the error bar of each y, or nil; rows are weighted by 1/σ
	OutOf []float64 // the trials of which each y is the share that succeeded, from 0 to 1; or nil
	// Roles has the other columns that say something of each row. Subsets carry them along.
	Roles map[Role]Column

	// Groups, unless it is nil, names groups of rows that are fitted together. The last column of X is then the
	// place here of each row's group, and has no entry in XNames. See [Data.WithGroups].
	Groups []string

	// A sequence has Bits or Symbols, and a curve has neither. See [NewSequence].
	Bits     []byte   // a sequence of two symbols, one 0 or 1 an element
	Symbols  []byte   // a sequence of more, each as its place in Alphabet
	Alphabet []string // the names of the symbols; it may be nil with Bits

	XNames   []string  // column names, or nil
	XAxes    axis.Axes // which x columns are labels or dates, or nil
	YName    string
	Lines    []int32  // the line of the source that each row came from, or nil
	XSources []string // the columns from which any x was calculated, as T is for T/1000; or nil

	origins []int32 // for a Subset, the row of the whole that each row was
	order   []int32 // for data that InOrder made, the row that each row was before
	shared  sync.Map
}

// A Role is the part that a column plays.
type Role string

// Column is a column with a role. If it has Labels, each value is the place of one.
type Column struct {
	Name   string
	Values []float64
	Labels []string
}

// Kind reports what sort of data d is.
func (d *Data) Kind() Kind {
	if d.Bits != nil || d.Symbols != nil {
		return cmp.Or(d.Is, KindSequence)
	}
	return cmp.Or(d.Is, KindCurve)
}

// Len is the number of rows or symbols.
func (d *Data) Len() int {
	if d.Kind() == KindSequence {
		codes, _ := d.Sequence()
		return len(codes)
	}
	return len(d.Y)
}

// RowName names row i (from 0) for a message: "row 3", or "row 3 (line 5)".
func (d *Data) RowName(i int) string {
	row := i + 1
	if d.origins != nil {
		row = int(d.origins[i]) + 1
	}
	if i < len(d.Lines) && int(d.Lines[i]) != row {
		return fmt.Sprintf("row %d (line %d)", row, d.Lines[i])
	}
	return fmt.Sprintf("row %d", row)
}

// Validate says why nothing could be fitted to d, or returns nil.
func (d *Data) Validate() error {
	if d.Kind() == KindSequence {
		return d.validateSequence()
	}
	if len(d.Y) < 2 {
		return fmt.Errorf("a %s needs at least 2 rows, and there are %d", d.Kind(), len(d.Y))
	}
	if len(d.X) == 0 || len(d.Predictors()) == 0 {
		return errors.New("a curve needs an x column, and any groups a column of their own after it")
	}
	columns := []Column{{Values: d.Y}}
	for _, x := range d.Predictors() {
		columns = append(columns, Column{Values: x})
	}
	for _, optional := range []Column{{Values: d.Sigma}, {Values: d.OutOf}, {Values: d.groupColumn(), Labels: d.Groups}} {
		if optional.Values != nil {
			columns = append(columns, optional)
		}
	}
	for _, role := range slices.Sorted(maps.Keys(d.Roles)) {
		columns = append(columns, d.Roles[role])
	}
	for _, column := range columns {
		if err := d.validateColumn(column); err != nil {
			return err
		}
	}
	return d.validateRows()
}

func (d *Data) validateColumn(column Column) error {
	if len(column.Values) != len(d.Y) {
		return fmt.Errorf("a column has %d rows and y has %d", len(column.Values), len(d.Y))
	}
	for i, v := range column.Values {
		if !(math.Abs(v) <= math.MaxFloat64) {
			return fmt.Errorf("%s has %g, which is not a finite number", d.RowName(i), v)
		}
		if last := len(column.Labels) - 1; last >= 0 && (v < 0 || v > float64(last) || v != math.Trunc(v)) {
			return fmt.Errorf("%s is in group %g, and the groups are 0 to %d", d.RowName(i), v, last)
		}
	}
	return nil
}

func (d *Data) validateRows() error {
	const sizeLimit = 1e120 // keeps sums of squares, and their rounding errors, within the range of a float64
	for i, total := range d.OutOf {
		if total < 1 || total != math.Trunc(total) {
			return fmt.Errorf("totals must be whole numbers above 0, and %s has %g", d.RowName(i), total)
		}
		if d.Y[i] < 0 || d.Y[i] > 1 {
			return fmt.Errorf("successes must be from 0 to their total, and %s has %.10g out of %g", d.RowName(i), d.Y[i]*total, total)
		}
	}
	largest := 0.0
	for i, y := range d.Y {
		if d.Sigma != nil {
			if d.Sigma[i] <= 0 {
				return fmt.Errorf("error bars must be above 0, and %s has %g", d.RowName(i), d.Sigma[i])
			}
			y /= d.Sigma[i]
		}
		largest = max(largest, math.Abs(y))
	}
	if largest > sizeLimit || largest != 0 && largest < 1/sizeLimit {
		return fmt.Errorf("y is about %.0e in size, past the limit of %.0e to %.0e; give it in other units", largest, 1/sizeLimit, sizeLimit)
	}
	return nil
}

// Shared returns what build makes of d, building it once however many classes ask. As with context
// values, key should be of a type that belongs to the caller's package.
func Shared[T any](d *Data, key any, build func() T) T {
	once, ok := d.shared.Load(key)
	if !ok {
		once, _ = d.shared.LoadOrStore(key, sync.OnceValue(build))
	}
	return once.(func() T)()
}
