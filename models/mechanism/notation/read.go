package notation

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/registry/lazy"
)

// reader gathers the statements of a mechanism, whose names are given their meanings once all have been read.
type reader struct {
	Mechanism
	definitions []*definition // the helpers, and the highest derivative of each state
	starts      []definition
	doses       []dosing
	reactions   []reaction
	clauses     []piece
	defaults    []piece
	measured    []piece
	mentions    []string // every name, in the order written
}

// definition is a name and the expression that it stands for.
type definition struct {
	name  string
	where piece
	value *tree.Node

	resolved  *tree.Node
	resolving bool
	used      bool
}

func read(text string) (*Mechanism, *syntax.Error) {
	if length := utf8.RuneCountInString(text); length > syntax.MaxLength {
		return nil, piece{" ", syntax.MaxLength}.fault("it has %d characters, past the limit of %d", length, syntax.MaxLength)
	}
	r := &reader{}
	for _, s := range statementsOf(text) {
		r.Statements = append(r.Statements, strings.Join(strings.Fields(s.text), " "))
	}
	for _, s := range statementsOf(r.plain(text)) {
		if err := r.statement(s); err != nil {
			return nil, err
		}
	}
	return &r.Mechanism, r.resolve()
}

const power = `(?:\^?([2-4])|([²³]))?`

var (
	leibniz       = lazy.Regexp(`\bd` + power + `\s*[\[(]?(` + name + `)[\])]?\s*/\s*d(\pL[\pL_]*)` + power + `(\s*=)?`)
	concentration = lazy.Regexp(`\[(` + name + `)\](['′’″"]*)`)
)

// plain respells dA/dt as A′, and [A] as A. It also finds what time is called.
func (r *reader) plain(text string) string {
	r.TimeName = "t"
	if text = respelt(text, comments(), func([]string) string { return "" }); strings.Contains(text, "/") {
		for _, groups := range leibniz().FindAllStringSubmatch(text, -1) {
			if groups[7] != "" {
				r.TimeName = groups[4]
				break
			}
		}
		text = respelt(text, leibniz(), func(groups []string) string {
			if groups[4] != r.TimeName {
				return groups[0]
			}
			order := map[string]int{"": 1, "2": 2, "²": 2, "3": 3, "³": 3, "4": 4}[groups[1]+groups[2]]
			return groups[3] + strings.Repeat(prime, order) + groups[7]
		})
	}
	text = respelt(text, concentration(), func(groups []string) string { return " " + groups[1] + groups[2] })
	return primesAsLetters(text)
}

func (r *reader) statement(s piece) *syntax.Error {
	if arrow().MatchString(s.text) {
		return r.reaction(s)
	}
	if names, ok := strings.CutPrefix(s.text, "measure "); ok && !strings.ContainsAny(names, "=<>~") {
		r.measured = s.from(len("measure")).split(",") // the last one stands, so that it can amend a named mechanism
		return nil
	}
	if clause, ok := strings.CutPrefix(s.text, "default "); ok {
		if name, _, _ := strings.Cut(clause, "="); isName(strings.TrimSpace(name)) {
			r.defaults = append(r.defaults, s.from(len("default")))
			return nil
		}
	}
	if at := strings.Index(s.text, "+="); at >= 0 {
		return r.dose(s.slice(0, at), s.from(at+2))
	}
	for _, part := range s.split(",") {
		if err := r.equation(part); err != nil {
			return err
		}
	}
	return nil
}

var called = lazy.Regexp(`^(` + name + `)\s*\(([^()]*)\)$`)

// equation reads a starting value, a differential equation, a helper or a clause.
func (r *reader) equation(s piece) *syntax.Error {
	left, right, ok := s.cutAtEquals()
	if !ok && strings.ContainsAny(s.text, "<>~≤≥≈") || s.text == "" {
		r.clauses = append(r.clauses, s)
		return nil
	} else if !ok {
		return s.fault("this is no equation, reaction or clause; write as in A' = -k*A, A -> B, A(0) = 1 or k>0")
	}
	if at := called().FindStringSubmatchIndex(left.text); at != nil {
		argument := left.slice(at[4], at[5])
		if left = left.slice(at[2], at[3]); argument.text != r.TimeName {
			return r.start(left, argument, right)
		}
	}
	if strings.ContainsAny(left.text, prime+doublePrime) {
		return r.differential(left, right)
	}
	if !isName(left.text) {
		return left.fault("only a name, a derivative such as A' or a start such as A(0) can stand before =")
	}
	value, err := r.expression(right)
	if err != nil {
		return err
	}
	if value.Fixed() {
		r.clauses = append(r.clauses, s)
		return nil
	}
	return r.define(&definition{name: left.text, where: left, value: value})
}

var applied = lazy.Regexp(`(` + name + `)\(\s*(` + name + `|` + numeral + `)\s*([-+][^()]*)?\)`)

// expression reads a right side, in which A(t) is A. Any other time in those brackets would be taken for a factor.
func (r *reader) expression(p piece) (*tree.Node, *syntax.Error) {
	for _, at := range applied().FindAllStringSubmatchIndex(p.text, -1) {
		whole, function, argument := p.slice(at[0], at[1]), p.text[at[2]:at[3]], p.text[at[4]:at[5]]
		if syntax.IsFunction(function) {
			continue
		}
		switch shifted := at[6] >= 0; {
		case argument == r.TimeName && !shifted:
			p.text = p.text[:at[3]] + strings.Repeat(" ", at[1]-at[3]) + p.text[at[1]:]
		case argument == r.TimeName:
			return nil, whole.fault("there are no delays; to multiply, write %s*(…)", withPrimes(function))
		case !isName(argument) && !shifted:
			return nil, whole.fault("to use a starting value, give it a name, as in %s(0) = c", withPrimes(function))
		}
	}
	root, err := p.expression()
	if err != nil {
		return nil, err
	}
	for n := range root.Walk() {
		if n.Op == tree.Variable && !slices.Contains(r.mentions, n.Name) {
			r.mentions = append(r.mentions, n.Name)
		}
	}
	return root, nil
}

func (r *reader) definitionOf(name string) *definition {
	if at := slices.IndexFunc(r.definitions, func(d *definition) bool { return d.name == name }); at >= 0 {
		return r.definitions[at]
	}
	return nil
}

func (r *reader) define(d *definition) *syntax.Error {
	base, _ := orderOf(d.name)
	if base == r.TimeName {
		return d.where.fault("%s is time, so it cannot be defined", base)
	}
	if slices.ContainsFunc(r.definitions, func(other *definition) bool { return strings.TrimRight(other.name, "'") == base }) {
		return d.where.fault("%s is defined twice", base)
	}
	r.definitions = append(r.definitions, d)
	return nil
}

// differential solves an equation for the highest derivative on its left, as in m*y″ + k*y = 0.
func (r *reader) differential(left, right piece) *syntax.Error {
	lhs, err := r.expression(left)
	if err != nil {
		return err
	}
	rate, err := r.expression(right)
	if err != nil {
		return err
	}
	highest, most := "", 0
	for n := range lhs.Walk() {
		if _, order := orderOf(n.Name); order > most {
			highest, most = n.Name, order
		}
	}
	if lhs.Op != tree.Variable {
		unknown := tree.Only(0)
		balance := tree.Minus(rate, lhs).Replace(func(n *tree.Node) *tree.Node {
			if n.Op == tree.Variable && n.Name == highest {
				return tree.Param(0, highest)
			}
			return nil
		})
		if !balance.Affine(unknown) {
			return left.fault("solve this for %s", highest)
		}
		rate = tree.Over(balance.Without(unknown), tree.Negative(balance.Derivative(0)))
	}
	if most == 0 {
		return left.fault("a prime goes at the end of a name, as in A' = -k*A")
	}
	return r.define(&definition{name: highest, where: left, value: rate})
}

func (r *reader) start(state, time, value piece) *syntax.Error {
	origin, err := time.number()
	if err != nil {
		return time.fault("a start is at a time that is a number, as in %s(0)", withPrimes(state.text))
	}
	if r.HasOrigin && origin != r.Origin {
		return time.fault("all the starting values must be at one time, and another is at %s", tree.Decimal(r.Origin))
	}
	r.Origin, r.HasOrigin = origin, true
	root, err := r.expression(value)
	r.starts = append(r.starts, definition{name: withPrimes(state.text), where: state, value: root})
	return err
}

// dosing is a statement of doses.
type dosing struct {
	state            piece
	amount, duration *tree.Node
	times            []*tree.Node
}

var doseWords = lazy.Regexp(`\b(?:at|every|until|over)\b`)

// dose reads what follows A +=, as in 100 at 0, 12 over 0.5, or 100 at 0 every 12 until 72.
func (r *reader) dose(state, rest piece) *syntax.Error {
	parts, word, from := map[string]piece{}, "", 0
	for _, at := range doseWords().FindAllStringIndex(rest.text, -1) {
		parts[word], word, from = rest.slice(from, at[0]), rest.text[at[0]:at[1]], at[1]
		if _, twice := parts[word]; twice {
			return rest.slice(at[0], at[1]).fault("a dose has only one %s", word)
		}
	}
	parts[word] = rest.from(from)
	_, timed := parts["at"]
	_, repeats := parts["every"]
	if _, ends := parts["until"]; !timed || repeats != ends {
		return rest.fault("write doses as in A += 100 at 0, 12, or A += 100 at 0 every 12 until 72; add over 2 for an infusion")
	}
	d := dosing{state: state}
	var err *syntax.Error
	if d.amount, err = r.expression(parts[""]); err != nil {
		return err
	}
	if over, ok := parts["over"]; ok {
		if d.duration, err = r.expression(over); err != nil {
			return err
		} else if d.duration.Fixed() && !(d.duration.Constant() > 0) {
			return over.fault("an infusion must last for some time")
		}
	}
	for _, part := range parts["at"].split(",") {
		time, err := r.expression(part)
		if err != nil {
			return err
		}
		d.times = append(d.times, time)
	}
	if repeats {
		d.times, err = repeated(d.times, parts["every"], parts["until"])
	}
	r.doses = append(r.doses, d)
	return err
}

// repeated gives each time again at every step. A time that is not a number, such as a lag, counts as 0 for the last.
func repeated(first []*tree.Node, every, until piece) (times []*tree.Node, _ *syntax.Error) {
	const rounding = 1e-9
	step, fault := every.number()
	last, other := until.number()
	if fault = cmp.Or(fault, other); fault != nil {
		return nil, fault
	}
	if step <= 0 {
		return nil, every.fault("the time between doses must be above 0")
	}
	for _, time := range first {
		from := 0.0
		if time.Fixed() {
			from = time.Constant()
		}
		if from > last {
			return nil, until.fault("this is before the first dose")
		}
		for i := 0.0; from+(i-rounding)*step <= last; i++ {
			if len(times) == MaxDoses {
				return nil, until.fault("this is past the limit of %d doses", MaxDoses)
			}
			if time.Fixed() {
				times = append(times, tree.Num(asTyped(from+i*step)))
			} else {
				times = append(times, tree.Plus(time, tree.Num(asTyped(i*step))))
			}
		}
	}
	return times, nil
}

// asTyped is the short decimal that a time is but for rounding, if there is one. 3 × 0.1 would come after a row at 0.3.
func asTyped(time float64) float64 {
	const digits, rounding = 12, 1e-15
	if short, _ := strconv.ParseFloat(strconv.FormatFloat(time, 'g', digits, 64), 64); math.Abs(short-time) <= rounding*math.Abs(time) {
		return short
	}
	return time
}
