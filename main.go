// Pith ranks formulas for a data set by minimum description length, in a window or on the command line.
package main

import (
	"errors"
	"os"

	"github.com/pithfit/pith/app/cli"
	"github.com/pithfit/pith/app/cli/prelude"
	"github.com/pithfit/pith/models"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/scoring"
)

// version is FyneApp.toml's, which a binary from go install cannot read.
const version = "0.1.0"

func main() {
	prelude.End()
	os.Exit(cli.Program{Version: version, Registry: builtIn, Window: opener()}.Main())
}

func builtIn() (*registry.Registry, error) {
	var reg registry.Registry
	return &reg, errors.Join(models.Register(&reg), scoring.Register(&reg))
}
