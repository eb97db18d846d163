package joint_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pithfit/pith/models"
	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/models/joint"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
	"github.com/pithfit/pith/scoring"
)

const (
	saturating = "v*x/(km+x)"
	sigmoid    = "lo+(hi-lo)/(1+(x/ec50)^n)"
)

func newRegistry(t testing.TB) *registry.Registry {
	var r registry.Registry
	if err := models.Register(&r); err != nil {
		t.Fatal(err)
	}
	if err := scoring.Register(&r); err != nil {
		t.Fatal(err)
	}
	return &r
}

// grouped draws some groups at the same x, with their rows interleaved.
func grouped(groups int, x []float64, y func(group int, x float64) float64) *registry.Data {
	data := &registry.Data{X: make([][]float64, 2)}
	for group := range groups {
		data.Groups = append(data.Groups, fmt.Sprint("G", group))
	}
	for _, at := range x {
		for group := range groups {
			addRow(data, group, at, y(group, at))
		}
	}
	return data
}

func addRow(data *registry.Data, group int, x, y float64) {
	data.X[0], data.X[1], data.Y = append(data.X[0], x), append(data.X[1], float64(group)), append(data.Y, y)
}

func steps(count int, step float64) (x []float64) {
	for i := range count {
		x = append(x, float64(i+1)*step)
	}
	return x
}

func doses() (x []float64) {
	for i := range 12 {
		x = append(x, 0.01*math.Pow(2.5, float64(i)))
	}
	return x
}

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 14)) }

// rank ranks one model, or the defaults for "".
func rank(t testing.TB, data *registry.Data, model, noise string, sharing joint.Sharing) registry.Standings {
	t.Helper()
	reg := newRegistry(t)
	var entries []contest.Entry
	if model == "" {
		entries = contest.Entries(joint.Defaults(reg, data), nil)
	} else if classes, err := reg.Resolve(model, nil); err != nil {
		t.Fatal(err)
	} else {
		entries = contest.Entries(nil, classes)
	}
	outcome, err := joint.Run(context.Background(), reg, data, entries, sharing, contest.Options{Noise: noise})
	if err != nil {
		t.Fatal(err)
	}
	return outcome.By("nml")
}

func best(t testing.TB, data *registry.Data, model, noise string, sharing joint.Sharing) *registry.Fit {
	t.Helper()
	standings := rank(t, data, model, noise, sharing)
	if len(standings.Rows) == 0 {
		t.Fatalf("%s under %q noise: %s", model, noise, standings.Unranked[0].Reason)
	}
	return standings.Rows[0].Fit
}

func sharedIn(fit *registry.Fit) string {
	var names []string
	for _, p := range fit.Sharing {
		if p.Shared {
			names = append(names, p.Name)
		}
	}
	return strings.Join(names, " ")
}

func near(a, b, share float64) bool { return math.Abs(a-b) <= share*math.Abs(b) }

// The same fit can be typed as one formula in x and the group.
func TestAgreesWithOneFormulaForBothGroups(t *testing.T) {
	random := seeded(1)
	data := grouped(2, steps(15, 0.5), func(group int, x float64) float64 {
		return (40 + 25*float64(group)) * x / (1.5 + x) * math.Exp(0.04*random.NormFloat64())
	})
	for i, y := range data.Y {
		data.Y[i] = math.Round(y)
	}
	reg := newRegistry(t)
	whole, err := reg.Resolve("(a*(1-x2)+b*x2)*x1/(km+x1)", []string{"", ""})
	if err != nil {
		t.Fatal(err)
	}
	for _, noise := range []string{"constant", "proportional", "lognormal", "counts", "outliers"} {
		plain := &registry.Data{X: data.X, Y: data.Y}
		outcome, err := contest.Run(context.Background(), reg, plain, contest.Entries(nil, whole), contest.Options{Noise: noise})
		if err != nil {
			t.Fatal(err)
		}
		want := outcome.Candidates[0].Fit
		got := best(t, data, saturating, noise, joint.Sharing{Shared: []string{"km"}, Exactly: true})
		for i, name := range []string{"v[G0]", "v[G1]", "km"} {
			p, q := got.Parameters[i], want.Parameters[i]
			if p.Name != name || !near(p.Value, q.Value, 1e-4) || !near(p.StdErr, q.StdErr, 2e-3) {
				t.Errorf("under %s noise, %v should be %v", noise, p, q)
			}
		}
		if a, b := answer.Correlations(got)[0][1], answer.Correlations(want)[0][1]; !near(a, b, 1e-3) {
			t.Errorf("under %s noise, the groups' v are correlated by %g, not %g", noise, a, b)
		}
		own, both := got.Group(1).Bands([][]float64{{3}}), want.Bands([][]float64{{3}, {1}})
		if !near(own.Confidence[0], both.Confidence[0], 2e-3) || !near(own.Prediction[0], both.Prediction[0], 2e-3) {
			t.Errorf("under %s noise, one group's bands are %v, not %v", noise, own, both)
		}
	}
}

func TestFindsWhatIsShared(t *testing.T) {
	names := []string{"lo", "hi", "ec50", "n"}
	for pattern := range 16 {
		random, groups := seeded(uint64(pattern)), 2+pattern%4
		var want []string
		for i, name := range names {
			if pattern>>i&1 == 1 {
				want = append(want, name)
			}
		}
		data := grouped(groups, steps(24, 0.4), func(group int, x float64) float64 {
			p := []float64{3, 12, 2.5, 3}
			for i := range p {
				if pattern>>i&1 == 0 {
					p[i] *= 0.7 + 0.6*float64((group+i)%groups)/float64(groups-1)
				}
			}
			return p[0] + (p[1]-p[0])/(1+math.Pow(x/p[2], p[3])) + 0.1*random.NormFloat64()
		})
		if got := sharedIn(best(t, data, sigmoid, "constant", joint.Sharing{})); got != strings.Join(want, " ") {
			t.Errorf("%d groups share %q, not %q", groups, got, want)
		}
	}
}

// No one group's km is two standard errors from the rest, but together they leave no doubt.
func TestManyGroupsShowASmallDifference(t *testing.T) {
	for spread, want := range map[float64]string{0: "km", 0.07: ""} {
		random := seeded(2)
		var v, km []float64
		for range 100 {
			v, km = append(v, 10+2*random.NormFloat64()), append(km, 1.5*math.Exp(spread*random.NormFloat64()))
		}
		data := grouped(100, steps(12, 0.7), func(group int, x float64) float64 {
			return v[group]*x/(km[group]+x) + 0.15*random.NormFloat64()
		})
		if fit := best(t, data, saturating, "constant", joint.Sharing{}); sharedIn(fit) != want {
			t.Errorf("with km spread by %g, the sharing is %v", spread, fit.Sharing)
		}
	}
}

// If x stays far below km, a lower v and a higher km are the same thing.
func TestSaysWhenEitherParameterWouldDo(t *testing.T) {
	random := seeded(3)
	data := grouped(2, steps(12, 0.1), func(group int, x float64) float64 {
		return (10+3*float64(group))*x/(6+x) + 0.03*random.NormFloat64()
	})
	for _, p := range best(t, data, saturating, "constant", joint.Sharing{}).Sharing {
		if !(p.Lead < 4.1) {
			t.Errorf("the data cannot say which parameter differs, yet %v", p)
		}
	}
}

// A far km leaves the groups' v free to shrink together, which does not make their differences any cheaper.
func TestDifferencesArePaidForBesideALooseSharedValue(t *testing.T) {
	random := seeded(7)
	data := grouped(20, steps(10, 0.1), func(group int, x float64) float64 {
		return (100+10*float64(group))*x/(60+x) + 0.03*random.NormFloat64()
	})
	fit := best(t, data, saturating, "constant", joint.Sharing{Shared: []string{"km"}, Exactly: true})
	// The slopes are spread over 65 standard errors, so each takes 6 bits.
	if charge := fit.Charges[1]; charge.Name != joint.DifferencesCharge || !near(charge.Bits, 20*6.5, 0.15) {
		t.Errorf("the charge is %v", charge)
	}
}

// In years, a shift of k too small to see does all that a change of a does.
func TestAFarOriginDoesNotDecideWhatIsShared(t *testing.T) {
	random, years := seeded(8), steps(20, 1)
	for i := range years {
		years[i] += 1990
	}
	data := grouped(3, years, func(group int, x float64) float64 {
		return (50+35*float64(group))*math.Exp(0.07*(x-1990)) + 2*random.NormFloat64()
	})
	for _, p := range best(t, data, "a*exp(k*x)", "constant", joint.Sharing{}).Sharing {
		if !(p.Lead < 3) {
			t.Errorf("the data cannot say which parameter differs, yet %v", p)
		}
	}
}

func TestBadGroupsDoNotLoseTheRest(t *testing.T) {
	random := seeded(4)
	data := grouped(7, doses(), func(group int, x float64) float64 {
		ec50 := math.Pow(2, float64(group-2))
		if group == 6 { // an inactive compound
			ec50 = math.Inf(1)
		}
		return 5 + 95/(1+x/ec50) + 2*random.NormFloat64()
	})
	data.Groups = append(data.Groups, "lone")
	addRow(data, 7, 1, 52)
	fit := best(t, data, sigmoid, "constant", joint.Sharing{})
	if warning := fit.Warnings[0]; !joint.Concerns(warning, "G6") || joint.Concerns(warning, "G") {
		t.Errorf("%q is not of G6 alone", warning)
	}
	if sharedIn(fit) != "lo hi n" || !slices.Equal(fit.Warnings, []string{"ec50 is left undetermined in group G6."}) {
		t.Errorf("the sharing is %v, with warnings %q", fit.Sharing, fit.Warnings)
	}
	for group := range 6 {
		if p := fit.Group(group).Parameters[2]; !near(p.Value, math.Pow(2, float64(group-2)), 0.15) {
			t.Errorf("group %d has %v", group, p)
		}
	}
	fit = best(t, data, sigmoid, "constant", joint.Sharing{Shared: []string{"n"}, Exactly: true})
	if !strings.Contains(fit.Warnings[0], "too few rows in group lone") || !math.IsNaN(fit.Group(7).Parameters[2].StdErr) {
		t.Errorf("one row gives %v, with warnings %q", fit.Group(7).Parameters, fit.Warnings)
	}
}

func TestAValueThatRunsOffStaysInRange(t *testing.T) {
	data, random := plate(24), seeded(9)
	for row := range data.Y {
		if data.GroupOf(row) < 8 {
			data.Y[row] = 100 + 2*random.NormFloat64()
		}
	}
	for _, p := range best(t, data, sigmoid, "constant", joint.Sharing{}).Parameters {
		if !(math.Abs(p.Value) < 1e30) {
			t.Errorf("an inactive compound has %v", p)
		}
	}
}

func TestChoosesTheNoiseWithTheSharing(t *testing.T) {
	random, memory := seeded(5), make([]float64, 4)
	noises := map[string]func(group int, f float64) float64{
		"constant":  func(_ int, f float64) float64 { return f + 0.3*random.NormFloat64() },
		"lognormal": func(_ int, f float64) float64 { return f * math.Exp(0.3*random.NormFloat64()) },
		"correlated": func(group int, f float64) float64 {
			memory[group] = 0.8*memory[group] + 0.3*random.NormFloat64()
			return f + memory[group]
		},
	}
	for _, noise := range []string{"constant", "lognormal", "correlated"} {
		data := grouped(4, steps(40, 0.25), func(group int, x float64) float64 {
			return noises[noise](group, 20*float64(1+group)*math.Exp(-0.6*x))
		})
		if fit := best(t, data, "a*exp(-k*x)", "", joint.Sharing{}); fit.NoiseID() != noise || sharedIn(fit) != "k" {
			t.Errorf("under %s noise it finds %s, and %v", noise, fit.NoiseID(), fit.Sharing)
		}
	}
}

// Each well's own bottom can pass through its last dose, which lies far from the rest.
func TestUnevenNoiseIsNotFoundSmallWhereCurvesAreFree(t *testing.T) {
	fit := best(t, plate(24), sigmoid, "varying", joint.Sharing{Exactly: true})
	if sizes := fit.Scatter.Values; !near(sizes[2], sizes[0], 0.6) {
		t.Errorf("noise of one size is found to go along x as %v", sizes)
	}
}

// The same curve has lo and hi exchanged if n changes its sign.
func TestGroupsAreWrittenAlike(t *testing.T) {
	fit := best(t, plate(48), sigmoid, "constant", joint.Sharing{Exactly: true})
	for group := range 48 {
		if n := fit.Group(group).Parameters[3]; n.Value*fit.Group(0).Parameters[3].Value < 0 {
			t.Errorf("group %d has %v", group, n)
		}
	}
}

func TestSharingAnUnknownNameIsRefused(t *testing.T) {
	data := grouped(2, steps(6, 1), func(group int, x float64) float64 { return float64(group) + math.Sqrt(x) })
	standings := rank(t, data, saturating, "constant", joint.Sharing{Shared: []string{"k"}, Exactly: true})
	if len(standings.Unranked) != 1 || standings.Unranked[0].Reason != "has no parameter k to share; it has v, km" {
		t.Errorf("the standings are %v", standings)
	}
}

func plate(wells int) *registry.Data {
	random := seeded(6)
	var ec50, top []float64
	for range wells {
		ec50, top = append(ec50, math.Pow(10, 3*random.Float64()-1.3)), append(top, 100+8*random.NormFloat64())
	}
	return grouped(wells, doses(), func(well int, x float64) float64 {
		return 5 + (top[well]-5)/(1+math.Pow(x/ec50[well], 1.4)) + 2*random.NormFloat64()
	})
}

func BenchmarkPlate(b *testing.B) {
	for _, model := range []string{sigmoid, ""} {
		for _, wells := range []int{4, 96, 384} {
			b.Run(fmt.Sprintf("%d wells, model %t", wells, model != ""), func(b *testing.B) {
				for b.Loop() {
					if fit := best(b, plate(wells), model, "", joint.Sharing{}); fit.Summary.Curve.P != 2+2*wells {
						b.Errorf("%s has %v under %s noise", fit.Formula, fit.Sharing, fit.NoiseID())
					}
				}
			})
		}
	}
}
