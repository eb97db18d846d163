//go:build cgo

package window

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
)

// Run opens the window and returns when it has closed. It must be called on the main goroutine.
func Run(options Options) error {
	// A binary from go install does not see FyneApp.toml, and without fyneDo every widget checks its goroutine.
	app.SetMetadata(fyne.AppMetadata{
		ID: appID, Name: "Pith", Version: options.Version, Icon: icon(), Release: true,
		Migrations: map[string]bool{"fyneDo": true},
	})
	New(app.NewWithID(appID), options).ShowAndRun()
	return nil
}
