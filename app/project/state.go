package project

import (
	"context"
	"encoding/json"

	"github.com/pithfit/pith/app/convert"
	format "github.com/pithfit/pith/app/saved/version3"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/joint"
	"github.com/pithfit/pith/models/peaks"
	"github.com/pithfit/pith/registry"
)

func recordState(fit *registry.Fit) format.State {
	record := format.State{Kind: "formula", Roots: convert.Each(joint.Roots(fit), recordMatrix)}
	if t := peaks.Of(fit); t != nil {
		record.Kind = "peaks"
		record.Data, _ = json.Marshal(map[string]any{"shape": t.Shape, "baseline": t.Baseline, "origin": t.Origin, "dips": t.Dips})
	}
	return record
}

// restoreState gives a candidate's fit its curve.
func restoreState(_ context.Context, _ *registry.Registry, c registry.Candidate, record format.State, data *registry.Data) (err error) {
	switch {
	case data.Groups != nil:
		c.Fit.Curve, err = joint.Restore(c.Fit, data, convert.Each(record.Roots, restoreMatrix))
	case record.Kind == "peaks":
		var layout peaks.Layout
		if err = json.Unmarshal(record.Data, &layout); err == nil {
			c.Fit.Curve, err = peaks.Restore(c.Fit, layout, data)
		}
	default:
		c.Fit.Curve, err = formula.Restore(c.Fit, len(data.X))
	}
	return err
}
