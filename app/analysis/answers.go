package analysis

import (
	"context"
	"errors"
	"fmt"
	"maps"

	"github.com/pithfit/pith/app/assay"
	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/models/distribution"
	"github.com/pithfit/pith/registry"
)

// Questions are what the user asks of the fit that is shown, as they typed it. They do not affect the ranking.
type Questions struct {
	Derive []string // quantities, such as "half_life = log(2)/k"
	XAt    []string // unknowns, one an item: "0.9", "A=0.9", "A=mean(0.9,0.93) diluted 10" or [UnknownRows]
	Tests  bool     // P values, which need more fits; this is not saved
}

// MaxQuantities is the limit on those that may be asked for.
const MaxQuantities = 100

// Check says which question cannot be read, or returns nil. It needs no fit.
func (q Questions) Check() error {
	if len(q.Derive) > MaxQuantities {
		return fmt.Errorf("there are %d quantities, past the limit of %d", len(q.Derive), MaxQuantities)
	}
	names := map[string]bool{}
	for _, text := range q.Derive {
		parsed, err := parseQuantity(text)
		if err != nil {
			return err
		}
		if names[parsed.Name] {
			return fmt.Errorf("two quantities are called %s", parsed.Name)
		}
		names[parsed.Name] = true
	}
	_, err := q.samples(func() ([]assay.Unknown, error) { return nil, nil })
	return err
}

// Answers are the numbers that a curve was fitted for, each with its 95% interval.
type Answers struct {
	Parameters []answer.Estimate // one for each of the fit's
	Derived    []answer.Estimate // those that were asked for, and then those that the class declares
	Unknowns   []answer.Unknown
	Results    []assay.Result // one for each of Unknowns
	// Calibration is how well the curve gives back its standards. It is empty unless there are unknowns.
	Calibration assay.Calibration
	Tests       *Tests // nil unless they were asked for
	// Fault says why the questions could not be put at all, as x cannot be read off a surface.
	Fault string
}

// Asking returns the result with other questions, and no answers. Nothing is fitted again.
func (r *Result) Asking(questions Questions) *Result {
	result := *r
	result.Setup.Questions, result.answers = questions, nil
	return &result
}

// Answered returns the result with the answers for some of its candidates, or for the winner if none is given.
// [Result.Details] and the exports then show them. The only error is ctx's own.
func (r *Result) Answered(ctx context.Context, candidates ...*registry.Candidate) (*Result, error) {
	if len(candidates) == 0 && len(r.Standings.Rows) > 0 {
		candidates = []*registry.Candidate{r.Standings.Rows[0].Candidate}
	}
	result := *r
	result.answers = map[*registry.Fit]*Answers{}
	maps.Copy(result.answers, r.answers)
	for _, candidate := range candidates {
		if !answer.Answerable(candidate.Fit) || result.Answers(candidate) != nil {
			continue
		}
		answers := &Answers{}
		if err := answers.find(ctx, r, candidate); ctx.Err() != nil {
			return nil, ctx.Err()
		} else if err != nil {
			answers.Fault = err.Error()
		}
		if r.inDoubt(candidate) {
			answers.markConditional(candidate.Fit)
		}
		result.answers[candidate.Fit] = answers
	}
	return &result, nil
}

// WithWinnerAnswered is [Result.Answered] for the winner, for a caller that has nothing to cancel it with.
func (r *Result) WithWinnerAnswered() *Result {
	result, _ := r.Answered(context.Background()) // that context never ends
	return result
}

// Answers returns those for a candidate, or nil if it has not been answered or has no curve.
func (r *Result) Answers(candidate *registry.Candidate) *Answers { return r.answers[candidate.Fit] }

func (a *Answers) find(ctx context.Context, r *Result, candidate *registry.Candidate) error {
	questions := r.Setup.Questions
	fit, err := answer.New(r.Data, candidate)
	if err != nil {
		return err
	}
	if a.Parameters, err = fit.Parameters(ctx); err != nil {
		return err
	}
	if err := questions.Check(); err != nil {
		return err
	}
	if questions.Tests {
		if a.Tests, err = r.test(ctx, candidate); err != nil {
			return err
		}
	}
	quantities, err := r.Setup.quantities()
	if err != nil {
		return err
	}
	if a.Derived, err = fit.Derive(ctx, quantities...); err != nil {
		return err
	}
	questions.asTyped(a.Derived, quantities)
	a.noteDoseScale(candidate.Info, r.Data)
	if r.IsSample() {
		return a.ofSample(ctx, r, candidate, quantities)
	}
	unknowns, err := questions.samples(r.Setup.unknownRows)
	if err != nil {
		return err
	}
	samples := convert.Each(unknowns, func(u assay.Unknown) answer.Sample { return u.Sample })
	if a.Unknowns, err = fit.XAtLimits(ctx, samples...); err != nil {
		return err
	}
	a.average(ctx, r, candidate, quantities, samples)
	for i := range a.Unknowns {
		a.Unknowns[i].Bound()
	}
	if err = a.quantify(ctx, fit, r.Data, unknowns); err != nil {
		a.Unknowns = nil // they would lack their dilutions
	}
	return err
}

func (a *Answers) quantify(ctx context.Context, fit *answer.Fit, data *registry.Data, unknowns []assay.Unknown) (err error) {
	if len(unknowns) == 0 {
		return nil
	}
	if a.Calibration, err = assay.Calibrate(ctx, fit, data); err != nil {
		return err
	}
	a.Results, err = a.Calibration.Quantify(ctx, fit, data, unknowns, a.Unknowns)
	return err
}

func (a *Answers) ofSample(ctx context.Context, r *Result, candidate *registry.Candidate, quantities []string) error {
	a.average(ctx, r, candidate, append(quantities, answer.Usual(r.Data)...), nil)
	for i := range a.Derived {
		a.Derived[i].Settle()
	}
	if distribution.Of(candidate.Fit).Edges != nil { // its shares have no profile
		for i := range a.Parameters {
			a.Parameters[i].Low, a.Parameters[i].High = max(0, a.Parameters[i].Low), min(1, a.Parameters[i].High)
		}
	}
	if len(r.Setup.Questions.XAt) > 0 {
		return errors.New("a sample has no curve to read x off; quantile(p) gives the value that a share are below")
	}
	return nil
}

// Failed says why one of the quantities that were asked for has no value, not even in one group, or returns "".
func (a *Answers) Failed(question int) (fault string) {
	for _, e := range a.Derived {
		if e.Declared || e.Question != question {
			continue
		}
		if e.Fault == "" {
			return ""
		}
		if fault == "" {
			fault = e.Fault
		}
	}
	return fault
}
