package registry

import (
	"errors"
	"fmt"
	"math"
	"sync"
)

// Kind is the sort of data that a class describes.
type Kind string

// The kinds of data.
const (
	KindCurve    Kind = "curve"    // y against one or more x
	KindSequence Kind = "sequence" // a string of symbols
)

// Data is a curve or a sequence. It is shared between goroutines, so it must not change once it
// has been handed to a class.
type Data struct {
	X     [][]float64 // one slice a column, each as long as Y; rows may come in any order
	Y     []float64
	Sigma []float64 // the error bar of each y, or nil; rows are weighted by 1/σ
	OutOf []float64 // the trials of which each y is the share that succeeded, from 0 to 1; or nil

	// Groups, unless it is nil, names groups of rows that are fitted together. The last column of X is then the
	// place here of each row's group, and has no entry in XNames. See [Data.WithGroups].
	Groups []string

	// A sequence has Bits or Symbols, and a curve has neither. See [NewSequence].
	Bits     []byte   // a sequence of two symbols, one 0 or 1 an element
	Symbols  []byte   // a sequence of more, each as its place in Alphabet
	Alphabet []string // the names of the symbols; it may be nil with Bits

	XNames []string // column names, or nil
	YName  string
	Lines  []int32 // the line of the source that each row came from, or nil

	// XSources names the columns from which any x was calculated, as T is for T/1000. It may be nil.
	XSources []string

	origins []int32 // for a Subset, the row of the whole that each row was
	shared  sync.Map
}

// Kind reports whether d is a curve or a sequence.
func (d *Data) Kind() Kind {
	if d.Bits != nil || d.Symbols != nil {
		return KindSequence
	}
	return KindCurve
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
		return fmt.Errorf("a curve needs at least 2 rows, and there are %d", len(d.Y))
	}
	if len(d.X) == 0 {
		return errors.New("a curve needs an x column")
	}
	for _, column := range append([][]float64{d.Y}, d.X...) {
		if err := d.validateColumn(column); err != nil {
			return err
		}
	}
	if err := d.validateSigma(); err != nil {
		return err
	}
	if err := d.validateGroups(); err != nil {
		return err
	}
	if err := d.validateTotals(); err != nil {
		return err
	}
	largest := 0.0
	for i, y := range d.Y {
		if d.Sigma != nil {
			y /= d.Sigma[i]
		}
		if size := math.Abs(y); size > largest {
			largest = size
		}
	}
	if largest > sizeLimit || largest != 0 && largest < 1/sizeLimit {
		return fmt.Errorf("y is about %.0e in size, past the limit of %.0e to %.0e; give it in other units", largest, 1/sizeLimit, sizeLimit)
	}
	return nil
}

// sizeLimit keeps sums of squares, and their rounding errors, within the range of a float64.
const sizeLimit = 1e120

func (d *Data) validateSigma() error {
	if d.Sigma == nil {
		return nil
	}
	for i, sigma := range d.Sigma {
		if sigma <= 0 {
			return fmt.Errorf("error bars must be above 0, and %s has %g", d.RowName(i), sigma)
		}
	}
	return d.validateColumn(d.Sigma)
}

func (d *Data) validateTotals() error {
	if d.OutOf == nil {
		return nil
	}
	if err := d.validateColumn(d.OutOf); err != nil {
		return err
	}
	for i, total := range d.OutOf {
		if total < 1 || total != math.Trunc(total) {
			return fmt.Errorf("totals must be whole numbers above 0, and %s has %g", d.RowName(i), total)
		}
		if d.Y[i] < 0 || d.Y[i] > 1 {
			return fmt.Errorf("successes must be from 0 to their total, and %s has %.10g out of %g", d.RowName(i), d.Y[i]*total, total)
		}
	}
	return nil
}

func (d *Data) validateColumn(column []float64) error {
	if len(column) != len(d.Y) {
		return fmt.Errorf("a column has %d rows and y has %d", len(column), len(d.Y))
	}
	for i, v := range column {
		if !(math.Abs(v) <= math.MaxFloat64) {
			return fmt.Errorf("%s has %g, which is not a finite number", d.RowName(i), v)
		}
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
