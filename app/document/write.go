package document

import (
	"context"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/document/work"
	"github.com/pithfit/pith/app/project"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/safefile"
	"github.com/pithfit/pith/registry"
)

// Writer makes the content of a file, off the UI goroutine.
type Writer func(context.Context, io.Writer) error

// Path is where the project is saved, or "".
func (d *Document) Path() string { return d.desk.path }

// Stem is the start of the names offered for the document's files.
func (d *Document) Stem() string {
	name := d.Name()
	if fromFile := d.Path() != "" || len(d.history[0].Inputs) > 0; fromFile {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	return fileName(name)
}

// GroupStem is the stem for a file that is of the ranked group alone.
func (d *Document) GroupStem() string {
	if group := d.State().Group; group != nil {
		return d.Stem() + "-" + fileName(GroupName(group))
	}
	return d.Stem()
}

func fileName(name string) string {
	forbidden := func(r rune) bool { return strings.ContainsRune(`<>:"/\|?*`, r) }
	name = strings.Join(strings.FieldsFunc(name, forbidden), " ")
	return strings.TrimSuffix(prose.Shorten(name, 60), "…")
}

// CheckSave says why the project could not be saved at path, or returns nil.
func (d *Document) CheckSave(path string) error { return safefile.Check(path, d.desk.inputs()) }

// snapshot is a document as it stood when it was saved.
type snapshot struct {
	doc               *Document
	state             *analysis.Setup
	retouches         int
	setup             analysis.Setup
	previous, current *analysis.Result
}

// snapshots starts with d, which is then the one that the file opens on.
func (d *Document) snapshots() (all []snapshot) {
	for i, doc := range d.desk.docs {
		s := snapshot{doc, doc.State(), doc.retouches, doc.Setup(), doc.result, doc.Current()}
		s.setup.View, s.setup.Label, s.setup.Place = doc.recordView(), "", 0
		if doc.label != project.LabelOf(s.setup) {
			s.setup.Label = doc.label
		}
		if len(d.desk.docs) > 1 {
			s.setup.Place = i + 1
		}
		if doc == d {
			all = slices.Insert(all, 0, s)
		} else {
			all = append(all, s)
		}
	}
	return all
}

// Save writes the whole project at once, with the fits that are done. then, which may be nil, follows success.
func (d *Document) Save(path string, then func()) {
	desk, reg, snapshots, edits := d.desk, d.Registry(), d.snapshots(), d.desk.edits
	desk.write(path, desk.inputs(), func(ctx context.Context, file io.Writer) error {
		var whole project.Project
		for _, s := range snapshots {
			result, err := soFar(ctx, reg, s.setup, s.previous, s.current)
			switch {
			case ctx.Err() != nil:
				return ctx.Err()
			case err != nil:
				whole.Drafts = append(whole.Drafts, s.setup)
			default:
				whole.Analyses = append(whole.Analyses, result)
			}
		}
		return whole.Save(file)
	}, func() {
		for _, s := range snapshots {
			s.doc.saved, s.doc.savedRetouches = s.state, s.retouches
		}
		if slices.ContainsFunc(snapshots, func(s snapshot) bool { return !s.doc.Closed() }) { // the project is still open
			desk.path, desk.savedEdits = path, edits
		}
		desk.hooks.Used(path)
		desk.changed()
		if then != nil {
			then()
		}
	})
}

// soFar is a setup with those of its fits that are done, so that saving never waits for a slow formula.
func soFar(
	ctx context.Context, reg *registry.Registry, setup analysis.Setup, previous, current *analysis.Result,
) (*analysis.Result, error) {
	if current != nil { // it may have been opened, and have fits that cannot be made here
		shown := *current
		shown.Setup.View, shown.Setup.Bars = setup.View, setup.Bars
		shown.Setup.Label, shown.Setup.Place = setup.Label, setup.Place
		return &shown, nil
	}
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

// guarded lists the files that no export may replace.
func (d *Document) guarded() []string {
	return slices.Concat(d.desk.inputs(), d.desk.origins, []string{d.Path()})
}

// CheckExport says why an export could not be written at path, or returns nil.
func (d *Document) CheckExport(path string) error { return safefile.Check(path, d.guarded()) }

// Export writes a file when the ranking has ended. prepare then says what goes in it.
func (d *Document) Export(path string, prepare func(*analysis.Result) Writer) {
	d.whenRanked(func() { d.desk.write(path, d.guarded(), prepare(d.result.WithBars(d.style.Bars)), nil) })
}

// write makes a file atomically and in the background. It never replaces one of inputs.
func (desk *Desk) write(path string, inputs []string, content Writer, written func()) {
	lane := desk.shop.Lane(context.Background())
	desk.writes = append(desk.writes, lane)
	// Writes take turns, so that of two to one file the later wins.
	turn, done := desk.lastWrite, make(chan struct{})
	desk.lastWrite = done
	work.Start(lane, func(ctx context.Context) (struct{}, error) {
		defer close(done)
		if turn != nil {
			<-turn
		}
		return struct{}{}, safefile.Write(ctx, path, inputs, func(file io.Writer) error { return content(ctx, file) })
	}, func(_ struct{}, err error) {
		desk.writes = slices.DeleteFunc(desk.writes, func(other *work.Lane) bool { return other == lane })
		if err != nil {
			desk.leave, desk.remark = nil, ""
			desk.Fail(err)
			return
		}
		desk.Say("Wrote " + prose.Shorten(filepath.Base(path), 50) + ".")
		if written != nil {
			written()
		}
		if desk.leave != nil {
			desk.Leave(desk.leave)
		}
	})
	desk.Say("")
}
