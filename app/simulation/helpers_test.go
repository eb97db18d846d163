package simulation_test

import (
	"context"
	"errors"
	"math"
	"testing"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/models"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/scoring"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func builtIn() *registry.Registry {
	var reg registry.Registry
	return must(&reg, errors.Join(models.Register(&reg), scoring.Register(&reg)))
}

func rank(reg *registry.Registry, setup analysis.Setup) *analysis.Result {
	return must(analysis.Rank(context.Background(), reg, setup, nil, nil))
}

func near(t *testing.T, name string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %v, want %v", name, got, want)
	}
}

func only(models ...string) analysis.Candidates {
	return analysis.Candidates{Models: models, OnlyModels: true}
}
