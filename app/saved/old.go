package saved

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/pithfit/pith/app/saved/version3"
)

// oldAnalysis is all that a file of version 1 or 2 holds. It names the parts that version 3 has in another
// form, and shares the rest. Version 1 is a subset of version 2, but for the letter case of some names, which
// JSON's decoder ignores. Users hold such files, so what these types read never changes.
type oldAnalysis struct {
	version3.Analysis
	Table   *version3.Table `json:"table"`
	Columns struct {
		version3.Selection
		Sigma int  `json:"sigma"` // or -1
		OutOf *int `json:"outOf"`
	} `json:"columns"`
	Candidates []struct {
		version3.Candidate
		Fit *oldFit `json:"fit"`
	} `json:"candidates"`
	Sheet *struct {
		version3.Sheet
		Table *version3.Table `json:"table"` // if the analysis has it stacked
	} `json:"sheet"`
}

type oldFit struct {
	version3.Fit
	Peaks  json.RawMessage `json:"peaks"` // shape, baseline, origin and dips
	Groups struct {
		Sharing []version3.Sharing `json:"sharing"`
		Roots   []version3.Matrix  `json:"roots"`
	} `json:"groups"`
}

// project copies, and works nothing out anew.
func (old *oldAnalysis) project(version int) (*version3.Project, error) {
	if old.Table == nil {
		return nil, errors.New("it has no table")
	}
	tables, analysis := []version3.Table{*old.Table}, old.Analysis
	if sheet := old.Sheet; sheet != nil {
		if sheet.Table != nil {
			tables, sheet.Sheet.Table = append(tables, *sheet.Table), 1
		}
		analysis.Sheet = &sheet.Sheet
	}
	analysis.Subjects = "none" // they knew of none, and a change to the analysis keeps to that
	analysis.Columns = old.Columns.Selection
	analysis.Columns.Roles = map[string]int{}
	if old.Columns.Sigma >= 0 {
		analysis.Columns.Roles["sigma"] = old.Columns.Sigma
	}
	if old.Columns.OutOf != nil {
		analysis.Columns.Roles["out_of"] = *old.Columns.OutOf
	}
	for _, candidate := range old.Candidates {
		candidate.Candidate.Fit = candidate.Fit.newest()
		analysis.Candidates = append(analysis.Candidates, candidate.Candidate)
	}
	if version == 1 {
		// It knew only constant noise. A change to the analysis keeps to that, until the user chooses again.
		analysis.Noise, analysis.NoiseChoice = "constant", version3.NoiseChoice{ID: "constant", Named: true}
	}
	if slices.ContainsFunc(analysis.Candidates, isOfVersion1) {
		analysis.Rows = version3.RowsVersion1
	}
	return &version3.Project{Tables: tables, Analyses: []version3.Analysis{analysis}}, nil
}

// isOfVersion1 knows such a fit even if it was saved again as version 2, since it alone lacks its resolution.
func isOfVersion1(c version3.Candidate) bool {
	return c.Fit != nil && c.Fit.Curve != nil && c.Fit.Curve.Resolution == 0
}

func (old *oldFit) newest() *version3.Fit {
	if old == nil {
		return nil
	}
	fit := &old.Fit
	if fit.Curve == nil {
		return fit
	}
	fit.Sharing, fit.State = old.Groups.Sharing, version3.State{Kind: "formula", Data: old.Peaks, Roots: old.Groups.Roots}
	if old.Peaks != nil {
		fit.State.Kind = "class"
	}
	return fit
}
