// Package version2 is version 2 of the .pith format, the one that Pith writes.
//
// Users' files hold it, so these types never change: add a version instead. A value that may be NaN or infinite
// is an [exact.Number].
package version2

import "github.com/pithfit/pith/app/saved/exact"

// Analysis is all that a file holds.
type Analysis struct {
	Table    *Table           `json:"table"`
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
	Noise     string     `json:"noise,omitempty"` // the noise model that was asked for; "" leaves it to the bits
	Reference *Reference `json:"reference,omitempty"`

	Candidates  []Candidate `json:"candidates"`
	NoiseChoice NoiseChoice `json:"noiseChoice"`
	Pending     int         `json:"pending,omitempty"` // candidates that were still to be fitted

	Sheet *Sheet `json:"sheet,omitempty"`
	View  *View  `json:"view,omitempty"`
}

// Selection is the columns in use, by their places from 0.
type Selection struct {
	X        []int `json:"x"`
	Y        int   `json:"y"`
	Sigma    int   `json:"sigma"` // or -1
	Sequence bool  `json:"sequence,omitempty"`

	Replicates []int  `json:"replicates,omitempty"` // further columns of y
	OutOf      *int   `json:"outOf,omitempty"`      // the totals of which y counts the successes
	Guess      string `json:"guess,omitempty"`      // a sentence on the columns that were guessed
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
