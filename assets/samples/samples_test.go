package samples_test

import (
	"bytes"
	"fmt"

	"github.com/pithfit/pith/assets/samples"
)

func ExampleAll() {
	for _, sample := range samples.All() {
		fmt.Printf("%s: %d lines\n", sample.File, bytes.Count(sample.Content(), []byte("\n")))
	}
	// Output:
	// sine.csv: 81 lines
	// dose-response.csv: 26 lines
	// decay.csv: 42 lines
	// inhibitors.csv: 12 lines
	// enzyme.csv: 43 lines
	// spectrum.csv: 227 lines
	// kinetics.csv: 26 lines
	// bearings.csv: 49 lines
	// planets.csv: 9 lines
	// standin_50.txt: 50 lines
	// bits_15.txt: 1 lines
}
