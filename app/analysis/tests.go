package analysis

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/models/answer/significance"
	"github.com/pithfit/pith/models/joint"
	"github.com/pithfit/pith/models/pack"
	"github.com/pithfit/pith/models/population"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/censor"
	"github.com/pithfit/pith/registry/contest"
	"github.com/pithfit/pith/registry/rowset"
)

// Tests are the P values of a candidate, and how its groups compare pair by pair.
type Tests struct {
	Sharing   []SharingTest
	Nested    []NestedTest
	Contrasts []answer.Contrast
	Remarks   []string // on what could not be tested
}

// SharingTest is of one value of a parameter for all the groups, against one for each.
type SharingTest struct {
	Parameter string
	significance.Test
	Lead float64 // the bits by which a value for each is ahead, or NaN if the user decided
}

// NestedTest is of a class against a fuller one that it is a special case of.
type NestedTest struct {
	Simple, Full registry.Info
	significance.Test
	Lead float64 // the bits by which the fuller one is ahead
	// Irregular says that the fuller one has a parameter that means nothing in the special case, so that P is too small.
	Irregular bool
}

// The limits on what is compared.
const (
	mostContrasted = 12 // groups
	mostTried      = 8  // rows of the ranking, beside any that were named
	mostNested     = 3  // of those
)

// test fits whatever a candidate must be set against. The only error is ctx's own.
func (r *Result) test(ctx context.Context, candidate *registry.Candidate) (*Tests, error) {
	tests := &Tests{}
	entries, _ := r.Setup.Candidates.Entries(r.registry, r.Data)
	if entries == nil || r.part != nil || r.Absent != nil {
		tests.Remarks = []string{"The tests need the models to be fitted again, and they cannot be here."}
		return tests, nil
	}
	t := tester{Result: r, ctx: ctx, tests: tests, entries: entries, bare: r.registry.Clone()}
	t.bare.Benchmarks = nil
	for _, sharing := range candidate.Fit.Sharing {
		t.testSharing(candidate, sharing)
	}
	if len(r.Data.Groups) > mostContrasted {
		tests.Remarks = append(tests.Remarks, fmt.Sprintf("Pairs are compared for up to %d groups.", mostContrasted))
	}
	for _, row := range r.Standings.Rows {
		isClose := row.Rank <= mostTried && row.Behind < contest.AllowedBits && len(tests.Nested) < mostNested
		if !r.IsSample() && (isClose || r.Setup.Candidates.Names(row.Info.ID)) {
			t.testNested(candidate, row.Candidate)
		}
	}
	return tests, ctx.Err()
}

type tester struct {
	*Result
	ctx     context.Context
	tests   *Tests
	entries []contest.Entry
	bare    *registry.Registry
}

// refit fits a candidate's class to the data of a result, with the given parameters shared and the rest separate. It
// returns nil if that fails.
func (t tester) refit(on Result, candidate *registry.Candidate, pattern []registry.Sharing, noise string) *registry.Candidate {
	if on.Setup.Joint != nil {
		var sharing joint.Sharing
		for _, s := range pattern {
			if s.Shared {
				sharing.Shared = append(sharing.Shared, s.Name)
			} else {
				sharing.Separate = append(sharing.Separate, s.Name)
			}
		}
		on.Setup.Joint = &Joint{Column: on.Setup.Joint.Column, Sharing: sharing, LeftOut: on.Setup.Joint.LeftOut}
	}
	entries := entriesOf([]registry.Row{{Candidate: candidate}}, t.entries)
	if len(entries) == 0 {
		return nil
	}
	result, err := on.fit(t.ctx, t.bare, entries, contest.Options{Noise: noise})
	if err != nil || result.Ranking.Candidates[0].Fit == nil {
		return nil
	}
	return &result.Ranking.Candidates[0]
}

// testSharing leaves the other parameters as the candidate has them.
func (t tester) testSharing(candidate *registry.Candidate, own registry.Sharing) {
	isFixed := func(p registry.Parameter) bool { return p.Name == own.Name && p.Fixed }
	if slices.ContainsFunc(candidate.Fit.Parameters, isFixed) {
		return
	}
	hasSubjects := t.SubjectColumn() != table.None
	simple, full := candidate, candidate
	if own.Shared || !hasSubjects {
		opposite := slices.Clone(candidate.Fit.Sharing)
		opposite[slices.IndexFunc(opposite, func(s registry.Sharing) bool { return s.Name == own.Name })].Shared = !own.Shared
		if full = t.refit(*t.Result, candidate, opposite, t.Noise.Noise); !own.Shared {
			simple, full = full, simple
		}
	}
	var asked *answer.Fit
	if simple != nil && full != nil {
		between := *full
		between.Fit = population.ForContrasts(t.Data, full.Fit)
		asked, _ = answer.New(t.Data, &between)
	}
	if asked == nil {
		t.tests.Remarks = append(t.tests.Remarks, own.Name+" could not be fitted both ways, so it has no test.")
		return
	}
	test := SharingTest{Parameter: own.Name, Lead: own.Lead}
	if own.Shared {
		test.Lead = -own.Lead
	}
	if hasSubjects {
		test.Test = asked.Equal(own.Name)
	} else {
		test.Test = significance.Nested(t.Data, simple.Fit, full.Fit)
	}
	t.tests.Sharing = append(t.tests.Sharing, test)
	if len(t.Data.Groups) > mostContrasted {
		return
	}
	scale, isOfDose := pack.ScaleOf(candidate.Info)
	if !isOfDose || scale.Midpoint != own.Name {
		scale = pack.Scale{}
	}
	contrasts, _ := asked.Contrasts(t.ctx, own.Name, scale.Base) // test reports ctx's error
	for i := range contrasts {
		if scale.Base != 0 {
			contrasts[i].Name = "ec50"
		}
	}
	t.tests.Contrasts = append(t.tests.Contrasts, contrasts...)
}

// testNested finds out whether the larger of two classes can give the very curve of the smaller, by fitting it to that.
func (t tester) testNested(simple, full *registry.Candidate) {
	const exact = 1e-10 // of the curve's own sum of squares
	if simple.Fit.Summary.FreeParameters() > full.Fit.Summary.FreeParameters() {
		simple, full = full, simple
	}
	if simple.Fit.Summary.FreeParameters() == full.Fit.Summary.FreeParameters() || !varyAlike(simple.Fit, full.Fit) {
		return
	}
	clean, rows := *t.Result, *t.Rows
	rows.Data = t.Data.Subset(rowset.Even(t.Data.Len(), t.Data.Len()))
	rows.Data.Y, rows.Data.Sigma, rows.Data.OutOf = simple.Fit.Values(t.Data.X), nil, nil
	delete(rows.Data.Roles, censor.Role)
	clean.Rows, clean.Labelled, clean.Setup.Columns = &rows, Labelled{}, t.Setup.Columns.With(table.Subject, table.None)
	imitation := t.refit(clean, full, full.Fit.Sharing, registry.ConstantNoise)
	if imitation == nil || !imitation.Fit.Exact() && imitation.Fit.Summary.Curve.RSS > exact*spreadOf(rows.Data).squares {
		return
	}
	code := t.Standings.Score
	t.tests.Nested = append(t.tests.Nested, NestedTest{
		Simple: simple.Info, Full: full.Info, Test: significance.Nested(t.Data, simple.Fit, full.Fit),
		Lead:      simple.Scores[code].Bits - full.Scores[code].Bits,
		Irregular: slices.ContainsFunc(imitation.Fit.Parameters, func(p registry.Parameter) bool { return !p.Fixed && math.IsNaN(p.StdErr) }),
	})
}

// varyAlike reports whether the same number of parameters vary between any subjects of two fits.
func varyAlike(a, b *registry.Fit) bool {
	return population.Of(a) == nil || population.Of(a).Estimated() == population.Of(b).Estimated()
}
