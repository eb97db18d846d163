package document

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/chart"
	"github.com/pithfit/pith/app/document/work"
	"github.com/pithfit/pith/app/project"
	"github.com/pithfit/pith/app/saved"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/assets/samples"
	"github.com/pithfit/pith/registry"
)

// reader reads a source, and reads it again with other options.
type reader func(context.Context, table.Options) (*table.Table, error)

func fileReader(path string) reader {
	return func(ctx context.Context, options table.Options) (*table.Table, error) {
		return table.ReadFile(ctx, path, options)
	}
}

func textReader(text, name string) reader {
	return func(ctx context.Context, options table.Options) (*table.Table, error) {
		return table.ReadText(ctx, text, name, options)
	}
}

// source is somewhere that a table comes from, and how to take it.
type source struct {
	name    string
	path    string // if it is a file
	read    reader
	options table.Options
	choice  table.Choice
	models  []string
	view    chart.View
	pasted  bool // it exists nowhere else, so it is unsaved from the start
}

// OpenFile adds a data file, or all that a saved project holds, to the project. A saved project takes the place of one
// that is empty, or that is an unsaved state of itself.
func (desk *Desk) OpenFile(path string) { desk.open(fileSource(path)) }

func fileSource(path string) source {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	return source{name: filepath.Base(path), path: path, read: fileReader(path)}
}

// OpenSample opens one of the samples.
func (desk *Desk) OpenSample(sample samples.Sample) {
	desk.open(source{
		name:   sample.Name,
		read:   textReader(string(sample.Content()), sample.Name),
		choice: table.Choice{Roles: map[string]string{table.Sigma: sample.Sigma}, Group: sample.Group},
		models: sample.Models,
		view:   chart.View{LogX: sample.LogX, LogY: sample.LogY},
	})
}

// OpenPasted opens the text of the clipboard.
func (desk *Desk) OpenPasted(text string) {
	const name = "Pasted data"
	if strings.TrimSpace(text) == "" {
		desk.Fail(errors.New("the clipboard holds no text; copy some cells or a string of bits first"))
		return
	}
	desk.open(source{name: name, read: textReader(text, name), pasted: true})
}

// OpenSetup opens data that were made and not read, such as a simulation's.
func (desk *Desk) OpenSetup(setup analysis.Setup) {
	d := newDocument(setup.Table.Name, setup, nil)
	desk.add(d, d)
}

// open reads a source in the background, after any that are being read. If that fails, the project stays as it is.
func (desk *Desk) open(from source) {
	if desk.opening.Busy() {
		desk.queue = append(desk.queue, from)
		return
	}
	reg := desk.registry
	desk.openingName = from.name
	work.Start(desk.opening, func(ctx context.Context) (opened, error) {
		return from.documents(ctx, reg)
	}, func(got opened, err error) {
		queue := desk.queue
		if err != nil {
			desk.notOpened(from, err)
			desk.notice.lasting = len(queue) > 0
		} else {
			desk.take(from, got)
		}
		desk.queue = nil
		for _, next := range queue {
			desk.open(next)
		}
	})
	desk.changed()
}

// opened is what a source held.
type opened struct {
	folder
	first *Document // to show
}

func (desk *Desk) take(from source, got opened) {
	if from.path != "" {
		desk.hooks.Used(from.path)
	}
	isEmpty := !slices.ContainsFunc(desk.docs, func(d *Document) bool { return !d.isUnused() })
	switch {
	case got.path == "" || !isEmpty && got.path != desk.path:
		desk.join(from, got)
	case desk.Unsaved():
		desk.changed()
		desk.openAlone(from)
	default:
		desk.replace(got.folder, got.first)
	}
}

// join adds what was opened to the project, and offers to take that back if it is a project itself.
func (desk *Desk) join(from source, got opened) {
	before := desk.edits
	desk.origins = append(desk.origins, got.origins...)
	if desk.doc != nil && desk.hooks.Asking != nil && desk.hooks.Asking() {
		desk.edits++
		desk.enter(got.docs, desk.doc)
		return
	}
	desk.add(got.first, got.docs...)
	if got.path == "" || desk.notice != nil {
		return
	}
	after := desk.edits
	desk.Ask(fmt.Errorf("%s has joined the project", from.name), Action{"Open it on its own", func() {
		if desk.edits == after && !slices.ContainsFunc(got.docs, (*Document).Unsaved) {
			for _, d := range got.docs {
				desk.Remove(d)
			}
			desk.edits = before
		}
		desk.openAlone(from)
	}})
}

// openAlone reads a saved project only once the open one is closed, since that may first be saved to the same file.
func (desk *Desk) openAlone(from source) {
	desk.UnlessUnsaved(func() {
		desk.replace(folder{}, nil)
		desk.open(from)
	})
}

// documents runs off the UI goroutine.
func (from source) documents(ctx context.Context, reg *registry.Registry) (opened, error) {
	if from.path != "" && saved.Is(from.path) {
		return openProject(ctx, reg, from.path)
	}
	d, err := from.document(ctx, reg)
	return opened{folder{docs: []*Document{d}}, d}, err
}

func (from source) document(ctx context.Context, reg *registry.Registry) (*Document, error) {
	t, err := from.read(ctx, from.options)
	if err != nil {
		return nil, err
	}
	setup, err := analysis.NewSetup(t, from.choice)
	if err != nil {
		return nil, err
	}
	setup = setup.WithCandidates(reg, analysis.Candidates{Models: from.models})
	setup.Options = from.options
	if from.path != "" {
		setup.Inputs = []string{from.path}
	}
	if column, err := t.Find(from.choice.Group); from.choice.Group != "" && err == nil {
		setup.Joint = &analysis.Joint{Column: column}
	}
	d := newDocument(from.name, setup, from.read)
	d.restoreGrouping()
	d.Plot = Plot{View: from.view, OwnX: from.view.LogX, OwnY: from.view.LogY}
	if from.pasted {
		d.saved = nil
	}
	return d, nil
}

func openProject(ctx context.Context, reg *registry.Registry, path string) (opened, error) {
	whole, err := project.Open(ctx, reg, path)
	if err != nil {
		return opened{}, err
	}
	var docs []*Document
	for _, result := range whole.Analyses {
		docs = append(docs, savedDocument(result.Setup, result))
	}
	for _, setup := range whole.Drafts {
		docs = append(docs, savedDocument(setup, nil))
	}
	for _, t := range whole.Tables {
		setup, err := analysis.NewSetup(t, table.Choice{})
		if err != nil {
			setup = analysis.Setup{Table: t} // its first column, of which the ranking will say what is wrong
		}
		docs = append(docs, savedDocument(setup, nil))
	}
	if docs == nil {
		return opened{}, fmt.Errorf("%s: it holds no table", path)
	}
	first := docs[0]
	slices.SortStableFunc(docs, func(a, b *Document) int { return a.State().Place - b.State().Place })
	return opened{folder{docs: docs, path: path, origins: []string{path}}, first}, nil
}

// savedDocument has no result if its setup was never ranked.
func savedDocument(setup analysis.Setup, result *analysis.Result) *Document {
	setup.Inputs = nil // the project's path is guarded apart, since Save may replace it
	d := newDocument(project.LabelOf(setup), setup, nil)
	d.result, d.style.Bars = result, setup.Bars
	d.restoreGrouping()
	if setup.View != nil {
		d.restoreView(setup.View)
		if result == nil { // the axes have had no data to suit
			d.Plot.OwnX, d.Plot.OwnY = setup.View.LogX, setup.View.LogY
		}
	}
	return d
}

// notOpened says why a source could not be opened, and offers another way to read it if there is one.
func (desk *Desk) notOpened(from source, err error) {
	if unread, ok := errors.AsType[*table.UnreadError](err); ok {
		from.choice.Y = unread.Y
		desk.Ask(err, Action{"Use the row number", func() { desk.open(from) }})
		return
	}
	if errors.Is(err, fs.ErrNotExist) {
		desk.hooks.Missing(from.path)
	}
	desk.notRead(err, from.options, func(options table.Options) {
		from.options = options
		desk.open(from)
	})
}

// notRead reports a fault in reading. If a cell is ambiguous, the answer goes to retry.
func (m *Messages) notRead(err error, options table.Options, retry func(table.Options)) {
	if ambiguity, ok := errors.AsType[*table.AmbiguityError](err); ok {
		m.Ask(err, readings(ambiguity, options, retry)...)
		return
	}
	m.Fail(err)
}

// readings offers the ways to read an ambiguous cell.
func readings(ambiguity *table.AmbiguityError, options table.Options, read func(table.Options)) (actions []Action) {
	for _, reading := range ambiguity.Readings {
		answered := options.With(ambiguity.Setting, reading.Value)
		actions = append(actions, Action{"It is " + reading.Meaning, func() { read(answered) }})
	}
	return actions
}
