package discover

import (
	"context"
	"fmt"
	"strconv"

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
	return class{f, InNames(parsed.Tree(), columns).String(), parsed.Listed()}, nil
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

const about = "Found by the search, and charged %.0f bits for its name. Only new data can show that it is a law."

type class struct {
	Found
	name   string
	listed *formula.Formula
}

func (c class) Info() registry.Info {
	return registry.Info{
		ID: c.Formula, Name: c.name, Kind: registry.KindCurve, Family: Family, Formula: c.Formula,
		About: fmt.Sprintf(about, c.Bits),
		Use:   registry.Specialist, // so that a listed curve stands for any that the data cannot tell from it
	}
}

func (c class) Suits(data *registry.Data) bool { return c.listed.Suits(data) }

// Fit goes on from where the search ended. Only if the data have changed too much for that does it search afresh.
func (c class) Fit(ctx context.Context, data *registry.Data) (*registry.Fit, error) {
	var fit *registry.Fit
	solution, err := c.listed.SolveFrom(ctx, data, c.Start, formula.Brisk())
	if err == nil {
		fit, err = solution.Report(ctx, solution.Estimate)
	} else {
		fit, err = c.listed.Fit(ctx, data)
	}
	if err != nil {
		return nil, err
	}
	fit.Charges = append(fit.Charges, registry.Charge{Name: "name of the formula", Bits: c.Bits})
	return fit, nil
}
