package report

import (
	"fmt"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/simulation"
	"github.com/pithfit/pith/registry"
)

// Trials is how often each code put a simulation's source first, at each size and level of noise.
func Trials(trials simulation.Trials, codes []registry.ScorerInfo, outcomes []simulation.Outcome, medium Medium) Section {
	source, noise := trials.Source.Info, trials.NoiseID()
	rate := func(key, heading string, share float64) Cell {
		if medium.forPeople() {
			key = heading
		}
		return numberCell(key, share, func(share float64) string { return prose.Fixed(100*share, 0) + "%" })
	}
	table := tabulate("Trials", outcomes, func(outcome simulation.Outcome) []Cell {
		cells := []Cell{exactCell("n", outcome.N)}
		if source.Kind == registry.KindCurve {
			cells = append(cells, exactCell("noise", outcome.Noise))
		}
		for _, code := range codes {
			cells = append(cells, rate(code.ID, code.Name, outcome.Share(code.ID)))
		}
		if noise != "" && trials.Assumed == "" {
			cells = append(cells, rate("noise_found", "Noise found", float64(outcome.Noises[noise])/float64(outcome.Trials)))
		}
		return cells
	})
	table.Caption = fmt.Sprintf("How often each criterion puts %s first, in %s a row:", analysis.Label(source), prose.Count(trials.Count, "trial"))
	return ofTables(table)
}
