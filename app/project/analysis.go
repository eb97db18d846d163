package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/saved"
	"github.com/pithfit/pith/app/saved/exact"
	format "github.com/pithfit/pith/app/saved/version3"
	"github.com/pithfit/pith/app/sheet"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models/discover"
	"github.com/pithfit/pith/models/joint"
	"github.com/pithfit/pith/models/state"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
)

func recordResult(r *analysis.Result, placeOf func(*table.Table) int) format.Analysis {
	record, noise := recordSetup(r.Setup, placeOf), r.Noise
	trials := convert.Each(noise.Trials, func(t contest.Trial) format.Trial { return format.Trial(t) })
	record.NoiseChoice = format.NoiseChoice{ID: noise.Noise, Named: noise.Named, Misfit: noise.Misfit, Trials: trials}
	record.Candidates, record.Pending = convert.Each(r.Ranking.Candidates, recordCandidate), r.Pending
	record.FoundSubjects, record.FoundSplit = (*format.Finding)(r.Labelled.Subjects), (*format.Finding)(r.Labelled.Split)
	record.Order = (*format.Order)(r.Order)
	record.Rows = cmp.Or(r.SavedRows, format.RowsListed)
	if record.Rows == format.RowsListed {
		recordKin(r.Ranking, record.Candidates)
	}
	return record
}

// recordKin asks the ranking which pairs it would merge. The rows then need neither the curves nor the rule.
func recordKin(ranking *registry.Ranking, records []format.Candidate) {
	var firsts []int // of each curve
	for i := range records {
		if records[i].Fit == nil {
			continue
		}
		kin := format.Kin{Family: i + 1, Curve: i + 1}
		for _, first := range firsts {
			rows := ranking.Merge([]registry.Row{{Candidate: &ranking.Candidates[first]}, {Candidate: &ranking.Candidates[i]}})
			if len(rows) == 1 && rows[0].Alike == nil {
				kin = records[first].Kin
			} else if len(rows) == 1 {
				kin.Family = records[first].Kin.Family
			}
		}
		records[i].Kin = kin
		if kin.Curve == i+1 {
			firsts = append(firsts, i)
		}
	}
}

// restoreResult fits and scores nothing: every value and code length is the saved one.
func restoreResult(
	ctx context.Context, reg *registry.Registry, record *format.Analysis, tables []*table.Table,
) (*analysis.Result, error) {
	setup, err := restoreSetup(record, tables)
	if err != nil {
		return nil, err
	}
	if _, err := reg.Scorer(setup.Score); err != nil {
		setup.Score = "" // it was a plug-in's
	}
	if record.View != nil && record.View.Partial {
		setup.Caveats = []string{"A newer Pith saved settings of the window that this one cannot show. Saving from here leaves them out."}
	}
	var lacking []string // the names of the classes that are not installed
	packs := convert.Each(record.Packs, restoreInfo)
	labelled := analysis.Labelled{Subjects: (*analysis.Finding)(record.FoundSubjects), Split: (*analysis.Finding)(record.FoundSplit)}
	result, err := analysis.Restore(reg, setup, labelled, packs, func(data *registry.Data) (_ *contest.Outcome, err error) {
		candidates := make([]registry.Candidate, len(record.Candidates))
		for i, c := range record.Candidates {
			candidates[i], err = restoreCandidate(ctx, reg, c, data)
			if errors.Is(err, state.ErrNotInstalled) {
				lacking = append(lacking, c.Info.Name)
			} else if err != nil {
				return nil, fmt.Errorf("%s: %w", c.Info.ID, err)
			}
		}
		rows, err := saved.Kinship(record, candidates)
		if err != nil {
			return nil, err
		}
		noise := record.NoiseChoice
		trials := convert.Each(noise.Trials, func(t format.Trial) contest.Trial { return contest.Trial(t) })
		choice := contest.Choice{Noise: noise.ID, Named: noise.Named, Misfit: noise.Misfit, Trials: trials}
		return contest.Restore(data, candidates, choice, record.Pending, rows), nil
	})
	if err != nil {
		return nil, err
	}
	result.Absent, result.SavedRows, result.Order = absent(reg, record, lacking), record.Rows, (*analysis.Order)(record.Order)
	return result, nil
}

// restoreDraft also checks the columns, which no ranking will do before they are shown.
func restoreDraft(record *format.Analysis, tables []*table.Table) (analysis.Setup, error) {
	s, err := restoreSetup(record, tables)
	if err != nil {
		return s, err
	}
	used := s.Columns.Used()
	if s.Joint != nil {
		used = append(used, s.Joint.Column)
	}
	if s.Table.Sequence == nil && (slices.Min(used) < 0 || slices.Max(used) >= len(s.Table.Columns)) {
		return s, errors.New("it names columns that the table does not have")
	}
	for _, info := range record.Packs {
		s.Candidates.Packs = append(s.Candidates.Packs, analysis.ClassOf(restoreInfo(info)))
	}
	return s, nil
}

func recordSetup(s analysis.Setup, placeOf func(*table.Table) int) format.Analysis {
	o, c := s.Options, s.Candidates
	record := format.Analysis{
		Table:    placeOf(s.Table),
		Options:  format.Options{Sheet: o.Sheet, Missing: o.Missing, Decimal: string(o.Decimal), DateOrder: string(o.DateOrder)},
		Columns:  format.Selection(s.Columns),
		Group:    (*format.Group)(s.Group),
		Excluded: s.Excluded,
		Choice:   format.Choice{Models: c.Models, OnlyModels: c.OnlyModels, Off: c.Off, HighestDegree: c.HighestDegree},
		Packs:    convert.Each(convert.Each(c.Packs, registry.Class.Info), recordInfo),
		Score:    s.Score,
		Noise:    s.Noise,
		Subjects: string(s.Subjects),
		Bars:     string(s.Bars),
		Derive:   s.Questions.Derive,
		XAt:      s.Questions.XAt,
		View:     s.View,
		Name:     s.Label,
		Place:    s.Place,
	}
	if f := c.Found; f != nil {
		formulas := convert.Each(f.Formulas, func(found discover.Found) format.Found {
			return format.Found{Formula: found.Formula, Start: found.Start, Bits: exact.Number(found.Bits)}
		})
		record.Choice.Found = &format.Findings{Formulas: formulas, XNames: f.XNames, YName: f.YName, Tried: f.Tried, Stopped: f.Stopped}
	}
	if j := s.Joint; j != nil {
		sharing := j.Sharing
		record.Joint = &format.Joint{
			Column: j.Column, Shared: sharing.Shared, Separate: sharing.Separate, Exactly: sharing.Exactly, LeftOut: j.LeftOut,
		}
	}
	if s.XRange != nil {
		record.XRange = &[2]exact.Number{exact.Number(s.XRange.Low), exact.Number(s.XRange.High)}
	}
	if ref := s.Reference; ref != nil {
		record.Reference = &format.Reference{Name: analysis.WithoutFolders(ref.Name), X: ref.X, Y: ref.Y}
	}
	if s.Sheet != nil {
		record.Sheet = &format.Sheet{Table: placeOf(s.Sheet.Table), Formulas: s.Sheet.Formulas, Stack: s.Sheet.Stack, Plate: recordPlate(s.Sheet.Plate, placeOf)}
	}
	return record
}

func restoreSetup(record *format.Analysis, tables []*table.Table) (analysis.Setup, error) {
	lacks := func(place int) bool { return place < 0 || place >= len(tables) }
	if lacks(record.Table) || record.Sheet != nil && lacks(record.Sheet.Table) {
		return analysis.Setup{}, errors.New("it names a table that it does not have")
	}
	o, c := record.Options, record.Choice
	s := analysis.Setup{
		Table:      tables[record.Table],
		Options:    table.Options{Sheet: o.Sheet, Missing: o.Missing, Decimal: table.Decimal(o.Decimal), DateOrder: table.DateOrder(o.DateOrder)},
		Columns:    table.Selection(record.Columns),
		Group:      (*table.Group)(record.Group),
		Excluded:   record.Excluded,
		Candidates: analysis.Candidates{Models: c.Models, OnlyModels: c.OnlyModels, Off: c.Off, HighestDegree: c.HighestDegree},
		Score:      record.Score,
		Noise:      record.Noise,
		Subjects:   analysis.Subjects(record.Subjects),
		Reference:  (*analysis.Reference)(record.Reference),
		Bars:       analysis.Bars(record.Bars),
		Questions:  analysis.Questions{Derive: record.Derive, XAt: record.XAt},
		View:       record.View,
		Label:      record.Name,
		Place:      record.Place,
	}
	if f := c.Found; f != nil {
		formulas := convert.Each(f.Formulas, func(found format.Found) discover.Found {
			return discover.Found{Formula: found.Formula, Start: found.Start, Bits: float64(found.Bits)}
		})
		s.Candidates.Found = &analysis.Findings{Formulas: formulas, XNames: f.XNames, YName: f.YName, Tried: f.Tried, Stopped: f.Stopped}
	}
	if j := record.Joint; j != nil {
		sharing := joint.Sharing{Shared: j.Shared, Separate: j.Separate, Exactly: j.Exactly}
		s.Joint = &analysis.Joint{Column: j.Column, Sharing: sharing, LeftOut: j.LeftOut}
	}
	if record.XRange != nil {
		s.XRange = &registry.Interval{Low: float64(record.XRange[0]), High: float64(record.XRange[1])}
	}
	if edited := record.Sheet; edited != nil {
		s.Sheet = &sheet.Sheet{Table: tables[edited.Table], Formulas: edited.Formulas, Stack: edited.Stack}
		if edited.Plate != nil {
			var err error
			if s.Sheet.Plate, err = restorePlate(edited.Plate, tables); err != nil {
				return s, err
			}
		}
	}
	return s, check(s)
}

// check says why a restored setup cannot be used, or returns nil.
func check(s analysis.Setup) error {
	for key := range s.Columns.Roles {
		if !slices.ContainsFunc(table.Roles(), func(role table.Role) bool { return role.Key == key }) {
			return saved.UnknownPart("a column for " + strconv.Quote(key))
		}
	}
	if !areRowsOf(s.Table, s.Excluded) || s.Group != nil && !areRowsOf(s.Table, s.Group.Rows) {
		return errors.New("it names rows that the table does not have")
	}
	if s.Sheet == nil {
		return nil
	}
	isStacked := s.Table.Len() == s.Sheet.Table.Len()*len(s.Sheet.Stack) && len(s.Table.Columns) == s.Sheet.ByColumn()+1
	if !isStacked && (s.Sheet.Table != s.Table || len(s.Sheet.Stack) > 0) {
		return errors.New("its sheet is not that of its table")
	}
	return s.Sheet.Validate()
}

func areRowsOf(t *table.Table, rows []int32) bool {
	return len(rows) == 0 || slices.IsSorted(rows) && rows[0] >= 0 && int(rows[len(rows)-1]) < t.Len()
}
