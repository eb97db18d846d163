package version3

import (
	"time"

	"github.com/pithfit/pith/app/saved/exact"
)

// Table is the source as it was read: columns, or else a sequence.
type Table struct {
	Name     string    `json:"name"`
	Sheet    string    `json:"sheet,omitempty"`
	Sheets   []string  `json:"sheets,omitempty"`
	Columns  []Column  `json:"columns,omitempty"`
	Lines    []int32   `json:"lines,omitempty"` // of the source, one a row
	Sequence *Sequence `json:"sequence,omitempty"`
	Skipped  []Skip    `json:"skipped,omitempty"`
	Notes    []string  `json:"notes,omitempty"`

	// Limits says that cells such as <3 were fitted as limits. Without it they have no value.
	Limits bool `json:"limits,omitempty"`

	HiddenLines []int32 `json:"hiddenLines,omitempty"` // those that the workbook does not show
}

// Column is one column of a table.
type Column struct {
	Name      string        `json:"name"`
	Unit      string        `json:"unit,omitempty"`
	Aliases   []string      `json:"aliases,omitempty"`
	Kind      string        `json:"kind"` // "number", "time" or "text"
	Index     bool          `json:"index,omitempty"`
	Hidden    bool          `json:"hidden,omitempty"`
	Values    exact.Numbers `json:"values,omitempty"`
	Texts     Texts         `json:"texts,omitzero"`
	Spellings Texts         `json:"spellings,omitzero"` // of values that may name groups, such as 1.10
	Axis      *Axis         `json:"axis,omitempty"`
	Ambiguity *Ambiguity    `json:"ambiguity,omitempty"`

	// Expressions is how it was calculated from the columns to its left; the rows take them in turn. Error bars are
	// carried through them.
	Expressions []string `json:"expressions,omitempty"`
}

// Texts is the cells of a column that are neither values nor empty.
type Texts struct {
	Rows  []int32  `json:"rows"` // ascending
	Cells []string `json:"cells"`
}

// Axis says what the values of a column of times count.
type Axis struct {
	Unit   string    `json:"unit"` // "days", "hours" or "seconds"
	Origin time.Time `json:"origin"`
	Clock  bool      `json:"clock,omitempty"` // the times have no date
	Zones  []Zone    `json:"zones,omitempty"` // those in which the times were written
}

// Zone is how far a clock is ahead of UTC, from some moment on.
type Zone struct {
	From int64 `json:"from"` // seconds since 1970
	East int64 `json:"east"` // seconds
}

// Ambiguity is a cell that can be read two ways.
type Ambiguity struct {
	Line     int       `json:"line"`
	Cell     string    `json:"cell"`
	Setting  string    `json:"setting"` // "decimal" or "date-order"
	Readings []Reading `json:"readings"`
}

// Reading is one way to read an ambiguous cell.
type Reading struct {
	Value   string `json:"value"`
	Meaning string `json:"meaning"`
}

// Sequence is a string of symbols.
type Sequence struct {
	Bits    []byte   `json:"bits"` // each symbol, as its place in Symbols
	Symbols []string `json:"symbols"`
}

// Skip is a line that is not a row.
type Skip struct {
	Line   int    `json:"line"`
	Reason string `json:"reason"`
}

// Options say how the table was read.
type Options struct {
	Sheet     string   `json:"sheet,omitempty"`
	Missing   []string `json:"missing,omitempty"`
	Decimal   string   `json:"decimal,omitempty"`   // "point" or "comma"
	DateOrder string   `json:"dateOrder,omitempty"` // "dmy", "mdy" or "ymd"
}
