package document

import (
	"context"
	"slices"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/batch"
	"github.com/pithfit/pith/app/document/work"
	"github.com/pithfit/pith/app/report"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/registry"
)

// Comparison is the chosen model, in each group.
type Comparison struct {
	Model registry.Info
	Fits  []report.GroupFit
	// Whole and Sharing are nil if each group was fitted on its own.
	Whole   *analysis.Result
	Sharing []registry.Sharing
}

// comparisonKey is what decides a comparison.
type comparisonKey struct {
	state *analysis.Setup
	model string
}

// Comparison is nil unless the rows are grouped. Just after a change it is still that of the state before.
func (d *Document) Comparison() *Comparison { return d.comparison }

// ComparisonIsStale reports whether there is a comparison of an earlier state, or of another model than is chosen.
func (d *Document) ComparisonIsStale() bool {
	return d.comparison != nil && (d.comparing.Busy() || d.Chosen() == nil || d.compared.model != d.Chosen().Info.ID)
}

func (d *Document) stopComparing() {
	d.comparing.Stop()
	d.compared = comparisonKey{}
}

// compare brings the comparison up to date, once the ranking has settled which model is chosen.
func (d *Document) compare() {
	grouping, grouped := d.Grouping()
	result, chosen := d.Current(), d.Chosen()
	if !grouped || chosen == nil {
		d.stopComparing()
		d.comparison = nil
		return
	}
	key := comparisonKey{d.State(), chosen.Info.ID}
	if result == nil || result.Pending > 0 && d.ranking.Busy() || key == d.compared {
		return
	}
	d.compared = key
	if result.Setup.Joint != nil {
		work.Start(d.comparing, func(ctx context.Context) (*Comparison, error) {
			return jointComparison(ctx, result, chosen)
		}, d.comparingEnded)
		return
	}
	jobs := groupJobs(d.Registry(), d.Setup(), grouping.Groups, key.model)
	work.Start(d.comparing, func(ctx context.Context) (*Comparison, error) {
		comparison := &Comparison{Model: chosen.Info}
		return comparison, batch.Each(ctx, jobs, func(job batch.Job, own *analysis.Result, fault error) {
			if job.Setup.Group == result.Setup.Group {
				own = result // so that the two never disagree
			}
			comparison.Fits = append(comparison.Fits, groupFit(ctx, job.Setup.Group, own, key.model, fault))
		})
	}, d.comparingEnded)
}

func (d *Document) comparingEnded(comparison *Comparison, err error) {
	d.comparison = comparison
	if err != nil {
		d.comparison = nil
		d.Fail(err)
	}
	d.changed()
	d.release()
}

// jointComparison needs no fit, since the candidate has one for every group.
func jointComparison(ctx context.Context, result *analysis.Result, chosen *registry.Candidate) (*Comparison, error) {
	result, err := result.Answered(ctx, chosen)
	if err != nil {
		return nil, err
	}
	comparison := &Comparison{Model: chosen.Info, Whole: result}
	if chosen.Fit != nil {
		comparison.Sharing = chosen.Fit.Sharing
	}
	for place, group := range result.Groups(chosen) {
		fit := report.GroupFit{Group: group.Setup.Group, Result: group, Fault: chosen.Reason}
		if chosen.Fit != nil {
			fit.Candidate = group.Candidate(chosen.Info.ID)
			fit.Estimates = estimatesOf(result.Answers(chosen), result.Data.Groups[place])
		}
		comparison.Fits = append(comparison.Fits, fit)
	}
	return comparison, nil
}

// estimatesOf picks those that hold in one group. answers may be nil.
func estimatesOf(answers *analysis.Answers, group string) (own []answer.Estimate) {
	if answers == nil {
		return nil
	}
	for _, e := range slices.Concat(answers.Parameters, answers.Derived) {
		if e.InGroup && e.Group != group {
			continue
		}
		e.Name = e.PlainName()
		own = append(own, e)
	}
	return own
}

func groupFit(ctx context.Context, group *table.Group, result *analysis.Result, model string, fault error) report.GroupFit {
	if result == nil {
		return report.GroupFit{Group: group, Fault: Sentence(fault)}
	}
	candidate := result.Candidate(model)
	if candidate.Fit == nil {
		return report.GroupFit{Group: group, Result: result, Fault: candidate.Reason}
	}
	answered, err := result.Answered(ctx, candidate)
	if err != nil {
		return report.GroupFit{Group: group, Fault: Sentence(err)}
	}
	estimates := estimatesOf(answered.Answers(candidate), "")
	return report.GroupFit{Group: group, Result: answered, Candidate: candidate, Estimates: estimates}
}
