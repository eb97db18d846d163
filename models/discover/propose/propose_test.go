package propose

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pithfit/pith/models/discover/form"
	"github.com/pithfit/pith/models/discover/screen"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/registry"
)

// bench is a proposer for the exact values of a law of x1 and x2.
type bench struct {
	*Proposer
	t      *testing.T
	law    string
	fitter *screen.Fitter
}

var modest = form.Range{Low: 1, High: 3}

func newBench(t *testing.T, law string, ranges ...form.Range) bench {
	t.Helper()
	const rows = 100
	random := rand.New(rand.NewPCG(2, 2))
	data := &registry.Data{X: make([][]float64, len(ranges))}
	for j, within := range ranges {
		for range rows {
			data.X[j] = append(data.X[j], within.Low+(within.High-within.Low)*random.Float64())
		}
	}
	b := bench{t: t, law: law, fitter: new(screen.Fitter)}
	root := b.parse(law).Tree()
	for i := range rows {
		data.Y = append(data.Y, root.At(nil, data.X, i))
	}
	b.Proposer = New(b.fitter, screen.NewSample(data, rows), form.Prices{Columns: ranges})
	return b
}

func (b bench) parse(text string) *formula.Formula {
	b.t.Helper()
	parsed, err := formula.Parse(text, make([]string, 2))
	if err != nil {
		b.t.Fatal(err)
	}
	return parsed
}

// fitted is a formula fitted to the law from some values.
func (b bench) fitted(text string, start ...float64) form.Sum {
	b.t.Helper()
	s, _ := form.Read(b.parse(text).Tree(), start, []float64{0, 0})
	s = s.Thawed()
	if math.IsInf(b.fitter.Fit(b.Sample, s, screen.Effort{Steps: 40, Tolerance: 1e-6}), 0) {
		b.t.Fatalf("%s cannot be fitted to %s", text, b.law)
	}
	return s
}

// reaches checks that some trial, once fitted, is the law.
func (b bench) reaches(trials []Trial) {
	b.t.Helper()
	isLaw := func(trial Trial) bool { return b.fitter.Fit(b.Sample, trial.Form, screen.Effort{Steps: 40}) < 1e-18 }
	if !slices.ContainsFunc(trials, isLaw) {
		b.t.Errorf("none of %d trials is %s", len(trials), b.law)
	}
}

func (b bench) sown(seedings []Seeding) []Trial {
	var trials []Trial
	for _, seeding := range seedings {
		trials = append(trials, seeding(b.fitter)...)
	}
	return trials
}

func TestTheSimplestIsAnyProductOfPowers(t *testing.T) {
	for law, second := range map[string]form.Range{"3*x1^0.77/x2^1.3": modest, "3*x1^0.77/x2^3": {Low: -2, High: 2}} {
		b := newBench(t, law, modest, second)
		b.reaches(b.Simplest())
	}
}

func TestEveryViewUndoesItsFunction(t *testing.T) {
	b := newBench(t, "x1", modest, modest)
	for _, o := range outers {
		const y = 0.6
		u, _ := o.undo(y)
		back := b.fitter.Values(b.Sample, form.Sum{form.Exactly(1, form.Of(o.Func, form.Exactly(u)).To(o.power))})[0]
		if math.Abs(back-y) > 1e-12 {
			t.Errorf("function %d to the power %g gives back %g", o.Func, o.power, back)
		}
	}
}

func TestSeedingsFindASumThroughEachKindOfView(t *testing.T) {
	for _, law := range []string{
		"2*x1^2-3/x2", "1/(2*x1+x2^2)", "sqrt(3*x1^2+x2^2)", "exp(0.4*x1*x2-2/x1)", "log(x1^2+2*x2)", "(1+2*x1)/(3+x1*x2)",
	} {
		b := newBench(t, law, modest, modest)
		b.reaches(b.sown(b.Seedings(30)))
	}
}

func TestARegressionAroundAFunctionUsesItAsAColumn(t *testing.T) {
	b := newBench(t, "1/(5+x2+x1*cos(x1*x2))", modest, modest)
	b.reaches(b.sown(b.Around(b.fitter, form.Of(form.Cos, form.Exactly(1, form.X(0, 1), form.X(1, 1))), 24)))
}

func TestTheLeadIsTheColumnsWithWholePowers(t *testing.T) {
	for _, first := range []form.Range{modest, {Low: -2, High: 2}} {
		b := newBench(t, "x2^0.4/x1", first, modest)
		if lead := (form.Sum{form.Exactly(1, b.lead(b.fitter)...)}).String(); lead != "1/x1" {
			t.Errorf("with x1 in %v, the lead is %s", first, lead)
		}
	}
}

func TestGrowthAddsOrMultipliesInTheMissingPiece(t *testing.T) {
	for _, law := range []string{"x1*x2+0.2/x1", "x1*x2*exp(-0.2*x2)", "x1*x2/(1+0.02*x1^2)", "x1*x2+0.1*sin(9*x1+1)"} {
		b := newBench(t, law, modest, modest)
		trials, _ := b.growths(b.fitter, b.fitted("a*x1*x2", 1))
		b.reaches(trials)
	}
}

func TestEditsShiftBendAndSwap(t *testing.T) {
	for law, parent := range map[string]string{
		"x1/(x2+0.6)": "a*x1/x2", "x1*sin(0.5*x2)": "a*x1*x2", "x1*erf(0.5*x2)": "x1*tanh(a*x2)",
	} {
		b := newBench(t, law, modest, modest)
		b.reaches(b.edits(b.fitter, b.fitted(parent, 0.5)))
	}
}

func TestReshapingKeepsTheArgumentAndChangesTheFunction(t *testing.T) {
	b := newBench(t, "x1/sqrt(1-0.08*x2^2/x1^2)", modest, modest)
	b.reaches(b.reshapings(b.fitter, b.fitted("x1*exp(k*x2/x1)", 0.1)))
}

func TestAResumChoosesAllOfABracketAfresh(t *testing.T) {
	b := newBench(t, "sqrt(x1^2+0.5*x2^2)", modest, modest)
	parent := b.fitted("sqrt(a*x1^2+b*x2^2+c*x1*x2)", 1, 1, 1)
	if !slices.ContainsFunc(b.resums(b.fitter, parent), func(trial Trial) bool { return trial.Form.Parameters() == 2 }) {
		t.Error("no trial has only the law's two terms")
	}
	b.reaches(b.resums(b.fitter, parent))
}

func TestEqualsLeadFromAStandInToTheLaw(t *testing.T) {
	kelvin := form.Range{Low: 290, High: 350}
	for _, law := range []string{"x2*exp(-3000/x1)", "x2*exp(0.03*x1)", "x2*exp(-700/(x1-180))", "x2*(x1-200)^3.3", "x2/(420-x1)^2.7"} {
		b := newBench(t, law, kelvin, modest)
		b.reaches(b.Equals(b.fitter, b.fitted("x2*x1^n", 9)))
	}
}

func TestPlainPowersHaveNoEquals(t *testing.T) {
	b := newBench(t, "x1^2/x2", modest, modest)
	if trials := b.Equals(b.fitter, b.fitted("a*x1^2/x2", 1)); len(trials) > 0 {
		t.Errorf("it has %d", len(trials))
	}
}
