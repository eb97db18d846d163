package document_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

func TestADistributionsParameterIsFixedAndFreed(t *testing.T) {
	b, text, random := benchForSamples(t), "life\n", rand.New(rand.NewPCG(1, 2))
	for range 40 {
		text += fmt.Sprintf("%.3f\n", 100*random.ExpFloat64())
	}
	d := b.open("lives.csv", text)
	for free, fixed := range map[string]string{
		"dist:weibull":           "dist:weibull; shape=2",
		"x^k*exp(-x/scale); x>0": "x^k*exp(-x/scale); k=2; x>0",
	} {
		d.AddModel(free, free, "")
		b.settle()
		for _, want := range []string{fixed, free} {
			constraints := d.Result().Constraints(d.Chosen().Info)
			if len(constraints) != 2 {
				t.Fatalf("%s has %v", d.Chosen().Info.ID, constraints)
			}
			constraints[0].Fixed, constraints[0].Value = want == fixed, 2
			same(t, "fault", d.Constrain(d.Chosen().Info, constraints), nil)
			b.settle()
			same(t, "chosen", d.Chosen().Info.ID, want)
			same(t, "whether it is fixed", d.Chosen().Fit.Parameters[0].Fixed, want == fixed)
			same(t, "whether the free one competes", d.Result().Candidate(free) != nil, want == free)
		}
	}
}
