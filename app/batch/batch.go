// Package batch ranks many files or groups in turn, for the command line and the window alike.
package batch

import (
	"context"
	"errors"
	"iter"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/report"
	"github.com/pithfit/pith/app/table"
)

// A Job is one line of a batch: a file or a group.
type Job struct {
	Setup analysis.Setup
	Rank  func(context.Context, analysis.Setup) (*analysis.Result, error)
}

// Unread is the job of a source that could not be read. It fails with err.
func Unread(source string, err error) Job {
	return Job{
		Setup: analysis.Setup{Table: &table.Table{Name: source}},
		Rank:  func(context.Context, analysis.Setup) (*analysis.Result, error) { return nil, err },
	}
}

// Outcome is what became of a batch.
type Outcome struct {
	Summaries []report.Summary // one for each job, in order
	Faults    []error          // one for each job that failed
}

// Run ranks each job as [Each] does, and keeps only its summary, so that a batch of any length takes the memory
// of one file. explain words a fault for its summary.
func Run(ctx context.Context, jobs iter.Seq[Job], explain func(error) string) (Outcome, error) {
	var outcome Outcome
	err := Each(ctx, jobs, func(job Job, result *analysis.Result, fault error) {
		if fault != nil {
			outcome.Summaries = append(outcome.Summaries, report.Failed(job.Setup, explain(fault)))
			outcome.Faults = append(outcome.Faults, fault)
			return
		}
		outcome.Summaries = append(outcome.Summaries, report.SummaryOf(result))
	})
	return outcome, err
}

// Each ranks one job at a time, and goes on past those that fail. A job whose rows were found has a result,
// even if no candidate could be fitted to them.
//
// The error is ctx's own, or an [*analysis.ModelError], since that would fail every job alike.
func Each(ctx context.Context, jobs iter.Seq[Job], ended func(job Job, result *analysis.Result, fault error)) error {
	for job := range jobs {
		result, err := job.Rank(ctx, job.Setup)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if errors.As(err, new(*analysis.ModelError)) {
			return err
		}
		if err == nil {
			err = result.Failure()
		}
		ended(job, result, err)
	}
	return ctx.Err()
}
