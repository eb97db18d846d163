package chart

import (
	"bytes"
	"math"
	"strings"
	"testing"

	"github.com/pithfit/pith/registry"
)

func TestACensusCountsAnyStretchOfTheCommonestSymbols(t *testing.T) {
	codes := make([]byte, 2*censusStep)
	for i := range codes {
		codes[i] = byte(min(i%10+1, 8))
	}
	data := registry.NewSequence(codes, strings.Split("abcdefghi", ""))
	c := censusOf(data)
	if want := []byte{1, 2, 3, 4, 5, 8}; !bytes.Equal(c.coloured, want) {
		t.Fatalf("the commonest are %v, want %v", c.coloured, want)
	}
	for n := range len(codes) + 1 {
		if got, want := c.count(5, n), bytes.Count(codes[:n], []byte{8}); got != want {
			t.Fatalf("the first %d have %d, want %d", n, got, want)
		}
	}
	var file bytes.Buffer
	if err := Sequence(data).Write(&file, SVG, View{}); err != nil || !strings.Contains(file.String(), "i: 29.9%") {
		t.Errorf("the plot has no key for i (%v)", err)
	}
}

func TestTheCoinOfSymbolsKeepsTheirGreatestLikelihood(t *testing.T) {
	coin, one, rest := coinOf(registry.NewSequence([]byte{0, 1, 1, 2}, []string{"a", "b", "c"}))
	if got := coin.CodeLength(0.5) + rest; one != "b" || math.Abs(got-6) > 1e-12 {
		t.Errorf("the coin is for %s, and the least length is %v", one, got)
	}
}
