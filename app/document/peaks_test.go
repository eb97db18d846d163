package document_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/pithfit/pith/models/peaks"
)

func TestPeaksAreCorrectedByHand(t *testing.T) {
	b, text := newBench(t), "x,y\n"
	same(t, "fault", peaks.Register(b.Registry()), nil)
	for x := 0.0; x < 100; x++ {
		text += fmt.Sprintf("%g,%.3f\n", x, 2*math.Exp(-(x-30)*(x-30)/40)+math.Exp(-(x-70)*(x-70)/40)+0.02*math.Sin(x*x))
	}
	d := b.open("spectrum.csv", text)
	d.FindPeaks()
	b.settle()
	for _, step := range [][2]string{
		{"Pin peak 2 at 71", "peaks; c~30; c=71"}, {"Remove peak 2", "peaks; c~30"}, {"Add a peak at 71", "peaks; c~29.7; c~71"}, {"Let Pith find the peaks", "peaks"},
	} {
		for _, action := range d.PeakActions(71.04, 0.2) {
			if action.Label == step[0] {
				action.Do()
			}
		}
		b.settle()
		same(t, "the models after "+step[0], strings.Join(d.State().Candidates.Models, " | "), step[1])
		same(t, "chosen", d.Chosen().Info.ID, step[1])
	}
}
