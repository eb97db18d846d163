package filedialog

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/document/work"
	"github.com/pithfit/pith/app/window/dialog"
	"github.com/pithfit/pith/app/window/look"
	"github.com/pithfit/pith/app/window/ui"
)

// browser is the dialog of a system that has none. Fyne's will not do: its save dialog opens the file too, which
// empties it before there is anything to put there.
type browser struct {
	*dialog.Dialog
	Request
	chooser Chooser
	folder  string
	all     []folderEntry
	shown   []folderEntry // the folders, and the files that pass the filter
	place   *ui.Field
	file    *ui.Field
	kind    *widget.Select
	list    *widget.List
}

func (c Chooser) browse(request Request) *browser {
	d := &browser{Dialog: c.Dialogs.New(request.Title), Request: request, chooser: c}
	d.place, d.file = ui.NewField(""), d.Field(request.Name, "A name, or a whole path")
	d.place.OnSubmitted = func(text string) { d.enter(d.resolve(text)) }
	d.place.OnKey = func(key *fyne.KeyEvent) bool { return key.Name == fyne.KeyEscape && d.TypedKey(key) }
	d.list = widget.NewList(func() int { return len(d.shown) }, newEntryRow, d.showEntry)
	d.list.HideSeparators = true
	d.list.OnSelected = d.selected

	up := ui.QuietButton("", theme.MoveUpIcon(), func() { d.enter(filepath.Dir(d.folder)) })
	home := ui.QuietButton("", theme.HomeIcon(), func() { d.enter(d.resolve("~")) })
	places := ui.Between(ui.Row(2, up, home), d.place, nil)
	naming := ui.Column(6, ui.Between(nil, ui.Labelled("File name", d.file), d.kindPicker()))
	if request.Options != nil {
		naming.Add(request.Options(d.Dialog))
	}
	files := container.NewStack(ui.NewPatch(look.None, theme.ColorNameInputBorder, 5), ui.Inset(d.list, 3, 3, 3))
	content := container.NewBorder(places, naming, nil, nil, files)
	d.Show(680, 500, content, d.Cancel(), document.Action{Label: request.Verb, Do: d.accept})
	d.enter(c.folder())
	c.Dialogs.Canvas.Focus(d.file)
	d.file.TypedShortcut(&fyne.ShortcutSelectAll{})
	return d
}

func (d *browser) showEntry(i widget.ListItemID, row fyne.CanvasObject) {
	entry := d.shown[i]
	row.(*entryRow).show(entry, func() { d.list.Select(i) }, func() {
		d.file.Fill(entry.name)
		d.accept()
	})
}

func (d *browser) selected(i widget.ListItemID) {
	if entry := d.shown[i]; entry.isFolder {
		d.enter(filepath.Join(d.folder, entry.name))
	} else {
		d.file.Fill(entry.name)
	}
	d.chooser.Dialogs.Canvas.Focus(d.file)
}

// kindPicker filters the list. For a file that will be written, it also follows the extension that is typed, and sets it.
func (d *browser) kindPicker() fyne.CanvasObject {
	names := namesOf(d.filters())
	d.kind = ui.NewPicker(func(i int) {
		if d.saving() {
			d.file.Fill(d.stem(d.file.Text) + d.Types[i].Extensions[0])
		}
		d.filter()
	})
	ui.Offer(d.kind, names, 0)
	d.file.OnChanged = func(name string) {
		if i := d.typeOf(name); i >= 0 && d.typeOf(d.Types[d.kind.SelectedIndex()].Extensions[0]) != i {
			ui.Offer(d.kind, names, i)
			d.filter()
		}
	}
	if len(names) < 2 {
		return nil
	}
	return ui.AtLeast(220, 0, ui.Labelled(ui.Either(d.saving(), "Format", "Show"), d.kind))
}

func (d *browser) filter() {
	filter := d.filters()[d.kind.SelectedIndex()]
	d.shown = slices.DeleteFunc(slices.Clone(d.all), func(e folderEntry) bool { return !e.isFolder && !passes(filter, e.name) })
	d.list.UnselectAll()
	d.list.ScrollToOffset(0)
	d.list.Refresh()
}

// resolve reads a path as it is typed, or as a file manager or a terminal copies it: in quotes, or as a file URL.
func (d *browser) resolve(text string) string {
	text = strings.TrimSpace(text)
	if _, err := os.Lstat(filepath.Join(d.folder, text)); err != nil { // a name may have quotes of its own
		text = unquote(text)
	}
	if home, err := os.UserHomeDir(); err == nil && (text == "~" || strings.HasPrefix(text, "~/")) {
		text = home + text[1:]
	}
	if filepath.IsAbs(text) {
		return filepath.Clean(text)
	}
	return filepath.Join(d.folder, text)
}

func unquote(text string) string {
	if last := len(text) - 1; last > 0 && text[0] == text[last] && (text[0] == '"' || text[0] == '\'') {
		text = text[1:last]
	}
	if address, err := url.Parse(text); err == nil && strings.HasPrefix(text, "file://") {
		return address.Path
	}
	return text
}

func (d *browser) enter(folder string) {
	d.Fail(nil)
	d.folder, d.all = folder, nil
	d.place.Fill(folder)
	d.filter() // or a click would take an entry of the last folder for one of this
	work.Start(d.Lane, func(context.Context) ([]folderEntry, error) {
		return listFolder(folder)
	}, func(entries []folderEntry, err error) {
		d.all = entries
		d.filter()
		if err != nil {
			d.Fail(err)
		}
	})
}

func (d *browser) accept() {
	if strings.TrimSpace(d.file.Text) == "" {
		d.Fail(errors.New("choose a file, or type its name"))
		return
	}
	path := d.resolve(d.file.Text)
	switch info, err := os.Stat(path); {
	case err == nil && info.IsDir():
		d.file.Fill(d.Name)
		d.enter(path)
	case errors.Is(err, fs.ErrNotExist) && !d.saving():
		d.Fail(fmt.Errorf("there is no file %s", path))
	default:
		d.chooser.conclude(d.Dialog, d.Request, choice{path: path, kind: d.kind.SelectedIndex()})
	}
}
