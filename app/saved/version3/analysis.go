// Package version3 is version 3 of the .pith format, the one that Pith writes.
//
// Users' files hold it, and the older versions share most of its types, so no field ever changes its name or its
// meaning. A field may be added if it is left out when empty, and if its absence means what files meant before.
// A value that may be NaN or infinite is an [exact.Number].
package version3

import "github.com/pithfit/pith/app/saved/exact"

// Project is all that a file holds.
type Project struct {
	Tables   []Table    `json:"tables"`
	Analyses []Analysis `json:"analyses,omitempty"`
	Drafts   []Analysis `json:"drafts,omitempty"` // choices that could not be ranked, and so have no candidates
}

// Analysis is a ranking of some columns of a table, with all the choices behind it.
type Analysis struct {
	Table    int              `json:"table"` // its place among the tables, from 0
	Options  Options          `json:"options"`
	Columns  Selection        `json:"columns"`
	Group    *Group           `json:"group,omitempty"`
	Joint    *Joint           `json:"joint,omitempty"`
	Bars     string           `json:"bars,omitempty"`     // replicates are shown as a mean with "sd" or "sem"
	Excluded []int32          `json:"excluded,omitempty"` // rows of the table, from 0
	XRange   *[2]exact.Number `json:"xRange,omitempty"`

	Derive []string `json:"derive,omitempty"` // the quantities that were asked for, as typed
	XAt    []string `json:"xAt,omitempty"`    // the unknowns, as typed

	Choice    Choice     `json:"choice"`
	Packs     []Info     `json:"packs,omitempty"` // classes for this analysis alone
	Score     string     `json:"score"`
	Noise     string     `json:"noise,omitempty"`    // the noise model that was asked for; "" leaves it to the bits
	Subjects  string     `json:"subjects,omitempty"` // "auto" or "none"; "" looks for them if the noise is left to the bits
	Reference *Reference `json:"reference,omitempty"`

	Candidates    []Candidate `json:"candidates"`
	NoiseChoice   NoiseChoice `json:"noiseChoice"`
	Rows          string      `json:"rows,omitempty"`    // which candidates share a row; "" leaves it to be worked out
	Pending       int         `json:"pending,omitempty"` // candidates that were still to be fitted
	FoundSubjects *Finding    `json:"foundSubjects,omitempty"`
	FoundSplit    *Finding    `json:"foundSplit,omitempty"` // a column whose two labels have curves that differ
	Order         *Order      `json:"order,omitempty"`

	Name  string `json:"name,omitempty"`  // in the project's list; "" is its table's
	Place int    `json:"place,omitempty"` // in that list, from 1
	Sheet *Sheet `json:"sheet,omitempty"`
	View  *View  `json:"view,omitempty"`
}

// Order is how the bits chose between a series and a sample.
type Order struct {
	Sorted bool    `json:"sorted,omitempty"`
	Lead   float64 `json:"lead"` // of the series
}

// Finding is a column of labels that had no role, with the bits that it saves.
type Finding struct {
	Column int     `json:"column"`
	Bits   float64 `json:"bits"`
}

// The values of an analysis's Rows.
const (
	RowsListed   = "listed"   // each candidate has its Kin
	RowsVersion1 = "version1" // by the rule of that version
)

// Selection is the columns in use, by their places from 0.
type Selection struct {
	X          []int          `json:"x"`
	Y          int            `json:"y"`
	Replicates []int          `json:"replicates,omitempty"` // further columns of y
	Roles      map[string]int `json:"roles,omitempty"`      // by keys such as "sigma" and "out_of"
	Sequence   bool           `json:"sequence,omitempty"`
	Sample     bool           `json:"sample,omitempty"`
	Lone       bool           `json:"lone,omitempty"`   // the bits may choose between a series and a sample
	Series     bool           `json:"series,omitempty"` // y is a mechanism's series, and the x after the first are settings
	Guess      string         `json:"guess,omitempty"`  // a sentence on the columns that were guessed
}

// Sheet is what the window needs to go on editing the table. It decides no result.
type Sheet struct {
	Table    int            `json:"table"`              // as it is edited; the analysis has another if it is stacked
	Formulas map[int]string `json:"formulas,omitempty"` // the expression of each calculated column, by its place
	Stack    []int          `json:"stack,omitempty"`    // the places of the columns that together are y
	Plate    *Plate         `json:"plate,omitempty"`
}

// Group is the only rows in use.
type Group struct {
	Name string  `json:"name"`
	Rows []int32 `json:"rows"`
}

// Choice says which classes compete.
type Choice struct {
	Models        []string `json:"models,omitempty"`
	OnlyModels    bool     `json:"onlyModels,omitempty"`
	Off           []string `json:"off,omitempty"`
	HighestDegree int      `json:"highestDegree,omitempty"`

	Found *Findings `json:"found,omitempty"`
}

// Reference is points on a known true curve.
type Reference struct {
	Name string      `json:"name"`
	X    [][]float64 `json:"x"`
	Y    []float64   `json:"y"`
}
