package assets

import _ "embed" // for Catalogue

// Catalogue is the built-in model pack, as TOML.
//
//go:embed catalogue.toml
var Catalogue string
