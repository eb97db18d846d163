package window

import (
	"os"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"
)

// What is remembered between runs.
const (
	keyTheme  = "theme"
	keyWidth  = "width"
	keyHeight = "height"
	keyRecent = "recent"
	keyFolder = "folder"
)

const mostRecent = 6

func (w *Window) preferences() fyne.Preferences { return w.app.Preferences() }

// rememberedSize starts at what fits a 1280×720 screen with a title bar.
func (w *Window) rememberedSize() fyne.Size {
	p := w.preferences()
	return fyne.NewSize(float32(p.FloatWithFallback(keyWidth, 1240)), float32(p.FloatWithFallback(keyHeight, 680)))
}

func (w *Window) rememberSize() {
	if size := w.Canvas().Size(); !w.FullScreen() {
		w.preferences().SetFloat(keyWidth, float64(size.Width))
		w.preferences().SetFloat(keyHeight, float64(size.Height))
	}
}

func (w *Window) recent() []string { return slices.Clone(w.preferences().StringList(keyRecent)) }

func (w *Window) forget(path string) {
	w.preferences().SetStringList(keyRecent, slices.DeleteFunc(w.recent(), func(p string) bool { return p == path }))
}

func (w *Window) remember(path string) {
	w.forget(path)
	recent := append([]string{path}, w.recent()...)
	w.preferences().SetStringList(keyRecent, recent[:min(len(recent), mostRecent)])
	w.preferences().SetString(keyFolder, filepath.Dir(path))
}

// folder is where a file dialog starts.
func (w *Window) folder() string {
	home, _ := os.UserHomeDir()
	return w.preferences().StringWithFallback(keyFolder, home)
}

func (w *Window) setTheme(name string) {
	w.preferences().SetString(keyTheme, name)
	w.app.Settings().SetTheme(look{name})
	w.menus.show()
}
