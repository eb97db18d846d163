package batch_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/batch"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/scoring"
)

// job ranks one model on five rows that lie near a line.
func job(t *testing.T, model string) batch.Job {
	var reg registry.Registry
	if err := errors.Join(models.Register(&reg), scoring.Register(&reg)); err != nil {
		t.Fatal(err)
	}
	data, err := table.ReadText(t.Context(), "x,y\n0,1.1\n1,2.9\n2,5.2\n3,6.8\n4,9.1\n", "line.csv", table.Options{})
	if err != nil {
		t.Fatal(err)
	}
	setup, err := analysis.NewSetup(data, table.Choice{})
	if err != nil {
		t.Fatal(err)
	}
	setup.Candidates = analysis.Candidates{Models: []string{model}, OnlyModels: true}
	return batch.Job{Setup: setup, Rank: func(ctx context.Context, setup analysis.Setup) (*analysis.Result, error) {
		return analysis.Rank(ctx, &reg, setup, nil, nil)
	}}
}

func TestBatchGoesOnPastFaults(t *testing.T) {
	jobs := []batch.Job{batch.Unread("gone.csv", errors.New("no such file")), job(t, "a*log(x)"), job(t, "poly:1")}
	outcome, err := batch.Run(t.Context(), slices.Values(jobs), error.Error)
	if err != nil || len(outcome.Summaries) != 3 || len(outcome.Faults) != 2 {
		t.Fatalf("got %+v, %v", outcome, err)
	}
	if first := outcome.Summaries[0]; first.Source != "gone.csv" || first.Error != "no such file" {
		t.Errorf("the unread file is %+v", first)
	}
	if last := outcome.Summaries[2]; last.Winner.ID != "poly:1" {
		t.Errorf("the last line is %+v", last)
	}
}

func TestBatchStopsAtABadFormulaOrWhenCancelled(t *testing.T) {
	jobs := []batch.Job{job(t, "a*("), job(t, "poly:1")}
	if _, err := batch.Run(t.Context(), slices.Values(jobs), error.Error); !errors.As(err, new(*analysis.ModelError)) {
		t.Errorf("a bad formula gave %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := batch.Run(ctx, slices.Values(jobs[1:]), error.Error); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling gave %v", err)
	}
}
