package contest_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
)

func component(low, value, high, weight float64) contest.Component {
	return contest.Component{Value: value, Interval: registry.Interval{Low: low, High: high}, Weight: weight}
}

func TestAnExactFitHasNoLargerContender(t *testing.T) {
	standings := asked(scattered(12, 0, 0, func(x float64) float64 { return 1 + 2*x }), "constant", "poly:1-2").By("nml")
	standings.Rows[1].Behind = contest.AllowedBits / 2
	if contenders := contest.Contenders(standings); len(contenders) != 1 {
		t.Errorf("%d curves contend with an exact line", len(contenders)-1)
	}
}

func TestCurvesThatAgreeAtTheDataShareTheirRowsWeight(t *testing.T) {
	rows := asked(scattered(30, 0, 0.3, math.Sqrt), "constant", "poly:1-3").By("nml").Rows
	contenders := contest.Contenders(registry.Standings{Rows: []registry.Row{
		{Candidate: rows[0].Candidate, Rank: 1},
		{Candidate: rows[1].Candidate, Rank: 2, Behind: 2, Alike: []*registry.Candidate{rows[2].Candidate}},
	}})
	for i, want := range []float64{1, 0.25, 0.25} {
		if got := contenders[i].Weight; got != want {
			t.Errorf("%s weighs %g, want %g", contenders[i].Info.ID, got, want)
		}
	}
}

func TestAnAverageEndsWhereTheMixtureHasItsTail(t *testing.T) {
	const z = 1.959964
	got := contest.Average(component(-z, 0, z, 3), []contest.Component{component(4-z, 4, 4+2*z, 1)})
	above := (3*distuv.UnitNormal.Survival(got.High) + distuv.Normal{Mu: 4, Sigma: 2}.Survival(got.High)) / 4
	if math.Abs(above-0.025) > 1e-5 {
		t.Errorf("%v of the mixture lies above %v", above, got.High)
	}
	if got.Low != -z {
		t.Errorf("the lower end has moved inwards, to %v", got.Low)
	}
}

func TestAnAverageOfAwkwardIntervals(t *testing.T) {
	inf, own := math.Inf(1), component(-2, 0, 2, 1)
	for name, c := range map[string]struct {
		own, rival contest.Component
		low, high  float64
	}{
		"the same":            {own, own, -2, 2},
		"slight and far off":  {own, component(1e9, 2e9, 3e9, 0.001), -2, 2.018},
		"open":                {own, component(-2, 0, inf, 1), -2, inf},
		"open but slight":     {own, component(-2, 0, inf, 0.01), -2, 2.015},
		"open itself":         {component(-inf, 0, 2, 1), own, -inf, 2},
		"exact":               {component(0, 0, 0, 1), component(5, 5, 5, 1), 0, 5},
		"a bound of no value": {component(-inf, math.NaN(), 1, 1), own, -inf, 1.678},
	} {
		got := contest.Average(c.own, []contest.Component{c.rival})
		if got.Low != c.low || got.High != c.high && !(math.Abs(got.High-c.high) < 0.002) {
			t.Errorf("%s: %v, want %v to %v", name, got, c.low, c.high)
		}
	}
}
