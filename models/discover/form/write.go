package form

import (
	"math"
	"slices"
	"strconv"

	"github.com/pithfit/pith/models/formula/tree"
)

// Written is a formula in the formula language, with the values of its parameters.
type Written struct {
	Root   *tree.Node
	Names  []string // by the index of the parameter
	Values []float64
}

// The letters of parameters, by what they do. The second of each is for when a column has the first as its name.
const (
	sizeLetters   = "aA"
	levelLetters  = "cC"
	rateLetters   = "kK"
	powerLetters  = "nN"
	middleLetters = "mM"
	widthLetters  = "wW"
	phaseLetters  = "pP"
)

// Write spells s out. columns has the tree of each column, and no parameter gets a name that is taken.
func (s Sum) Write(columns []*tree.Node, taken []string) Written {
	w := writer{columns: columns}
	root := w.sum(s.withFewerSigns(), true)
	written, index := Written{}, map[int]int{}
	for node := range root.Walk() {
		if node.Op == tree.Parameter {
			index[node.Index] = len(written.Values)
			written.Names, written.Values = append(written.Names, node.Name), append(written.Values, w.values[node.Index])
		}
	}
	written.Names = numbered(written.Names, taken)
	written.Root = root.Replace(func(n *tree.Node) *tree.Node {
		if n.Op != tree.Parameter {
			return nil
		}
		return tree.Param(index[n.Index], written.Names[index[n.Index]])
	})
	return written
}

// String writes s for a message or a test, in terms of x1, x2, ….
func (s Sum) String() string {
	var columns []*tree.Node
	for _, factor := range s.Factors() {
		for len(columns) <= factor.Column {
			columns = append(columns, tree.Var(len(columns), "x"+strconv.Itoa(len(columns)+1)))
		}
	}
	return s.Write(columns, nil).Root.String()
}

// numbered gives each parameter the letter of its role, with a number if others have that role too.
func numbered(roles, taken []string) []string {
	total, seen := map[string]int{}, map[string]int{}
	for _, role := range roles {
		total[role]++
	}
	names := make([]string, len(roles))
	for i, role := range roles {
		seen[role]++
		suffix := ""
		if total[role] > 1 {
			suffix = strconv.Itoa(seen[role])
		}
		names[i] = role[:1] + suffix
		for other := role[1:]; slices.Contains(taken, names[i]); other += "_" {
			names[i] = other + suffix
		}
	}
	return names
}

type writer struct {
	columns []*tree.Node
	values  []float64
}

func (w *writer) parameter(role string, value float64) *tree.Node {
	w.values = append(w.values, value)
	return tree.Param(len(w.values)-1, role)
}

func number(v float64) *tree.Node { return tree.Num(v) }

// sum writes a constant last, unless it is the 1 of a bracket, and starts with a positive term if it can.
func (w *writer) sum(s Sum, outermost bool) *tree.Node {
	s = slices.Clone(s)
	if len(s) > 1 && s.Constant() == 0 && (outermost || s[0].Free) {
		s = append(s[1:], s[0])
	}
	negative := func(t Term) bool { return t.Scale < 0 && (!t.Free || !outermost) }
	if first := slices.IndexFunc(s, func(t Term) bool { return !negative(t) }); first > 0 {
		s = slices.Concat(s[first:first+1], s[:first], s[first+1:])
	}
	total := number(0)
	for i, term := range s {
		role := rateLetters
		switch {
		case outermost && len(term.Factors) == 0:
			role = levelLetters
		case outermost:
			role = sizeLetters
		}
		switch {
		case !negative(term):
			total = tree.Plus(total, w.term(term, role, false))
		case i == 0:
			term.Scale = -term.Scale
			total = w.term(term, role, true)
		default:
			term.Scale = -term.Scale
			total = tree.Minus(total, w.term(term, role, false))
		}
	}
	return total
}

// fraction gathers the factors above and below the line.
type fraction struct{ above, below []*tree.Node }

func (f *fraction) put(n *tree.Node, divides bool) {
	switch {
	case n.Is(1):
	case divides:
		f.below = append(f.below, n)
	default:
		f.above = append(f.above, n)
	}
}

func product(factors []*tree.Node) *tree.Node {
	total := number(1)
	for _, factor := range factors {
		total = tree.Times(total, factor)
	}
	return total
}

func (w *writer) term(t Term, role string, negated bool) *tree.Node {
	var f fraction
	if round, ok := asRound(t.Scale); t.Free {
		f.put(w.parameter(role, t.Scale), false)
	} else if ok {
		f.put(number(float64(round.Above)), false)
		f.put(number(float64(round.Below)), true)
		f.put(raised(tree.Pi(), math.Abs(float64(round.Pi))), round.Pi < 0)
	} else {
		f.put(number(t.Scale), false)
	}
	var underRoot fraction
	for _, factor := range t.Factors {
		base, power := w.base(factor), factor.Power
		if factor.Func == Lorentz || factor.Func == Logistic {
			base, power = base.B, -power
		}
		switch {
		case factor.Loose:
			f.put(tree.Join(tree.Power, base, w.parameter(powerLetters, power)), false)
		case math.Abs(power) == 0.5:
			underRoot.put(base, power < 0)
		default:
			f.put(raised(base, math.Abs(power)), power < 0)
		}
	}
	if len(underRoot.above) > 0 {
		f.put(raised(tree.Over(product(underRoot.above), product(underRoot.below)), 0.5), false)
	} else if len(underRoot.below) > 0 {
		f.put(raised(product(underRoot.below), 0.5), true)
	}
	if negated {
		if len(f.above) == 0 {
			f.above = append(f.above, number(1))
		}
		f.above[0] = tree.Negative(f.above[0])
	}
	return tree.Over(product(f.above), product(f.below))
}

func raised(base *tree.Node, power float64) *tree.Node {
	round, ok := asRoundPower(power)
	switch {
	case power == 0:
		return number(1)
	case power == 1:
		return base
	case power == 0.5:
		return tree.Apply(tree.Sqrt, base)
	case ok && round.Below > 1:
		return tree.Join(tree.Power, base, tree.Over(number(float64(round.Above)), number(float64(round.Below))))
	}
	return tree.Join(tree.Power, base, number(power))
}

func (w *writer) base(f Factor) *tree.Node {
	if f.Func == Column {
		return w.columns[f.Column]
	}
	at := f.Arg.Constant()
	switch {
	case at == 0 && f.Arg[0].Free && f.Func.Periodic():
		return f.Func.spelled(tree.Plus(w.sum(f.Arg[1:], false), w.parameter(phaseLetters, f.Arg[0].Scale)))
	case at == 0 && len(f.Arg) == 2 && f.Arg.fixedScales() == 0 && functions[f.Func].located:
		level, slope := f.Arg[0].Scale, f.Arg[1].Scale
		varying := w.term(Exactly(1, f.Arg[1].Factors...), "", false)
		from := tree.Minus(varying, w.parameter(middleLetters, -level/slope))
		return f.Func.spelled(tree.Over(from, w.parameter(widthLetters, 1/slope)))
	case f.Func == Logistic:
		return logistic(w.sum(f.Arg.Times(-1), false))
	case f.Func == Exp && len(f.Arg) == 1:
		// exp(v·log u) is u^v.
		exponent := f.Arg[0].Clone()
		isLog := func(g Factor) bool { return g.Func == Log && g.Power == 1 && !g.Loose }
		at := slices.IndexFunc(exponent.Factors, isLog)
		if at >= 0 && !slices.ContainsFunc(exponent.Factors[at+1:], isLog) {
			base := w.sum(exponent.Factors[at].Arg, false)
			exponent.Factors = slices.Delete(exponent.Factors, at, at+1)
			return tree.Join(tree.Power, base, w.sum(Sum{exponent}, false))
		}
	}
	return f.Func.spelled(w.sum(f.Arg, false))
}

// logistic is 1/(1 + exp(v)).
func logistic(v *tree.Node) *tree.Node {
	return tree.Over(number(1), tree.Plus(number(1), tree.Apply(tree.Exp, v)))
}

// spelled is f(u) in the formula language.
func (f Func) spelled(u *tree.Node) *tree.Node {
	switch f {
	case Group:
		return u
	case Ramp:
		return tree.Apply2(tree.Max, u, number(0))
	case Expm1:
		return tree.Minus(tree.Apply(tree.Exp, u), number(1))
	case Gauss:
		return tree.Apply(tree.Exp, tree.Negative(raised(u, 2)))
	case Lorentz:
		return tree.Over(number(1), tree.Plus(number(1), raised(u, 2)))
	case Logistic:
		if u.Op == tree.Divide {
			return logistic(tree.Over(tree.Negative(u.A), u.B))
		}
		return logistic(tree.Negative(u))
	}
	return tree.Apply(functions[f].call, u)
}
