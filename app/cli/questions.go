package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/report"
	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/registry"
)

// questions is the flags that ask something of the fit that is shown.
type questions struct {
	derive, xAt []string
	tests       bool

	asked analysis.Questions // what check makes of them
}

func (q *questions) addFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.StringArrayVar(&q.derive, "derive", nil,
		"give a quantity `Q` with its interval: 'half_life = log(2)/k', 'area(0, inf)', x_max, 'x_at(0.9)' (repeatable)")
	flags.StringArrayVar(&q.xAt, "x-at", nil,
		"read x off the curve for new `Y,...`, each Y, NAME=Y or 'NAME=mean(Y,Y) diluted 10'; 'rows' takes the rows with no x (repeatable)")
	flags.BoolVar(&q.tests, "tests", false, "give P values for what groups share and for nested models, and ratios between the groups")
}

// check refuses what cannot be read, before any file is.
func (q *questions) check() error {
	q.asked = analysis.Questions{Derive: q.derive}
	for _, list := range q.xAt {
		items := analysis.SplitUnknowns(list)
		if len(items) == 0 {
			return errors.New("--x-at takes Y,..., and was given no y")
		}
		q.asked.XAt = append(q.asked.XAt, items...)
	}
	return q.asked.Check()
}

// put lays the flags over a result's own questions, which may be saved ones.
func (q *questions) put(result *analysis.Result) *analysis.Result {
	all := result.Setup.Questions
	all.Tests = q.tests
	if q.derive != nil {
		all.Derive = q.asked.Derive
	}
	if q.xAt != nil {
		all.XAt = q.asked.XAt
	}
	return result.Asking(all)
}

// answer answers the winner and the candidates that are shown. A flag that none of those can answer is an error.
func (q *questions) answer(ctx context.Context, result *analysis.Result, shown []*registry.Candidate) (*analysis.Result, error) {
	if (len(q.derive)+len(q.xAt) > 0 || q.tests) && result.Data.Kind() == registry.KindSequence {
		return nil, badCall("%s is a sequence, which has no curve for --derive or --x-at, nor any for --tests", result.Setup.Name())
	}
	result, err := q.put(result).Answered(ctx, append(slices.Clip(shown), result.Standings.Rows[0].Candidate)...)
	if err != nil {
		return nil, err
	}
	var all []answered
	for _, candidate := range shown {
		all = append(all, answered{candidate.Info, result.Answers(candidate)})
	}
	return result, q.failure(all)
}

// answered is a class and what its fit said. The answers are nil if it has no curve.
type answered struct {
	info    registry.Info
	answers *analysis.Answers
}

// failureOfBatch is failure for each file's or group's winner.
func (q *questions) failureOfBatch(summaries []report.Summary) error {
	var all []answered
	for _, s := range summaries {
		if s.Error == "" {
			all = append(all, answered{s.Winner, s.Answers})
		}
	}
	return q.failure(all)
}

// failure explains the first flag that none of some fits can answer, or returns nil.
func (q *questions) failure(all []answered) error {
	if len(q.derive)+len(q.xAt) == 0 {
		return nil
	}
	all = slices.DeleteFunc(all, func(a answered) bool { return a.answers == nil })
	if len(all) == 0 {
		return badCall("a sequence has no curve for --derive or --x-at")
	}
	if !slices.ContainsFunc(all, func(a answered) bool { return a.answers.Fault == "" }) {
		return badCall("%s", all[0].answers.Fault)
	}
	for i, text := range q.derive {
		if slices.ContainsFunc(all, func(a answered) bool { return a.answers.Failed(i) == "" }) {
			continue
		}
		fault := all[0].answers.Failed(i)
		err := fmt.Errorf("--derive %q, on %s: %s", text, prose.Shorten(analysis.Label(all[0].info), 60), fault)
		if strings.HasPrefix(fault, answer.UnknownName) {
			return badCall("%s; --model or --show chooses the fit", err)
		}
		return err
	}
	return nil
}

// sayDoubts tells what a batch's table of unknowns has no room for: the columns that were taken, and each curve
// that fits poorly.
func sayDoubts(run *invocation, summaries []report.Summary) {
	said := map[string]bool{}
	for _, s := range summaries {
		if columns := s.Source + ": " + s.Columns; s.Error == "" && !said[columns] {
			said[columns] = true
			run.say(columns)
		}
		if s.Error == "" && s.Verdict.Doubtful() {
			name := s.Source
			if s.Grouped {
				name += fmt.Sprintf(", group %q", s.Group)
			}
			run.say(name + ": " + s.Verdict.Text)
		}
	}
}
