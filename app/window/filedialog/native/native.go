// Package native opens the system's own file dialogs: those of Windows and macOS, and the desktop portal's elsewhere.
//
// Each system has [Available], [Ask] and [ListsFilters]. A dialog only chooses a name, and touches no file.
package native

// Filter is a kind of file.
type Filter struct {
	Name       string
	Extensions []string // each with its dot; none stands for every file
}

// patterns are the filter's globs.
func (f Filter) patterns() (globs []string) {
	if len(f.Extensions) == 0 {
		return []string{"*"}
	}
	for _, extension := range f.Extensions {
		globs = append(globs, "*"+extension)
	}
	return globs
}

// Question is what a dialog shows.
type Question struct {
	Title, Verb  string
	Folder, Name string
	Saving       bool     // the dialog asks before it gives the name of a file that exists
	Filters      []Filter // at least one; the first is chosen at the start
	Owner        uintptr  // the HWND or X11 window that the dialog belongs to, or 0
}

// Answer is what the user chose.
type Answer struct {
	Path   string // empty if the user cancelled
	Filter int    // an index into the question's
}
