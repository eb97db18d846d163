package window

import (
	"cmp"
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
)

// fileRequest asks for the name of a file.
type fileRequest struct {
	title, verb string
	chosen      func(path string)

	// The rest is for a file that will be written.

	name    string
	types   []fileType
	options func(*dialog) fyne.CanvasObject // more to ask, or nil
	check   func(path string) error
}

// fileType is a choice in a dialog for writing.
type fileType struct {
	name, extension string
}

// fileDialog only chooses a name. Fyne's save dialog opens the file too, which empties it before there
// is anything to put there.
type fileDialog struct {
	*dialog
	fileRequest
	folder  string
	entries []folderEntry
	place   *field
	file    *field
	kind    *widget.Select
	list    *widget.List
}

type folderEntry struct {
	name     string
	isFolder bool
}

func (w *Window) chooseFile(request fileRequest) {
	d := &fileDialog{dialog: w.newDialog(request.title), fileRequest: request}
	d.place, d.file = newField(""), d.field(request.name, "A name, or a whole path")
	d.place.OnSubmitted = func(text string) { d.enter(d.resolve(text)) }
	d.place.key = func(key *fyne.KeyEvent) bool { return key.Name == fyne.KeyEscape && d.typedKey(key) }
	d.list = widget.NewList(
		func() int { return len(d.entries) },
		func() fyne.CanvasObject {
			return inset(between(widget.NewIcon(nil), newCaption("").cut(), nil), 2, 6, 2)
		},
		func(i widget.ListItemID, item fyne.CanvasObject) {
			parts := item.(*fyne.Container).Objects[0].(*fyne.Container).Objects
			parts[0].(*caption).set(d.entries[i].name)
			parts[1].(*widget.Icon).SetResource(either[fyne.Resource](d.entries[i].isFolder, theme.NewPrimaryThemedResource(theme.FolderIcon()), theme.NewDisabledResource(theme.FileIcon())))
		})
	d.list.HideSeparators = true
	d.list.OnSelected = func(i widget.ListItemID) {
		if entry := d.entries[i]; entry.isFolder {
			d.enter(filepath.Join(d.folder, entry.name))
		} else {
			d.file.fill(entry.name)
		}
		w.Canvas().Focus(d.file)
	}

	places := between(row(2,
		quietButton("", theme.MoveUpIcon(), func() { d.enter(filepath.Dir(d.folder)) }),
		quietButton("", theme.HomeIcon(), func() { d.enter(d.resolve("~")) })), d.place, nil)
	naming := column(6, between(nil, labelled("File name", d.file), d.typePicker()))
	if request.options != nil {
		naming.Add(request.options(d.dialog))
	}
	files := container.NewStack(newPatch(colorNone, theme.ColorNameInputBorder, 5), inset(d.list, 3, 3, 3))
	d.show(680, 500, container.NewBorder(places, naming, nil, nil, files), d.cancel(), action{request.verb, d.accept})
	d.enter(w.folder())
	w.Canvas().Focus(d.file)
	d.file.TypedShortcut(&fyne.ShortcutSelectAll{})
}

// typePicker follows the extension that is typed, and sets it.
func (d *fileDialog) typePicker() fyne.CanvasObject {
	var names []string
	for _, t := range d.types {
		names = append(names, fmt.Sprintf("%s (%s)", t.name, t.extension))
	}
	d.kind = newPicker(func(i int) {
		name := d.file.Text
		if d.typeOf(name) >= 0 {
			name = strings.TrimSuffix(name, filepath.Ext(name))
		}
		d.file.fill(name + d.types[i].extension)
	})
	offer(d.kind, names, 0)
	d.file.OnChanged = func(name string) {
		if i := d.typeOf(name); i >= 0 && d.typeOf(d.types[d.kind.SelectedIndex()].extension) != i {
			offer(d.kind, names, i)
		}
	}
	if len(names) < 2 {
		return nil
	}
	return atLeast(220, 0, labelled("Format", d.kind))
}

func (d *fileDialog) typeOf(name string) int {
	return slices.IndexFunc(d.types, func(t fileType) bool { return strings.EqualFold(t.extension, filepath.Ext(name)) })
}

func (d *fileDialog) resolve(text string) string {
	text = strings.TrimSpace(text)
	if home, err := os.UserHomeDir(); err == nil && (text == "~" || strings.HasPrefix(text, "~/")) {
		text = home + text[1:]
	}
	if filepath.IsAbs(text) {
		return filepath.Clean(text)
	}
	return filepath.Join(d.folder, text)
}

func (d *fileDialog) enter(folder string) {
	d.folder = folder
	d.place.fill(folder)
	start(d.w.work, &d.lane, func(context.Context) ([]folderEntry, error) { return listFolder(folder) }, func(entries []folderEntry, err error) {
		d.entries = entries
		d.list.UnselectAll()
		d.list.ScrollToOffset(0)
		d.list.Refresh()
		d.fail(err)
	})
}

// listFolder puts folders first, and leaves out hidden files.
func listFolder(folder string) (entries []folderEntry, _ error) {
	found, err := os.ReadDir(folder)
	for _, entry := range found {
		if strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		isFolder := entry.IsDir()
		if entry.Type()&fs.ModeSymlink != 0 {
			target, err := os.Stat(filepath.Join(folder, entry.Name()))
			isFolder = err == nil && target.IsDir()
		}
		entries = append(entries, folderEntry{entry.Name(), isFolder})
	}
	slices.SortFunc(entries, func(a, b folderEntry) int {
		return cmp.Or(either(a.isFolder, 0, 1)-either(b.isFolder, 0, 1), cmp.Compare(strings.ToLower(a.name), strings.ToLower(b.name)))
	})
	if cause := (*fs.PathError)(nil); errors.As(err, &cause) {
		err = fmt.Errorf("%s: %w", folder, cause.Err)
	}
	return entries, err
}

func (d *fileDialog) accept() {
	if strings.TrimSpace(d.file.Text) == "" {
		d.fail(errors.New("choose a file, or type its name"))
		return
	}
	path := d.resolve(d.file.Text)
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		d.file.fill(d.name)
		d.enter(path)
		return
	}
	finish := func() {
		d.close()
		d.w.preferences().SetString(keyFolder, filepath.Dir(path))
		d.chosen(path)
	}
	if d.types == nil {
		if errors.Is(err, fs.ErrNotExist) {
			d.fail(fmt.Errorf("there is no file %s", path))
			return
		}
		finish()
		return
	}
	if d.typeOf(path) < 0 {
		path += d.types[d.kind.SelectedIndex()].extension
	}
	if d.fail(d.check(path)) {
		return
	}
	if _, err := os.Stat(path); err != nil {
		finish()
		return
	}
	sure := d.w.newDialog("Replace " + filepath.Base(path) + "?")
	sure.show(440, 0, paragraph("A file of that name is already in "+filepath.Dir(path)+"."), sure.cancel(), sure.then("Replace", finish))
}
