package cli

import (
	"cmp"
	"context"
	"io"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/chart"
	"github.com/pithfit/pith/app/export"
	"github.com/pithfit/pith/app/report"
	"github.com/pithfit/pith/app/simulation"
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
	to := target{s.output, cmp.Or(export.Format(s.format), export.FormatText)}
	products := []product{tableProduct(to, func(w io.Writer) error { return s.writeOutcomes(ctx, w, to.format, codes, outcomes) })}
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

func (s *simulator) writeOutcomes(ctx context.Context, w io.Writer, format export.Format, codes []registry.ScorerInfo, outcomes []simulation.Outcome) error {
	if format != export.FormatJSON {
		return export.Write(ctx, w, format, report.Trials(s.trials, codes, outcomes, format.Medium()))
	}
	document := map[string]any{"model": s.trials.Source.Info.ID, "values": s.trials.Values, "seed": s.trials.Seed, "results": outcomes}
	if noise := s.trials.NoiseID(); noise != "" {
		document["noise_model"] = noise
	}
	return export.WriteJSON(w, document)
}
