package sequence_test

import (
	"context"
	"fmt"

	"github.com/pithfit/pith/models/sequence"
	"github.com/pithfit/pith/registry"
)

func ExampleMarkov() {
	chain, _ := sequence.Markov(2)
	fit, _ := chain.Fit(context.Background(), &registry.Data{Bits: []byte{0, 0, 1, 0, 0, 1, 0, 0, 0, 1}})
	for _, p := range fit.Parameters {
		fmt.Println(p.Name, p.Value)
	}
	// Output:
	// theta_00 0.75
	// theta_01 0
	// theta_10 0
	// theta_11 NaN
}
