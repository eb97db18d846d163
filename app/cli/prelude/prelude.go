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
	"runtime/metrics"
)

var usualLog = begin()

func begin() io.Writer {
	if os.Getenv("GOGC") == "" {
		pace(struct{}{})
	}
	writer := log.Writer()
	log.SetOutput(io.Discard)
	return writer
}

// pace lets the heap grow by some megabytes between collections however little of it is live, since a ranking
// makes much garbage and keeps next to nothing. A large heap is mostly columns of numbers, which cost nothing to mark,
// so that is let grow by less than usual. It runs again after each collection.
func pace(struct{}) {
	const leastGrowth, leastHeap, usualPercent = 24 << 20, 4 << 20, 30
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(max(usualPercent, 100*leastGrowth/max(leastHeap, live[0].Value.Uint64()))))
	runtime.AddCleanup(new([32]byte), pace, struct{}{})
}

// End gives the standard logger its output back.
func End() { log.SetOutput(usualLog) }
