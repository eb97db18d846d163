package code

import (
	"fmt"
	"io"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/report"
	"github.com/pithfit/pith/models/distribution"
	"github.com/pithfit/pith/registry"
)

// writeDensity is [Write] for a distribution.
func writeDensity(w io.Writer, language Language, r *analysis.Result, candidate *registry.Candidate) error {
	root, err := distribution.Density(candidate.Fit)
	if err != nil {
		return fmt.Errorf("%s has no formula that can be written as code: %w", analysis.Label(candidate.Info), err)
	}
	c, gives := newCurve(root, candidate.Fit.Parameters, append([][]float64{r.Data.Y}, r.Data.X[1:]...)), "density"
	if distribution.Of(candidate.Fit).Family.Counts {
		gives = "chance"
	}
	c.remarks = []string{
		fmt.Sprintf("Fitted by Pith to %s: %s.", report.SourceName(r), analysis.Label(candidate.Info)),
		fmt.Sprintf("It gives the %s of %s, which is %s.", gives, c.variables[0], report.YName(r)),
	}
	return c.finish(w, language, r, candidate)
}
