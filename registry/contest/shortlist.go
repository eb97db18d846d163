package contest

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/registry"
)

// The stand-in for many rows is some runs of neighbours, since it is between neighbours that memory shows.
const (
	sampleRuns = 64
	runLength  = 48
)

// shortlist holds the contest on a stand-in for the rows, and returns the noise model that wins there, if it is
// not constant noise. That model must still win on all the rows.
func (s *selection) shortlist(models []registry.NoiseModel, certain bool) []registry.NoiseModel {
	constant, err := s.reg.NoiseModel(registry.ConstantNoise)
	few := s.few(registry.ConstantNoise, leaders)
	if err != nil || len(few) == 0 {
		return models
	}
	var entries []Entry
	for _, i := range few {
		from := s.of(registry.ConstantNoise)[i].Fit
		entries = append(entries, Entry{started{s.entrants[i].class, from, constant}, s.entrants[i].named})
	}
	small := newSelection(s.ctx, s.reg, s.standIn(), entries)
	small.whole = s
	small.fitConstant()
	small.barred[registry.ConstantNoise] = certain
	isUnsuited := func(model registry.NoiseModel) bool { return !certain && model.Suits(small.data) == registry.Unsuited }
	models = small.applicable(slices.DeleteFunc(slices.Clone(models), isUnsuited))
	for {
		winner := small.settle(models, func(model registry.NoiseModel) {
			all := small.few(registry.ConstantNoise, len(small.entrants)+1)
			small.try(all, registry.ConstantNoise, []registry.NoiseModel{model}, false)
		})
		at := slices.IndexFunc(models, func(model registry.NoiseModel) bool { return idOf(model) == winner })
		if at < 0 && certain {
			return models
		} else if at < 0 {
			return nil
		}
		if chosen := s.applicable(models[at : at+1]); len(chosen) > 0 {
			return chosen
		}
		small.bar(winner) // some row outside the stand-in rules it out
	}
}

// standIn takes evenly spaced runs of rows. It adds those that may decide the matter alone: the extremes of y,
// and the row furthest from the best curve.
func (s *selection) standIn() *registry.Data {
	ordered, _ := s.data.InOrder()
	n := ordered.Len()
	furthest := furthestRow(s.best(registry.ConstantNoise).Fit, ordered)
	rows := []int32{int32(floats.MinIdx(ordered.Y)), int32(floats.MaxIdx(ordered.Y)), int32(furthest)}
	for run := range int64(sampleRuns) {
		start := int32(run * int64(n-runLength) / (sampleRuns - 1))
		for row := range int32(runLength) {
			rows = append(rows, start+row)
		}
	}
	slices.Sort(rows)
	return ordered.Subset(slices.Compact(rows))
}

// furthestRow finds the largest residual, a block of rows at a time.
func furthestRow(fit *registry.Fit, data *registry.Data) (furthest int) {
	const blockRows = 1 << 15
	x, curve, largest := make([][]float64, len(data.X)), make([]float64, blockRows), 0.0
	for from := 0; from < data.Len(); from += blockRows {
		to := min(from+blockRows, data.Len())
		for j, column := range data.X {
			x[j] = column[from:to]
		}
		fit.Curve.Predict(x, curve[:to-from], nil)
		for row := from; row < to; row++ {
			distance := math.Abs(data.Y[row] - curve[row-from])
			if data.Sigma != nil {
				distance /= data.Sigma[row]
			}
			if distance > largest {
				furthest, largest = row, distance
			}
		}
	}
	return furthest
}

// started is a class that sets out from a fit to all the rows, since a search on runs of them could go astray.
type started struct {
	registry.Class
	from     *registry.Fit
	constant registry.NoiseModel
}

func (s started) Fit(ctx context.Context, data *registry.Data) (*registry.Fit, error) {
	if refitter, ok := s.from.Curve.(registry.Refitter); ok {
		if fit, err := refitter.Refit(ctx, data, s.constant); err == nil {
			return fit, nil
		}
	}
	return s.Class.Fit(ctx, data)
}
