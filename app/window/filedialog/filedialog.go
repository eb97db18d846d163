// Package filedialog asks for the name of a file: in the system's dialog where there is one, and otherwise in its own.
package filedialog

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver"

	"github.com/pithfit/pith/app/window/dialog"
	"github.com/pithfit/pith/app/window/filedialog/native"
	"github.com/pithfit/pith/app/window/ui"
)

// Request asks for the name of a file.
type Request struct {
	Title, Verb string
	Chosen      func(path string)

	// Filter is what a dialog for reading lists until the user asks for all files. It may be left out.
	Filter Filter

	// The rest is for a file that will be written.

	Name    string
	Types   []Type
	Options func(*dialog.Dialog) fyne.CanvasObject // more to ask, or nil
	Check   func(path string) error
}

// Type is a choice in a dialog for writing.
type Type struct {
	Name string
	// Extensions has that which is added to a name, and then any others that may be typed.
	Extensions []string
}

func (r Request) saving() bool { return r.Types != nil }

// filters are the request's types, or its filter and then all files.
func (r Request) filters() (filters []Filter) {
	for _, t := range r.Types {
		filters = append(filters, Filter{Name: fmt.Sprintf("%s (%s)", t.Name, t.Extensions[0]), Extensions: t.Extensions})
	}
	if r.saving() {
		return filters
	}
	if r.Filter.Name != "" {
		filters = append(filters, r.Filter)
	}
	return append(filters, Filter{Name: "All files"})
}

// typeOf is the index of the type that a name's extension stands for, or -1.
func (r Request) typeOf(name string) int {
	return slices.IndexFunc(r.Types, func(t Type) bool { return passes(Filter{Extensions: t.Extensions}, name) })
}

// stem is a name without the extension of any of the types.
func (r Request) stem(name string) string {
	if r.typeOf(name) < 0 {
		return name
	}
	return strings.TrimSuffix(name, filepath.Ext(name))
}

// Chooser opens file dialogs, each in the folder that was last used.
type Chooser struct {
	Dialogs *dialog.Stack

	window      fyne.Window
	preferences fyne.Preferences
	system      *atomic.Pointer[system] // holds nil unless the system has been found to have dialogs
}

// system is a system's file dialog.
type system struct {
	ask          func(context.Context, native.Question) (native.Answer, error)
	listsFilters bool
}

// New makes the chooser of a window. Only a window of the system's gets the system's dialogs.
func New(window fyne.Window, dialogs *dialog.Stack, preferences fyne.Preferences) Chooser {
	c := Chooser{Dialogs: dialogs, window: window, preferences: preferences, system: new(atomic.Pointer[system])}
	if _, ok := window.(driver.NativeWindow); ok {
		go func() {
			if native.Available() {
				c.system.Store(&system{native.Ask, native.ListsFilters})
			}
		}()
	}
	return c
}

// Choose opens a dialog.
func (c Chooser) Choose(request Request) {
	if s := c.system.Load(); s != nil {
		c.askSystem(s, request)
		return
	}
	c.browse(request)
}

const keyFolder = "folder"

// Used makes the next dialog start in the folder of path.
func (c Chooser) Used(path string) { c.preferences.SetString(keyFolder, filepath.Dir(path)) }

func (c Chooser) folder() string {
	home, _ := os.UserHomeDir()
	return c.preferences.StringWithFallback(keyFolder, home)
}

// choice is a name that the user has given, in either kind of dialog.
type choice struct {
	path       string
	kind       int  // the type whose extension is added if the path has none
	mayReplace bool // the user has agreed to replace a file of exactly this name
}

// conclude hands a choice to the request and closes its box, unless the choice is refused or would replace a file unasked.
func (c Chooser) conclude(box *dialog.Dialog, r Request, chosen choice) {
	finish := func() {
		box.Close()
		c.Used(chosen.path)
		r.Chosen(chosen.path)
	}
	if !r.saving() {
		finish()
		return
	}
	if r.typeOf(chosen.path) < 0 {
		chosen.path += r.Types[chosen.kind].Extensions[0]
		chosen.mayReplace = false
	}
	if box.Fail(r.Check(chosen.path)) {
		return
	}
	if _, err := os.Stat(chosen.path); err != nil || chosen.mayReplace {
		finish()
		return
	}
	sure := c.Dialogs.New("Replace " + filepath.Base(chosen.path) + "?")
	warning := ui.Paragraph("A file of that name is already in " + filepath.Dir(chosen.path) + ".")
	sure.Show(440, 0, warning, sure.Cancel(), sure.Then("Replace", finish))
}
