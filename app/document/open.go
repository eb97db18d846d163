package document

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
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

// OpenFile opens a data file or a saved analysis.
func (desk *Desk) OpenFile(path string) {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	desk.open(source{name: filepath.Base(path), path: path, read: fileReader(path)})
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
	desk.UnlessUnsaved(func() { desk.adopt(newDocument(setup.Table.Name, setup, nil)) })
}

func (desk *Desk) open(from source) { desk.UnlessUnsaved(func() { desk.load(from) }) }

// load makes a document in the background and opens it. If that fails, the open one stays.
func (desk *Desk) load(from source) {
	reg, before := desk.registry, desk.state()
	desk.openingName = from.name
	work.Start(desk.opening, func(ctx context.Context) (*Document, error) {
		return from.document(ctx, reg)
	}, func(d *Document, err error) {
		if err != nil {
			desk.notOpened(from, err)
			return
		}
		if from.path != "" {
			desk.hooks.Used(from.path)
		}
		if editedMeanwhile := desk.state() != before; editedMeanwhile {
			desk.changed()
			desk.UnlessUnsaved(func() { desk.adopt(d) })
			return
		}
		desk.adopt(d)
	})
	desk.changed()
}

// state is that of the open document, or nil.
func (desk *Desk) state() *analysis.Setup {
	if desk.doc == nil {
		return nil
	}
	return desk.doc.State()
}

// document runs off the UI goroutine.
func (from source) document(ctx context.Context, reg *registry.Registry) (*Document, error) {
	if from.path != "" && saved.Is(from.path) {
		opened, err := project.Open(ctx, reg, from.path)
		if err != nil {
			return nil, err
		}
		bare := opened.BareTable()
		if bare == nil {
			return from.savedDocument(opened)
		}
		from.read = func(context.Context, table.Options) (*table.Table, error) { return bare, nil }
	}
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

func (from source) savedDocument(opened project.Project) (*Document, error) {
	result, err := opened.First()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", from.path, err)
	}
	setup := result.Setup
	setup.Inputs = nil // the document's path is guarded apart, since Save may replace it
	d := newDocument(from.name, setup, nil)
	d.path, d.origin, d.result = from.path, from.path, result
	d.rest = project.Project{Analyses: opened.Analyses[1:], Tables: opened.Tables}
	d.style.Bars = setup.Bars
	d.restoreGrouping()
	if setup.View != nil {
		d.restoreView(setup.View)
	}
	return d, nil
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
