package document

import (
	"context"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/batch"
	"github.com/pithfit/pith/app/document/work"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/registry"
)

// Comparison is the chosen model, in each group.
type Comparison struct {
	Model registry.Info
	Fits  []GroupFit
	// Sharing is nil if each group was fitted on its own.
	Sharing []registry.Sharing
}

// GroupFit is one group of a comparison.
type GroupFit struct {
	Group     *table.Group
	Result    *analysis.Result    // nil if the group has too few rows
	Candidate *registry.Candidate // nil if there is a fault
	Fault     string
}

// Estimates lists the parameters of every group.
func (c *Comparison) Estimates() (estimates []analysis.Estimate) {
	for _, fit := range c.Fits {
		if fit.Candidate != nil {
			estimates = append(estimates, fit.Result.Estimates(fit.Candidate)...)
		}
	}
	return estimates
}

// comparisonKey is what decides a comparison.
type comparisonKey struct {
	state *analysis.Setup
	model string
}

// Comparison is nil unless the rows are grouped. Just after a change it is still that of the state before.
func (d *Document) Comparison() *Comparison { return d.comparison }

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
		work.Start(d.comparing, func(context.Context) (*Comparison, error) {
			return jointComparison(result, chosen), nil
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
			comparison.Fits = append(comparison.Fits, groupFit(job.Setup.Group, own, key.model, fault))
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
func jointComparison(result *analysis.Result, chosen *registry.Candidate) *Comparison {
	comparison := &Comparison{Model: chosen.Info}
	if chosen.Fit != nil {
		comparison.Sharing = chosen.Fit.Sharing
	}
	for _, group := range result.Groups(chosen) {
		fit := GroupFit{Group: group.Setup.Group, Result: group, Fault: chosen.Reason}
		if chosen.Fit != nil {
			fit.Candidate = group.Candidate(chosen.Info.ID)
		}
		comparison.Fits = append(comparison.Fits, fit)
	}
	return comparison
}

func groupFit(group *table.Group, result *analysis.Result, model string, fault error) GroupFit {
	fit := GroupFit{Group: group, Result: result}
	if result == nil {
		fit.Fault = Sentence(fault)
	} else if candidate := result.Candidate(model); candidate.Fit == nil {
		fit.Fault = candidate.Reason
	} else {
		fit.Candidate = candidate
	}
	return fit
}
