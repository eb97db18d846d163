package document_test

import "testing"

func TestAFixedParameterTakesThePlaceOfTheFreeOne(t *testing.T) {
	b := newBench(t)
	d := b.open("lines.csv", lines())
	fix := func(fixed bool) {
		constraints := d.Result().Constraints(d.Chosen().Info)
		constraints[0].Fixed, constraints[0].Value = fixed, 1
		same(t, "fault", d.Constrain(d.Chosen().Info, constraints), nil)
		b.settle()
	}
	fix(true)
	same(t, "chosen", d.Chosen().Info.ID, "poly:1; c0=1")
	same(t, "the free line", d.Result().Candidate("poly:1"), nil)
	fix(false)
	same(t, "chosen once it is free", d.Chosen().Info.ID, "poly:1")
	same(t, "the fixed line", d.Result().Candidate("poly:1; c0=1"), nil)
}
