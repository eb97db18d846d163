package document

import (
	"context"
	"slices"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/document/work"
	"github.com/pithfit/pith/app/table"
)

// CanReread reports whether the source is at hand. That of a saved analysis or a simulation is not,
// and an edited sheet has left its source behind.
func (d *Document) CanReread() bool {
	return d.read != nil && (d.State().Sheet == nil || d.AwaitsLayout())
}

// Reading reports whether a change waits for something to be read.
func (d *Document) Reading() bool { return d.reading.Busy() }

// Reread reads the source with other options, and keeps as much of the setup as still applies.
func (d *Document) Reread(options table.Options) {
	work.Start(d.reading, func(ctx context.Context) (*table.Table, error) {
		return d.read(ctx, options)
	}, func(t *table.Table, err error) {
		setup := d.Setup()
		if err == nil {
			setup, err = carriedOver(setup, t, options)
		}
		if err == nil && setup.Joint != nil {
			setup, err = d.regrouped(setup, setup.Joint.Column, true)
		}
		if err != nil {
			d.notRead(err, options, d.Reread)
			return
		}
		// Answering how to read a file that has not been ranked yet is not work that could be lost.
		answered := d.fault != nil && !d.Unsaved()
		d.Change(setup)
		if answered {
			d.saved = d.State()
			d.changed()
		}
	})
	d.changed()
}

func carriedOver(setup analysis.Setup, t *table.Table, options table.Options) (analysis.Setup, error) {
	if options.Decimal != setup.Options.Decimal || options.DateOrder != setup.Options.DateOrder {
		setup.XRange = nil
	}
	if t.IsPlate || setup.Plate() != nil {
		fresh, err := analysis.NewSetup(t, table.Choice{})
		fresh.Options, fresh.Candidates, fresh.Inputs = options, setup.Candidates, setup.Inputs
		return fresh, err
	}
	old := setup.Table
	setup.Table, setup.Options = t, options
	alike := func(a, b table.Column) bool { return a.Name == b.Name && a.Kind == b.Kind }
	sameColumns := slices.EqualFunc(old.Columns, t.Columns, alike)
	if !sameColumns || old.Sheet != t.Sheet || !slices.Equal(old.Lines, t.Lines) {
		setup.Excluded, setup.XRange, setup.Group, setup.Joint = nil, nil, nil, nil
	}
	if sameColumns {
		return setup, nil
	}
	var err error
	setup.Columns, err = t.Select(table.Choice{})
	setup.Reference = nil
	return setup, err
}

// AddReference measures each fit against the true curve in a file.
func (d *Document) AddReference(path string) { d.readReference(path, table.Options{}) }

func (d *Document) readReference(path string, options table.Options) {
	work.Start(d.reading, func(ctx context.Context) (*table.Table, error) {
		return table.ReadFile(ctx, path, options)
	}, func(t *table.Table, err error) {
		setup := d.Setup()
		if err == nil {
			setup, err = setup.WithReference(t)
		}
		if err != nil {
			d.notRead(err, options, func(options table.Options) { d.readReference(path, options) })
			return
		}
		setup.Inputs = append(slices.Clip(setup.Inputs), path)
		d.Change(setup)
	})
	d.changed()
}

// RemoveReference takes the reference curve away.
func (d *Document) RemoveReference() {
	if setup := d.Setup(); setup.Reference != nil {
		setup.Reference = nil
		d.Change(setup)
	}
}
