package version3

// Plate is the readings and the layout from which a sheet's table was made. With no series, the sheet is the readings.
type Plate struct {
	Readings  int    `json:"readings"` // the place of a table that names the wells in its first column
	Grid      int    `json:"grid"`     // the column of it that is used; 0 takes each for a day
	Wells     []Well `json:"wells,omitempty"`
	Unit      string `json:"unit,omitempty"` // of the concentrations
	Subtract  bool   `json:"subtract,omitempty"`
	Normalise bool   `json:"normalise,omitempty"`
}

// Well is what one well holds.
type Well struct {
	Well   string  `json:"well"`             // such as "B7"
	Role   string  `json:"role"`             // "blank", "0% control", "100% control", "series" or "sample"
	Name   string  `json:"name,omitempty"`   // of the series or the sample, or of the series that a blank or a control is for
	Amount float64 `json:"amount,omitempty"` // the concentration in a series, or the dilution of a sample
}
