package typeset_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/plot/vg"

	"github.com/pithfit/pith/app/chart/typeset"
)

func heights(text string) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, part := range typeset.Set(text).Outline(vg.Point{}, 1) {
		low, high = min(low, float64(part.Pos.Y)), max(high, float64(part.Pos.Y))
	}
	return low, high
}

func TestEveryCharacterLeavesInk(t *testing.T) {
	for _, r := range "⁻⁺ⁿᵗ₂ₓᵢαΩЖ∝∇∞≲ℏ⟨→‰\U0010FFFD" {
		if low, high := heights(string(r)); !(high > low) {
			t.Errorf("%U is not drawn", r)
		}
	}
}

func TestSuperscriptsAreRaisedAndSubscriptsLowered(t *testing.T) {
	if low, _ := heights("⁻¹"); low < 0.3 {
		t.Errorf("a superscript comes down to %g", low)
	}
	if low, high := heights("₂"); low > -0.1 || high > 0.4 {
		t.Errorf("a subscript runs from %g to %g", low, high)
	}
}

func TestOnlyWhatNoFontHasIsMissing(t *testing.T) {
	if line := typeset.Set("µM⁻¹\u2009∇\u200d\U0010FFFD"); !slices.Equal(line.Missing, []rune{0x10FFFD}) {
		t.Errorf("%U are missing", line.Missing)
	}
}

func TestHebrewReadsFromTheRight(t *testing.T) {
	alone, both := typeset.Set("ש").Outline(vg.Point{}, 1), typeset.Set("אב ש").Outline(vg.Point{}, 1)
	if both[0].Pos != alone[0].Pos {
		t.Error("the last letter does not stand first")
	}
}
