package version3

import (
	"bytes"
	"encoding/json"

	"github.com/pithfit/pith/app/saved/exact"
)

// View is how the window showed the analysis. It decides no result.
type View struct {
	Selected string   `json:"selected,omitempty"` // a candidate's id, or "" for the winner
	Pinned   []string `json:"pinned,omitempty"`   // ids, in the order of their colours; "" is a colour not in use
	GroupBy  int      `json:"groupBy,omitempty"`  // the column, from 1, of which the group is one value

	Page          string          `json:"page,omitempty"` // "cumulative", "quantiles", "likelihood" or "complexity"; "" is the data
	X             [2]exact.Number `json:"x,omitzero"`     // the limits of an axis; zeros leave them to the data
	Y             [2]exact.Number `json:"y,omitzero"`
	LogX          bool            `json:"logX,omitempty"`
	LogY          bool            `json:"logY,omitempty"`
	HideBands     bool            `json:"hideBands,omitempty"`
	HideResiduals bool            `json:"hideResiduals,omitempty"`
	OneGroup      bool            `json:"oneGroup,omitempty"`

	Title    string  `json:"title,omitempty"`
	XLabel   string  `json:"xLabel,omitempty"`
	YLabel   string  `json:"yLabel,omitempty"`
	Legend   string  `json:"legend,omitempty"` // "right", "none", or a corner such as "top-left"; "" is above
	NoGrid   bool    `json:"noGrid,omitempty"`
	Width    float64 `json:"width,omitempty"` // in inches; 0 is the usual
	Height   float64 `json:"height,omitempty"`
	InInches bool    `json:"inInches,omitempty"` // the user reads the size in inches, and not in centimetres
	FontSize float64 `json:"fontSize,omitempty"` // in points

	DPI        int    `json:"dpi,omitempty"` // 0 is 300
	BlackAxes  bool   `json:"blackAxes,omitempty"`
	MinorTicks bool   `json:"minorTicks,omitempty"`
	Looks      []Look `json:"looks,omitempty"`

	// Partial says that the file has more settings than these, from a newer Pith.
	Partial bool `json:"-"`
}

// Look is the colour and the symbol of an entry of the legend.
type Look struct {
	Of     string `json:"of"`
	Colour string `json:"colour,omitempty"`
	Symbol string `json:"symbol,omitempty"`
}

// UnmarshalJSON passes over what it does not know, which no other part of a file may do.
func (v *View) UnmarshalJSON(text []byte) error {
	type fields View
	strict := json.NewDecoder(bytes.NewReader(text))
	strict.DisallowUnknownFields()
	v.Partial = strict.Decode(new(fields)) != nil
	return json.Unmarshal(text, (*fields)(v))
}
