// Package project is tables and the analyses made of them: what one .pith file holds.
//
// It copies between the program's values and the frozen types of the format. Each recordX has its restoreX
// beside it. Where the two types are alike it converts them, so a change to the program's type stops the build
// here, and cannot change the format.
package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strconv"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/saved"
	format "github.com/pithfit/pith/app/saved/version3"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/registry"
)

// Project is some analyses, each with its table in its setup, and any further tables.
type Project struct {
	Analyses []*analysis.Result
	Drafts   []analysis.Setup // those that cannot be ranked as they stand
	Tables   []*table.Table   // those that no analysis is made of
}

// Of is a project of one analysis.
func Of(result *analysis.Result) Project { return Project{Analyses: []*analysis.Result{result}} }

// First is the analysis to show where there is room for one. It has a caveat if the project holds more.
func (p Project) First() (*analysis.Result, error) {
	if len(p.Analyses) == 0 {
		return nil, errors.New("it holds no analysis")
	}
	first := *p.Analyses[0]
	if len(p.Analyses)+len(p.Drafts)+len(p.Tables) > 1 {
		const caveat = "The file holds other analyses or tables too. Only its first analysis is shown."
		first.Setup.Caveats = append(slices.Clip(first.Setup.Caveats), caveat)
	}
	return &first, nil
}

// Named is the project with only the analysis, or else the table of the draft, that its list calls by a name.
func (p Project) Named(name string) (Project, error) {
	var names []string
	isNamed := func(s analysis.Setup) bool {
		names = append(names, strconv.Quote(LabelOf(s)))
		return LabelOf(s) == name
	}
	if at := slices.IndexFunc(p.Analyses, func(r *analysis.Result) bool { return isNamed(r.Setup) }); at >= 0 {
		return Of(p.Analyses[at]), nil
	}
	if at := slices.IndexFunc(p.Drafts, isNamed); at >= 0 {
		return Project{Drafts: p.Drafts[at : at+1]}, nil
	}
	return Project{}, &table.ChoiceError{Problem: fmt.Sprintf("it has no analysis %q; it has %s", name, prose.List(names, 20))}
}

// LabelOf is what a project's list calls a setup.
func LabelOf(s analysis.Setup) string { return cmp.Or(s.Label, analysis.WithoutFolders(s.Table.Name)) }

// BareTable is the table to open afresh if the project holds no analysis. Otherwise it is nil.
func (p Project) BareTable() *table.Table {
	tables := append(convert.Each(p.Drafts, func(s analysis.Setup) *table.Table { return s.Table }), p.Tables...)
	if len(p.Analyses) > 0 || len(tables) == 0 {
		return nil
	}
	first := *tables[0]
	first.IsPlate = len(p.Drafts) > 0 && p.Drafts[0].Plate() != nil && p.Drafts[0].Plate().Readings == tables[0]
	if len(tables) > 1 {
		first.Notes = append(slices.Clip(first.Notes), "The file holds other tables too. Only its first is shown.")
	}
	return &first
}

// Save writes each table once, and each analysis with its settings and the definitions of its candidates. Of the
// files that were read, only the names are kept, without their folders. Nor is anything kept that a workbook hides,
// unless it was used.
func (p Project) Save(w io.Writer) error {
	var record format.Project
	var tables []*table.Table
	placeOf := func(t *table.Table) int {
		if !slices.Contains(tables, t) {
			tables = append(tables, t)
		}
		return slices.Index(tables, t)
	}
	for _, result := range p.Analyses {
		record.Analyses = append(record.Analyses, recordResult(result, placeOf))
	}
	for _, setup := range p.Drafts {
		record.Drafts = append(record.Drafts, recordSetup(setup, placeOf))
	}
	for _, t := range p.Tables {
		placeOf(t)
	}
	for _, t := range tables {
		record.Tables = append(record.Tables, recordTable(withoutHidden(t, p.madeOf(t))))
	}
	return saved.Write(w, &record)
}

func restore(ctx context.Context, reg *registry.Registry, record *format.Project) (p Project, _ error) {
	var tables []*table.Table
	for i := range record.Tables {
		t, err := restoreTable(&record.Tables[i])
		if err != nil {
			return p, err
		}
		tables = append(tables, t)
	}
	for i := range record.Analyses {
		result, err := restoreResult(ctx, reg, &record.Analyses[i], tables)
		if err != nil {
			return p, err
		}
		p.Analyses = append(p.Analyses, result)
	}
	for i := range record.Drafts {
		setup, err := restoreDraft(&record.Drafts[i], tables)
		if err != nil {
			return p, err
		}
		p.Drafts = append(p.Drafts, setup)
	}
	p.Tables = slices.DeleteFunc(tables, func(t *table.Table) bool { return p.madeOf(t) != nil })
	return p, nil
}

// madeOf lists the analyses that fit a table, or have it as their sheet. A draft is a result with no rows.
func (p Project) madeOf(t *table.Table) (results []*analysis.Result) {
	drafts := convert.Each(p.Drafts, func(s analysis.Setup) *analysis.Result { return &analysis.Result{Setup: s} })
	for _, r := range slices.Concat(p.Analyses, drafts) {
		if r.Setup.Table == t || r.Setup.Sheet != nil && r.Setup.Sheet.Table == t || r.Setup.Plate() != nil && r.Setup.Plate().Readings == t {
			results = append(results, r)
		}
	}
	return results
}

// Open reopens a file. Nothing is fitted again, and neither its sources nor the packs that it used are needed:
// a class that reg lacks, or defines otherwise, is put in the setup's Candidates.Packs. Every error names the file.
func Open(ctx context.Context, reg *registry.Registry, path string) (Project, error) {
	p, err := open(ctx, reg, path)
	if onPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = onPath.Err
	}
	if err != nil {
		return Project{}, fmt.Errorf("%s: %w", path, err)
	}
	for _, result := range p.Analyses {
		result.Setup.Inputs = []string{path}
	}
	return p, nil
}

func open(ctx context.Context, reg *registry.Registry, path string) (Project, error) {
	file, err := os.Open(path)
	if err != nil {
		return Project{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return Project{}, err
	}
	if !info.Mode().IsRegular() {
		return readStream(ctx, reg, file)
	}
	return read(ctx, reg, io.NewSectionReader(file, 0, info.Size()))
}

// Read is [Open] for a stream such as standard input. The name is for messages.
func Read(ctx context.Context, reg *registry.Registry, stream io.Reader, name string) (Project, error) {
	p, err := readStream(ctx, reg, stream)
	if err != nil {
		return Project{}, fmt.Errorf("%s: %w", name, err)
	}
	return p, nil
}

// readStream keeps the stream on disk until it ends, so that an endless one is refused in little memory.
func readStream(ctx context.Context, reg *registry.Registry, stream io.Reader) (Project, error) {
	return table.Spool(stream, func(file *io.SectionReader) (Project, error) { return read(ctx, reg, file) })
}

func read(ctx context.Context, reg *registry.Registry, file *io.SectionReader) (Project, error) {
	record, err := saved.Read(file)
	if err != nil {
		return Project{}, err
	}
	p, err := restore(ctx, reg, record)
	if err != nil {
		return Project{}, cmp.Or(ctx.Err(), saved.Damaged(err))
	}
	return p, ctx.Err()
}
