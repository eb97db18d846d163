package cli

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/chart"
	"github.com/pithfit/pith/app/export"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/simulation"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/registry"
)

func (s *simulator) runTrials(ctx context.Context, reg *registry.Registry) error {
	s.trials.Rivals = analysis.Candidates{Models: s.against, OnlyModels: len(s.against) > 0}
	bar := s.startProgress(ctx, "Trials")
	defer bar.stop()
	outcomes, err := s.trials.Run(ctx, reg, func(done, total int) { bar.set("Trials", done, total) })
	bar.stop()
	if err != nil {
		return callError{err} // there are no data but what the flags describe
	}
	var codes []registry.ScorerInfo
	for _, scorer := range reg.Scorers() {
		codes = append(codes, scorer.Info())
	}
	products := []product{{s.output, func(w io.Writer) error { return s.writeOutcomes(w, codes, outcomes) }}}
	if s.plot != "" {
		var rates []chart.Rate
		for _, outcome := range outcomes {
			for _, code := range codes {
				share := outcome.Share(code.ID)
				rates = append(rates, chart.Rate{Code: code.Name, N: outcome.N, Noise: outcome.Noise, Share: share})
			}
		}
		products = append(products, plotProduct(s.plot, chart.Trials(rates), chart.View{}))
	}
	return s.deliver(ctx, products, s.guard.inputs)
}

func (s *simulator) writeOutcomes(w io.Writer, codes []registry.ScorerInfo, outcomes []simulation.Outcome) error {
	source, noise := s.trials.Source.Info, s.trials.NoiseID()
	if s.format == "json" {
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		document := map[string]any{"model": source.ID, "values": s.trials.Values, "seed": s.trials.Seed, "results": outcomes}
		if noise != "" {
			document["noise_model"] = noise
		}
		return encoder.Encode(document)
	}
	name, rate := func(code registry.ScorerInfo) string { return code.ID }, tree.Decimal
	if s.format != "csv" {
		name = func(code registry.ScorerInfo) string { return code.Name }
		rate = func(share float64) string { return prose.Fixed(100*share, 0) + "%" }
	}
	cells := [][]string{{"n", "noise"}}
	for _, code := range codes {
		cells[0] = append(cells[0], name(code))
	}
	choosesNoise := noise != "" && s.trials.Assumed == ""
	if choosesNoise && s.format == "csv" {
		cells[0] = append(cells[0], "noise_found")
	} else if choosesNoise {
		cells[0] = append(cells[0], "Noise found")
	}
	for _, outcome := range outcomes {
		row := []string{strconv.Itoa(outcome.N), tree.Decimal(outcome.Noise)}
		for _, code := range codes {
			row = append(row, rate(outcome.Share(code.ID)))
		}
		if choosesNoise {
			row = append(row, rate(float64(outcome.Noises[noise])/float64(outcome.Trials)))
		}
		cells = append(cells, row)
	}
	for i := 0; i < len(cells) && source.Kind == registry.KindSequence; i++ {
		cells[i] = slices.Delete(cells[i], 1, 2)
	}
	if s.format == "csv" {
		return csv.NewWriter(w).WriteAll(cells)
	}
	title := fmt.Sprintf("How often each code puts %s first, in %s a row:",
		analysis.Label(source), prose.Count(s.trials.Count, "trial"))
	return export.TextTable(w, title, cells)
}
