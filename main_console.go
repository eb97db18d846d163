//go:build !cgo

package main

import "github.com/pithfit/pith/app/cli"

// opener is nil: Fyne needs cgo.
func opener() cli.Opener { return nil }
