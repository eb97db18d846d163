package analysis_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models/joint"
)

// inRuns lays y out against x = 1 to 8, run after run, with some runs to a group.
func inRuns(y []float64, runsEach int, noise, model string, shared ...string) analysis.Setup {
	var x, group, run []float64
	for i := range y {
		x, group, run = append(x, float64(i%8+1)), append(group, float64(i/8/runsEach)), append(run, float64(i/8))
	}
	setup := under(noise, curve([][]float64{x, y}, model))
	setup.Table = table.FromColumns("data", []string{"x", "y", "group", "run"}, x, y, group, run)
	setup.Joint = &analysis.Joint{Column: 2, Sharing: joint.Sharing{Shared: shared}}
	if runsEach > 1 {
		setup.Columns = setup.Columns.With(table.Subject, 3)
	}
	return setup
}

func testsOf(setup analysis.Setup) *analysis.Tests {
	return answersOf(rank(builtIn(), setup), analysis.Questions{Tests: true}).Tests
}

// The values are those of R's anova, for lm, glm with the Poisson and gamma families, and lme.
func TestPValuesAgreeWithR(t *testing.T) {
	lines := []float64{
		2.69, 4.09, 4.58, 6.8, 7.16, 7.59, 9.24, 10.37, 3.44, 4.15, 6.21, 6.79, 7.44, 7.79, 10.61, 11.18, 3.04, 4.57, 5.56, 6.5, 7.71,
		8.69, 9.39, 9.41,
	}
	counts := []float64{
		5, 5, 5, 10, 9, 9, 13, 19, 3, 5, 6, 11, 10, 10, 24, 23, 6, 4, 8, 12, 9, 14, 13, 22,
	}
	skewed := []float64{
		3.08, 3.39, 6.4, 7.17, 9.77, 11.32, 16.3, 16.43, 4.3, 5.85, 6.63, 9.57, 11, 14.41, 20.63, 23.91, 3.05, 3.48, 7.09, 7.48, 12.89,
		12.96, 13.75, 19.46,
	}
	days := []float64{
		1.63, 2.72, 3.98, 4.44, 5.87, 6.81, 7.96, 8.69, 3.37, 4.34, 5.18, 6.53, 7.52, 8.43, 9.61, 10.4, 2.3, 3.44, 4.31, 5.46, 6.43, 7.57,
		8.37, 9.59, 4.87, 6.35, 7.14, 8.18, 9.08, 10.34, 10.87, 11.91, 5.36, 5.94, 7.03, 8, 9.01, 10.02, 11.17, 12.04, 4.31, 5.68, 6.37,
		7.37, 8.39, 9.55, 10.4, 11.4,
	}
	for _, c := range []struct {
		setup        analysis.Setup
		parameter    string
		statistic, p float64
	}{
		{inRuns(lines, 1, "constant", "poly:1", "c0"), "c1", 3.1179, 0.06628},
		{inRuns(counts, 1, "counts", "a*exp(b*x)", "b"), "a", 1.8915, 0.3884},
		{inRuns(skewed, 1, "proportional", "a*exp(b*x)", "b"), "a", 7.8009, 0.00313},
		{inRuns(skewed, 1, "lognormal", "a*exp(b*x)", "b"), "a", 8.4359, 0.002205},
		{inRuns(days, 3, "constant", "poly:1", "c1"), "c0", 19.386, 0.0117},
	} {
		tests := testsOf(c.setup).Sharing
		got := tests[slices.IndexFunc(tests, func(test analysis.SharingTest) bool { return test.Parameter == c.parameter })]
		near(t, c.setup.Noise+"'s statistic", got.Statistic/c.statistic, 1, 0.003)
		near(t, c.setup.Noise+"'s P", got.P/c.p, 1, 0.01)
	}
}

func TestEveryPairHoldsAtOnce(t *testing.T) {
	const sets = 100
	held := 0.0
	for seed := range uint64(sets) {
		random, y := rand.New(rand.NewPCG(seed, 9)), make([]float64, 40)
		for i := range y {
			y[i] = float64(i%8+1) + 0.5*random.NormFloat64()
		}
		held++
		for _, pair := range testsOf(inRuns(y, 1, "constant", "a*x")).Contrasts {
			if !pair.IsRatio || pair.Low > 1 || pair.High < 1 {
				held--
				break
			}
		}
	}
	near(t, "the share of sets in which all ten hold", held/sets, 0.95, 0.045) // it would be 0.73 with no correction
}

func TestOnlyNestedModelsAreTested(t *testing.T) {
	columns := sample(30, 3, 0.3, bent)
	result := rank(builtIn(), under("constant", curve(columns, "poly:1", "poly:2", "a*exp(b*x)", "a*x")))
	var pairs []string
	for _, test := range answersOf(result, analysis.Questions{Tests: true}).Tests.Nested {
		pairs = append(pairs, test.Simple.ID+" in "+test.Full.ID)
		simple, full := result.Candidate(test.Simple.ID).Fit.Summary.Curve, result.Candidate(test.Full.ID).Fit.Summary.Curve
		near(t, "F", test.Statistic, (simple.RSS-full.RSS)/float64(full.P-simple.P)/(full.RSS/27), 1e-6)
	}
	if slices.Sort(pairs); strings.Join(pairs, ", ") != "a*x in poly:2, poly:1 in poly:2" {
		t.Error(pairs)
	}
}

func TestAListedModelTakesClauses(t *testing.T) {
	reg, columns := builtIn(), sample(30, 1, 0.01, func(x float64) float64 { return 0.1 + 0.9/(1+x*x/9) })
	result := rank(reg, curve(columns, "IC50; top = 1"))
	winner := result.Standings.Rows[0]
	if p := winner.Fit.Parameters[1]; winner.Info.ID != "four-parameter-logistic; top=1" || p.Name != "top" || !p.Fixed {
		t.Fatalf("%s has %+v", winner.Info.ID, p)
	}
	near(t, "the IC50 that it declares", answersOf(must(reopen(t, reg, saved(result))), analysis.Questions{}).Derived[0].Value, 3, 0.1)
	constraints := result.Constraints(winner.Info)
	constraints[1].Fixed, constraints[0].Low, constraints[0].High = false, 0, math.Inf(1)
	if model := result.Constrain(winner.Info, constraints); model != "four-parameter-logistic; bottom>0" {
		t.Error(model)
	}
	for model, want := range map[string]string{"hill; top=1": "its parameters are: vmax, km, n", "segments; a=1": "not one formula"} {
		if _, err := analysis.Rank(t.Context(), reg, curve(columns, model), nil, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", model, err)
		}
	}
}

// The values are those of R's anova for lme(y ~ x + group, random = ~ 1 | day/group).
func TestGroupsAreComparedWithinDays(t *testing.T) {
	y := []float64{
		0.84, 1.64, 2.6, 3.64, 1.44, 2.43, 3.38, 4.32, 2.01, 3.2, 4.1, 5.02, 2.56, 3.63, 4.49, 5.61, 3.48, 4.67, 5.66, 6.55, 3.9, 5.1,
		6.09, 7.08, -0.4, 0.49, 1.6, 2.66, 0.34, 1.24, 2.41, 3.41, 0.1, 1.3, 2.05, 3.17,
	}
	var x, group, day []float64
	for i := range y {
		x, group, day = append(x, float64(i%4+1)), append(group, float64(i/4%3)), append(day, float64(i/12))
	}
	setup := under("constant", curve([][]float64{x, y}, "a + b*x; b=1"))
	setup.Table = table.FromColumns("data", []string{"x", "y", "group", "day"}, x, y, group, day)
	setup.Joint, setup.Columns = &analysis.Joint{Column: 2}, setup.Columns.With(table.Subject, 3)
	test := testsOf(setup).Sharing[0]
	near(t, "F", test.Statistic, 12.906, 0.25)
	near(t, "P", test.P, 0.018, 0.001)
}

func TestAMeanOverSubjectsCountsEachOnce(t *testing.T) {
	x, day := []float64{1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2}, []float64{1, 1, 2, 2, 3, 3, 1, 1, 2, 2, 3, 3}
	y := []float64{0.9, 1.1, 1.9, 2.1, 2.9, 3.1, 1.9, 2.1, 2.8, 3.2, 3.9, 4.1}
	setup := under("constant", curve([][]float64{x, y}, "poly:1"))
	setup.Table, setup.Columns = table.FromColumns("data", []string{"x", "y", "day"}, x, y, day), setup.Columns.With(table.Subject, 2)
	near(t, "the SEM", rank(builtIn(), setup).Replicates()[0].SEM, 1/math.Sqrt(3), 1e-9)
}

// threeDays has two kinds on each, whose lines differ by a lift, and which bend a little.
func threeDays(lift float64, models ...string) analysis.Setup {
	var x, y, kind, day []float64
	random := rand.New(rand.NewPCG(4, 4))
	for i := range 60 {
		x, kind, day = append(x, float64(i%10)), append(kind, float64(i/10%2)), append(day, float64(i/20))
		y = append(y, 2*x[i]+0.06*x[i]*x[i]+4*day[i]+lift*kind[i]+random.NormFloat64())
	}
	setup := curve([][]float64{x, y}, models...)
	setup.Table, setup.Columns = table.FromColumns("data", []string{"x", "y", "kind", "day"}, x, y, kind, day), setup.Columns.With(table.Subject, 3)
	return setup
}

func TestATermThatIsAddedIsJudgedWithinSubjects(t *testing.T) {
	test := testsOf(under("constant", threeDays(0, "poly:1", "poly:2"))).Nested[0]
	if test.Residual != 55 || !(test.P < 0.02) {
		t.Errorf("got %+v, want the 55 degrees of freedom that lme has", test.Test)
	}
}

func TestTwoKindsArePointedOutAmongNamedSubjects(t *testing.T) {
	setup := threeDays(6, "poly:2")
	if split := rank(builtIn(), setup).Labelled.Split; split == nil || split.Column != 2 {
		t.Errorf("the split is %+v", split)
	}
	setup.Columns, setup.Joint = setup.Columns.With(table.Subject, table.None), &analysis.Joint{Column: 3}
	if name := rank(builtIn(), setup).SubjectsName(); name != "" {
		t.Errorf("grouped by day, %s is taken for subjects", name)
	}
}

func TestNoFitThatPoolsNamedSubjectsIsShownOnTheWay(t *testing.T) {
	steps := 0
	must(analysis.Rank(t.Context(), builtIn(), threeDays(0, "poly:1", "poly:2"), nil, func(p analysis.Progress) {
		steps++
		if partial := p.Partial(); len(partial.Standings.Rows) > 0 || partial.Pending == 0 {
			t.Errorf("step %d has %d rows", steps, len(partial.Standings.Rows))
		}
	}))
	if steps == 0 {
		t.Error("there was no progress")
	}
}
