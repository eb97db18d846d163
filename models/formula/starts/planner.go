package starts

import (
	"slices"

	"github.com/pithfit/pith/models/formula/roles"
	"github.com/pithfit/pith/models/formula/tree"
)

// planner walks a tree and gives each shape parameter its step.
type planner struct {
	Plan
	root          *tree.Node
	linear, shape tree.Set
	free          tree.Set // shape parameters that have no step yet
	located       tree.Set // those whose step places something along x
	pivots        map[*tree.Node]*tree.Node
}

// NewPlan plans the draws for the shape parameters of a formula, within their bounds.
func NewPlan(table *roles.Table, low, high []float64) *Plan {
	root, linear, shape := sketch(table.Root), table.Linear, table.Shape
	p := &planner{root: root, linear: linear, shape: shape, free: shape, pivots: map[*tree.Node]*tree.Node{}}
	p.low, p.high = low, high
	terms := root.Terms()
	p.visitAll(terms, anything)
	for _, term := range terms {
		if s := (step{goal: output, site: term, alone: len(terms) == 1}); term.Uses&linear == 0 && !p.claim(s) {
			p.reclaimOffset(s)
		}
	}
	p.stepOf = map[int]*step{}
	var needed tree.Set
	for i, s := range p.steps {
		if needed |= uses(s.others); needed.Has(s.parameter) || s.site.Varies && s.site.Count(s.parameter) > 1 {
			p.feedback = append(p.feedback, s.parameter)
		}
		p.stepOf[s.parameter], needed = &p.steps[i], needed|s.site.Uses
	}
	return &p.Plan
}

func uses(terms []tree.Term) tree.Set {
	var set tree.Set
	for _, term := range terms {
		set |= term.Uses
	}
	return set
}

func varies(terms []tree.Term) bool {
	return slices.ContainsFunc(terms, func(t tree.Term) bool { return t.Varies })
}

// visitAll plans inside each of the terms or factors of a node. Waves go first, since a frequency is the
// one thing that must be hit exactly, and so gets the first pick of the parameters.
func (p *planner) visitAll(parts []tree.Term, d domain) {
	for _, first := range [2]bool{true, false} {
		for _, part := range parts {
			if !part.Varies || part.Uses&p.shape == 0 || roles.Oscillates(part.Node) != first {
				continue
			}
			if group := part.Uses & p.shape; group != p.shape && !slices.Contains(p.groups, group) {
				p.groups = append(p.groups, group)
			}
			p.visit(part.Node, d)
		}
	}
}

// visit plans the parameters inside n, leaving free those that scale n as a whole.
func (p *planner) visit(n *tree.Node, d domain) {
	if !n.Varies || n.Uses&p.free == 0 {
		return
	}
	switch n.Op {
	case tree.Add, tree.Subtract:
		p.sum(n, n.Terms(), d)
	case tree.Multiply, tree.Divide, tree.Negate:
		p.product(n, d)
	case tree.Power:
		p.power(n, d)
	case tree.Call:
		p.call(n, d)
	}
}

func (p *planner) product(n *tree.Node, d domain) {
	factors := n.Factors()
	slices.SortStableFunc(factors, func(a, b tree.Factor) int {
		return urgency(b.Node) - urgency(a.Node)
	})
	for _, factor := range factors {
		inner := d
		if factor.Divides && d == anything {
			inner = nonzero
		}
		p.visitAll([]tree.Term{{Node: factor.Node}}, inner)
	}
}

// urgency says which factor gets the first pick of the parameters: a wave, and then a switch, since what the
// switch shuts off need not be defined.
func urgency(factor *tree.Node) int {
	return 2*oneIf(roles.Oscillates(factor)) + oneIf(factor.IsSwitch())
}

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (p *planner) power(n *tree.Node, d domain) {
	if n.B.Varies {
		p.visit(n.A, positive)
		p.argument(tree.Times(n.B, tree.Apply(tree.Log, n.A)), false)
		return
	}
	switch power, whole := n.WholePower(); {
	case !whole:
		d = positive
	case power < 0:
		d = nonzero
	case int(power)%2 == 0 && d != nonzero:
		d = anything
	}
	p.visit(n.A, d)
	p.claim(step{goal: exponent, site: tree.Term{Node: n.B, Sign: 1}, others: []tree.Term{{Node: n.A, Sign: 1}}})
}

func (p *planner) call(n *tree.Node, d domain) {
	switch n.Func {
	case tree.Log, tree.Log10, tree.Log2:
		if p.visit(n.A, positive); !n.A.IsSum() {
			p.claim(step{goal: unity, site: tree.Term{Node: n.A, Sign: 1}})
		}
	case tree.Sqrt, tree.Acosh:
		p.visit(n.A, positive)
	case tree.Abs:
		p.visit(n.A, anything)
	case tree.Step, tree.Sign:
		p.visit(n.A, switched)
	case tree.Min, tree.Max:
		difference := tree.Join(tree.Subtract, n.A, n.B)
		p.sum(n, difference.Terms(), anything)
	default:
		first := len(p.steps)
		p.argument(n.A, roles.Repeats(n))
		for i := first; d == switched && i < len(p.steps); i++ { // as in a square wave
			p.steps[i].domain = switched
		}
	}
}

// sum weighs each term that can be scaled against those that cannot. If all can, the first constant term
// is the pivot: it stays free, and whoever scales it scales the whole sum.
func (p *planner) sum(n *tree.Node, terms []tree.Term, d domain) {
	p.visitAll(terms, anything)
	if n.Uses&p.linear != 0 {
		return
	}
	var settled, scalable []tree.Term
	for _, term := range terms {
		if p.knob(term.Node) == nil {
			settled = append(settled, term)
		} else {
			scalable = append(scalable, term)
		}
	}
	if !slices.ContainsFunc(settled, func(t tree.Term) bool { return !t.Is(0) }) && len(scalable) > 0 {
		at := max(0, slices.IndexFunc(scalable, func(t tree.Term) bool { return !t.Varies }))
		p.pivots[n], settled = scalable[at].Node, append(settled, scalable[at])
		scalable = slices.Delete(scalable, at, at+1)
	}
	slices.SortStableFunc(scalable, func(a, b tree.Term) int { return oneIf(b.Varies) - oneIf(a.Varies) })
	for _, term := range scalable {
		s := step{goal: balance, site: term, others: slices.Clone(settled), domain: d}
		if !term.Varies && varies(settled) {
			s.goal = offset
		}
		p.claim(s)
		settled = append(settled, term)
	}
}

// argument plans the argument of a function that has a scale of its own.
func (p *planner) argument(n *tree.Node, periodic bool) {
	terms := distributed(n)
	var varying []tree.Term
	var tuned []tree.Term // the term whose frequency is drawn
	for _, term := range terms {
		if !term.Varies {
			continue
		}
		p.visit(term.Node, anything)
		s := step{goal: rate, site: term}
		if periodic && !roles.Oscillates(term.Node) { // what scales a wave within a wave is a depth, not a frequency
			s.goal, s.others, s.carrier = frequency, tuned, carrierOf(term.Node)
			s.locked = !slices.ContainsFunc(terms, func(t tree.Term) bool { return !t.Varies && t.Uses&p.shape != 0 })
			if tuned != nil {
				s.goal = sweep
			}
		}
		if p.claim(s) && s.goal == frequency {
			tuned = []tree.Term{term}
		}
		varying = append(varying, term)
	}
	for _, term := range terms {
		if s := (step{goal: offset, site: term, others: varying}); !term.Varies {
			if periodic {
				s.goal = phase
			}
			p.claim(s)
		}
	}
}

// distributed returns the terms of n, multiplying out plain numbers: 2π(f·x + p) has two.
func distributed(n *tree.Node) []tree.Term {
	var terms []tree.Term
	for _, term := range n.Terms() {
		inner, number := term.A, term.B
		if term.Op == tree.Multiply && inner.Fixed() {
			inner, number = number, inner
		}
		if term.Op != tree.Multiply && term.Op != tree.Divide || !number.Fixed() {
			terms = append(terms, term)
			continue
		}
		for _, part := range distributed(inner) {
			terms = append(terms, tree.Term{Node: tree.Join(term.Op, part.Node, number), Sign: term.Sign * part.Sign})
		}
	}
	return terms
}

// carrierOf returns the function of x that a frequency multiplies, or nil if that is the first x or
// cannot be known until other parameters are.
func carrierOf(term *tree.Node) *tree.Node {
	carrier := tree.Num(1)
	for _, factor := range term.Factors() {
		if factor.Varies && factor.Divides {
			carrier = tree.Over(carrier, factor.Node)
		} else if factor.Varies {
			carrier = tree.Times(carrier, factor.Node)
		}
	}
	if carrier.Uses == 0 && (carrier.Op != tree.Variable || carrier.Index > 0) {
		return carrier
	}
	for node := range carrier.Walk() {
		if node.Op == tree.Variable && node.Index > 0 {
			return node
		}
	}
	return nil
}

// claim adds the step, if some free parameter can scale its site.
func (p *planner) claim(s step) bool {
	if s.path = p.knob(s.site.Node); s.path == nil {
		return false
	}
	p.add(s)
	return true
}

func (p *planner) add(s step) {
	s.parameter = s.path.parameter()
	s.focused = uses(append(slices.Clone(s.others), s.site))&p.located != 0
	if s.goal == offset || s.goal == unity {
		p.located |= tree.Only(s.parameter)
	}
	p.free &^= tree.Only(s.parameter)
	p.steps = append(p.steps, s)
}

// reclaimOffset lets the a of exp(a + b·x) set the size of a term that nothing else can.
func (p *planner) reclaimOffset(size step) {
	for _, factor := range size.site.Factors() {
		if !factor.Calls(tree.Exp) && (factor.Op != tree.Power || !factor.B.Varies) {
			continue
		}
		for i, s := range p.steps {
			argument := factor.A
			if factor.Op == tree.Power {
				argument = factor.B
			}
			onlyHere := p.root.Count(s.parameter) == 1 && argument.Uses.Has(s.parameter)
			if s.goal == offset && onlyHere && !argument.Derivative(s.parameter).Varies {
				p.steps = slices.Delete(p.steps, i, i+1)
				size.path = exactPath(size.site.Node, s.parameter)
				p.add(size)
				return
			}
		}
	}
}
