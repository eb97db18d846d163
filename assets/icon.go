// Package assets holds the files that are built into Pith.
package assets

import _ "embed" // for go:embed

// Icon is the application's icon, a 256-pixel PNG drawn from icon.svg.
//
//go:embed icon.png
var Icon []byte
