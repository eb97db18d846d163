// Package quantity reads the text of a derived quantity: arithmetic in the formula language, on a fit's parameters
// and on features of its curve. It knows no fit, so what each name stands for is left open.
package quantity

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/registry/lazy"
)

// MaxLength is the limit on the characters of a quantity.
const MaxLength = 1000

// Quantity is a text such as "half_life = log(2)/k; k>0", once it is read.
type Quantity struct {
	Name  string // as given, or else the expression itself
	Named bool
	Value *Expression
	// Condition, unless it is nil, must hold at the fitted values for the quantity to mean anything.
	Condition *Expression
}

// Expression is arithmetic on some operands.
type Expression struct {
	Text     string
	Root     *tree.Node // a parameter's Index is its place in Operands
	Operands []Operand
}

// Operand is a name, or a call of one of the [Functions].
type Operand struct {
	Name      string
	Called    bool
	Arguments []*Expression
	// Group is the one that is named in square brackets after it, if InGroup.
	Group   string
	InGroup bool
}

// Function is a feature of the curve, or of a distribution, that a quantity may use.
type Function struct {
	Name, Usage, About string

	counts   []int // how many values it may take; nil is one or more
	OfSample bool
}

// The names of the functions.
const (
	YAt   = "y_at"
	Slope = "slope"
	Area  = "area"
	XAt   = "x_at"
	XMax  = "x_max"
	YMax  = "y_max"
	XMin  = "x_min"
	YMin  = "y_min"

	Mean        = "mean"
	Median      = "median"
	SD          = "sd"
	Quantile    = "quantile"
	Above       = "above"
	Below       = "below"
	B10         = "b10"
	ReturnLevel = "return_level"
)

// Functions lists the features of a curve, and then those of a distribution.
func Functions() []Function {
	ranged := []int{0, 2}
	return []Function{
		{YAt, "y_at(x)", "the curve's value at x", nil, false},
		{Slope, "slope(x)", "its slope at x", []int{1}, false},
		{Area, "area(from, to)", "the area under it; either end may be inf or -inf", ranged, false},
		{XAt, "x_at(y) or x_at(y, from, to)", "the x at which it crosses y", []int{1, 3}, false},
		{XMax, "x_max or x_max(from, to)", "the x of its highest peak", ranged, false},
		{YMax, "y_max or y_max(from, to)", "its greatest value", ranged, false},
		{XMin, "x_min or x_min(from, to)", "the x of its lowest trough", ranged, false},
		{YMin, "y_min or y_min(from, to)", "its least value", ranged, false},
		{Mean, "mean", "a distribution's mean", []int{0}, true},
		{Median, "median", "its median", []int{0}, true},
		{SD, "sd", "its standard deviation", []int{0}, true},
		{Quantile, "quantile(p)", "the value that a share p are below", []int{1}, true},
		{Above, "above(x)", "the chance of more than x", []int{1}, true},
		{Below, "below(x)", "the chance of less than x", []int{1}, true},
		{B10, "b10", "the life by which a tenth have failed", []int{0}, true},
		{ReturnLevel, "return_level(n)", "the value that one in n is above", []int{1}, true},
	}
}

// Names lists the functions of a sample, or else those of a curve, for a message.
func Names(ofSample bool) string {
	var names []string
	for _, f := range Functions() {
		if f.OfSample == ofSample {
			names = append(names, f.Name)
		}
	}
	return strings.Join(names, ", ")
}

// IsQuantile reports whether a function gives one of a distribution's own values.
func IsQuantile(name string) bool {
	return slices.Contains([]string{Median, Quantile, B10, ReturnLevel}, name)
}

// FunctionNamed finds one of the [Functions].
func FunctionNamed(name string) (Function, bool) {
	all := Functions()
	if at := slices.IndexFunc(all, func(f Function) bool { return f.Name == name }); at >= 0 {
		return all[at], true
	}
	return Function{}, false
}

// Check says why the function cannot take some number of values, or returns nil.
func (f Function) Check(count int) error {
	if slices.Contains(f.counts, count) || f.counts == nil && count > 0 {
		return nil
	}
	return fmt.Errorf("%s is written %s", f.Name, f.Usage)
}

// namePattern is a name as the formula language reads one. π is a number there, and no letter.
const namePattern = `(?:[^\PLπ]|_)(?:[^\PLπ]|[0-9_₀-₉.])*`

var (
	naming = lazy.Regexp(`^\s*(` + namePattern + `)\s*=([^=]|$)`)
	// word also matches a number, so that the e of 1e3 is not taken for a name.
	word = lazy.Regexp(`[0-9.]+(?:[eE][-+−]?[0-9]+)?|π|` + namePattern)
)

// Parse reads a quantity. The error quotes it.
func Parse(text string) (*Quantity, error) {
	if length := utf8.RuneCountInString(text); length > MaxLength {
		return nil, fmt.Errorf("a quantity has %d characters, past the limit of %d", length, MaxLength)
	}
	q, err := parse(text)
	if err != nil {
		return nil, fmt.Errorf("in the quantity %q: %w", text, err)
	}
	return q, nil
}

func parse(text string) (q *Quantity, err error) {
	q = &Quantity{}
	if match := naming().FindStringSubmatchIndex(text); match != nil {
		q.Name, q.Named, text = text[match[2]:match[3]], true, text[match[4]:]
	}
	pieces := Split(text, ';')
	if len(pieces) > 2 {
		return nil, errors.New("it may have one condition, after a semicolon; join several with &")
	}
	if q.Value, err = parseExpression(pieces[0]); err != nil {
		return nil, err
	}
	if q.Value.Root.IsCondition() {
		return nil, errors.New("it is a comparison; a quantity is a number, as in half_life = log(2)/k")
	}
	if !q.Named {
		q.Name = q.Value.Text
	}
	if len(pieces) == 1 {
		return q, nil
	}
	if q.Condition, err = parseExpression(pieces[1]); err != nil || !q.Condition.Root.IsCondition() {
		return nil, errors.New("only a condition such as k>0 can follow the semicolon; give each quantity by itself")
	}
	return q, nil
}

// Split cuts text at each separator that is outside all brackets.
func Split(text string, separator byte) (pieces []string) {
	start := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '(', '[':
			i = max(i, closing(text, i))
		case separator:
			pieces, start = append(pieces, text[start:i]), i+1
		}
	}
	return append(pieces, text[start:])
}

// closing finds the bracket that closes the one at open, or returns −1. Square brackets hold a group's name, in
// which round ones mean nothing.
func closing(text string, open int) int {
	for i := open + 1; i < len(text); i++ {
		switch c := text[i]; {
		case c == ']' && text[open] == '[', c == ')' && text[open] == '(':
			return i
		case c == '[', c == '(' && text[open] == '(':
			if i = closing(text, i); i < 0 {
				return -1
			}
		}
	}
	return -1
}

// parseExpression finds the operands, and leaves the arithmetic between them to the formula language. An operand
// that is more than a name goes there in backquotes, as a name.
func parseExpression(text string) (*Expression, error) {
	e := &Expression{Text: strings.TrimSpace(text)}
	switch {
	case e.Text == "":
		return nil, errors.New("a value is missing")
	case strings.Contains(text, "`"):
		return nil, errors.New("a backquote has no meaning here")
	}
	var plain strings.Builder
	var names []string
	for rest := e.Text; rest != ""; {
		match := word().FindStringIndex(rest)
		if match == nil {
			plain.WriteString(rest)
			break
		}
		operand, end, err := readOperand(rest, match[0], match[1])
		if err != nil {
			return nil, err
		}
		written := rest[match[0]:end]
		if operand.Called || operand.InGroup {
			plain.WriteString(rest[:match[0]] + "`" + written + "`")
		} else {
			plain.WriteString(rest[:end])
		}
		isNumber := strings.ContainsRune("0123456789.π", []rune(written)[0])
		if rest = rest[end:]; !isNumber && !slices.Contains(names, written) {
			names, e.Operands = append(names, written), append(e.Operands, operand)
		}
	}
	if len(names) > tree.MaxSet {
		return nil, fmt.Errorf("it has more names than the limit of %d", tree.MaxSet)
	}
	parsed, err := syntax.ParseFitted(plain.String(), names, 1)
	if fault := (*syntax.Error)(nil); errors.As(err, &fault) {
		return nil, errors.New(withFeatures(fault.Problem))
	} else if err != nil {
		return nil, err
	}
	if e.Root = parsed.Root; e.Root.Varies {
		return nil, errors.New("x has no one value; y_at(2) is the curve at x = 2")
	}
	return e, nil
}

// withFeatures adds to the formula language's complaint of a function that it does not know.
func withFeatures(problem string) string {
	missing, _, _ := strings.Cut(problem, "; write out")
	if missing == problem {
		return problem
	}
	return missing + "; those of the curve are " + Names(false) + ", and those of a sample are " + Names(true)
}

// readOperand reads the name that lies between two places in a text, with any arguments and group after it.
// It returns where those end.
func readOperand(text string, from, to int) (operand Operand, end int, err error) {
	operand, end = Operand{Name: text[from:to]}, to
	open := len(text) - len(strings.TrimLeft(text[to:], " "))
	if function, ok := FunctionNamed(strings.ToLower(operand.Name)); ok && strings.HasPrefix(text[open:], "(") {
		if end = closing(text, open) + 1; end == 0 {
			return operand, 0, fmt.Errorf("the bracket after %s is never closed", operand.Name)
		}
		operand.Name, operand.Called = function.Name, true
		if operand.Arguments, err = readArguments(text[open+1 : end-1]); err != nil {
			return operand, 0, err
		}
		if err := function.Check(len(operand.Arguments)); err != nil {
			return operand, 0, err
		}
	}
	if open = end; strings.HasPrefix(text[open:], "[") && !strings.ContainsAny(text[from:from+1], "0123456789.") {
		if end = closing(text, open) + 1; end == 0 {
			return operand, 0, fmt.Errorf("the square bracket after %s is never closed", operand.Name)
		}
		operand.Group, operand.InGroup = text[open+1:end-1], true
	}
	return operand, end, nil
}

func readArguments(text string) (arguments []*Expression, _ error) {
	if strings.TrimSpace(text) == "" {
		return nil, nil
	}
	for _, piece := range Split(text, ',') {
		argument, err := parseExpression(piece)
		if err != nil {
			return nil, err
		}
		arguments = append(arguments, argument)
	}
	return arguments, nil
}
