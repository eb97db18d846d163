package censor_test

import (
	"slices"
	"testing"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/censor"
)

func rows(sides ...censor.Side) *registry.Data {
	return &registry.Data{
		X: [][]float64{{1, 2, 3, 4}}, Y: []float64{10, 20, 30, 40},
		Roles: map[registry.Role]registry.Column{censor.Role: censor.Column(sides)},
	}
}

func TestLimitsAreCountedAndLeftOut(t *testing.T) {
	data := rows(censor.Below, censor.Measured, censor.Measured, censor.AtLeast)
	measured := censor.Without(data)
	if censor.Count(data) != 2 || !slices.Equal(measured.Y, []float64{20, 30}) || censor.Any(measured) {
		t.Errorf("%d limits leave %v", censor.Count(data), measured.Y)
	}
	if side := censor.At(data.Subset([]int32{1, 3}), 1); side != censor.AtLeast {
		t.Errorf("in a subset, the last row is %q", side)
	}
}

func TestTwoRowsMustHaveBeenMeasured(t *testing.T) {
	if err := censor.Check(rows(censor.Below, censor.Measured, censor.Measured, censor.Above)); err != nil {
		t.Error(err)
	}
	if censor.Check(rows(censor.Below, censor.Measured, censor.AtMost, censor.Above)) == nil {
		t.Error("one measurement is accepted")
	}
}
