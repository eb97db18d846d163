package version3

import "github.com/pithfit/pith/app/saved/exact"

// Findings are the formulas that a search found, and the columns that they are for.
type Findings struct {
	Formulas []Found  `json:"formulas,omitempty"`
	XNames   []string `json:"xNames,omitempty"`
	YName    string   `json:"yName,omitempty"`
	Tried    int      `json:"tried"`
	Stopped  bool     `json:"stopped,omitempty"`
}

// Found is one formula of a search. Its Formula is also its id among the candidates.
type Found struct {
	Formula string        `json:"formula"`
	Start   exact.Numbers `json:"start,omitempty"` // a value for each parameter, in the order first written
	Bits    exact.Number  `json:"bits"`            // the price of its name
}
