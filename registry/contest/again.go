package contest

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/censor"
	"github.com/pithfit/pith/registry/cutoff"
	"github.com/pithfit/pith/registry/scatter"
)

// Under a noise with outliers, a search sees only the rows that some earlier curve took for ordinary. A curve that misses
// a narrow feature takes its rows for outliers, which give themselves away by lying in a run on one side. And on many
// rows that curve is the one that least squares put first, which huge outliers can make a very poor one.

// errNoGain is for a second search that has found nothing to rival the leader.
var errNoGain = errors.New("is no better for a second search")

// searchAgain searches for each class once more, if the leader under a noise shows that the rows were weighted amiss.
func (s *selection) searchAgain(model registry.NoiseModel, weighedBy result) {
	const poorBitsForRow = 0.1
	noise := idOf(model)
	leader := s.leader(noise)
	if !leader.fitted() || len(s.data.X) != 1 || s.data.Groups != nil || censor.Any(s.data) {
		return
	}
	outliers := scatter.Outliers(leader.Fit, s.data)
	if len(outliers) < leastRun {
		return
	}
	ordered, _ := s.data.InOrder()
	curve := leader.Fit.Values(ordered.X)
	ordinary := scatter.NewWeights(len(curve))
	leader.Fit.Scatter.Noise.(registry.Flagger).WeighOrdinary(curve, leader.Fit.Scatter.Values, ordinary)
	runs := unlikelyRuns(outliers, ordinary)
	wasPoor := len(curve) > manyRows && s.gap(leader, weighedBy) > poorBitsForRow*float64(len(curve))
	if runs == nil && !wasPoor {
		return
	}
	cleanse(ordinary.Residual, outliers, runs)
	cleansed := scatter.Working(ordinary, ordered, curve)
	toBeat := cutoff.Gaussian(cleansed, scatter.Squares(cleansed, curve))
	var jobs []job
	for i, r := range s.of(noise) {
		e := s.entrants[i]
		if e.benchmark || r.restored || s.eliminated(model)[e.info.ID] != nil {
			continue
		}
		search := func(ctx context.Context) (*registry.Fit, error) {
			fit, err := e.class.Fit(cutoff.With(ctx, cleansed, cutoff.Cutoff{Merit: toBeat}), cleansed)
			if err == nil && !(cutoff.LogLikelihood(cleansed, fit) > toBeat+AllowedBits*math.Ln2) {
				return nil, errNoGain
			}
			return fit, err
		}
		jobs = append(jobs, job{entrant: i, noise: noise, searched: true, wanted: cutoff.None(), fit: s.refit(e.class, search, model)})
	}
	s.improve(noise, jobs)
}

// improve does some jobs under one noise, and keeps the earlier result of any that is no shorter for it.
func (s *selection) improve(noise string, jobs []job) {
	earlier := slices.Clone(s.of(noise))
	s.run(jobs, nil)
	for i, r := range s.of(noise) {
		if !(s.bits(r) < s.bits(earlier[i])) {
			s.results[noise][i] = earlier[i]
		}
	}
}

// cleanse clears the residuals of the outliers, but for those in runs. They are smoothed, so as to lose any true outlier
// among them.
func cleanse(residuals []float64, outliers []int, runs [][]int) {
	kept := map[int]float64{}
	for _, run := range runs {
		for at, row := range run {
			kept[row] = lowMedian(residuals, run[max(0, at-1):min(len(run), at+2)])
		}
	}
	for _, row := range outliers {
		residuals[row] = kept[row]
	}
}

const leastRun = 3

// unlikelyRuns finds the runs of neighbouring outliers on one side that chance would not give. A feature's rows
// are often the least of the outliers, so each counts by how rare one as small is, as in Fisher's method.
func unlikelyRuns(outliers []int, ordinary *registry.Weights) (runs [][]int) {
	const unlikely = 4
	n, z, sizes := len(ordinary.Weight), make([]float64, len(outliers)), make([]float64, len(outliers))
	for i, row := range outliers {
		z[i] = ordinary.Residual[row] * ordinary.Weight[row]
		sizes[i] = math.Abs(z[i])
	}
	slices.Sort(sizes)
	from, nats := 0, 0.0
	for i, row := range outliers {
		smaller, _ := slices.BinarySearch(sizes, math.Abs(z[i]))
		nats += math.Log(2*float64(n)/float64(smaller+1)) - 1
		if next := i + 1; next < len(outliers) && outliers[next] == row+1 && z[next]*z[i] > 0 {
			continue
		}
		if run := outliers[from : i+1]; len(run) >= leastRun && nats > math.Log(float64(n))+unlikely {
			runs = append(runs, run)
		}
		from, nats = i+1, 0
	}
	return runs
}

// lowMedian is the middle of the residuals at some rows or, of two, the smaller.
func lowMedian(residuals []float64, rows []int) float64 {
	var sizes []float64
	for _, row := range rows {
		sizes = append(sizes, math.Abs(residuals[row]))
	}
	slices.Sort(sizes)
	return math.Copysign(sizes[(len(sizes)-1)/2], residuals[rows[0]])
}
