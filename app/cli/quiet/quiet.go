// Package quiet keeps what Fyne logs as it initialises from reaching command-line users. Under a locale such
// as C.UTF-8, it logs an error before main begins.
//
// Importing the package silences the standard logger until [End]. Go initialises whichever package is first
// by import path among those whose imports are ready. Fyne's lang package must wait for text/template, and
// this one only for log, so it comes first as long as it imports nothing more. .ci/process-test checks that.
package quiet

import (
	"io"
	"log"
)

var usual = silence()

func silence() io.Writer {
	writer := log.Writer()
	log.SetOutput(io.Discard)
	return writer
}

// End gives the standard logger its output back.
func End() { log.SetOutput(usual) }
