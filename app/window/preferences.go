package window

import (
	"slices"

	"fyne.io/fyne/v2"

	"github.com/pithfit/pith/app/window/look"
)

// What is remembered between runs.
const (
	keyTheme     = "theme"
	keyWidth     = "width"
	keyHeight    = "height"
	keyRecent    = "recent"
	keyEveryCode = "everyCode"
)

const mostRecent = 6

func (w *Window) preferences() fyne.Preferences { return w.app.Preferences() }

// rememberedSize starts at what fits a 1280×720 screen with a title bar.
func (w *Window) rememberedSize() fyne.Size {
	p := w.preferences()
	width, height := p.FloatWithFallback(keyWidth, 1240), p.FloatWithFallback(keyHeight, 680)
	return fyne.NewSize(float32(width), float32(height))
}

func (w *Window) rememberSize() {
	if size := w.Canvas().Size(); !w.FullScreen() {
		w.preferences().SetFloat(keyWidth, float64(size.Width))
		w.preferences().SetFloat(keyHeight, float64(size.Height))
	}
}

func (w *Window) recent() []string { return slices.Clone(w.preferences().StringList(keyRecent)) }

func (w *Window) forget(path string) {
	others := slices.DeleteFunc(w.recent(), func(p string) bool { return p == path })
	w.preferences().SetStringList(keyRecent, others)
}

func (w *Window) remember(path string) {
	w.forget(path)
	recent := append([]string{path}, w.recent()...)
	w.preferences().SetStringList(keyRecent, recent[:min(len(recent), mostRecent)])
	w.files.Used(path)
}

func (w *Window) setTheme(name string) {
	w.preferences().SetString(keyTheme, name)
	w.app.Settings().SetTheme(look.Theme{Name: name})
	w.menus.show()
}

func (w *Window) showsEveryCode() bool { return w.preferences().Bool(keyEveryCode) }

func (w *Window) toggleEveryCode() {
	w.preferences().SetBool(keyEveryCode, !w.showsEveryCode())
	w.show()
}
