package discover

import (
	"context"
	"fmt"
	"strconv"

	"github.com/pithfit/pith/models/discover/form"
	"github.com/pithfit/pith/models/discover/screen"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/registry"
)

// Family is that of every class that the search finds.
const Family = "found"

// Found is a formula that the search has found. It is a plain value, and can be saved.
type Found struct {
	Formula string    // in x, or x1, x2, …
	Start   []float64 // the values that the search fitted, in the order in which the parameters are first written
	Bits    float64   // the price of its name
}

// Class makes a class of f, whose id is its Formula and whose name is that in the names of [ColumnNames].
// Its fits carry the price of its name, so a contest must charge no other.
func (f Found) Class(columns []string) (registry.Class, error) {
	parsed, err := formula.Parse(f.Formula, make([]string, len(columns)))
	if err != nil {
		return nil, err
	}
	if len(parsed.Parameters()) != len(f.Start) {
		return nil, fmt.Errorf("%s has %d parameters, and %d values", f.Formula, len(parsed.Parameters()), len(f.Start))
	}
	return class{f, InNames(parsed.Tree(), columns).String(), parsed}, nil
}

// Hinted is the formula with a clause for each value, so that a fit of it as typed starts where the search ended.
func (f Found) Hinted(columns int) string {
	parsed, err := formula.Parse(f.Formula, make([]string, columns))
	if err != nil || len(parsed.Parameters()) != len(f.Start) {
		return f.Formula
	}
	text := f.Formula
	for i, name := range parsed.Parameters() {
		if !parsed.Tree().Affine(tree.Only(i)) {
			text += "; " + name + "~" + strconv.FormatFloat(f.Start[i], 'g', 6, 64)
		}
	}
	return text
}

const nameCharge = "name of the formula"

// NameBits is what a fit has paid for its name if it is of a found formula, and otherwise 0.
func NameBits(fit *registry.Fit) float64 {
	for _, charge := range fit.Charges {
		if charge.Name == nameCharge {
			return charge.Bits
		}
	}
	return 0
}

const about = "Found by the search, and charged %.0f bits for its name. Only new data can show that it is a law."

type class struct {
	Found
	name   string
	parsed *formula.Formula
}

func (c class) Info() registry.Info {
	return registry.Info{
		ID: c.Formula, Name: c.name, Kind: registry.KindCurve, Family: Family, Formula: c.Formula,
		About: fmt.Sprintf(about, c.Bits),
		Use:   registry.Specialist, // so that a listed curve stands for any that the data cannot tell from it
	}
}

func (c class) Suits(data *registry.Data) bool { return c.parsed.Listed().Suits(data) }

// Fit goes on from where the search ended. Only if the data have changed too much for that does it search afresh.
func (c class) Fit(ctx context.Context, data *registry.Data) (*registry.Fit, error) {
	var fit *registry.Fit
	fitted, effort := c.parsed.Listed(), formula.Brisk()
	if c.hasShownPole(data) {
		fitted, effort.NoPoles = c.parsed, false
	}
	solution, err := fitted.SolveFrom(ctx, data, c.Start, effort)
	if err == nil {
		fit, err = solution.Report(ctx, solution.Estimate)
	} else {
		fit, err = fitted.Fit(ctx, data)
	}
	if err != nil {
		return nil, err
	}
	fit.Charges = append(fit.Charges, registry.Charge{Name: nameCharge, Bits: c.Bits})
	return fit, nil
}

// hasShownPole reports whether the formula has a pole that the data show. A listed formula may have none.
func (c class) hasShownPole(data *registry.Data) bool {
	if len(data.X) != 1 || data.Len() == 0 {
		return false // only a curve of one x is searched for poles
	}
	sample := screen.NewSample(data, sampleRows)
	sum, ok := form.Read(c.parsed.Tree(), c.Start, []float64{sample.Columns[0].Origin})
	if !ok {
		return false
	}
	flaw := new(screen.Fitter).Flaw(sample, sum)
	return flaw == screen.PoleAtZero || flaw == screen.ShownPole
}
