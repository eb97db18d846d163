package notation

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/registry/lazy"
)

const arrows = `<-+>|<=+>|[⇌↔⇄]|-+>|→`

var (
	arrow   = lazy.Regexp(arrows)
	species = lazy.Regexp(`^(?:(\d+\.?\d*|\.\d+)\s*\*?|(.*?)(?:\*|\s))?\s*(` + name + `)$`)
)

// reaction is a step as it was typed.
type reaction struct {
	where    piece
	from, to []share
	constant *tree.Node // nil if it is to be named after its number
	number   int        // of its arrow, from 1
	reverse  bool
}

// share is a species on one side of a reaction, and how much of it takes part.
type share struct {
	name   string
	amount *tree.Node
}

// reaction reads a chain such as A <-> B -> C, and any constants after a colon or a comma, one a step.
func (r *reader) reaction(s piece) *syntax.Error {
	parts := s.split(":,")
	chain, constants := parts[0], parts[1:]
	marks := arrow().FindAllStringIndex(chain.text, -1)
	if at := slices.IndexFunc(parts[1:], func(p piece) bool { return arrow().MatchString(p.text) }); at >= 0 {
		return parts[1+at].fault("put a semicolon between reactions")
	}
	var sides [][]share
	for i, from := 0, 0; i <= len(marks); i++ {
		to, next := len(chain.text), 0
		if i < len(marks) {
			to, next = marks[i][0], marks[i][1]
		}
		side, err := r.side(chain.slice(from, to))
		if err != nil {
			return err
		}
		sides, from = append(sides, side), next
	}
	first := len(r.reactions)
	for i, mark := range marks {
		step := reaction{where: chain, from: sides[i], to: sides[i+1], number: 1}
		if len(r.reactions) > 0 {
			step.number += r.reactions[len(r.reactions)-1].number
		}
		r.reactions = append(r.reactions, step)
		if spelt := chain.text[mark[0]:mark[1]]; spelt[0] != '-' && spelt != "→" {
			step.from, step.to, step.reverse = step.to, step.from, true
			r.reactions = append(r.reactions, step)
		}
	}
	steps := r.reactions[first:]
	if len(constants) > 0 && len(constants) != len(steps) {
		return s.fault("give a constant for each step or for none; the steps are %d, and the constants %d", len(steps), len(constants))
	}
	for i, constant := range constants {
		var err *syntax.Error
		if steps[i].constant, err = r.expression(constant); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) side(p piece) (shares []share, _ *syntax.Error) {
	if slices.Contains([]string{"", "0", "∅"}, p.text) {
		return nil, nil
	}
	for _, term := range p.split("+") {
		at := species().FindStringSubmatchIndex(term.text)
		if at == nil || strings.ContainsAny(term.text, prime+doublePrime) {
			return nil, term.fault("write a side of a reaction as in 2 A + B, or as 0 for nothing")
		}
		own := share{term.text[at[6]:at[7]], tree.Num(1)}
		if to := max(at[3], at[5]); to > 0 {
			var err *syntax.Error
			if own.amount, err = r.expression(term.slice(0, to)); err != nil {
				return nil, err
			}
		}
		if twice := slices.IndexFunc(shares, func(s share) bool { return s.name == own.name }); twice >= 0 {
			shares[twice].amount = folded(tree.Plus(shares[twice].amount, own.amount))
		} else {
			shares = append(shares, own)
		}
	}
	return shares, nil
}

func folded(n *tree.Node) *tree.Node {
	if n.Fixed() {
		return tree.Num(n.Constant())
	}
	return n
}

// nameConstants calls the constants that were not given k1, k2, …, and those of reverse steps k1r, k2r, ….
func (r *reader) nameConstants() {
	var taken, made []string
	for _, step := range r.reactions {
		for n := range step.constant.Walk() {
			taken = append(taken, n.Name)
		}
		for _, s := range slices.Concat(step.from, step.to) {
			taken = append(taken, s.name)
		}
	}
	for i, step := range r.reactions {
		if step.constant != nil {
			continue
		}
		name := fmt.Sprint("k", step.number)
		if step.reverse {
			name += "r"
		}
		for slices.Contains(taken, name) {
			name += "_"
		}
		r.reactions[i].constant, made = tree.Var(0, name), append(made, name)
	}
	r.mentions = append(made, r.mentions...)
}

// massAction defines the rate of each species: 2 A -> B runs at k·A², and uses up A twice as fast.
func (r *reader) massAction() *syntax.Error {
	rates := map[string]*definition{}
	for _, step := range r.reactions {
		speed := step.constant
		for _, s := range step.from {
			factor := tree.Var(0, s.name)
			if !s.amount.Is(1) {
				factor = tree.Join(tree.Power, factor, s.amount)
			}
			speed = tree.Times(speed, factor)
		}
		for i, s := range slices.Concat(step.from, step.to) {
			rate := rates[s.name]
			if rate == nil {
				rate = &definition{name: s.name + "'", where: step.where, value: tree.Num(0)}
				rates[s.name] = rate
				if err := r.define(rate); err != nil {
					return err
				}
			}
			switch change := leading(s.amount, speed); {
			case i >= len(step.from):
				rate.value = tree.Plus(rate.value, change)
			case rate.value.Is(0):
				rate.value = negated(change)
			default:
				rate.value = tree.Minus(rate.value, change)
			}
		}
	}
	return nil
}

// leading is a times a product, written with no brackets.
func leading(a, product *tree.Node) *tree.Node {
	if product.Op == tree.Multiply {
		return tree.Times(leading(a, product.A), product.B)
	}
	return tree.Times(a, product)
}

// negated is minus a product, written with no brackets.
func negated(product *tree.Node) *tree.Node {
	if product.Op == tree.Multiply {
		return tree.Join(tree.Multiply, negated(product.A), product.B)
	}
	return tree.Negative(product)
}

func (step reaction) String() string {
	side := func(shares []share) string {
		var terms []string
		for _, s := range shares {
			if s.amount.Is(1) {
				terms = append(terms, s.name)
			} else {
				terms = append(terms, s.amount.String()+" "+s.name)
			}
		}
		if terms == nil {
			return "0"
		}
		return strings.Join(terms, " + ")
	}
	return side(step.from) + " -> " + side(step.to)
}

// IsReaction reports whether a statement is a reaction.
func IsReaction(statement string) bool { return arrow().MatchString(statement) }
