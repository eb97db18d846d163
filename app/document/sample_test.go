package document_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/models/distribution"
)

func benchForSamples(t *testing.T) *bench {
	b := newBench(t)
	if err := distribution.Register(b.Registry()); err != nil {
		t.Fatal(err)
	}
	return b
}

func skewed(heading, format string) string {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 200 {
		heading += fmt.Sprintf(format, math.Exp(random.NormFloat64()+float64(i%2)), 'a'+i%2)
	}
	return heading
}

func TestALoneColumnStaysASampleWhileItIsWorkedOn(t *testing.T) {
	b := benchForSamples(t)
	d := b.open("lone.csv", skewed("size", "\n%.4[1]f"))
	same(t, "a sample", d.IsSample(), true)
	const density = "exp(-x/tau); x>0"
	d.AddModel(density, density, "")
	b.settle()
	same(t, "the typed one is a density", distribution.Of(d.Chosen().Fit) != nil, true)
	for _, d.Plot.Page = range d.Pages() {
		same(t, "a figure", d.Subject().Figure(d.Result()) != nil, true)
	}
	d.SetX()
	b.settle()
	same(t, "a series", d.IsCurve() && !d.Result().IsSample(), true)
	same(t, "the density as a curve", d.Typed(density), false)
	d.Undo()
	b.settle()
	same(t, "a sample again", d.Result().IsSample(), true)
}

func TestAnXOfLabelsMakesTheGroupsOfASample(t *testing.T) {
	b := benchForSamples(t)
	d := b.open("groups.csv", skewed("size,kind", "\n%.4f,%c"))
	d.SetX(1)
	d.TakeAsSample()
	b.settle()
	same(t, "winner", d.Chosen().Info.ID, "dist:lognormal")
	same(t, "groups", len(d.Comparison().Fits), 2)
	d.Plot.Page = document.PageCumulative
	same(t, "a figure", d.Subject().Figure(d.Result()) != nil, true)
	d.ShowGroup(1)
	b.settle()
	same(t, "values in one group", d.Result().Size(), 100)
}
