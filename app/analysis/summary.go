package analysis

import (
	"errors"
	"fmt"

	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/models/peaks"
	"github.com/pithfit/pith/registry"
)

// Summary is one line of a batch: a file or a group, and its winner. It holds none of the data, so a batch
// of any length takes the memory of one file.
type Summary struct {
	Source string // the file
	Group  string // the group, if Grouped
	// Grouped tells a group whose name is empty from no group.
	Grouped bool

	// Error says why nothing was ranked. If it is set, what follows is not.
	Error string

	Account       string // as Result.Account
	Columns       string // the same without the count of rows
	N, Skipped    int
	Remarks       []string
	SourceRemarks []string // those of Remarks that hold for every group of the source
	Score         string
	Verdict       Verdict

	Winner     registry.Info
	Formula    string
	Parameters []registry.Parameter
	Answers    *Answers     // nil for a sequence
	Peaks      *peaks.Table // or nil
	Warnings   []string
	Bits       float64
	Weight     float64
	Statistics Statistics
	RunnerUp   registry.Info // empty if there is none; Verdict.Margin is how far behind it is
}

// Failed gives the line in a batch of a setup that could not be ranked.
func (s Setup) Failed(reason string) Summary {
	summary := Summary{Source: s.Table.Name, Error: reason}
	if s.Group != nil {
		summary.Group, summary.Grouped = s.Group.Name, true
	}
	return summary
}

// Summary gives the result's line in a batch.
func (r *Result) Summary() Summary {
	if err := r.Failure(); err != nil {
		return r.Setup.Failed(err.Error())
	}
	s := r.Setup.Failed("")
	rows := r.Standings.Rows
	fit := rows[0].Fit
	s.Account, s.N, s.Skipped, s.Remarks = r.Account(), r.Data.Len(), len(r.Skipped), r.Remarks()
	s.Columns = r.columnsTaken()
	s.SourceRemarks = r.sourceRemarks()
	s.Score, s.Verdict, s.Statistics = r.Standings.Score, r.Verdict(), r.Statistics(fit)
	s.Winner, s.Bits, s.Weight = rows[0].Info, rows[0].Bits, rows[0].Weight
	s.Formula, s.Parameters, s.Warnings = fit.Formula, fit.Parameters, fit.Warnings
	s.Answers = r.WithWinnerAnswered().Answers(rows[0].Candidate)
	s.Peaks = peaks.Of(fit)
	if rival := r.Candidate(s.Verdict.RunnerUp); rival != nil {
		s.RunnerUp = rival.Info
	}
	return s
}

// Failure says why nothing was ranked, or is nil if something was.
func (r *Result) Failure() error {
	if len(r.Standings.Rows) > 0 {
		return nil
	}
	const most = 3
	unranked := r.Standings.Unranked
	text := r.Setup.Name() + ": no candidate could be fitted"
	for _, u := range unranked[:min(most, len(unranked))] {
		text += fmt.Sprintf("\n  %s: %s", prose.Shorten(u.Info.ID, 60), u.Reason)
	}
	if len(unranked) > most {
		text += "\n  and " + prose.Count(len(unranked)-most, "other")
	}
	return errors.New(text)
}
