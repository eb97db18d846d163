package window

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/chart"
	"github.com/pithfit/pith/app/saved"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/assets/samples"
)

// source is somewhere that a table comes from.
type source struct {
	name   string
	path   string // if it is a file
	read   reader
	choice table.Choice
	view   chart.View
	pasted bool // it exists nowhere else, so it is unsaved from the start
}

func (w *Window) askOpen() {
	w.chooseFile(fileRequest{title: "Open data or a saved analysis", verb: "Open", chosen: w.openFile})
}

func (w *Window) dropped(items []fyne.URI) {
	if len(items) == 0 || w.covered() {
		return
	}
	if len(items) > 1 {
		w.banner.fail(errors.New("drop one file at a time; pith rank on the command line takes many"))
		return
	}
	w.openFile(items[0].Path())
}

func (w *Window) openFile(path string) {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	w.unlessUnsaved(func() {
		w.load(source{name: filepath.Base(path), path: path, read: func(ctx context.Context, options table.Options) (*table.Table, error) {
			return table.ReadFile(ctx, path, options)
		}}, table.Options{})
	})
}

func (w *Window) openText(from source, text string) {
	from.read = func(ctx context.Context, options table.Options) (*table.Table, error) {
		return table.ReadText(ctx, text, from.name, options)
	}
	w.unlessUnsaved(func() { w.load(from, table.Options{}) })
}

func (w *Window) openSample(sample samples.Sample) {
	w.openText(source{name: sample.Name, choice: table.Choice{Sigma: sample.Sigma}, view: chart.View{LogX: sample.LogX, LogY: sample.LogY}}, string(sample.Content()))
}

func (w *Window) paste() {
	text := w.app.Clipboard().Content()
	if strings.TrimSpace(text) == "" {
		w.banner.fail(errors.New("the clipboard holds no text; copy some cells or a string of bits first"))
		return
	}
	w.openText(source{name: "Pasted data", pasted: true}, text)
}

func (w *Window) load(from source, options table.Options) {
	reg := w.registry
	w.replace("Reading "+from.name, func(ctx context.Context) (*document, error) {
		if from.path != "" && saved.Is(from.path) {
			result, err := analysis.Open(ctx, reg, from.path)
			if err != nil {
				return nil, err
			}
			setup := result.Setup
			setup.Inputs = nil // the document's path is guarded apart, since Save may replace it
			d := newDocument(from.name, setup, nil)
			d.path, d.origin, d.result = from.path, from.path, result
			return d, nil
		}
		t, err := from.read(ctx, options)
		if err != nil {
			return nil, err
		}
		setup, err := analysis.NewSetup(t, from.choice)
		if setup.Options = options; from.path != "" {
			setup.Inputs = []string{from.path}
		}
		d := newDocument(from.name, setup, from.read)
		if d.view = from.view; from.pasted {
			d.saved = nil
		}
		return d, err
	}, func(err error) {
		var ambiguity *table.AmbiguityError
		var unread *table.UnreadError
		switch {
		case errors.As(err, &unread):
			from.choice.Y = unread.Y
			w.banner.ask(err, action{"Use the row number", func() { w.unlessUnsaved(func() { w.load(from, options) }) }})
		case err == nil && from.path != "":
			w.remember(from.path)
		case errors.As(err, &ambiguity):
			w.banner.ask(err, readings(ambiguity, options, func(options table.Options) {
				w.unlessUnsaved(func() { w.load(from, options) })
			})...)
		case errors.Is(err, fs.ErrNotExist):
			w.forget(from.path)
			fallthrough
		case err != nil:
			w.banner.fail(err)
		}
	})
}

// replace makes a document in the background and opens it. If that fails, the open one stays.
func (w *Window) replace(doing string, build func(context.Context) (*document, error), ended func(error)) {
	w.status.doing = doing
	var before *analysis.Setup
	if d := w.doc; d != nil {
		before = d.history[d.at]
	}
	start(w.work, &w.lanes.open, build, func(d *document, err error) {
		ended(err)
		w.show()
		switch open := w.doc; {
		case err != nil:
		case open != nil && open.history[open.at] != before: // it was edited during the wait
			w.unlessUnsaved(func() { w.adopt(d) })
		default:
			w.adopt(d)
		}
	})
	w.show()
}

// adopt makes d, which may be nil, the open document.
func (w *Window) adopt(d *document) {
	w.stop()
	for len(w.dialogs) > 0 { // they were about the old one
		w.dialogs[0].close()
	}
	if w.doc != nil || !w.banner.lasting {
		w.banner.clear()
	}
	if w.doc != nil && len(w.doc.waiting) > 0 {
		w.banner.fail(errors.New("nothing was written, because the ranking had not ended"))
	}
	w.doc, w.leaving = d, false
	w.status.say("")
	w.Canvas().Unfocus()
	w.formula.reset()
	w.ranking.reset()
	w.details.reset()
	w.plot.reset()
	w.side.choose(sideRanking)
	if d == nil {
		w.show()
		return
	}
	w.plot.view.view = d.view
	w.rank()
}

func (w *Window) closeDocument() { w.unlessUnsaved(func() { w.adopt(nil) }) }

// readings offers the ways to read an ambiguous cell.
func readings(ambiguity *table.AmbiguityError, options table.Options, read func(table.Options)) (actions []action) {
	for _, reading := range ambiguity.Readings {
		actions = append(actions, action{"It is " + reading.Meaning, func() { read(options.With(ambiguity.Setting, reading.Value)) }})
	}
	return actions
}

// reread reads the source with other options, and keeps as much of the setup as still applies.
func (w *Window) reread(options table.Options) {
	d := w.doc
	start(w.work, &w.lanes.read, func(ctx context.Context) (*table.Table, error) { return d.read(ctx, options) }, func(t *table.Table, err error) {
		setup := d.setup()
		if err == nil {
			setup, err = carriedOver(setup, t, options)
		}
		var ambiguity *table.AmbiguityError
		switch {
		case errors.As(err, &ambiguity):
			w.banner.ask(err, readings(ambiguity, options, w.reread)...)
		case err != nil:
			w.banner.fail(err)
		default:
			// Answering how to read a file that has not been ranked yet is not work that could be lost.
			answered := d.fault != nil && !d.unsaved()
			if w.change(setup); answered {
				d.saved = d.history[d.at]
				w.side.choose(sideRanking)
			}
		}
		w.data.shown = nil
		w.show()
	})
	w.status.show()
}

func carriedOver(setup analysis.Setup, t *table.Table, options table.Options) (analysis.Setup, error) {
	if options.Decimal != setup.Options.Decimal || options.DateOrder != setup.Options.DateOrder {
		setup.XRange = nil
	}
	old := setup.Table
	setup.Table, setup.Options = t, options
	sameColumns := slices.EqualFunc(old.Columns, t.Columns, func(a, b table.Column) bool { return a.Name == b.Name && a.Kind == b.Kind })
	if !sameColumns || old.Sheet != t.Sheet || !slices.Equal(old.Lines, t.Lines) {
		setup.Excluded, setup.XRange, setup.Group = nil, nil, nil
	}
	if sameColumns {
		return setup, nil
	}
	var err error
	setup.Columns, err = t.Select(table.Choice{})
	setup.Reference = nil
	return setup, err
}

func (w *Window) askReference() {
	w.chooseFile(fileRequest{title: "Open a reference curve", verb: "Open", chosen: func(path string) {
		w.readReference(path, table.Options{})
	}})
}

func (w *Window) readReference(path string, options table.Options) {
	start(w.work, &w.lanes.read, func(ctx context.Context) (*table.Table, error) { return table.ReadFile(ctx, path, options) }, func(t *table.Table, err error) {
		setup := w.doc.setup()
		if err == nil {
			setup, err = setup.WithReference(t)
		}
		var ambiguity *table.AmbiguityError
		switch {
		case errors.As(err, &ambiguity):
			w.banner.ask(err, readings(ambiguity, options, func(options table.Options) { w.readReference(path, options) })...)
		case err != nil:
			w.banner.fail(err)
		default:
			setup.Inputs = append(slices.Clip(setup.Inputs), path)
			w.change(setup)
		}
		w.status.show()
	})
	w.status.show()
}

func (w *Window) removeReference() {
	if setup := w.doc.setup(); setup.Reference != nil {
		setup.Reference = nil
		w.change(setup)
	}
}
