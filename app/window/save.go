package window

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/safefile"
	"github.com/pithfit/pith/app/saved"
	"github.com/pithfit/pith/registry"
)

// unlessUnsaved runs next at once, or when the user has saved or given up the changes to the document.
func (w *Window) unlessUnsaved(next func()) {
	if w.doc == nil || !w.doc.unsaved() {
		next()
		return
	}
	if slices.ContainsFunc(w.dialogs, func(d *dialog) bool { return d.title == titleUnsaved }) {
		return
	}
	d := w.newDialog(titleUnsaved)
	d.show(460, 0, paragraph(fmt.Sprintf("The analysis of %s has changes that are not saved.", analysis.Shorten(w.doc.name(), 80))),
		d.then("Discard", next), d.cancel(), d.then("Save", func() { w.save(func() { w.unlessUnsaved(next) }) }))
}

const titleUnsaved = "Save your work?"

// stem is the start of the names offered for the document's files.
func (d *document) stem() string {
	name := d.name()
	if d.path != "" || len(d.history[0].Inputs) > 0 {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	words := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(`<>:"/\|?*`, r) })
	return strings.TrimSuffix(analysis.Shorten(strings.Join(words, " "), 60), "…")
}

// save writes the document where it was saved before, or else asks. then, which may be nil, follows success.
func (w *Window) save(then func()) {
	if w.doc.path == "" {
		w.saveAs(then)
		return
	}
	w.saveTo(w.doc.path, then)
}

func (w *Window) saveAs(then func()) {
	d := w.doc
	w.chooseFile(fileRequest{
		title: "Save the analysis", verb: "Save", name: d.stem() + saved.Extension,
		types:  []fileType{{"Pith analysis", saved.Extension}},
		check:  func(path string) error { return safefile.Check(path, d.inputs()) },
		chosen: func(path string) { w.saveTo(path, then) },
	})
}

func (w *Window) saveTo(path string, then func()) {
	d, reg := w.doc, w.registry
	state, setup, previous := d.history[d.at], d.setup(), d.result
	w.write(path, d.inputs(), func(ctx context.Context, file io.Writer) error {
		result, err := soFar(ctx, reg, setup, previous)
		if err != nil {
			return fmt.Errorf("it was not saved, because it cannot be ranked as it stands: %w", err)
		}
		return result.Save(file)
	}, func() {
		d.path, d.saved = path, state
		w.remember(path)
		w.show()
		if then != nil {
			then()
		}
	})
}

// soFar is a setup with those of its fits that are done, so that saving never waits for a slow formula.
func soFar(ctx context.Context, reg *registry.Registry, setup analysis.Setup, previous *analysis.Result) (*analysis.Result, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var first *analysis.Progress
	result, err := analysis.Rank(ctx, reg, setup, previous, func(progress analysis.Progress) {
		if first == nil && progress.Done < progress.Total {
			first = &progress
			stop()
		}
	})
	if first != nil {
		return first.Partial(), nil
	}
	return result, err
}

// write makes a file atomically and in the background. It never replaces one of inputs.
func (w *Window) write(path string, inputs []string, content writer, written func()) {
	// Writes take turns, so that of two to one file the later wins.
	l, turn, done := &lane{}, w.lastWrite, make(chan struct{})
	w.writes, w.lastWrite = append(w.writes, l), done
	start(w.work, l, func(ctx context.Context) (struct{}, error) {
		defer close(done)
		if turn != nil {
			<-turn
		}
		return struct{}{}, safefile.Write(ctx, path, inputs, func(file io.Writer) error { return content(ctx, file) })
	}, func(_ struct{}, err error) {
		w.writes = slices.DeleteFunc(w.writes, func(other *lane) bool { return other == l })
		if err != nil {
			w.leaving = false
			w.status.say("")
			w.banner.fail(err)
			return
		}
		w.status.say("Wrote " + analysis.Shorten(filepath.Base(path), 50) + ".")
		if written != nil {
			written()
		}
		if w.leaving {
			w.quit()
		}
	})
	w.status.say("")
}
