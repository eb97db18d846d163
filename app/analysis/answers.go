package analysis

import (
	"context"
	"fmt"
	"maps"
	"strings"

	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/models/answer/quantity"
	"github.com/pithfit/pith/registry"
)

// Questions are what the user asks of the fit that is shown, as they typed it. They do not affect the ranking.
type Questions struct {
	Derive []string // quantities, such as "half_life = log(2)/k"
	XAt    []string // unknowns, one an item: "0.9", "A=0.9" or "A=mean(0.9,0.93)"
}

// The limits on the questions.
const (
	MaxQuantities = 100
	MaxUnknowns   = 10_000
)

// SplitUnknowns cuts a list of unknowns at its commas and line ends.
func SplitUnknowns(text string) (items []string) {
	for line := range strings.Lines(text) {
		for _, item := range quantity.Split(line, ',') {
			if item = strings.TrimSpace(item); item != "" {
				items = append(items, item)
			}
		}
	}
	return items
}

// Check says which question cannot be read, or returns nil. It needs no fit.
func (q Questions) Check() error {
	if len(q.Derive) > MaxQuantities {
		return fmt.Errorf("there are %d quantities, past the limit of %d", len(q.Derive), MaxQuantities)
	}
	names := map[string]bool{}
	for _, text := range q.Derive {
		parsed, err := quantity.Parse(text)
		if err != nil {
			return err
		}
		if names[parsed.Name] {
			return fmt.Errorf("two quantities are called %s", parsed.Name)
		}
		names[parsed.Name] = true
	}
	_, err := q.samples()
	return err
}

func (q Questions) samples() (samples []answer.Sample, _ error) {
	if len(q.XAt) > MaxUnknowns {
		return nil, fmt.Errorf("there are %s, past the limit of %d", Count(len(q.XAt), "unknown"), MaxUnknowns)
	}
	for _, text := range q.XAt {
		sample, err := answer.ParseSample(text)
		if err != nil {
			return nil, err
		}
		samples = append(samples, sample)
	}
	return samples, nil
}

// Answers are the numbers that a curve was fitted for, each with its 95% interval.
type Answers struct {
	Parameters []answer.Estimate // one for each of the fit's
	Derived    []answer.Estimate // those that were asked for, and then those that the class declares
	Unknowns   []answer.Unknown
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
		if candidate.Fit == nil || candidate.Fit.Curve == nil || result.Answers(candidate) != nil {
			continue
		}
		answers := &Answers{}
		if err := answers.find(ctx, r.Data, candidate, r.Setup.Questions); ctx.Err() != nil {
			return nil, ctx.Err()
		} else if err != nil {
			answers.Fault = err.Error()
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

func (a *Answers) find(ctx context.Context, data *registry.Data, c *registry.Candidate, questions Questions) error {
	fit, err := answer.New(data, c)
	if err != nil {
		return err
	}
	if a.Parameters, err = fit.Parameters(ctx); err != nil {
		return err
	}
	if err := questions.Check(); err != nil {
		return err
	}
	if a.Derived, err = fit.Derive(ctx, questions.Derive...); err != nil {
		return err
	}
	samples, _ := questions.samples() // Check has read them
	a.Unknowns, err = fit.XAt(ctx, samples...)
	return err
}

// Parameter is the estimate of one of the fit's parameters, or nil if there is none. a may be nil.
func (a *Answers) Parameter(place int) *answer.Estimate {
	if a == nil || place >= len(a.Parameters) {
		return nil
	}
	return &a.Parameters[place]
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
