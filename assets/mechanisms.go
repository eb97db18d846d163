package assets

import _ "embed" // for Mechanisms

// Mechanisms is the catalogue's family of differential equations and reactions, as a pack.
//
//go:embed mechanisms.toml
var Mechanisms string
