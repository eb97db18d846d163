package alert

import (
	"golang.org/x/sys/windows"

	"github.com/pithfit/pith/app/document"
)

// Show shows an error in a box of the system's, since a program that was double-clicked has no console.
func Show(err error) {
	text, title := windows.StringToUTF16Ptr(document.Sentence(err)), windows.StringToUTF16Ptr("Pith")
	_, _ = windows.MessageBox(0, text, title, windows.MB_ICONERROR) // the caller reports it too
}
