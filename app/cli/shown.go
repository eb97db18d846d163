package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/registry"
)

// shown finds the candidates that --show names, or else the winner.
func (o *output) shown(reg *registry.Registry, result *analysis.Result) (shown []*registry.Candidate, _ error) {
	for _, model := range o.show {
		candidate := findCandidate(reg, result, model)
		switch {
		case candidate == nil:
			return nil, badCall("--show takes a candidate's rank, id or name, and %q is not in this ranking; --also adds one",
				prose.Shorten(model, 60))
		case candidate.Fit == nil:
			return nil, fmt.Errorf("%s could not be fitted: %s", model, candidate.Reason)
		}
		shown = append(shown, candidate)
	}
	if len(shown) == 0 {
		shown = append(shown, result.Standings.Rows[0].Candidate)
	}
	return shown, nil
}

// findCandidate takes a rank, an id, a name or an alias, and returns nil if none has it.
func findCandidate(reg *registry.Registry, result *analysis.Result, model string) *registry.Candidate {
	if rank, err := strconv.Atoi(model); err == nil && rank >= 1 && rank <= len(result.Standings.Rows) {
		return result.Standings.Rows[rank-1].Candidate
	}
	if candidate := result.Candidate(model); candidate != nil {
		return candidate
	}
	candidates := result.Ranking.Candidates
	hasName := func(c registry.Candidate) bool { return strings.EqualFold(c.Info.Name, model) }
	if at := slices.IndexFunc(candidates, hasName); at >= 0 {
		return &candidates[at]
	}
	if classes, err := result.Setup.Candidates.Resolve(reg, model, result.Data); err == nil {
		return result.Candidate(classes[0].Info().ID)
	}
	return nil
}
