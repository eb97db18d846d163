//go:build cgo

package main

import (
	"github.com/pithfit/pith/app/cli"
	"github.com/pithfit/pith/app/window"
	"github.com/pithfit/pith/registry"
)

func opener() cli.Opener {
	return func(reg *registry.Registry, paths []string, notices []error) error {
		return window.Run(window.Options{Registry: reg, Version: version, Paths: paths, Notices: notices})
	}
}
