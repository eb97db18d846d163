package joint

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/cutoff"
	"github.com/pithfit/pith/registry/scatter"
)

// The names of the charges that a joint fit pays.
const (
	ChoiceCharge      = "choice of what is shared"
	DifferencesCharge = "differences between groups"
)

// optimum is a descent that has ended, with what is known of its values.
type optimum struct {
	*engine.Optimum
	errors  []engine.Errors // by group
	spans   []leastsq.Span  // at the typical values
	summary *registry.Fit   // with what it takes to score it, and no more
	scale   float64         // the standard deviation of a whitened residual
	// unit is the scale without any allowance that the errors make for the noise's own values being uncertain.
	unit float64
	rows float64 // those that the scale was estimated from, or +Inf

	differences float64 // in bits
}

// summarise codes the fit in two parts. The code itself sends one value of each parameter, as if the groups shared
// them all, and the residuals. A charge sends how the groups differ from those values. That is only roughly
// minimised if the merit is plainly going to be less than is wanted.
func (s *search) summarise(d *engine.Descent, wanted float64) (*optimum, error) {
	best, err := d.Optimum()
	if err != nil {
		return nil, err
	}
	o := &optimum{Optimum: best, scale: best.Totals.Sigma(), unit: best.Totals.Sigma(), rows: float64(best.Totals.N)}
	if d.Scatter != nil {
		o.rows = d.Scatter.Rows
		o.unit = math.Sqrt(scatter.Variance(d.Weights, 0) / (1 - float64(best.Totals.P)/o.rows))
	}
	o.errors = best.Errors(o.scale)
	differences := o.newDifferences()
	typical := differences.typical()
	o.spans = s.spans(typical)
	summary := o.common(typical, differences.relative)
	summary.P, summary.Charged = best.Totals.P, best.Totals.P-summary.P
	o.summary = &registry.Fit{
		Summary: registry.Summary{Curve: summary}, Scatter: d.Scatter,
		Charges: []registry.Charge{{Name: ChoiceCharge, Bits: float64(s.open.Len())}},
	}
	o.differences = differences.bits((cutoff.LogLikelihood(d.Data, o.summary) - max(wanted, s.cutoff)) / math.Ln2)
	o.summary.Charges = append(o.summary.Charges, registry.Charge{Name: DifferencesCharge, Bits: o.differences})
	return o, nil
}

// common summarises the model as if each parameter had one value, which moves all the groups together.
func (o *optimum) common(typical []float64, relative set) *registry.CurveSummary {
	size := len(o.Free)
	var whitened, withResidual leastsq.Triangle
	whitened.Reset(size + 1)
	for _, g := range o.Groups {
		g.Absorb(&whitened, g.Theta, o.Free, o.Weights, o.Scratch, func(_ int, _ []float64, columns [][]float64) {
			for j, parameter := range o.Free {
				if relative.Has(parameter) {
					floats.Scale(g.Theta[parameter]/typical[parameter], columns[j])
				}
			}
			vector.Fill(columns[size], 1)
		})
	}
	withResidual.Copy(append(whitened.Columns, nil))
	withResidual.Columns[size+1][size+1] = math.Sqrt(o.Totals.RSS)
	summary := o.Estimate(typical, &withResidual, o.Totals.Reach).Summary(o.spans)
	for _, span := range o.spans {
		if slices.Contains(o.Shared, span.Parameter) && o.errors[0].Loose[span.Parameter] {
			leastsq.ChargeInFull(summary, span.Name)
		}
	}
	return summary
}
