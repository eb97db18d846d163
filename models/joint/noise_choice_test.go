package joint_test

import (
	"math"
	"testing"

	"github.com/pithfit/pith/models/joint"
)

// A rate that runs off in one group makes its leverages meaningless. That must not make the curve seem likely.
func TestEvenedResidualsLendNoLikelihood(t *testing.T) {
	y := [][]float64{
		{4.401, 3.032, 1.936, 1.338, 1.169, 1.235, 0.985, 1.019, 0.947, 1.135, 0.961, 1.003},
		{5.211, 3.931, 3.077, 2.709, 2.053, 1.716, 1.449, 1.343, 1.347, 1.132, 1.121, 1.127},
		{4.795, 3.039, 1.748, 1.436, 1.121, 1.040, 1.110, 1.080, 0.991, 1.064, 0.981, 1.037},
	}
	data := grouped(len(y), steps(12, 1), func(group int, row float64) float64 { return y[group][int(row)-1] })
	for i, row := range data.X[0] {
		data.X[0][i] = 0.3 + 9.7*(row-1)/11
	}
	for _, row := range rank(t, data, "", "by-group", joint.Sharing{}).Rows {
		if most := -float64(data.Len()) * math.Log(0.02); row.Fit.Scatter.LogLikelihood > most {
			t.Errorf("%s has a log-likelihood of %g, as if it came within 0.02 of every row", row.Info.ID, row.Fit.Scatter.LogLikelihood)
		}
	}
}

// The bottoms differ by too little to show beside the scatter of the tops, until the noise is known.
func TestManyGroupsChooseWhatTheyShareUnderTheWinningNoise(t *testing.T) {
	random := seeded(3)
	data := grouped(40, doses(), func(group int, x float64) float64 {
		low := 2 + 0.25*math.Sin(float64(group))
		return (low + (100-low)/(1+math.Pow(x/0.3, 1.5))) * (1 + 0.05*random.NormFloat64())
	})
	for _, stands := range rank(t, data, sigmoid, "", joint.Sharing{}).Rows[0].Fit.Sharing {
		if stands.Shared != (stands.Name != "lo") || !(stands.Lead > 0) {
			t.Errorf("%+v", stands)
		}
	}
}

// No group's values are a start for another's, and a brief search misses the weaker wave in a few.
func TestManyUnlikeGroupsEachReachTheirOwnBest(t *testing.T) {
	const groups, sigma = 90, 0.1
	random := seeded(1)
	var slow, fast, phase [groups]float64
	for g := range groups {
		slow[g], fast[g], phase[g] = 1+2*random.Float64(), 4+5*random.Float64(), 6*random.Float64()
	}
	data := grouped(groups, steps(40, 0.25), func(g int, x float64) float64 {
		return math.Sin(slow[g]*x+phase[g]) + 0.4*math.Sin(fast[g]*x-phase[g]) + sigma*random.NormFloat64()
	})
	fit := best(t, data, "a*sin(u*x+p)+b*sin(v*x+q)+c", "constant", joint.Sharing{})
	if got, most := fit.Summary.Curve.RSS, sigma*sigma*float64(data.Len()); got > most {
		t.Errorf("the sum of squares is %g, and the truth's is about %g", got, most)
	}
}
