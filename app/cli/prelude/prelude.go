// Package prelude does what has to be done before the window's libraries initialise, which is before main.
//
// It silences the standard logger until [End], since Fyne logs an error as it initialises under a locale such as
// C.UTF-8. And it puts off the first garbage collection, which the libraries' tables would otherwise set off
// in even the shortest run.
//
// Go initialises whichever package is first by import path among those whose imports are ready. Fyne's lang
// package must wait for text/template, so this one comes first as long as it imports nothing that sorts later.
// .ci/process-test checks that.
package prelude

import (
	"io"
	"log"
	"os"
	"runtime"
	"runtime/debug"
)

var usualLog = begin()

func begin() io.Writer {
	if os.Getenv("GOGC") == "" {
		// The first collection comes at 16 MB in place of 4, and then the usual pace returns.
		usual := debug.SetGCPercent(400)
		runtime.AddCleanup(new([32]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
	}
	writer := log.Writer()
	log.SetOutput(io.Discard)
	return writer
}

// End gives the standard logger its output back.
func End() { log.SetOutput(usualLog) }
