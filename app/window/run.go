//go:build cgo

package window

import (
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
	"fyne.io/fyne/v2/driver"

	"github.com/pithfit/pith/app/alert"
	"github.com/pithfit/pith/app/window/clip"
	"github.com/pithfit/pith/app/window/finder"
)

// Run opens the window and returns when it has closed. It must be called on the main goroutine.
func Run(options Options) error {
	// A binary from go install does not see FyneApp.toml, and without fyneDo every widget checks its goroutine.
	app.SetMetadata(fyne.AppMetadata{
		ID: appID, Name: "Pith", Version: options.Version, Icon: icon(), Release: true,
		Migrations: map[string]bool{"fyneDo": true},
	})
	options.copyImage = clip.Image
	if err := alert.WatchCrashes(); err != nil {
		options.Notices = append(options.Notices, err)
	}
	documents := finder.Watch(options.Paths)
	pith := app.NewWithID(appID)
	w := New(pith, options)
	w.Show()
	if !exists(w.Window) {
		return errNoOpenGL
	}
	go func() {
		for paths := range documents {
			fyne.Do(func() {
				w.finishTyping()
				w.openFiles(paths)
			})
		}
	}()
	pith.Run()
	return nil
}

var errNoOpenGL = errors.New("the window needs OpenGL 2.1, which this display does not offer; " +
	"update the graphics driver, or use the command line, which needs none")

// exists reports whether the system has made a window. Without OpenGL, Fyne logs that it has not, and runs on.
func exists(w fyne.Window) (made bool) {
	w.(driver.NativeWindow).RunNative(func(native any) {
		switch native := native.(type) {
		case driver.X11WindowContext:
			made = native.WindowHandle != 0
		case driver.WaylandWindowContext:
			made = native.WaylandSurface != 0
		case driver.WindowsWindowContext:
			made = native.HWND != 0
		case driver.MacWindowContext:
			made = native.NSWindow != 0
		default:
			made = true
		}
	})
	return made
}
