package rowset_test

import (
	"slices"
	"testing"

	"github.com/pithfit/pith/registry/rowset"
)

func TestEvenHasBothEnds(t *testing.T) {
	if got := rowset.Even(101, 5); !slices.Equal(got, []int32{0, 25, 50, 75, 100}) {
		t.Errorf("5 of 101: %v", got)
	}
	if got := rowset.Even(3, 5); !slices.Equal(got, []int32{0, 1, 2}) {
		t.Errorf("5 of 3: %v", got)
	}
}

func TestOrderIsStableWithinGroups(t *testing.T) {
	x := []float64{2, 1, 2, 1}
	if got := rowset.Order(x, nil); !slices.Equal(got, []int32{1, 3, 0, 2}) {
		t.Errorf("by x: %v", got)
	}
	if got := rowset.Order(x, []float64{1, 1, 0, 0}); !slices.Equal(got, []int32{3, 2, 1, 0}) {
		t.Errorf("by group: %v", got)
	}
	if got := rowset.Order([]float64{5, 6, 1}, []float64{0, 0, 1}); got != nil {
		t.Errorf("rows in order: %v", got)
	}
}

func TestDistinctCountsWholeRowsUpToEnough(t *testing.T) {
	columns := [][]float64{{1, 1, 2, 1, 2}, {5, 5, 5, 6, 5}}
	for enough, want := range map[int]int{2: 2, 3: 3, 9: 3} {
		if got := rowset.Distinct(columns, enough); got != want {
			t.Errorf("stopping at %d: %d, want %d", enough, got, want)
		}
	}
}

func TestOnlyASweepSpansDecades(t *testing.T) {
	for want, series := range map[bool][][]float64{
		true:  {{0.01, 0.1, 1, 10, 100}, {300, 100, 30, 10, 3, 1, 0, 0}},
		false: {{1, 50, 100, 150, 200}, {-1, 0.01, 0.1, 1, 10, 100}, {1, 2, 4, 8, 16, 32}, {0, 0}, {1, 1000}},
	} {
		for _, x := range series {
			if got := rowset.SpansDecades(x); got != want {
				t.Errorf("%v: got %v", x, got)
			}
		}
	}
}
