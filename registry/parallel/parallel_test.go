package parallel_test

import (
	"slices"
	"testing"

	"github.com/pithfit/pith/registry/parallel"
)

func TestEachTaskIsDoneOnce(t *testing.T) {
	done := make([]int, 1000)
	parallel.For(t.Context(), len(done), func(_, i int) { done[i]++ })
	if slices.Min(done) != 1 || slices.Max(done) != 1 {
		t.Errorf("tasks were done from %d to %d times", slices.Min(done), slices.Max(done))
	}
}

func TestAPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if cause := recover(); cause != "oh" {
			t.Errorf("recovered %v", cause)
		}
	}()
	parallel.For(t.Context(), 3, func(int, int) { panic("oh") })
}
