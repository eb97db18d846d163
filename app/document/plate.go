package document

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/app/wells"
)

// AwaitsLayout reports whether the document is a plate that has not been laid out.
func (d *Document) AwaitsLayout() bool {
	plate := d.State().Plate()
	return plate != nil && !plate.Has(wells.Series)
}

// CanLayOut reports whether the document is a plate, or could be read again as one.
func (d *Document) CanLayOut() bool { return d.State().Plate() != nil || d.CanReread() }

// AskLayout has the plate shown for marking, or first reads the source again as a plate.
func (d *Document) AskLayout() {
	if d.State().Plate() != nil {
		d.desk.hooks.LayOut()
		return
	}
	d.readAs(table.SurelyPlate)
}

func (d *Document) readAs(plate table.Plate) {
	options := d.State().Options
	options.Plate = plate
	d.Reread(options)
}

// LayOut fits the document's plate as it is marked here, or says why it cannot. It offers to do the same to the
// project's other plates.
func (d *Document) LayOut(plate wells.Plate) error {
	if err := d.layOut(plate); err != nil {
		return err
	}
	others := slices.DeleteFunc(slices.Clone(d.desk.docs), func(other *Document) bool { return !other.AwaitsLayout() })
	if len(others) == 0 {
		return nil
	}
	alike := func() error {
		for _, other := range others {
			if !other.Closed() && other.AwaitsLayout() {
				if err := other.layOut(other.alike(plate)); err != nil {
					return fmt.Errorf("%s: %w", other.label, err)
				}
			}
		}
		return nil
	}
	asDays := func() error {
		if err := alike(); err != nil {
			return err
		}
		days := slices.DeleteFunc(slices.Clone(d.desk.docs), func(day *Document) bool { return day != d && !slices.Contains(others, day) })
		return days[0].Append(days[1:]...)
	}
	question := fmt.Errorf("the project has %s with no layout. Use this one?", prose.Count(len(others), "other plate"))
	d.Ask(question, d.action("Use it, and join them as days", asDays), d.action("Use it, and keep them apart", alike))
	return nil
}

// action shows whatever error comes of it.
func (d *Document) action(label string, do func() error) Action {
	return Action{label, func() {
		if err := do(); err != nil {
			d.Fail(err)
		}
	}}
}

func (d *Document) layOut(plate wells.Plate) error {
	setup, err := d.Setup().OnPlate(plate)
	if err != nil {
		return err
	}
	if setup.Joint != nil {
		if setup, err = d.regrouped(setup, setup.Joint.Column, true); err != nil {
			return err
		}
	}
	d.Change(setup)
	return nil
}

// alike is the document's plate with another's layout and steps.
func (d *Document) alike(model wells.Plate) wells.Plate {
	own := d.State().Plate()
	if len(own.Readings.Columns) != len(model.Readings.Columns) {
		model.Grid = own.Grid
	}
	model.Readings = own.Readings
	return model
}

// LaidOut lists the project's other plates that have a layout.
func (d *Document) LaidOut() []*Document {
	return slices.DeleteFunc(slices.Clone(d.desk.docs), func(other *Document) bool {
		return other == d || other.State().Plate() == nil || other.AwaitsLayout()
	})
}

// offerLayout says that the document is a plate, with the ways to go on.
func (d *Document) offerLayout(why error) {
	actions := []Action{{"Mark the wells…", d.AskLayout}}
	if others := d.LaidOut(); len(others) > 0 {
		last := others[len(others)-1]
		model := *last.State().Plate()
		actions = append(actions, d.action("As "+prose.Shorten(last.label, 24), func() error { return d.layOut(d.alike(model)) }))
	}
	if d.CanReread() {
		actions = append(actions, Action{"It is a table", func() { d.readAs(table.NoPlate) }})
	}
	d.Ask(why, actions...)
}

// offerPlate asks about a block of numbers that has the shape of one.
func (d *Document) offerPlate() {
	if d.State().Table.CouldBePlate() {
		d.Ask(errors.New("these cells were read as a table. If they are the wells of an assay, mark what each holds"), Action{"Read as a plate", d.AskLayout})
	}
}

// SaveLayout writes a layout to a file of its own.
func (d *Document) SaveLayout(path string, layout wells.Layout) {
	d.desk.write(path, d.guarded(), func(_ context.Context, file io.Writer) error { return layout.Write(file) }, nil)
}
