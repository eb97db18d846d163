package joint_test

import (
	"math"
	"testing"

	"github.com/pithfit/pith/models/joint"
	"github.com/pithfit/pith/registry"
)

func bitsOf(t *testing.T, data *registry.Data, model string, sharing joint.Sharing) float64 {
	t.Helper()
	return rank(t, data, model, "constant", sharing).Rows[0].Bits
}

// Each group's line all but passes through its far row, whose residual then says little of the noise there.
func TestNoiseIsNotFoundToVanishAtRowsOfHighLeverage(t *testing.T) {
	random := seeded(2)
	data := grouped(12, []float64{1, 2, 3, 4, 5, 6, 30}, func(group int, x float64) float64 {
		return float64(group) + (1+0.3*float64(group))*x + random.NormFloat64()
	})
	for _, size := range best(t, data, "a+b*x", "varying", joint.Sharing{Exactly: true}).Scatter.Values {
		if size < 0.4 || size > 2 {
			t.Errorf("noise of size 1 is found to have a size of %g", size)
		}
	}
}

// A fit to one group writes its peaks from left to right, and the small peak is on either side of the large one.
func TestPeaksInEitherOrderAreMatchedBetweenGroups(t *testing.T) {
	random, centres := seeded(2), []float64{1, 2, 3, 7.5, 9}
	data := grouped(5, steps(30, 0.35), func(group int, x float64) float64 {
		large, small := (x-5)/0.4, (x-centres[group])/0.8
		return 5*math.Exp(-large*large) + 2*math.Exp(-small*small) + 0.05*random.NormFloat64()
	})
	fit := best(t, data, "a*exp(-((x-m)/w)^2)+b*exp(-((x-n)/v)^2)", "constant", joint.Sharing{})
	if shared := sharedIn(fit); shared != "a w b n v" && shared != "a m w b v" {
		t.Errorf("only one centre differs, yet the groups share %q", shared)
	}
}

// Five doses barely determine a group's own curve, so some start far from where the shared values want them.
func TestAGroupThatStartsBadlyDoesNotHideWhatIsShared(t *testing.T) {
	random := seeded(0)
	data := grouped(8, []float64{0.1, 0.5, 2, 10, 50}, func(group int, x float64) float64 {
		return 5 + 95/(1+math.Pow(x/math.Pow(2.5, float64(group-3)), 1.4)) + 5*random.NormFloat64()
	})
	if shared := sharedIn(best(t, data, sigmoid, "constant", joint.Sharing{})); shared != "lo hi n" {
		t.Errorf("only ec50 differs, yet the groups share %q", shared)
	}
}

// No one group shows the wave, and all the rows together do.
func TestGroupsThatShareEverythingFitAsWellAsTheirRowsTogether(t *testing.T) {
	const wave = "a*sin(w*x+p)"
	plain, err := newRegistry(t).Resolve(wave, nil)
	if err != nil {
		t.Fatal(err)
	}
	for seed := range uint64(6) {
		random := seeded(seed)
		data := grouped(8, steps(12, 0.8), func(_ int, x float64) float64 { return math.Sin(0.7*x) + 2*random.NormFloat64() })
		want, err := plain[0].Fit(t.Context(), &registry.Data{X: data.X[:1], Y: data.Y})
		if err != nil {
			t.Fatal(err)
		}
		got := best(t, data, wave, "constant", joint.Sharing{Shared: []string{"a", "w", "p"}, Exactly: true})
		if got.Summary.Curve.RSS > 1.0001*want.Summary.Curve.RSS {
			t.Errorf("seed %d: the sum of squares is %g, and with no groups %g", seed, got.Summary.Curve.RSS, want.Summary.Curve.RSS)
		}
	}
}

func TestValuesThatDifferByFactorsCostWhatTheirLogarithmsWould(t *testing.T) {
	random := seeded(0)
	data := grouped(8, doses(), func(group int, x float64) float64 {
		return 100/(1+x/math.Pow(3, float64(group-3))) + 2*random.NormFloat64()
	})
	differences := func(model string) float64 {
		return best(t, data, model, "constant", joint.Sharing{Exactly: true}).Charges[1].Bits
	}
	if plain, logarithmic := differences("100/(1+x/k)"), differences("100/(1+x/exp(k-9))"); math.Abs(plain-logarithmic) > 1 {
		t.Errorf("the differences in k cost %.1f bits, and those in its logarithm %.1f", plain, logarithmic)
	}
}

// The saturating curve becomes these lines as km runs off, and must then pay for km as for any scale: by the
// logarithm of the signal over the noise.
func TestALooseSharedValueIsNotFree(t *testing.T) {
	random := seeded(0)
	data := grouped(3, steps(10, 1), func(group int, x float64) float64 { return float64(1+group)*x + 0.3*random.NormFloat64() })
	lines := bitsOf(t, data, "b*x", joint.Sharing{Exactly: true})
	if behind := bitsOf(t, data, saturating, joint.Sharing{Shared: []string{"km"}, Exactly: true}) - lines; behind < 3 {
		t.Errorf("a limit of the saturating curve is only %.1f bits behind the lines", behind)
	}
}

func TestLeavingTheSharingOpenCostsABitAParameter(t *testing.T) {
	random := seeded(1)
	data := grouped(3, steps(15, 0.5), func(group int, x float64) float64 {
		return (40+25*float64(group))*x/(1.5+x) + random.NormFloat64()
	})
	told := bitsOf(t, data, saturating, joint.Sharing{Shared: []string{"km"}, Exactly: true})
	if cost := bitsOf(t, data, saturating, joint.Sharing{}) - told; math.Abs(cost-2) > 0.01 {
		t.Errorf("choosing for two parameters costs %g bits", cost)
	}
}

// Values that differ by too little to see are always possible, and would cost only the 4 + ½ log(groups − 1) bits
// of their spread.
func TestTheLeadOfASharedValueIsAtMostThePriceOfASpread(t *testing.T) {
	random := seeded(1)
	data := grouped(5, steps(10, 0.1), func(group int, x float64) float64 {
		return (100+10*float64(group))*x/(60+x) + 0.03*random.NormFloat64()
	})
	km := best(t, data, saturating, "constant", joint.Sharing{Separate: []string{"v"}}).Sharing[1]
	if !km.Shared || km.Lead > 5.001 {
		t.Errorf("km has %v", km)
	}
}

func TestAGroupOfOneRowTakesOneDegreeOfFreedom(t *testing.T) {
	random := seeded(1)
	data := grouped(2, steps(5, 1), func(group int, x float64) float64 { return float64(1+group)*x + random.NormFloat64() })
	want := best(t, data, "a+b*x", "constant", joint.Sharing{Exactly: true}).Noise
	more := &registry.Data{X: [][]float64{data.X[0], data.X[1]}, Y: data.Y, Groups: append(data.Groups, "lone")}
	addRow(more, 2, 3, 7)
	if got := best(t, more, "a+b*x", "constant", joint.Sharing{Exactly: true}).Noise; !near(got, want, 1e-6) {
		t.Errorf("a row that is fitted exactly changes the noise from %g to %g", want, got)
	}
}
