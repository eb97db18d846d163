package factors_test

import (
	"errors"
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/models"
	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/axis"
	"github.com/pithfit/pith/registry/contest"
	"github.com/pithfit/pith/registry/exposure"
	"github.com/pithfit/pith/scoring"
)

var trials = flag.Int("trials", 8, "the data sets of each kind on which the choice of terms is checked")

// row is a dose from 0 to 10, one of three diets, and one of two sites.
type row struct{ dose, diet, site float64 }

func is(value, label float64) float64 {
	if value == label {
		return 1
	}
	return 0
}

func experiment(rows int, y func(row) float64) *registry.Data {
	data := &registry.Data{
		X: make([][]float64, 3), XNames: []string{"dose", "diet", "site"},
		XAxes: axis.Axes{{}, {Labels: []string{"a", "b", "c"}}, {Labels: []string{"north", "south"}}},
	}
	for i := range rows {
		r := row{10 * (float64(i) + 0.5) / float64(rows), float64(i % 3), float64(i / 3 % 2)}
		data.X[0], data.X[1], data.X[2] = append(data.X[0], r.dose), append(data.X[1], r.diet), append(data.X[2], r.site)
		data.Y = append(data.Y, y(r))
	}
	return data
}

func winner(t testing.TB, data *registry.Data, noise string, ids ...string) *registry.Candidate {
	var r registry.Registry
	if err := errors.Join(models.Register(&r), scoring.Register(&r)); err != nil {
		t.Fatal(err)
	}
	classes := r.Defaults(data)
	if ids != nil {
		classes = slices.DeleteFunc(classes, func(c registry.Class) bool { return !slices.Contains(ids, c.Info().ID) })
	}
	outcome, err := contest.Run(t.Context(), &r, data, contest.Entries(classes, nil), contest.Options{Noise: noise})
	if err != nil {
		t.Fatal(err)
	}
	return outcome.By("nml").Rows[0].Candidate
}

func names(fit *registry.Fit) string {
	var all []string
	for _, p := range fit.Parameters {
		all = append(all, p.Name)
	}
	return strings.Join(all, " ")
}

func TestTheBitsChooseWhatTheLabelsDo(t *testing.T) {
	for _, c := range []struct {
		name, want string
		curve      func(row) float64
	}{
		{"nothing", "c0", func(row) float64 { return 5 }},
		{"a shift", "intercept slope_dose diet[b] diet[c]", func(r row) float64 { return r.dose + 2*is(r.diet, 1) - is(r.diet, 2) }},
		{"two shifts", "intercept diet[b] diet[c] site[south]", func(r row) float64 { return 2*is(r.diet, 2) - 1.5*r.site }},
		{"a slope", "intercept slope_dose site[south] slope_dose_site[south]", func(r row) float64 { return r.dose + r.site*(4-0.8*r.dose) }},
		{"effects that cross", "intercept diet[b] diet[c] site[south] diet_site[b, south] diet_site[c, south]", func(r row) float64 {
			return 1.5 * (r.diet - 1) * (2*r.site - 1)
		}},
		{"a ceiling", "vmax[north] vmax[south] km", func(r row) float64 { return (40 + 15*r.site) * r.dose / (1.5 + r.dose) }},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			random, right := rand.New(rand.NewPCG(21, uint64(len(c.name)))), 0
			for range *trials {
				data := experiment(90, func(r row) float64 { return c.curve(r) + random.NormFloat64() })
				if got := names(winner(t, data, "").Fit); got == c.want {
					right++
				} else {
					t.Log(got)
				}
			}
			if t.Logf("the true terms in %d of %d", right, *trials); 4*right < 3**trials {
				t.Fail()
			}
		})
	}
}

// The rate ratio of two groups and its error have closed forms.
func TestAnExposureGivesRatesAndTheirRatio(t *testing.T) {
	counts, exposures := []float64{3, 10, 7, 30, 12, 58}, []float64{100, 500, 400, 300, 150, 550}
	data := &registry.Data{
		X: [][]float64{{0, 0, 0, 1, 1, 1}}, XNames: []string{"arm"}, XAxes: axis.Axes{{Labels: []string{"a", "b"}}},
		Roles: map[registry.Role]registry.Column{exposure.Role: {Values: exposures}},
	}
	for i, count := range counts {
		data.Y = append(data.Y, count/exposures[i])
	}
	best := winner(t, data, "")
	if got := names(best.Fit); got != "intercept arm[b]" {
		t.Fatal(got)
	}
	rate, ratio := best.Fit.Parameters[0], best.Fit.Parameters[1]
	if math.Abs(rate.Value-math.Log(0.02)) > 1e-5 || math.Abs(ratio.Value-math.Log(5)) > 1e-5 || math.Abs(ratio.StdErr-math.Sqrt(1/20.0+1/100.0)) > 1e-4 {
		t.Errorf("%+v and %+v", rate, ratio)
	}
}

func TestTheChoiceDoesNotDependOnWhichLabelIsFirst(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	data := experiment(90, func(r row) float64 {
		return distuv.Poisson{Lambda: math.Exp(1 + 0.1*r.dose + r.diet), Src: random}.Rand()
	})
	before := winner(t, data, "counts", "log-shifts")
	turned := &registry.Data{X: [][]float64{data.X[0], slices.Clone(data.X[1]), data.X[2]}, Y: data.Y, XNames: data.XNames, XAxes: data.XAxes}
	for i, diet := range data.X[1] {
		turned.X[1][i] = math.Mod(diet+1, 3)
	}
	after := winner(t, turned, "counts", "log-shifts")
	one, _ := registry.Length(data, before.Fit, scoring.NML{})
	other, _ := registry.Length(turned, after.Fit, scoring.NML{})
	if names(before.Fit) != "intercept slope_dose diet[b] diet[c]" || math.Abs(one.Bits-other.Bits) > 0.01 {
		t.Errorf("%s takes %v bits, and then %v", names(before.Fit), one.Bits, other.Bits)
	}
}

func TestARatioIsNotReportedWhereItDependsOnAnotherColumn(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	data := experiment(120, func(r row) float64 {
		return distuv.Poisson{Lambda: math.Exp(2 + 0.5*r.diet + r.site*(2-0.3*r.dose)), Src: random}.Rand()
	})
	var got []string
	for _, m := range winner(t, data, "counts", "log-interactions").Fit.Model.(answer.Reporter).Reported() {
		got = append(got, m.Name)
	}
	if !slices.Equal(got, []string{"ratio_diet[b]", "ratio_diet[c]"}) {
		t.Error(got)
	}
}

func TestLabelsThatNeverMeetGetNoParameter(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	data := experiment(120, func(row) float64 { return 0 })
	for i, diet := range data.X[1] {
		data.X[2][i] *= 1 - is(diet, 2)
		data.Y[i] = 5*is(diet, 1)*data.X[2][i] + random.NormFloat64()
	}
	if got := names(winner(t, data, "constant", "interactions").Fit); got != "intercept diet[b] diet[c] site[south] diet_site[b, south]" {
		t.Error(got)
	}
}

func TestAFactorTooWeakOrRareForASampleOfTheRowsIsStillFound(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	data := experiment(30_000, func(r row) float64 {
		return (40+15*r.site+0.15*r.diet)*r.dose/(1.5+r.dose) + random.NormFloat64()
	})
	if got := names(winner(t, data, "constant", "michaelis-menten-by-label").Fit); !strings.Contains(got, "vmax[c, south]") {
		t.Error(got)
	}
	data.XAxes[2].Labels = append(data.XAxes[2].Labels, "west")
	rare := &registry.Data{X: data.X, Y: data.Y, XNames: data.XNames, XAxes: data.XAxes}
	for _, i := range []int{10_001, 20_002, 25_003} {
		rare.X[1][i], rare.X[2][i], rare.Y[i] = 0, 2, 5
	}
	if got := names(winner(t, rare, "constant", "michaelis-menten-by-label").Fit); !strings.Contains(got, "west]") {
		t.Error(got)
	}
}

func BenchmarkFactors(b *testing.B) {
	random := rand.New(rand.NewPCG(7, 8))
	for name, rows := range map[string]int{"1000": 1000, "100000": 100_000} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				winner(b, experiment(rows, func(r row) float64 { return r.dose*(1+r.site) + r.diet + random.NormFloat64() }), "")
			}
		})
	}
}
