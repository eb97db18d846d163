package population

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/joint"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/terms"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/scatter"
)

// report writes up the modes as a fit whose curves are the subjects' own. Its parameters are the typical ones.
// Its bits are those of the best pattern, though its values may be those of a wider one.
func (s *search) report(best *modes) (*registry.Fit, error) {
	at := s.widen(best)
	l, m := at.linear, at.mixed
	found, count := *at.weighing.Scatter, len(m.effects.Columns)-1
	found.Values, found.LogLikelihood = at.noiseValues(), at.logLikelihood
	variance := at.variance()
	if !(variance > 0) {
		return nil, errors.New("has too many parameters to leave any rows to judge the noise by")
	}
	fit := &registry.Fit{
		Formula: s.plain.Formula, Scatter: &found,
		Notes: slices.DeleteFunc(slices.Clone(s.plain.Notes), terms.IsLeadsNote), // which took the rows as independent
		Noise: m.scale / at.weighing.TypicalWeight(s.Data),
	}
	isRedone := func(c registry.Charge) bool { return c.Name == joint.DifferencesCharge }
	gained := (at.logLikelihood - best.logLikelihood) / math.Ln2 // by the wider pattern, which is given back
	fit.Charges = append(slices.DeleteFunc(slices.Clone(s.plain.Charges), isRedone),
		registry.Charge{Name: ColumnCharge, Bits: s.price},
		registry.Charge{Name: SpreadCharge, Bits: s.spreadBits(m.pattern)},
		registry.Charge{Name: joint.DifferencesCharge, Bits: s.differenceBits(best.linear, best.mixed) + max(0, gained)})
	usual := engine.Typical(best.typical)
	spans := s.spans(usual)
	fit.Summary.Curve = s.estimate(best, usual, best.variance()).Summary(spans)
	fit.Summary.Curve.P, fit.Summary.Curve.Charged = count, count-len(s.Free)
	c := &curve{Curve: joint.Curves(s.Model, at.own), class: s.class, pattern: best.mixed.pattern, freedom: l.freedom(m.pattern)}
	if s.isPaired(m.pattern) {
		c.freedom = len(s.blocks) - 1
	}
	c.population, c.roots, fit.Curve = s.population(at), s.roots(at, variance/(m.scale*m.scale)), c
	s.setParameters(fit, at, best.mixed.pattern, c.roots)
	return fit, s.judge(fit, at, c.roots[0], spans)
}

// variance is that of the weighted rows.
func (at *modes) variance() float64 {
	m, weights := at.mixed, at.weighing.Weights
	count := len(m.effects.Columns) - 1
	return m.scale * m.scale * scatter.Variance(weights, count) * (1 - float64(count)/weights.Rows)
}

// estimate is the problem in one typical value of each parameter, once the deviations are integrated out.
func (s *search) estimate(at *modes, usual []float64, variance float64) *leastsq.Estimate {
	l, size := at.linear, len(s.Free)
	whitened, ones := l.common(at.mixed), 0.0
	for j, column := range whitened.Columns[:size] {
		floats.Scale(1/s.unit(j, usual), column)
	}
	for _, term := range l.terms {
		ones = math.Hypot(ones, leastsq.Norm(term.Columns[size]))
	}
	residual := whitened.Columns[size+1]
	clear(residual)
	residual[size+1] = math.Sqrt(float64(s.Data.Len()-(len(at.mixed.effects.Columns)-1)) * variance)
	return s.Estimate(usual, whitened, at.reach*leastsq.Norm(whitened.Columns[size])/ones)
}

// roots gives a covariance factor of each group's typical values. Every parameter may vary in it, since with few
// subjects the bits miss spreads that are large enough to matter.
func (s *search) roots(at *modes, inflation float64) (roots [][][]float64) {
	everything := pattern{varies: tree.Only(len(s.Free)) - 1, separate: at.mixed.separate}
	if s.isPaired(at.mixed.pattern) {
		everything.paired = everything.varies
	}
	m := at.linear.estimate(everything, nil)
	if at.linear.restrictedLoss(m) > at.linear.restrictedLoss(at.mixed)+1 { // it has stopped short of a special case of itself
		m = at.mixed
	}
	places, count := everything.effectsOf(len(s.Free), s.groups)
	inverse := m.effects.Inverse(count)
	for group, typical := range at.typical {
		root := new(engine.Scratch).Zeros(len(typical), count)
		for j, place := range places[group] {
			moves := leastsq.Norm(inverse[place]) * leastsq.Norm(m.effects.Columns[place])
			if moves > 0 && moves < 1/engine.RedundantShare {
				floats.ScaleTo(root[s.Free[j]], m.scale*math.Sqrt(inflation)*s.unit(j, typical), inverse[place])
			}
		}
		roots = append(roots, root)
	}
	return roots
}

func stderrOf(row []float64) float64 {
	if stderr := leastsq.Norm(row); stderr > 0 && vector.IsFinite(stderr) {
		return stderr
	}
	return math.NaN()
}

// setParameters lists the typical values as a joint fit does, with how the groups share them.
func (s *search) setParameters(fit *registry.Fit, at *modes, best pattern, roots [][][]float64) {
	for parameter, described := range s.Parameters {
		j := slices.Index(s.Free, parameter)
		stands := registry.Sharing{Name: described.Name, Shared: j < 0 || !at.mixed.separate.Has(j), Lead: math.NaN()}
		if j >= 0 && s.open.Has(j) {
			stands.Lead = s.lead(func(p pattern) bool { return p.separate.Has(j) != best.separate.Has(j) })
			if !stands.Shared && !best.separate.Has(j) {
				stands.Lead = -stands.Lead
			}
		}
		for group, typical := range at.typical {
			p := registry.Parameter{Name: stands.Name, Value: typical[parameter], StdErr: stderrOf(roots[group][parameter]), Fixed: j < 0}
			if !stands.Shared {
				p.Name = registry.InGroup(p.Name, s.data.Groups[group])
			}
			if !stands.Shared || group == 0 {
				fit.Parameters, fit.Root = append(fit.Parameters, p), append(fit.Root, roots[group][parameter])
			}
		}
		if s.groups > 1 {
			fit.Sharing = append(fit.Sharing, stands)
		}
	}
}

// judge warns of trouble, and charges for it. A limit of its formula that the plain fit ran off to is still one if
// some value is smaller than its error.
func (s *search) judge(fit *registry.Fit, at *modes, root [][]float64, spans []leastsq.Span) error {
	inLimit := s.plain.Collapsed && slices.ContainsFunc(fit.Parameters, func(p registry.Parameter) bool {
		return !p.Fixed && !(p.StdErr < math.Abs(p.Value))
	})
	for _, span := range spans {
		if inLimit || span.CouldBeZero(stderrOf(root[span.Parameter])) {
			leastsq.ChargeInFull(fit.Summary.Curve, span.Name)
		}
	}
	if inLimit {
		fit.Warnings = s.plain.Warnings
	}
	for parameter := 0; !inLimit && parameter < len(root); parameter++ {
		fit.Warnings = append(fit.Warnings, s.Trouble(parameter, at.typical[0][parameter], stderrOf(root[parameter]))...)
	}
	fit.Collapsed = len(fit.Warnings) > 0
	poles := s.Poles()
	hasPole := func(theta []float64) bool { return !math.IsNaN(poles(theta)) }
	if s.listed && slices.ContainsFunc(at.typical, hasPole) {
		return errors.New("has a pole inside the range of the data")
	}
	return nil
}

func (s *search) population(at *modes) *Population {
	p := &Population{Subjects: slices.Clone(s.subjects)}
	if rows := at.weighing.Weights.Rows; vector.IsFinite(rows) {
		p.Rows = rows
	}
	if s.isPaired(at.mixed.pattern) {
		p.Blocks = len(s.blocks)
	}
	for i := range p.Subjects {
		p.Subjects[i].Values = at.own[i]
	}
	for _, described := range s.Parameters {
		p.Spreads = append(p.Spreads, Spread{Name: described.Name})
	}
	for j, parameter := range s.Free {
		spread, varies := &p.Spreads[parameter], at.mixed.random().Has(j)
		spread.Relative = s.relative.Has(j)
		if lead := s.lead(func(other pattern) bool { return other.random().Has(j) != varies }); vector.IsFinite(lead) {
			spread.Lead = lead
		}
		row := func(factor [][]float64, has tree.Set) (row []float64) {
			for axis := 0; has.Has(j) && axis < len(factor); axis++ {
				row = append(row, at.mixed.scale*factor[axis][j])
			}
			return row
		}
		spread.Factor, spread.BlockFactor = row(at.mixed.factor, at.mixed.varies), row(at.mixed.blockFactor, at.mixed.paired)
	}
	return p
}

// typical turns a fit that report wrote into one of the typical subject.
func (c *curve) typical(within *registry.Fit) (*registry.Fit, error) {
	fit, found := *within, *within.Scatter
	found.Rows = float64(fit.Summary.Curve.P + c.freedom) // so that every interval has the subjects' degrees of freedom
	fit.Scatter = &found
	if c.class.groups == 1 {
		fit.Model, fit.Curve = c.class.model, &engine.Curve{Model: c.class.model, Theta: fit.Theta(), Root: fit.Root}
	} else if err := joint.Restore(&fit, c.class.data, c.roots, func(*registry.Fit) (registry.Model, error) { return c.class.model, nil }); err != nil {
		return nil, err
	}
	found.Squares = scatter.Squares(c.class.data, fit.Values(c.class.data.X))
	return &fit, c.population.attach(&fit, c.class.data)
}
