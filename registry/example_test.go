package registry_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math"

	"github.com/pithfit/pith/models"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/registrytest"
	"github.com/pithfit/pith/scoring"
)

// parity is a class of our own: one coin for the even positions, and another for the odd.
type parity struct{}

func (parity) Info() registry.Info {
	return registry.Info{ID: "parity", Name: "Two coins in turn", Kind: registry.KindSequence}
}

func (parity) Suits(*registry.Data) bool { return true }

func (parity) Fit(_ context.Context, data *registry.Data) (*registry.Fit, error) {
	contexts := make([]registry.Counts, 2)
	for i, bit := range data.Bits {
		contexts[i%2].N++
		contexts[i%2].Ones += int(bit)
	}
	summary := &registry.SequenceSummary{N: data.Len(), Contexts: contexts}
	return &registry.Fit{Formula: "P(1) depends on the position's parity", Summary: registry.Summary{Sequence: summary}}, nil
}

// akaike is a scorer of our own: AIC, in bits.
type akaike struct{}

func (akaike) Info() registry.ScorerInfo { return registry.ScorerInfo{ID: "aic", Name: "AIC"} }

func (akaike) Score(summary registry.Summary) (registry.Score, error) {
	fitted, err := scoring.TwoPart{}.Score(summary)
	price := float64(summary.FreeParameters()) * math.Log2E
	return registry.Score{Bits: fitted.Data + price, Data: fitted.Data, Parameters: price}, err
}

// A class and a scorer from outside work with each other and with all that is built in.
func Example_plugIns() {
	var r registry.Registry
	err := errors.Join(
		registrytest.Class(parity{}), registrytest.Scorer(akaike{}),
		models.Register(&r), scoring.Register(&r), r.Add(parity{}), r.AddScorers(akaike{}))
	if err != nil {
		log.Fatal(err)
	}

	data := &registry.Data{}
	for _, symbol := range "0101010001010111010101000101110101010001" {
		data.Bits = append(data.Bits, byte(symbol-'0'))
	}
	ranking, err := registry.Rank(context.Background(), data, r.Defaults(data), r.Scorers(), nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, code := range []string{"nml", "aic"} {
		best := ranking.By(code).Rows[0]
		fmt.Printf("%s: %s, %.1f bits\n", code, best.Info.Name, best.Bits)
	}
	// Output:
	// nml: Two coins in turn, 26.9 bits
	// aic: Two coins in turn, 24.5 bits
}

// A typed formula competes with the polynomials, and needs no starting values.
func ExampleRank() {
	var r registry.Registry
	if err := errors.Join(models.Register(&r), scoring.Register(&r)); err != nil {
		log.Fatal(err)
	}
	data := &registry.Data{
		X: [][]float64{{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}},
		Y: []float64{5.02, 6.97, 4.51, 3.15, 6.00, 6.58, 3.62, 3.75, 6.71, 5.86},
	}
	var classes []registry.Class
	for _, model := range []string{"poly:0-4", "a*sin(b*x)+c"} {
		resolved, err := r.Resolve(model, nil)
		if err != nil {
			log.Fatal(err)
		}
		classes = append(classes, resolved...)
	}
	ranking, err := registry.Rank(context.Background(), data, classes, r.Scorers(), nil)
	if err != nil {
		log.Fatal(err)
	}
	best := ranking.By("nml").Rows[0]
	fmt.Println(best.Info.ID)
	for _, p := range best.Fit.Parameters {
		fmt.Printf("%s = %.2f\n", p.Name, p.Value)
	}
	// Output:
	// a*sin(b*x)+c
	// a = 1.99
	// b = 1.70
	// c = 5.01
}
