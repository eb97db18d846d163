package document_test

import (
	"fmt"
	"math"
	"testing"
)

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

func TestLookingAtOneGroupKeepsTheModel(t *testing.T) {
	b, text := newBench(t), "x,y,kind\n"
	for i := range 24 {
		x := float64(i / 2)
		text += fmt.Sprintf("%g,%.3f,%c\n", x, 1+float64(i%2)*x*x+0.2*math.Sin(float64(i*i)), 'p'+i%2)
	}
	d := b.open("kinds.csv", text)
	d.GroupBy(2)
	b.settle()
	d.ShowGroup(0)
	b.settle()
	same(t, "the group's own winner", d.Result().Standings.Rows[0].Info.ID, "poly:0")
	same(t, "chosen", d.Chosen().Info.ID, "poly:2")
}
