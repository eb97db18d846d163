package analysis

// The record files copy between the program's values and the types of the saved format, field by field.
// Each recordX has its restoreX beside it.

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/saved/exact"
	format "github.com/pithfit/pith/app/saved/version2"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models/pack"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
)

// View is the saved form of the window's selection, plot and figure.
type View = format.View

func recordResult(r *Result) *format.Analysis {
	record := recordSetup(r.Setup)
	record.Candidates = convert.Each(r.Ranking.Candidates, recordCandidate)
	record.NoiseChoice, record.Pending = recordNoiseChoice(r.Noise), r.Pending
	return record
}

// restoreResult fits and scores nothing: every value and code length is the saved one.
func restoreResult(reg *registry.Registry, record *format.Analysis) (*Result, error) {
	setup, err := restoreSetup(record)
	if err != nil {
		return nil, err
	}
	if _, err := reg.Scorer(setup.Score); err != nil {
		setup.Score = "" // it was a plug-in's
	}
	base, err := begin(reg, setup, nil)
	if err != nil {
		return nil, err
	}
	definitions := convert.Each(record.Packs, restoreInfo)
	candidates := make([]registry.Candidate, len(record.Candidates))
	for i, c := range record.Candidates {
		if candidates[i], err = restoreCandidate(reg, c, base.Data); err != nil {
			return nil, fmt.Errorf("%s: %w", c.Info.ID, err)
		}
		definitions = append(definitions, candidates[i].Info)
	}
	base.Setup.Candidates.define(reg, definitions, base.Data)
	return base.with(contest.Restore(base.Data, candidates, restoreNoiseChoice(record.NoiseChoice), record.Pending), nil), nil
}

func recordSetup(s Setup) *format.Analysis {
	record := &format.Analysis{
		Table:    recordTable(s.Table),
		Options:  recordOptions(s.Options),
		Columns:  recordSelection(s.Columns),
		Excluded: s.Excluded,
		Choice:   recordChoice(s.Candidates),
		Packs:    convert.Each(convert.Each(s.Candidates.Packs, registry.Class.Info), recordInfo),
		Score:    s.Score,
		Noise:    s.Noise,
		Joint:    recordJoint(s.Joint),
		Bars:     string(s.Bars),
		Derive:   s.Questions.Derive,
		XAt:      s.Questions.XAt,
		Sheet:    recordSheet(s.Sheet),
		View:     s.View,
	}
	if s.Group != nil {
		record.Group = &format.Group{Name: s.Group.Name, Rows: s.Group.Rows}
	}
	if s.XRange != nil {
		record.XRange = &[2]exact.Number{exact.Number(s.XRange.Low), exact.Number(s.XRange.High)}
	}
	if ref := s.Reference; ref != nil {
		record.Reference = &format.Reference{Name: withoutFolder(ref.Name), X: ref.X, Y: ref.Y}
	}
	return record
}

func restoreSetup(record *format.Analysis) (Setup, error) {
	source, err := restoreTable(record.Table)
	if err != nil {
		return Setup{}, err
	}
	s := Setup{
		Table:      source,
		Options:    restoreOptions(record.Options),
		Columns:    restoreSelection(record.Columns),
		Excluded:   record.Excluded,
		Candidates: restoreChoice(record.Choice),
		Score:      record.Score,
		Noise:      record.Noise,
		Joint:      restoreJoint(record.Joint),
		Bars:       Bars(record.Bars),
		Questions:  Questions{Derive: record.Derive, XAt: record.XAt},
		View:       record.View,
	}
	if s.Sheet, err = restoreSheet(record.Sheet, source); err != nil {
		return s, err
	}
	if record.Group != nil {
		s.Group = &table.Group{Name: record.Group.Name, Rows: record.Group.Rows}
	}
	if record.XRange != nil {
		s.XRange = &registry.Interval{Low: float64(record.XRange[0]), High: float64(record.XRange[1])}
	}
	if ref := record.Reference; ref != nil {
		s.Reference = &Reference{Name: ref.Name, X: ref.X, Y: ref.Y}
	}
	if !areRowsOf(source, s.Excluded) || s.Group != nil && !areRowsOf(source, s.Group.Rows) {
		return s, errors.New("it names rows that the table does not have")
	}
	return s, nil
}

func areRowsOf(t *table.Table, rows []int32) bool {
	return len(rows) == 0 || slices.IsSorted(rows) && rows[0] >= 0 && int(rows[len(rows)-1]) < t.Len()
}

func recordChoice(c Candidates) format.Choice {
	return format.Choice{
		Models:        c.Models,
		OnlyModels:    c.OnlyModels,
		Off:           c.Off,
		HighestDegree: c.HighestDegree,
		Found:         recordFindings(c.Found),
	}
}

func restoreChoice(c format.Choice) Candidates {
	return Candidates{
		Models:        c.Models,
		OnlyModels:    c.OnlyModels,
		Off:           c.Off,
		HighestDegree: c.HighestDegree,
		Found:         restoreFindings(c.Found),
	}
}

// define sees to it that each saved class's id stands for that class, so that it can be fitted again.
func (c *Candidates) define(reg *registry.Registry, saved []registry.Info, data *registry.Data) {
	defined := map[string]bool{}
	for _, info := range saved {
		id := strings.ToLower(info.ID)
		isCurve := info.Kind != registry.KindSequence // a pack holds only curves
		if !isCurve || defined[id] || c.Found.find(info.ID) >= 0 {
			continue
		}
		known, err := reg.Resolve(info.ID, xNames(data))
		if err == nil && senseless(known[0], data.Pooled()) == nil && known[0].Info().Formula == info.Formula {
			continue
		}
		// A plug-in written in Go may have no formula to rebuild it from. Its saved fit stands all the same.
		if class, err := pack.New(entryOf(info)); err == nil {
			c.Packs, defined[id] = append(c.Packs, class), true
		}
	}
}

func entryOf(info registry.Info) pack.Entry {
	return pack.Entry{
		ID:         info.ID,
		Name:       info.Name,
		Family:     info.Family,
		Use:        info.Use,
		Formula:    info.Formula,
		About:      info.About,
		Aliases:    info.Aliases,
		Parameters: info.Meanings,
		Quantities: info.Quantities,
	}
}

// SimulatedPrefix begins the name of simulated data.
const SimulatedPrefix = "simulated "

// withoutFolder keeps the saver's folders out of a file that will be passed on. The slash in
// "simulated a/x" marks no folder.
func withoutFolder(name string) string {
	if strings.HasPrefix(name, SimulatedPrefix) {
		return name
	}
	return filepath.Base(name)
}
