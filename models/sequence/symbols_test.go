package sequence_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/pithfit/pith/models/sequence"
	"github.com/pithfit/pith/registry"
)

func ExampleMarkov_symbols() {
	chain, _ := sequence.Markov(1)
	weather := registry.NewSequence([]byte{2, 2, 0, 2, 2, 2, 1}, []string{"fog", "rain", "sun"})
	fit, _ := chain.Fit(context.Background(), weather)
	for _, p := range fit.Parameters {
		fmt.Printf("%s = %.1f ± %.2f\n", p.Name, p.Value, p.StdErr)
	}
	// Output:
	// P(fog|fog) = 0.0 ± 0.50
	// P(rain|fog) = 0.0 ± 0.50
	// P(sun|fog) = 1.0 ± 0.50
	// P(fog|sun) = 0.2 ± 0.18
	// P(rain|sun) = 0.2 ± 0.18
	// P(sun|sun) = 0.6 ± 0.22
}

func TestARunProvesNoCertainty(t *testing.T) {
	grid, _ := sequence.Grid(11)
	for _, class := range []registry.Class{sequence.Bernoulli(), grid} {
		for bit := range byte(2) {
			fit, _ := class.Fit(t.Context(), &registry.Data{Bits: slices.Repeat([]byte{bit}, 9)})
			if theta := fit.Parameters[0]; theta.Value != float64(bit) || theta.StdErr != 0.1 {
				t.Errorf("%s gives %+v", class.Info().ID, theta)
			}
		}
	}
}

func TestAChainPastTheLimitIsRefused(t *testing.T) {
	dna := registry.NewSequence(make([]byte, 100), strings.Split("ACGT", ""))
	chain, _ := sequence.Markov(9)
	if _, err := chain.Fit(t.Context(), dna); err == nil || !strings.Contains(err.Error(), "past the limit") {
		t.Errorf("got %v", err)
	}
}
