// Package filedialog asks for the name of a file.
package filedialog

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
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

// Request asks for the name of a file.
type Request struct {
	Title, Verb string
	Chosen      func(path string)

	// The rest is for a file that will be written.

	Name    string
	Types   []Type
	Options func(*dialog.Dialog) fyne.CanvasObject // more to ask, or nil
	Check   func(path string) error
}

// Type is a choice in a dialog for writing.
type Type struct {
	Name, Extension string
}

// Chooser opens file dialogs, each in the folder that was last used.
type Chooser struct {
	Dialogs     *dialog.Stack
	Preferences fyne.Preferences
	Drives      func() []string // the roots that no folder leads up to; none outside Windows
}

const keyFolder = "folder"

// Used makes the next dialog start in the folder of path.
func (c Chooser) Used(path string) { c.Preferences.SetString(keyFolder, filepath.Dir(path)) }

func (c Chooser) folder() string {
	home, _ := os.UserHomeDir()
	return c.Preferences.StringWithFallback(keyFolder, home)
}

// fileDialog only chooses a name. Fyne's save dialog opens the file too, which empties it before there
// is anything to put there.
type fileDialog struct {
	*dialog.Dialog
	Request
	chooser Chooser
	folder  string
	entries []folderEntry
	place   *ui.Field
	file    *ui.Field
	kind    *widget.Select
	drive   *widget.Select
	drives  []string
	list    *widget.List
}

// Choose opens a dialog.
func (c Chooser) Choose(request Request) {
	d := &fileDialog{Dialog: c.Dialogs.New(request.Title), Request: request, chooser: c}
	d.place, d.file = ui.NewField(""), d.Field(request.Name, "A name, or a whole path")
	d.place.OnSubmitted = func(text string) { d.enter(d.resolve(text)) }
	d.place.OnKey = func(key *fyne.KeyEvent) bool { return key.Name == fyne.KeyEscape && d.TypedKey(key) }
	d.drive = ui.NewPicker(func(i int) { d.enter(d.drives[i]) })
	d.drive.PlaceHolder = "Drive"
	d.list = widget.NewList(func() int { return len(d.entries) }, newEntryRow, d.showEntry)
	d.list.HideSeparators = true
	d.list.OnSelected = d.selected

	up := ui.QuietButton("", theme.MoveUpIcon(), func() { d.enter(filepath.Dir(d.folder)) })
	home := ui.QuietButton("", theme.HomeIcon(), func() { d.enter(d.resolve("~")) })
	left := ui.Row(2, up, home)
	if d.drives = c.Drives(); len(d.drives) > 0 {
		left.Add(ui.AtLeast(80, 0, ui.Outlined(d.drive)))
	}
	places := ui.Between(left, d.place, nil)
	naming := ui.Column(6, ui.Between(nil, ui.Labelled("File name", d.file), d.typePicker()))
	if request.Options != nil {
		naming.Add(request.Options(d.Dialog))
	}
	files := container.NewStack(ui.NewPatch(look.None, theme.ColorNameInputBorder, 5), ui.Inset(d.list, 3, 3, 3))
	content := container.NewBorder(places, naming, nil, nil, files)
	d.Show(680, 500, content, d.Cancel(), document.Action{Label: request.Verb, Do: d.accept})
	d.enter(c.folder())
	c.Dialogs.Canvas.Focus(d.file)
	d.file.TypedShortcut(&fyne.ShortcutSelectAll{})
}

func newEntryRow() fyne.CanvasObject {
	return ui.Inset(ui.Between(widget.NewIcon(nil), ui.NewCaption("").Cut(), nil), 2, 6, 2)
}

func (d *fileDialog) showEntry(i widget.ListItemID, row fyne.CanvasObject) {
	var icon fyne.Resource = theme.NewDisabledResource(theme.FileIcon())
	if d.entries[i].isFolder {
		icon = theme.NewPrimaryThemedResource(theme.FolderIcon())
	}
	parts := row.(*fyne.Container).Objects[0].(*fyne.Container).Objects
	parts[0].(*ui.Caption).Set(d.entries[i].name)
	parts[1].(*widget.Icon).SetResource(icon)
}

func (d *fileDialog) selected(i widget.ListItemID) {
	if entry := d.entries[i]; entry.isFolder {
		d.enter(filepath.Join(d.folder, entry.name))
	} else {
		d.file.Fill(entry.name)
	}
	d.chooser.Dialogs.Canvas.Focus(d.file)
}

// typePicker follows the extension that is typed, and sets it.
func (d *fileDialog) typePicker() fyne.CanvasObject {
	var names []string
	for _, t := range d.Types {
		names = append(names, fmt.Sprintf("%s (%s)", t.Name, t.Extension))
	}
	d.kind = ui.NewPicker(func(i int) {
		name := d.file.Text
		if d.typeOf(name) >= 0 {
			name = strings.TrimSuffix(name, filepath.Ext(name))
		}
		d.file.Fill(name + d.Types[i].Extension)
	})
	ui.Offer(d.kind, names, 0)
	d.file.OnChanged = func(name string) {
		if i := d.typeOf(name); i >= 0 && d.typeOf(d.Types[d.kind.SelectedIndex()].Extension) != i {
			ui.Offer(d.kind, names, i)
		}
	}
	if len(names) < 2 {
		return nil
	}
	return ui.AtLeast(220, 0, ui.Labelled("Format", d.kind))
}

func (d *fileDialog) typeOf(name string) int {
	extension := filepath.Ext(name)
	return slices.IndexFunc(d.Types, func(t Type) bool { return strings.EqualFold(t.Extension, extension) })
}

func (d *fileDialog) resolve(text string) string {
	text = strings.TrimSpace(text)
	if home, err := os.UserHomeDir(); err == nil && (text == "~" || strings.HasPrefix(text, "~/")) {
		text = home + text[1:]
	}
	if text != "" && text == filepath.VolumeName(text) { // D: alone
		text += string(filepath.Separator)
	}
	if filepath.IsAbs(text) {
		return filepath.Clean(text)
	}
	return filepath.Join(d.folder, text)
}

func (d *fileDialog) enter(folder string) {
	d.folder = folder
	d.place.Fill(folder)
	within := func(root string) bool { return strings.HasPrefix(strings.ToUpper(folder), strings.ToUpper(root)) }
	ui.Offer(d.drive, d.drives, slices.IndexFunc(d.drives, within))
	work.Start(d.Lane, func(context.Context) ([]folderEntry, error) {
		return listFolder(folder)
	}, func(entries []folderEntry, err error) {
		d.entries = entries
		d.list.UnselectAll()
		d.list.ScrollToOffset(0)
		d.list.Refresh()
		d.Fail(err)
	})
}

func (d *fileDialog) accept() {
	if strings.TrimSpace(d.file.Text) == "" {
		d.Fail(errors.New("choose a file, or type its name"))
		return
	}
	path := d.resolve(d.file.Text)
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		d.file.Fill(d.Name)
		d.enter(path)
		return
	}
	finish := func() {
		d.Close()
		d.chooser.Used(path)
		d.Chosen(path)
	}
	if d.Types == nil {
		if errors.Is(err, fs.ErrNotExist) {
			d.Fail(fmt.Errorf("there is no file %s", path))
			return
		}
		finish()
		return
	}
	if d.typeOf(path) < 0 {
		path += d.Types[d.kind.SelectedIndex()].Extension
	}
	if d.Fail(d.Check(path)) {
		return
	}
	if _, err := os.Stat(path); err != nil {
		finish()
		return
	}
	sure := d.chooser.Dialogs.New("Replace " + filepath.Base(path) + "?")
	warning := ui.Paragraph("A file of that name is already in " + filepath.Dir(path) + ".")
	sure.Show(440, 0, warning, sure.Cancel(), sure.Then("Replace", finish))
}
