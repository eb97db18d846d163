package assets

import _ "embed" // for Catalogue

// Catalogue is the built-in model pack, as TOML.
//
//go:embed catalogue.toml
var Catalogue string

// TwoColumns is the built-in pack of laws in two x columns.
//
//go:embed two_columns.toml
var TwoColumns string
