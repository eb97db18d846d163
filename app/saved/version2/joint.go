package version2

import "github.com/pithfit/pith/app/saved/exact"

// Joint says that the groups of a column are fitted together.
type Joint struct {
	Column   int               `json:"column"`
	Shared   []string          `json:"shared,omitempty"`
	Separate []string          `json:"separate,omitempty"`
	Exactly  bool              `json:"exactly,omitempty"` // every parameter that is not shared is separate
	LeftOut  map[string]string `json:"leftOut,omitempty"` // the reason, by the group's name
}

// Groups is what a joint fit adds to a fit. The groups are in the order of their first fitted rows.
type Groups struct {
	Sharing []Sharing         `json:"sharing"` // one for each of the formula's parameters
	Roots   [][]exact.Numbers `json:"roots"`   // for each group, a square root of its parameters' covariance
}

// Sharing is whether a parameter has one value for all the groups, and the bits by which that was chosen.
type Sharing struct {
	Name   string       `json:"name"`
	Shared bool         `json:"shared,omitempty"`
	Lead   exact.Number `json:"lead"` // NaN if the user decided
}
