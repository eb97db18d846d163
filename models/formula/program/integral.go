package program

import (
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/special"
)

// integral is one in a program. Its integrand is a program of its own, whose rows are the points of a rule.
type integral struct {
	*tree.Node
	body  *Program
	outer []*tree.Node
}

func (c *compiler) integral(n *tree.Node) int {
	body, outer := n.Integrand()
	c.integrals = append(c.integrals, integral{n, Compile(body), outer})
	at := len(c.code)
	k := key{op: integrate, a: -1, b: -1, c: -1, bits: uint64(len(c.integrals) - 1)}
	c.code = append(c.code, instruction{key: k, varies: n.Varies, steady: n.Uses == 0})
	const points = 100
	c.cost += points * (1 + c.integrals[k.bits].body.Cost())
	return at
}

// integrate writes one of the program's integrals at the first rows of x.
func (m *Machine) integrate(place int, dst, theta []float64, x [][]float64) {
	own := &m.program.integrals[place]
	if m.inner == nil {
		m.inner = make([]*Machine, len(m.program.integrals))
	}
	if m.inner[place] == nil {
		m.inner[place] = own.body.NewMachine()
	}
	inner, values, points := m.inner[place], make([]float64, len(own.outer)), make([][]float64, 1)
	f := func(u []float64) []float64 {
		points[0] = u
		inner.Forget()
		return inner.Run(values, points)[0]
	}
	for row := range dst {
		for i, part := range own.outer {
			values[i] = part.At(theta, x, row)
		}
		dst[row] = special.Integrate(f, own.B.At(theta, x, row), own.C.At(theta, x, row))
	}
}
