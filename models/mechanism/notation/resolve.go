package notation

import (
	"slices"
	"strings"

	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/formula/tree"
)

// resolve gives every name its meaning, and fills in the mechanism.
func (r *reader) resolve() *syntax.Error {
	r.nameConstants()
	for _, stage := range []func() *syntax.Error{
		r.massAction, r.listStates, r.listParameters, r.resolveDefinitions, r.resolveStarts, r.resolveDoses, r.resolveSteps,
		r.listMeasured, r.applyClauses,
	} {
		if err := stage(); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) listStates() *syntax.Error {
	if len(r.definitions) == 0 {
		return piece{}.fault("there is no equation; type something like A' = -k*A, or A -> B")
	}
	for _, d := range r.definitions {
		base, order := orderOf(d.name)
		first := len(r.States)
		for lower := range order {
			r.States = append(r.States, State{Name: base + strings.Repeat("'", lower), Of: first})
		}
		if len(r.States) > MaxStates {
			return d.where.fault("%s is past the limit of %d states", base, MaxStates)
		}
	}
	return nil
}

func (r *reader) stateOf(name string) int {
	return slices.IndexFunc(r.States, func(s State) bool { return s.Name == name })
}

// isE reports whether a node is the e of e^u.
func (r *reader) isE(n *tree.Node) bool {
	return n.Op == tree.Power && n.A.Op == tree.Variable && n.A.Name == "e" && r.stateOf("e") < 0 && r.definitionOf("e") == nil
}

func (r *reader) listParameters() *syntax.Error {
	for _, name := range r.mentions {
		known := name == r.TimeName || r.stateOf(name) >= 0 || r.definitionOf(name) != nil
		if !known && !strings.HasSuffix(name, "'") && !slices.Contains(r.Names(), name) {
			r.Parameters = append(r.Parameters, syntax.Free(name))
		}
	}
	if count := len(r.Parameters); count > syntax.MaxParameters {
		return piece{}.fault("it has %d parameters, past the limit of %d", count, syntax.MaxParameters)
	}
	return nil
}

// meaning returns an expression with its helpers written out. Any fault is laid at where.
func (r *reader) meaning(root *tree.Node, where piece) (resolved *tree.Node, err *syntax.Error) {
	var replace func(n *tree.Node) *tree.Node
	replace = func(n *tree.Node) *tree.Node {
		switch {
		case err != nil:
			return n
		case r.isE(n):
			return tree.Apply(tree.Exp, n.B.Replace(replace))
		case n.Op != tree.Variable:
			return nil
		}
		var meant *tree.Node
		meant, err = r.meaningOf(n.Name, where)
		return meant
	}
	if resolved = root.Replace(replace); err != nil {
		return nil, err
	}
	count := 0
	for range resolved.Walk() {
		if count++; count > mostNodes {
			return nil, where.fault("with its helpers written out, it is past the limit of %d operations", mostNodes)
		}
	}
	return resolved, nil
}

func (r *reader) meaningOf(name string, where piece) (*tree.Node, *syntax.Error) {
	if name == r.TimeName {
		return tree.Var(Time, name), nil
	}
	if state := r.stateOf(name); state >= 0 {
		return tree.Var(1+state, name), nil
	}
	if d := r.definitionOf(name); d != nil {
		d.used = true
		return r.valueOf(d)
	}
	if at := slices.Index(r.Names(), name); at >= 0 {
		return tree.Param(at, name), nil
	}
	return nil, where.fault("%s has no equation", name)
}

func (r *reader) valueOf(d *definition) (_ *tree.Node, err *syntax.Error) {
	if d.resolving {
		return nil, d.where.fault("%s is defined in terms of itself", d.name)
	}
	if d.resolved == nil {
		d.resolving = true
		d.resolved, err = r.meaning(d.value, d.where)
		d.resolving = false
	}
	return d.resolved, err
}

func (r *reader) resolveDefinitions() (err *syntax.Error) {
	for _, d := range r.definitions {
		if _, err = r.valueOf(d); err != nil {
			return err
		}
	}
	for i, s := range r.States {
		r.States[i].Rate, _ = r.meaningOf(s.Name+"'", piece{}) // a state, or a definition that is resolved
	}
	for _, d := range r.definitions {
		if !strings.HasSuffix(d.name, "'") {
			r.Helpers = append(r.Helpers, Helper{d.name, d.resolved, d.used})
		}
	}
	return nil
}

// constantOf resolves what must be known before the solution is. It may be nil.
func (r *reader) constantOf(root *tree.Node, where piece, what string) (*tree.Node, *syntax.Error) {
	if root == nil {
		return nil, nil
	}
	value, err := r.meaning(root, where)
	if err == nil && value.Varies {
		err = where.fault("%s cannot depend on time or on a state", what)
	}
	return value, err
}

func (r *reader) placeOf(state piece) (int, *syntax.Error) {
	name := withPrimes(state.text)
	at := r.stateOf(name)
	switch {
	case at >= 0:
		return at, nil
	case r.definitionOf(name) != nil:
		return at, state.fault("%s follows from its equation, so it is no state", name)
	}
	return at, state.fault("%s has no equation; give it one, as in %[1]s' = …", name)
}

func (r *reader) resolveStarts() *syntax.Error {
	for _, start := range r.starts {
		at, err := r.placeOf(start.where)
		if err != nil {
			return err
		}
		if r.States[at].Start != nil {
			return start.where.fault("%s has two starting values", start.name)
		}
		if r.States[at].Start, err = r.constantOf(start.value, start.where, "a starting value"); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) resolveDoses() *syntax.Error {
	infusions := 0
	for _, d := range r.doses {
		state, err := r.placeOf(d.state)
		if err != nil {
			return err
		}
		parts := slices.Concat([]*tree.Node{d.amount, d.duration}, d.times)
		for i, part := range parts {
			if parts[i], err = r.constantOf(part, d.state, "a dose"); err != nil {
				return err
			}
		}
		for _, time := range parts[2:] {
			r.Doses = append(r.Doses, Dose{State: state, Amount: parts[0], Duration: parts[1], Time: folded(time)})
		}
		if d.duration != nil {
			infusions += len(d.times)
		}
		if infusions > MaxInfusions {
			return d.state.fault("this is past the limit of %d infusions", MaxInfusions)
		}
		if len(r.Doses) > MaxDoses {
			return d.state.fault("this is past the limit of %d doses", MaxDoses)
		}
	}
	return nil
}

// resolveSteps also keeps each constant that is a plain parameter from being negative.
func (r *reader) resolveSteps() *syntax.Error {
	states := func(shares []share) (places []int) {
		for _, s := range shares {
			places = append(places, r.stateOf(s.name))
		}
		return places
	}
	for _, step := range r.reactions {
		constant, err := r.meaning(step.constant, step.where)
		if err != nil {
			return err
		}
		if len(step.from)+len(step.to) == 0 {
			return step.where.fault("a reaction needs something on one of its sides")
		}
		if constant.Op == tree.Parameter {
			r.Parameters[constant.Index].Low = 0
		}
		r.Steps = append(r.Steps, Step{step.String(), states(step.from), states(step.to), constant, step.reverse})
	}
	return nil
}

func (r *reader) listMeasured() *syntax.Error {
	for _, p := range r.measured {
		name := withPrimes(p.text)
		if !slices.Contains(r.Observables(), name) {
			return p.fault("only a state or a helper can be measured: %s", strings.Join(r.Observables(), ", "))
		}
		r.Measured = append(r.Measured, name)
	}
	return nil
}

// applyClauses lets a clause speak of a starting value that is not given, such as A0.
func (r *reader) applyClauses() *syntax.Error {
	written := len(r.Parameters)
	for i, s := range r.States {
		if name := r.StartName(i); s.Start == nil && !slices.Contains(r.Names(), name) {
			r.Parameters = append(r.Parameters, syntax.Free(name))
		}
	}
	for _, clause := range r.clauses {
		if left, _, ok := clause.cutAtEquals(); ok && r.stateOf(left.text) >= 0 {
			return left.fault("%s is a state; to give its starting value, write %[1]s(0) =", left.text)
		}
		if err := syntax.ApplyClauses(clause.text, r.Parameters); err != nil {
			return clause.placed(err)
		}
	}
	if err := r.applyDefaults(); err != nil {
		return err
	}
	for i, s := range r.States {
		at := slices.Index(r.Names(), r.StartName(i))
		if s.Start == nil && at >= written && r.Parameters[at] != syntax.Free(r.Parameters[at].Name) {
			r.Parameters[written], r.Parameters[at] = r.Parameters[at], r.Parameters[written]
			at, written = written, written+1
		}
		if s.Start == nil && at >= 0 && at < written {
			r.States[i].Start = tree.Param(at, r.Parameters[at].Name)
		}
	}
	r.Parameters = r.Parameters[:written]
	return nil
}

// applyDefaults fixes the parameters to which nothing else gives a value, a hint or an equation.
func (r *reader) applyDefaults() *syntax.Error {
	for _, clause := range r.defaults {
		left, _, _ := clause.cutAtEquals()
		at := slices.Index(r.Names(), left.text)
		if r.definitionOf(left.text) != nil || at >= 0 && (r.Parameters[at].Fixed || r.Parameters[at].Hinted) {
			continue
		}
		if err := syntax.ApplyClauses(clause.text, r.Parameters); err != nil {
			return clause.placed(err)
		}
		r.Defaults = append(r.Defaults, left.text)
	}
	return nil
}
