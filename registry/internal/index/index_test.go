package index_test

import (
	"slices"
	"testing"

	"github.com/pithfit/pith/registry/internal/index"
)

type entry = index.Entry[int]

func TestLaterEntriesLoadOnceAndOnlyWhenWanted(t *testing.T) {
	var x index.Index[int]
	if err := x.Add(entry{ID: "Line", Aliases: []string{"straight"}, Value: 1}); err != nil {
		t.Fatal(err)
	}
	loads := 0
	x.AddLater(func() []entry {
		loads++
		return []entry{{ID: "line", Value: 2}, {ID: "decay", Aliases: []string{"1:1 loss"}, Value: 3}}
	})
	for name, want := range map[string]int{"LINE": 1, "straight": 1, "a*x": 0, "poly:6": 0} {
		if got, _ := x.Find(name); got != want || loads != 0 {
			t.Errorf("%s is %d after %d loads, want %d after none", name, got, loads, want)
		}
	}
	clone := x.Clone()
	if err := clone.Override(entry{ID: "DECAY", Value: 4}, entry{ID: "straight", Value: 5}); err != nil {
		t.Fatal(err)
	}
	if got, _ := clone.Find("straight"); got != 5 || !slices.Equal(clone.Values(), []int{1, 4, 5}) {
		t.Errorf("the clone has %v, and straight is %d", clone.Values(), got)
	}
	if got, _ := x.Find("1:1 loss"); got != 3 || loads != 1 || !slices.Equal(x.Values(), []int{1, 3}) {
		t.Errorf("the original has %v after %d loads, and decay is %d", x.Values(), loads, got)
	}
}
