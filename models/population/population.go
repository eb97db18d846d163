// Package population fits a class to rows that come from several subjects, such as animals, plates or days: a
// nonlinear mixed model. Each subject's parameters are those of a typical subject plus Gaussian deviations, and the
// bits choose which parameters have any.
//
// [Run] gives ordinary fits of the typical subject, whose errors count the subjects and not the rows. [Of] has the
// rest. docs/methods/subjects.md has the method.
package population

import (
	"cmp"
	"encoding/json"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/joint"
	"github.com/pithfit/pith/models/noise"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/odr"
	"github.com/pithfit/pith/registry/scatter"
)

// Role is that of the column of labels that says whose each row is.
const Role registry.Role = "subject"

// Population is how the subjects of a fit differ. Its JSON is part of a saved file.
type Population struct {
	Spreads  []Spread  `json:"spreads"` // one for each of the model's parameters
	Subjects []Subject `json:"subjects"`
	// Rows is how many rows the noise's scale was estimated from, or 0 if it is known.
	Rows float64 `json:"rows"`
	// Blocks counts the labels, if the subjects of each are paired across the groups.
	Blocks int `json:"blocks,omitempty"`
}

// Spread is how one parameter varies between subjects.
type Spread struct {
	Name string `json:"name"`
	// Relative says that subjects differ in it by factors, so that the deviations are of its logarithm.
	Relative bool `json:"relative,omitempty"`
	// Factor is its row of a covariance factor of the subjects' own deviations, and BlockFactor of those that a block's
	// subjects have in common. Each is empty if the parameter does not vary in that way.
	Factor      []float64 `json:"factor,omitempty"`
	BlockFactor []float64 `json:"block_factor,omitempty"`
	// Lead is the bits by which that choice beats the opposite, or 0 if there was none.
	Lead float64 `json:"lead"`
}

// Varies reports whether subjects differ in the parameter.
func (s Spread) Varies() bool { return len(s.Factor)+len(s.BlockFactor) > 0 }

// SD is the standard deviation of the deviations.
func (s Spread) SD() float64 { return math.Hypot(floats.Norm(s.Factor, 2), s.BlockSD()) }

// BlockSD is that of the part that a block's subjects have in common.
func (s Spread) BlockSD() float64 { return floats.Norm(s.BlockFactor, 2) }

// Subject is one subject's own values, which are drawn towards the typical ones as far as its rows allow.
type Subject struct {
	Label  string    `json:"label"`
	Group  int       `json:"group,omitempty"` // its place among the data's groups
	Values []float64 `json:"values"`
}

// Estimated counts the variances and covariances that were estimated.
func (p *Population) Estimated() int {
	own, ofBlocks := p.axes()
	return (own*(own+1) + ofBlocks*(ofBlocks+1)) / 2
}

// axes counts the columns of the two covariance factors.
func (p *Population) axes() (own, ofBlocks int) {
	for _, s := range p.Spreads {
		own, ofBlocks = max(own, len(s.Factor)), max(ofBlocks, len(s.BlockFactor))
	}
	return own, ofBlocks
}

// ForContrasts returns a fit to paired subjects with the degrees of freedom of a difference between its groups. Any
// other fit is returned as it is.
func ForContrasts(data *registry.Data, fit *registry.Fit) *registry.Fit {
	p := Of(fit)
	if p == nil || p.Blocks == 0 {
		return fit
	}
	own, found := *fit, *fit.Scatter
	own.Scatter, found.Rows = &found, float64(fit.Summary.Curve.P+len(p.Subjects)-len(data.Groups)-p.Blocks+1)
	return &own
}

// Of returns the population of a fit that this package made or restored, and nil for any other.
func Of(fit *registry.Fit) *Population {
	if fit == nil || fit.Scatter == nil {
		return nil
	}
	if own, ok := fit.Scatter.Noise.(*between); ok {
		return own.Population
	}
	return nil
}

// Within returns a fit to subjects as one to groups, with a group for each subject and the rows as they were. It is
// for examining what the subjects' own curves leave. Any other fit is returned as it is.
func Within(data *registry.Data, fit *registry.Fit) (*registry.Data, *registry.Fit) {
	p := Of(fit)
	if p == nil {
		return data, fit
	}
	type key struct{ fit *registry.Fit }
	apart := designOf(data).apart
	return apart, registry.Shared(data, key{fit}, func() *registry.Fit {
		own, found := *fit, *fit.Scatter
		found.Noise, found.Rows = fit.Scatter.Noise.(*between).within, cmp.Or(p.Rows, math.Inf(1))
		own.Curve, own.Model, own.Root, own.Scatter = p.curves(fit), nil, nil, &found
		odr.Project(&found, own.Curve, apart)
		return &own
	})
}

// Curve is one subject's own curve, in a fit that has this population. It has no standard errors.
func (p *Population) Curve(fit *registry.Fit, subject int) registry.Curve {
	return &engine.Curve{Model: fit.Group(0).Model, Theta: p.Subjects[subject].Values}
}

// curves has a curve for each subject, whose place is the last column of x.
func (p *Population) curves(fit *registry.Fit) registry.Curve {
	var values [][]float64
	for _, subject := range p.Subjects {
		values = append(values, subject.Values)
	}
	return joint.Curves(fit.Group(0).Model, values)
}

// Save returns the population of a fit as JSON, or nil if it has none.
func Save(fit *registry.Fit) json.RawMessage {
	p := Of(fit)
	if p == nil {
		return nil
	}
	saved, _ := json.Marshal(p) // a fit's numbers are finite
	return saved
}

// Restore gives a fit of the typical subject, which has its curve and Scatter, what [Save] returned.
func Restore(fit *registry.Fit, saved json.RawMessage, data *registry.Data) error {
	var p Population
	if err := json.Unmarshal(saved, &p); err != nil {
		return err
	}
	if _, has := data.Roles[Role]; !has || fit.Scatter == nil || len(p.Subjects) != len(designOf(data).subjects) {
		return errors.New("its subjects are not those of its data")
	}
	own, ofBlocks := p.axes()
	ragged := max(own, ofBlocks) > len(p.Spreads) || slices.ContainsFunc(p.Spreads, func(s Spread) bool {
		return s.Factor != nil && len(s.Factor) != own || s.BlockFactor != nil && len(s.BlockFactor) != ofBlocks
	})
	short := slices.ContainsFunc(p.Subjects, func(s Subject) bool { return len(s.Values) != len(p.Spreads) })
	if ragged || short || len(p.Spreads) != len(fit.Group(0).Parameters) {
		return errors.New("its subjects do not match its parameters")
	}
	return p.attach(fit, data)
}

// attach makes the differences between subjects a part of the noise about a fit's curve.
func (p *Population) attach(fit *registry.Fit, data *registry.Data) error {
	b, found := &between{Population: p}, *fit.Scatter
	var err error
	if b.within, err = scatter.On(designOf(data).apart, found.Model); err != nil {
		return err
	}
	alone := found.Model
	if info := alone.Info(); info.Remembers { // a new subject has no neighbours to go by
		alone = noise.Constant{}
		if info.Logarithmic {
			alone = noise.LogNormal{}
		}
	}
	if info := found.Model.Info(); info.Remembers && info.Discrete { // a running total's bands use no row
		b.Noise = b.within
	} else if b.Noise, err = scatter.On(data, alone); err != nil {
		return err
	}
	for group := range max(1, len(data.Groups)) {
		part := fit.Group(group)
		b.typical = append(b.typical, &engine.Curve{Model: part.Model, Theta: part.Theta(), Root: p.rootAt(part.Theta())})
	}
	found.Noise, fit.Scatter = b, &found
	return nil
}

// rootAt is a covariance factor of the subjects' values about some typical ones, to first order.
func (p *Population) rootAt(theta []float64) [][]float64 {
	_, ofBlocks := p.axes()
	root := new(engine.Scratch).Zeros(len(theta), len(theta)+ofBlocks)
	for j, spread := range p.Spreads {
		copy(root[j], spread.Factor)
		copy(root[j][len(theta):], spread.BlockFactor)
		if spread.Relative {
			floats.Scale(theta[j], root[j])
		}
	}
	return root
}

// between is the noise about the typical subject's curve: that within a subject, and the subject's own deviation.
type between struct {
	registry.Noise // of rows that are taken one at a time
	*Population
	within  registry.Noise  // on each subject's rows in turn
	typical []*engine.Curve // for each group; their standard errors are the spread of subjects
	isNew   bool            // the confidence band is that of a new subject's curve
}

// NewSubject returns a fit to subjects with the confidence band of a new subject's own curve, which no number of
// readings from that subject can narrow. Any other fit is returned as it is.
func NewSubject(fit *registry.Fit) *registry.Fit {
	if Of(fit) == nil {
		return fit
	}
	own, found, b := *fit, *fit.Scatter, *fit.Scatter.Noise.(*between)
	own.Scatter, found.Noise, b.isNew = &found, &b, true
	return &own
}

func (b *between) Describe(values []float64) string { return b.within.Describe(values) }

// Bands gives the band of the typical subject's curve, and that of a reading from a new subject.
func (b *between) Bands(values []float64, forecast registry.Forecast) (confidence, prediction []registry.Interval) {
	forecast.Inflation = 1 // the values have allowed for all that was fitted
	confidence, _ = b.Noise.Bands(values, forecast)
	n, x := len(forecast.Y), forecast.X
	if len(b.typical) > 1 {
		x = x[:len(x)-1]
	}
	y, spread, both := make([]float64, n), make([]float64, n), slices.Clone(forecast.StdErr)
	for group, curve := range b.typical {
		isOwn := func(place float64) bool { return len(b.typical) == 1 || place == float64(group) }
		places := forecast.X[len(forecast.X)-1]
		if !slices.ContainsFunc(places, isOwn) {
			continue
		}
		curve.Predict(x, y, spread)
		for i, place := range places {
			if isOwn(place) {
				both[i] = math.Hypot(both[i], spread[i])
			}
		}
	}
	forecast.StdErr = both
	ofNew, prediction := b.Noise.Bands(values, forecast)
	if b.isNew {
		confidence = ofNew
	}
	return confidence, prediction
}
