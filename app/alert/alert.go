// Package alert shows a failure in a box of the system's, for a program that was double-clicked and has no terminal.
//
// It uses none of the window's libraries, since they may be what has failed.
package alert

import "github.com/pithfit/pith/app/document"

// Show shows an error, and returns when the user has dismissed it. It does nothing if standard error, where the
// caller writes the error too, leads to someone: a script must not be left waiting for a click.
func Show(err error) {
	if needed() {
		show(document.Sentence(err))
	}
}
