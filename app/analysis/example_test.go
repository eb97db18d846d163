package analysis_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/report"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/scoring"
)

func Example() {
	var reg registry.Registry
	if err := errors.Join(models.Register(&reg), scoring.Register(&reg)); err != nil {
		log.Fatal(err)
	}
	fall := table.FromColumns("fall", []string{"seconds", "metres"},
		[]float64{0.2, 0.4, 0.6, 0.8, 1, 1.2, 1.4, 1.6},
		[]float64{0.21, 0.77, 1.78, 3.12, 4.93, 7.04, 9.63, 12.55})
	setup, err := analysis.NewSetup(fall, table.Choice{})
	if err != nil {
		log.Fatal(err)
	}
	setup.Candidates = analysis.Candidates{Models: []string{"poly:0-3", "g*x^2/2"}, OnlyModels: true}
	result, err := analysis.Rank(context.Background(), &reg, setup, nil, nil)
	if err != nil {
		log.Fatal(err)
	}
	verdict := report.VerdictOf(result)
	g := result.Candidate(verdict.Winner).Fit.Parameters[0]
	fmt.Println(report.Account(result))
	fmt.Printf("%s, %s, with g = %.2f\n", verdict.Winner, verdict.Strength, g.Value)
	// Output:
	// metres against seconds, 8 rows
	// g*x^2/2, decisive, with g = 9.81
}
