package version3

import (
	"encoding/json"

	"github.com/pithfit/pith/app/saved/exact"
)

// Info is the definition of a class.
type Info struct {
	ID         string            `json:"id"`
	Name       string            `json:"name"`
	Kind       string            `json:"kind"` // "curve", "sequence" or "sample"
	Family     string            `json:"family,omitempty"`
	Formula    string            `json:"formula"`
	About      string            `json:"about,omitempty"`
	Aliases    []string          `json:"aliases,omitempty"`
	Meanings   map[string]string `json:"meanings,omitempty"`
	Quantities []string          `json:"quantities,omitempty"` // those that the class declares
	Use        string            `json:"use,omitempty"`
}

// Candidate is a class with its fit and code lengths, or the reason why it has none.
type Candidate struct {
	Info     Info              `json:"info"`
	Fit      *Fit              `json:"fit,omitempty"`
	Reason   string            `json:"reason,omitempty"`
	Scores   map[string]Score  `json:"scores,omitempty"`   // by the code's id
	Unscored map[string]string `json:"unscored,omitempty"` // why a code does not apply
	Kin      Kin               `json:"kin,omitzero"`
}

// Kin is how a fitted candidate stands to the others. Each field is the place, from 1, of the first of its kind.
type Kin struct {
	Family int `json:"family"` // those that share a row
	Curve  int `json:"curve"`  // those of them that give one curve
}

// Score is a code length.
type Score struct {
	Bits       float64 `json:"bits"`
	Data       float64 `json:"data"`
	Parameters float64 `json:"parameters"`
	Terms      []Term  `json:"terms,omitempty"`
	Note       string  `json:"note,omitempty"`
}

// Term is a named part of a code length.
type Term struct {
	Name string  `json:"name"`
	Bits float64 `json:"bits"`
}

// Charge is a cost that is added to every code. The saved scores include it already.
type Charge struct {
	Name string  `json:"name"`
	Bits float64 `json:"bits"`
	Data bool    `json:"data,omitempty"` // it counts among the bits for the data
}

// Fit is the best member of a class.
type Fit struct {
	Formula    string           `json:"formula"`
	Parameters []Parameter      `json:"parameters,omitempty"`
	Warnings   []string         `json:"warnings,omitempty"`
	Notes      []string         `json:"notes,omitempty"`
	Collapsed  bool             `json:"collapsed,omitempty"`
	Root       Matrix           `json:"root,omitempty"`    // a square root of the covariance
	Noise      exact.Number     `json:"noise"`             // the standard deviation about the curve
	Scatter    *Scatter         `json:"scatter,omitempty"` // absent for constant noise
	Charges    []Charge         `json:"charges,omitempty"`
	Sharing    []Sharing        `json:"sharing,omitempty"` // in a joint fit, one for each of the formula's parameters
	State      State            `json:"state,omitzero"`
	Sequence   *SequenceSummary `json:"sequence,omitempty"`
	Symbols    *SymbolsSummary  `json:"symbols,omitempty"`
	Curve      *CurveSummary    `json:"curve,omitempty"`
	Sample     *SampleSummary   `json:"sample,omitempty"`
}

// SampleSummary is what the codes were told of a fitted distribution.
type SampleSummary struct {
	N      int     `json:"n"`
	P      int     `json:"p"`
	Bits   float64 `json:"bits"`
	Shapes []Shape `json:"shapes,omitempty"`
}

// Matrix is a list of rows.
type Matrix []exact.Numbers

// State is what a class needs, beside the fit's formula and parameters, to make its curve again.
type State struct {
	Kind string          `json:"kind"`           // "formula" if the fit's formula is enough, or else "class"
	Data json.RawMessage `json:"data,omitempty"` // in a form that the class decides
	// Roots has a square root of the covariance for each group of a joint fit, in the order of their first fitted rows.
	Roots []Matrix `json:"roots,omitempty"`
	// Subjects has how the subjects of a mixed model differ: "spreads", "subjects" and "rows".
	Subjects json.RawMessage `json:"subjects,omitempty"`
}

// Parameter is a fitted or fixed value.
type Parameter struct {
	Name   string       `json:"name"`
	Value  exact.Number `json:"value"`
	StdErr exact.Number `json:"stderr"`
	Fixed  bool         `json:"fixed,omitempty"`
}

// SequenceSummary is what the codes were told of a fit to a sequence of two symbols.
type SequenceSummary struct {
	N        int      `json:"n"`
	Plain    int      `json:"plain,omitempty"`
	Contexts []Counts `json:"contexts"`
	Grid     int      `json:"grid,omitempty"`
}

// Counts is the symbols in one context.
type Counts struct {
	N    int `json:"n"`
	Ones int `json:"ones"`
}

// SymbolsSummary is what the codes were told of a fit to a sequence of more than two symbols.
type SymbolsSummary struct {
	N        int      `json:"n"`
	Alphabet []string `json:"alphabet"`
	Plain    int      `json:"plain,omitempty"`
	Contexts int      `json:"contexts,omitempty"` // including those that never occur
	Tallies  []Tally  `json:"tallies,omitempty"`
}

// Tally is how often each symbol occurs in one context.
type Tally struct {
	Context string `json:"context,omitempty"`
	Counts  []int  `json:"counts"`
}

// CurveSummary is what the codes were told of a fit to a curve.
type CurveSummary struct {
	N           int           `json:"n"`
	P           int           `json:"p"`
	Q           int           `json:"q"`
	Charged     int           `json:"charged,omitempty"` // of P, those that a charge pays for
	Constant    bool          `json:"constant"`
	RSS         exact.Number  `json:"rss"`
	Total       exact.Number  `json:"total"`
	Reach       exact.Number  `json:"reach"`
	Resolution  float64       `json:"resolution,omitempty"` // of Reach; 0 stands for 1e-12
	Coordinates exact.Numbers `json:"coordinates,omitempty"`
	Shapes      []Shape       `json:"shapes,omitempty"`
}

// Shape is what a shape parameter adds to a class.
type Shape struct {
	Name     string       `json:"name"`
	Length   exact.Number `json:"length"`
	Position exact.Number `json:"position"`
}
