package series

import (
	"slices"

	"github.com/pithfit/pith/registry"
)

// Track is the values of every x but time that some rows share.
type Track []float64

// TrackOf is that of one row of x.
func TrackOf(x [][]float64, row int) (track Track) {
	for _, column := range x[1:] {
		track = append(track, column[row])
	}
	return track
}

// At is the x of the track at some times.
func (t Track) At(times []float64) [][]float64 {
	x := [][]float64{times}
	for j := range t {
		x = append(x, slices.Repeat(t[j:j+1], len(times)))
	}
	return x
}

// Model is a model along the track, as one of time alone.
func (t Track) Model(model registry.Model) registry.Model { return trackModel{model, t} }

// Curve is a curve along the track, as one of time alone.
func (t Track) Curve(curve registry.Curve) registry.Curve { return trackCurve{curve, t} }

// Fit is a fit to no groups along the track. It has no bands, since its noise lies on all the tracks.
func (t Track) Fit(whole *registry.Fit) *registry.Fit {
	own := *whole
	if own.Curve = t.Curve(own.Curve); own.Model != nil {
		own.Model = t.Model(own.Model)
	}
	return &own
}

type trackModel struct {
	registry.Model
	track Track
}

func (m trackModel) Bind(x [][]float64) registry.Evaluator { return m.Model.Bind(m.track.At(x[0])) }

type trackCurve struct {
	whole registry.Curve
	track Track
}

func (c trackCurve) Predict(x [][]float64, y, stderr []float64) {
	c.whole.Predict(c.track.At(x[0]), y, stderr)
}
