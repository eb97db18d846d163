package analysis

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
	"github.com/pithfit/pith/registry/parallel"
)

// average widens the intervals of what means the same for any curve, which is the features that were asked for and
// the unknowns, to take in a candidate's rivals. All else stays conditional on its class.
func (a *Answers) average(ctx context.Context, r *Result, candidate *registry.Candidate, texts []string, samples []answer.Sample) {
	var features []*answer.Estimate
	for i, e := range a.Derived {
		if e.OfCurve && e.Question < len(texts) {
			features = append(features, &a.Derived[i])
		}
	}
	if len(features)+len(samples) == 0 {
		return
	}
	weight, contenders := r.contenders(candidate.Fit, len(features)+len(a.Unknowns))
	rivals := make([]rivalAnswers, len(contenders))
	parallel.For(ctx, len(rivals), func(_, i int) {
		rivals[i] = ask(ctx, r.Data, contenders[i], candidate, texts, samples)
	})
	for _, e := range features {
		takeIn(e, weight, repliesOf(rivals, func(rival rivalAnswers) []answer.Estimate { return rival.features.like(*e) }))
	}
	solutions := byQuestion(estimatesOf(a.Unknowns))
	for i := range a.Unknowns {
		e := &a.Unknowns[i].Estimate
		own := solutions.like(*e)
		takeIn(e, weight, repliesOf(rivals, func(rival rivalAnswers) []answer.Estimate {
			return counterpart(e.Value, own, rival.unknowns.like(*e))
		}))
	}
}

// markConditional marks the intervals that have taken in no rival.
func (a *Answers) markConditional(fit *registry.Fit) {
	mark := func(e *answer.Estimate) { e.Conditional = e.Rivals == 0 && prose.Interval(*e) != "" }
	for i := range a.Parameters {
		if !fit.Parameters[i].Fixed {
			mark(&a.Parameters[i])
		}
	}
	for i := range a.Derived {
		mark(&a.Derived[i])
	}
	for i := range a.Unknowns {
		mark(&a.Unknowns[i].Estimate)
	}
}

// answerSheet has a curve's answers by the place of their question.
type answerSheet map[int][]answer.Estimate

func byQuestion(estimates []answer.Estimate) answerSheet {
	sheet := answerSheet{}
	for _, e := range estimates {
		sheet[e.Question] = append(sheet[e.Question], e)
	}
	return sheet
}

// like lists the answers to an estimate's question that hold in its group. One curve may have a single answer for
// all the groups where another has one for each.
func (s answerSheet) like(e answer.Estimate) (like []answer.Estimate) {
	for _, other := range s[e.Question] {
		if !e.InGroup || !other.InGroup || other.Group == e.Group {
			like = append(like, other)
		}
	}
	return like
}

func estimatesOf(unknowns []answer.Unknown) []answer.Estimate {
	return convert.Each(unknowns, func(u answer.Unknown) answer.Estimate { return u.Estimate })
}

type rivalAnswers struct {
	contest.Contender
	features, unknowns answerSheet
}

// ask puts questions that a candidate has answered to a rival, with the names that the candidate's class declares.
func ask(ctx context.Context, data *registry.Data, rival contest.Contender, asked *registry.Candidate, texts []string, samples []answer.Sample) rivalAnswers {
	answers, _ := parallel.Guard(func() (rivalAnswers, error) { // a rival that fails has none
		fit, err := answer.New(data, rival.Candidate)
		if err != nil {
			return rivalAnswers{}, err
		}
		fit.AnswerAs(asked.Fit)
		features, err := fit.Features(ctx, asked.Info.Quantities, texts)
		if err != nil {
			return rivalAnswers{}, err
		}
		unknowns, err := fit.XAtLimits(ctx, samples...)
		return rivalAnswers{features: byQuestion(features), unknowns: byQuestion(estimatesOf(unknowns))}, err
	})
	answers.Contender = rival
	return answers
}

// counterpart picks a rival's solution that is nearest to x, unless it is nearer to another of the candidate's own.
func counterpart(x float64, own, theirs []answer.Estimate) []answer.Estimate {
	nearest := func(to float64, among []answer.Estimate) answer.Estimate {
		return slices.MinFunc(among, func(a, b answer.Estimate) int { return cmp.Compare(math.Abs(a.Value-to), math.Abs(b.Value-to)) })
	}
	if len(theirs) == 0 {
		return nil
	}
	found := nearest(x, theirs)
	if len(own) > 1 && nearest(found.Value, own).Value != x {
		return nil
	}
	return []answer.Estimate{found}
}

// reply is a rival's answer to one question. Its value is NaN if it has none.
type reply struct {
	contest.Component
	rival contest.Contender
}

// repliesOf shares each rival's weight among the answers that are picked from it.
func repliesOf(rivals []rivalAnswers, pick func(rivalAnswers) []answer.Estimate) (replies []reply) {
	for _, rival := range rivals {
		picked := pick(rival)
		if len(picked) == 0 {
			picked = []answer.Estimate{{Value: math.NaN()}}
		}
		for _, e := range picked {
			replies = append(replies, reply{componentOf(withBothEnds(e), rival.Weight/float64(len(picked))), rival.Contender})
		}
	}
	return replies
}

// withBothEnds puts an end that the profile could not find at two standard errors.
func withBothEnds(e answer.Estimate) answer.Estimate {
	if math.IsNaN(e.Low) {
		e.Low = e.Value - 2*e.StdErr
	}
	if math.IsNaN(e.High) {
		e.High = e.Value + 2*e.StdErr
	}
	return e
}

func componentOf(e answer.Estimate, weight float64) contest.Component {
	return contest.Component{Value: e.Value, Interval: registry.Interval{Low: e.Low, High: e.High}, Weight: weight}
}

// takeIn widens an estimate that has some weight to hold the replies of its rivals. It says why, if the interval
// grows much wider, and says if many have no answer.
func takeIn(e *answer.Estimate, weight float64, replies []reply) {
	const noticeable, muchWider = 0.25, 2
	var components []contest.Component
	answering := map[*registry.Candidate]bool{}
	total, silent := weight, 0.0
	for _, reply := range replies {
		if total += reply.Weight; vector.IsFinite(reply.Value) {
			components, answering[reply.rival.Candidate] = append(components, reply.Component), true
		} else {
			silent += reply.Weight
		}
	}
	own := *e
	if len(components) > 0 && !(math.IsNaN(e.Low) && math.IsNaN(e.High)) {
		e.Widen(contest.Average(componentOf(*e, weight), components), len(answering))
	}
	if e.Fault != "" || e.High-e.Low > muchWider*(own.High-own.Low) {
		noteDissent(e, own, replies, total)
	}
	if e.Fault == "" && silent > noticeable*total {
		e.AddNote(fmt.Sprintf("%ss with %.0f%% of the weight have no such value", e.RivalNoun(), 100*silent/total))
	}
}

// noteDissent names the best rival whose value lies outside an estimate's own interval, or that has one where the
// estimate has none, if it weighs enough to move an end alone.
func noteDissent(e *answer.Estimate, own answer.Estimate, replies []reply, total float64) {
	const longestName, leastShare = 40, 0.025
	for _, reply := range replies {
		differs := reply.Value < own.Low || reply.Value > own.High || e.Fault != "" && vector.IsFinite(reply.Value)
		if differs && reply.Weight > leastShare*total {
			name := prose.Shorten(Label(reply.rival.Info), longestName)
			e.AddNote(fmt.Sprintf("%s, ranked %d, gives %s", name, reply.rival.Rank, prose.End(own, reply.Value)))
			return
		}
	}
}
