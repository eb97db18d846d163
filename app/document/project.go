package document

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/document/work"
	"github.com/pithfit/pith/app/wells"
	"github.com/pithfit/pith/models/pack"
)

// folder is the open project: its documents, and the file that holds them.
type folder struct {
	docs []*Document
	path string // where it is saved, or ""

	origins []string // the saved files that its documents were opened from
	read    []string // the inputs of the documents that have been removed

	edits, savedEdits int // counts of the changes to the list that opening the sources again would not make
}

// Documents lists those of the project, in their order.
func (desk *Desk) Documents() []*Document { return desk.docs }

// Unsaved reports whether closing the project would lose work.
func (desk *Desk) Unsaved() bool {
	return desk.edits != desk.savedEdits || slices.ContainsFunc(desk.docs, (*Document).Unsaved)
}

// Name is that of the project's file, or else of its first document.
func (desk *Desk) Name() string {
	switch {
	case desk.path != "":
		return filepath.Base(desk.path)
	case len(desk.docs) > 0:
		return desk.docs[0].label
	}
	return ""
}

// Title names the document that is shown, after the project's file if that holds several.
func (desk *Desk) Title() string {
	if desk.path != "" && len(desk.docs) > 1 {
		return desk.Name() + ": " + desk.doc.Title()
	}
	return desk.doc.Title()
}

// inputs lists every file that any state of any document was read from.
func (f *folder) inputs() []string {
	inputs := append(pack.UserFiles(), f.read...)
	for _, d := range f.docs {
		for _, setup := range d.history {
			inputs = append(inputs, setup.Inputs...)
		}
	}
	slices.Sort(inputs)
	return slices.Compact(inputs)
}

// Show makes one of the documents the one that is shown. The others go on with their work, and keep their messages.
func (desk *Desk) Show(d *Document) {
	if slices.Contains(desk.docs, d) {
		desk.doc, desk.Messages = d, d.Messages
		if errors.Is(d.fault, wells.ErrNoLayout) && (d.notice == nil || d.notice.Question) { // there may be a new layout to offer
			d.offerLayout(d.fault)
		}
		desk.changed()
	}
}

// Step shows the document so many places down the list, which goes round.
func (desk *Desk) Step(by int) {
	if n := len(desk.docs); n > 0 {
		desk.Show(desk.docs[(slices.Index(desk.docs, desk.doc)+by%n+n)%n])
	}
}

// replace closes the project, and opens another, which may be empty. first is the document to show.
func (desk *Desk) replace(next folder, first *Document) {
	unwritten, standing := desk.waiting(), desk.notice
	if desk.doc != nil || standing != nil && !standing.lasting {
		standing = nil
	}
	if unwritten {
		standing = &Notice{Err: errors.New("nothing was written, because the ranking had not ended"), lasting: true}
	}
	desk.Stop()
	docs := next.docs
	next.docs = nil
	desk.folder, desk.doc, desk.leave = next, nil, nil
	desk.Messages = &Messages{notice: standing, changed: desk.changed}
	desk.enter(docs, first)
	desk.changed()
}

// add puts documents at the end of the list, and shows one of them. A new sheet that was never used makes way.
func (desk *Desk) add(first *Document, docs ...*Document) {
	if old := desk.doc; old != nil && old.isUnused() {
		desk.drop(old)
	}
	if desk.path != "" || len(desk.writes) > 0 {
		desk.edits++
	}
	desk.enter(docs, first)
}

func (d *Document) isUnused() bool { return d.State().Table.Len() == 0 && len(d.history) == 1 }

func (desk *Desk) enter(docs []*Document, first *Document) {
	if len(docs) == 0 {
		return
	}
	for _, d := range docs {
		d.desk, d.Messages, d.label = desk, &Messages{changed: desk.changed}, desk.freeLabel(d.label)
		d.ctx, d.close = context.WithCancel(context.Background())
		for _, lane := range []**work.Lane{&d.ranking, &d.judging, &d.reading, &d.comparing, &d.searching} {
			*lane = d.Lane()
		}
		desk.docs = append(desk.docs, d)
	}
	if standing := desk.notice; standing != nil && standing.lasting {
		first.notice = &Notice{Err: standing.Err, Question: standing.Question, Actions: standing.Actions, lasting: len(desk.queue) > 0}
		desk.notice = nil
	}
	for _, d := range docs {
		d.start()
	}
	desk.Show(first)
}

// start ranks a document that has just been opened, and tells what there is to know of it.
func (d *Document) start() {
	caveats := d.State().Caveats
	if opened := d.result; opened != nil && opened.Pending == 0 {
		caveats = slices.Concat(opened.Absent, caveats)
		d.take(opened) // as it was saved, though it may lack a newer class or have one that is not installed
	} else {
		d.Rank()
	}
	if caveats != nil {
		d.Ask(errors.New(strings.Join(caveats, " ")))
	}
	if d.CanReread() && d.notice == nil {
		d.offerReplicates()
		d.offerPlate()
	}
}

// freeLabel numbers a label that is taken.
func (desk *Desk) freeLabel(label string) string {
	free := label
	for n := 2; slices.ContainsFunc(desk.docs, func(d *Document) bool { return d.label == free }); n++ {
		free = fmt.Sprintf("%s (%d)", label, n)
	}
	return free
}

func (desk *Desk) drop(d *Document) {
	desk.read = desk.inputs()
	desk.docs = slices.DeleteFunc(slices.Clone(desk.docs), func(other *Document) bool { return other == d })
	d.close()
}

// Remove takes a document out of the project, unless it is the only one. That cannot be undone.
func (desk *Desk) Remove(d *Document) {
	if at := slices.Index(desk.docs, d); at >= 0 && len(desk.docs) > 1 {
		desk.drop(d)
		desk.edits++
		desk.Show(desk.docs[min(at, len(desk.docs)-1)])
	}
}

// Label is what the project's list calls the document.
func (d *Document) Label() string { return d.label }

// Rename changes the label, or says why it cannot.
func (d *Document) Rename(label string) error {
	switch label = strings.Join(strings.Fields(label), " "); {
	case label == d.label:
		return nil
	case label == "":
		return errors.New("give it a name")
	case label != d.desk.freeLabel(label):
		return errors.New("another in the project has that name")
	}
	d.label = label
	d.desk.edits++
	d.changed()
	return nil
}

// Duplicate adds another analysis of the same table, which starts as this one stands.
func (d *Document) Duplicate() { d.branch(d.label, d.Setup()) }

// branch adds a document that has this one's figure, and whichever of its fits still hold.
func (d *Document) branch(label string, setup analysis.Setup) *Document {
	setup.Caveats, setup.View = nil, d.recordView()
	other := newDocument(label, setup, nil)
	other.saved, other.style.Bars = nil, setup.Bars
	other.restoreGrouping()
	other.restoreView(setup.View)
	other.Plot.OwnX, other.Plot.OwnY = d.Plot.OwnX, d.Plot.OwnY
	if setup.Table == d.State().Table {
		other.result = d.Current()
	}
	d.desk.enter([]*Document{other}, other)
	return other
}
