package version3

import "github.com/pithfit/pith/app/saved/exact"

// Joint says that the groups of a column are fitted together.
type Joint struct {
	Column   int               `json:"column"`
	Shared   []string          `json:"shared,omitempty"`
	Separate []string          `json:"separate,omitempty"`
	Exactly  bool              `json:"exactly,omitempty"` // every parameter that is not shared is separate
	LeftOut  map[string]string `json:"leftOut,omitempty"` // the reason, by the group's name
}

// Sharing is whether a parameter has one value for all the groups, and the bits by which that was chosen.
type Sharing struct {
	Name   string       `json:"name"`
	Shared bool         `json:"shared,omitempty"`
	Lead   exact.Number `json:"lead"` // NaN if the user decided
}
