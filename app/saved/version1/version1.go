// Package version1 is version 1 of the .pith format. Users hold such files, so these types never change.
package version1

import (
	"time"

	"github.com/pithfit/pith/app/saved/exact"
)

// Analysis is all that a file holds.
type Analysis struct {
	Table    *Table           `json:"table"`
	Options  Options          `json:"options"`
	Columns  Selection        `json:"columns"`
	Group    *Group           `json:"group,omitempty"`
	Excluded []int32          `json:"excluded,omitempty"` // rows of the table, from 0
	XRange   *[2]exact.Number `json:"xRange,omitempty"`

	Choice    Choice     `json:"choice"`
	Packs     []Info     `json:"packs,omitempty"` // classes for this analysis alone
	Score     string     `json:"score"`
	Reference *Reference `json:"reference,omitempty"`

	Candidates []Candidate `json:"candidates"`
	Pending    int         `json:"pending,omitempty"` // candidates that were still to be fitted
}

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
}

// Column is one column of a table.
type Column struct {
	Name      string        `json:"name"`
	Unit      string        `json:"unit,omitempty"`
	Aliases   []string      `json:"aliases,omitempty"`
	Kind      string        `json:"kind"` // "number", "time" or "text"
	Index     bool          `json:"index,omitempty"`
	Values    exact.Numbers `json:"values,omitempty"`
	Texts     Texts         `json:"texts,omitzero"`
	Axis      *Axis         `json:"axis,omitempty"`
	Ambiguity *Ambiguity    `json:"ambiguity,omitempty"`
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

// Sequence is a string of two symbols.
type Sequence struct {
	Bits    []byte    `json:"bits"` // one 0 or 1 a symbol
	Symbols [2]string `json:"symbols"`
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

// Selection is the columns in use, by their places from 0.
type Selection struct {
	X        []int `json:"x"`
	Y        int   `json:"y"`
	Sigma    int   `json:"sigma"` // or -1
	Sequence bool  `json:"sequence,omitempty"`
}

// Group is the only rows in use.
type Group struct {
	Name string  `json:"Name"`
	Rows []int32 `json:"Rows"`
}

// Choice says which classes compete.
type Choice struct {
	Models        []string `json:"Models"`
	OnlyModels    bool     `json:"OnlyModels"`
	Off           []string `json:"Off"`
	HighestDegree int      `json:"HighestDegree"`
}

// Reference is points on a known true curve.
type Reference struct {
	Name string      `json:"Name"`
	X    [][]float64 `json:"X"`
	Y    []float64   `json:"Y"`
}

// Info is the definition of a class.
type Info struct {
	ID       string            `json:"ID"`
	Name     string            `json:"Name"`
	Kind     string            `json:"Kind"` // "curve" or "sequence"
	Family   string            `json:"Family"`
	Formula  string            `json:"Formula"`
	About    string            `json:"About"`
	Aliases  []string          `json:"Aliases"`
	Meanings map[string]string `json:"Meanings"`
}

// Candidate is a class with its fit and code lengths, or the reason why it has none.
type Candidate struct {
	Info     Info              `json:"info"`
	Fit      *Fit              `json:"fit,omitempty"`
	Reason   string            `json:"reason,omitempty"`
	Scores   map[string]Score  `json:"scores,omitempty"`   // by the code's id
	Unscored map[string]string `json:"unscored,omitempty"` // why a code does not apply
}

// Score is a code length.
type Score struct {
	Bits       float64 `json:"Bits"`
	Data       float64 `json:"Data"`
	Parameters float64 `json:"Parameters"`
	Terms      []Term  `json:"Terms"`
	Note       string  `json:"Note"`
}

// Term is a named part of a code length.
type Term struct {
	Name string  `json:"Name"`
	Bits float64 `json:"Bits"`
}

// Fit is the best member of a class, under Gaussian noise of one size.
type Fit struct {
	Formula    string           `json:"formula"`
	Parameters []Parameter      `json:"parameters,omitempty"`
	Warnings   []string         `json:"warnings,omitempty"`
	Notes      []string         `json:"notes,omitempty"`
	Collapsed  bool             `json:"collapsed,omitempty"`
	Root       []exact.Numbers  `json:"root,omitempty"` // a square root of the covariance
	Noise      exact.Number     `json:"noise"`          // its standard deviation
	Sequence   *SequenceSummary `json:"sequence,omitempty"`
	Curve      *CurveSummary    `json:"curve,omitempty"`
}

// Parameter is a fitted or fixed value.
type Parameter struct {
	Name   string       `json:"name"`
	Value  exact.Number `json:"value"`
	StdErr exact.Number `json:"stderr"`
	Fixed  bool         `json:"fixed,omitempty"`
}

// SequenceSummary is what the codes were told of a fit to a sequence.
type SequenceSummary struct {
	N        int      `json:"N"`
	Plain    int      `json:"Plain"`
	Contexts []Counts `json:"Contexts"`
	Grid     int      `json:"Grid"`
}

// Counts is the symbols in one context.
type Counts struct {
	N    int `json:"N"`
	Ones int `json:"Ones"`
}

// CurveSummary is what the codes were told of a fit to a curve.
type CurveSummary struct {
	N           int           `json:"n"`
	P           int           `json:"p"`
	Q           int           `json:"q"`
	Constant    bool          `json:"constant"`
	RSS         exact.Number  `json:"rss"`
	Total       exact.Number  `json:"total"`
	Reach       exact.Number  `json:"reach"`
	Coordinates exact.Numbers `json:"coordinates,omitempty"`
	Shapes      []Shape       `json:"shapes,omitempty"`
}

// Shape is what a shape parameter adds to a class.
type Shape struct {
	Name     string       `json:"name"`
	Length   exact.Number `json:"length"`
	Position exact.Number `json:"position"`
}
