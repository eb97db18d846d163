package filedialog

import (
	"context"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2/driver"

	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/document/work"
	"github.com/pithfit/pith/app/window/dialog"
	"github.com/pithfit/pith/app/window/filedialog/native"
	"github.com/pithfit/pith/app/window/ui"
)

// systemBox lies under the system's dialog. It asks first whatever that cannot, keeps the window from being
// worked meanwhile, and says why a name was refused.
type systemBox struct {
	*dialog.Dialog
	Request
	chooser   Chooser
	system    *system
	folder    string
	kind      int
	waiting   *ui.Caption
	asksFirst bool // the box has questions of its own
}

func (c Chooser) askSystem(s *system, request Request) {
	b := &systemBox{Dialog: c.Dialogs.New(request.Title), Request: request, chooser: c, system: s, folder: c.folder()}
	content := ui.Column(6)
	if len(b.Types) > 1 && !s.listsFilters {
		format := ui.NewPicker(func(i int) { b.kind = i })
		ui.Offer(format, namesOf(b.filters()), 0)
		content.Add(ui.Labelled("Format", format))
	}
	if b.Options != nil {
		content.Add(b.Options(b.Dialog))
	}
	b.asksFirst = len(content.Objects) > 0
	b.waiting = ui.NewCaption("").Faint()
	content.Add(b.waiting)
	b.Show(520, 0, content, b.Cancel(), document.Action{Label: "Choose a file…", Do: b.ask})
	if b.asksFirst {
		c.Dialogs.Canvas.FocusNext()
	} else {
		b.ask()
	}
}

func (b *systemBox) ask() {
	if b.Lane.Busy() {
		return
	}
	b.Fail(nil)
	b.waiting.Set("Choose the file in the dialog that has opened.")
	// The chosen type goes first, and the others keep their order round it.
	filters, first := b.filters(), b.kind
	q := native.Question{
		Title: b.Title, Verb: b.Verb, Folder: b.folder, Name: b.suggestion(), Saving: b.saving(),
		Filters: slices.Concat(filters[first:], filters[:first]), Owner: b.chooser.owner(),
	}
	work.Start(b.Lane, func(ctx context.Context) (native.Answer, error) {
		return b.system.ask(ctx, q)
	}, func(answer native.Answer, err error) {
		b.waiting.Set("")
		switch {
		case err != nil: // the user's work must still be saved somehow
			b.Close()
			b.chooser.browse(b.Request).Fail(err)
		case answer.Path != "":
			b.folder, b.Name = filepath.Dir(answer.Path), filepath.Base(answer.Path)
			kind := (first + answer.Filter) % len(filters)
			b.chooser.conclude(b.Dialog, b.Request, choice{path: answer.Path, kind: kind, mayReplace: true})
		case !b.asksFirst:
			b.Close()
		}
	})
}

// suggestion has no extension if the system lists several formats, since not every dialog changes it with the format.
func (b *systemBox) suggestion() string {
	switch {
	case !b.saving():
		return ""
	case len(b.Types) > 1 && b.system.listsFilters:
		return b.stem(b.Name)
	}
	return b.stem(b.Name) + b.Types[b.kind].Extensions[0]
}

// owner is the system's name for the window. Wayland gives none that another process could use.
func (c Chooser) owner() (handle uintptr) {
	if window, ok := c.window.(driver.NativeWindow); ok {
		window.RunNative(func(context any) {
			switch context := context.(type) {
			case driver.WindowsWindowContext:
				handle = context.HWND
			case driver.X11WindowContext:
				handle = context.WindowHandle
			}
		})
	}
	return handle
}
