package registry

import "context"

// A Class is a family of models, such as all cubics. Its methods may be called from several goroutines.
type Class interface {
	// Info describes the class.
	Info() Info
	// Suits reports, cheaply, whether the class should compete on data when the user names none.
	// It is asked only about data of the class's own kind.
	Suits(data *Data) bool
	// Fit finds the member of the class that fits data best. It is given only valid data of the
	// class's own kind, which it must not change. The same data give the same Fit. An error is shown
	// to the user as the reason why the class is unranked.
	Fit(ctx context.Context, data *Data) (*Fit, error)
}

// Info is the description of a class, written once and shown everywhere.
type Info struct {
	ID      string // what --model takes; for a typed formula, its text
	Name    string
	Kind    Kind
	Family  string   // the group under which it is listed, such as "decay"
	Formula string   // its general form, clauses included
	About   string   // a line on where it arises
	Aliases []string // other ids and names of the same class

	Meanings map[string]string // what each parameter stands for
	// Quantities are what the class's field expects to be told of a fit, such as "half_life = log(2)/k; k>0".
	Quantities []string

	// Symbols is set by a class for sequences that also fits [Data.Symbols]. Others are given only Bits.
	Symbols *SymbolsInfo

	Factors bool // the class may be given an x that holds labels: see [Data.XAxes]

	// Use is how widely the class is used, which sets the price of its name when it competes unasked.
	Use Use
}

// Use is how widely a class is used. Where the data cannot tell curves apart, the more familiar should lead.
type Use string

// The degrees of use. The zero value counts as Common.
const (
	Basic      Use = "basic"      // the constant, the line and the exponential
	Everyday   Use = "everyday"   // known in every field, as the power law is
	Common     Use = "common"     // a standard of several fields
	Specialist Use = "specialist" // the law of one field
	Chance     Use = "chance"     // a curve from 0 to 1: basic where y is a chance, and otherwise common
)

// ConstantID is the class of the constant curve, which every other has to beat.
const ConstantID = "poly:0"

// A Scorer is a code: it says how many bits it takes to send the data with the help of a class.
type Scorer interface {
	// Info describes the code.
	Info() ScorerInfo
	// Score returns the code length, or the reason why this code does not apply.
	Score(summary Summary) (Score, error)
}

// ScorerInfo is the description of a code.
type ScorerInfo struct {
	ID    string // what --score takes
	Name  string
	About string

	// These say that the scorer reads [Summary.Symbols] and [Summary.Sample]. Otherwise it is never given them.
	Symbols, Samples bool
}

// Score is a code length in bits. Only differences within one code mean anything: the length of
// real-valued data depends on the unit of y, and can be negative.
type Score struct {
	Bits       float64 // the total, Data + Parameters
	Data       float64 // for the data, given the fitted model
	Parameters float64 // for the model; this part does not depend on units
	Terms      []Term  // the total again, as the terms of the code's own formula
	Note       string  // names any approximation
}

// Term is one named part of a code length.
type Term struct {
	Name string
	Bits float64
}
