package simulation_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/export"
	"github.com/pithfit/pith/app/project"
	"github.com/pithfit/pith/app/report"
	"github.com/pithfit/pith/app/simulation"
)

func TestASourceOfSymbolsIsFoundAndSaved(t *testing.T) {
	for _, c := range []struct {
		model, symbols, verdict string
		values                  map[string]float64
	}{
		{"fair", "123456", "Nothing on the list beats pure chance. Equally likely symbols", nil},
		{"markov:0", "123456", "Independent symbols wins", map[string]float64{"P(6)": 0.3}},
		{"markov:2", "ACGT", "Markov chain, order 2 wins", map[string]float64{"P(T|AC)": 0.9, "P(A|GG)": 0}},
	} {
		source := must(must(simulation.NewSource(builtIn(), c.model)).Over(strings.Split(c.symbols, "")))
		result := rank(builtIn(), must(simulation.Simulation{Source: source, Values: c.values, N: 5000, Seed: 1}.Setup()))
		if got := report.VerdictOf(result).Text; !strings.HasPrefix(got, c.verdict) {
			t.Errorf("%s: %s", c.model, got)
		}
		winner := result.Standings.Rows[0].Candidate
		for _, p := range winner.Fit.Parameters {
			if want, ok := c.values[p.Name]; ok {
				near(t, p.Name, p.Value, want, 3*p.StdErr)
			}
		}
		saved := func(r *analysis.Result) []byte {
			var file bytes.Buffer
			return must(&file, project.Of(r).Save(&file)).Bytes()
		}
		file := saved(result)
		opened := must(project.Read(t.Context(), builtIn(), bytes.NewReader(file), "saved.pith")).Analyses[0]
		same := export.Text(report.Details(opened, opened.Candidate(c.model))) == export.Text(report.Details(result, winner))
		if !same || !bytes.Equal(saved(opened), file) {
			t.Errorf("%s changes when it is saved", c.model)
		}
	}
}

func TestChancesOfSymbolsMustAddUp(t *testing.T) {
	source := must(must(simulation.NewSource(builtIn(), "markov:0")).Over([]string{"a", "b", "c"}))
	simulation := simulation.Simulation{Source: source, Values: map[string]float64{"P(a)": 0.7, "P(b)": 0.4}, N: 10}
	if _, err := simulation.Setup(); err == nil || !strings.Contains(err.Error(), "add up to 1, not 1.1") {
		t.Errorf("got %v", err)
	}
}
