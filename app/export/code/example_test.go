package code_test

import (
	"context"
	"errors"
	"log"
	"os"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/export/code"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/scoring"
)

func ExampleWrite() {
	reg := &registry.Registry{}
	source := table.FromColumns("fall", []string{"t", "height"}, []float64{0, 1, 2, 3}, []float64{50, 45.2, 30.3, 5.8})
	setup, err := analysis.NewSetup(source, table.Choice{})
	if err := errors.Join(err, models.Register(reg), scoring.Register(reg)); err != nil {
		log.Fatal(err)
	}
	setup.Candidates = analysis.Candidates{Models: []string{"-x^2*g/2 + 50; g=9.81"}, OnlyModels: true}
	result, err := analysis.Rank(context.Background(), reg, setup, nil, nil)
	if err == nil {
		err = code.Write(os.Stdout, code.Spreadsheet, result, nil)
	}
	if err != nil {
		log.Fatal(err)
	}
	// Output: =-(A2^2)*9.81/2+50
}
