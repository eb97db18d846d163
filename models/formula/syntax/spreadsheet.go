package syntax

import (
	"slices"
	"strconv"
	"strings"

	"github.com/pithfit/pith/models/formula/tree"
)

// A formula that starts with = is a spreadsheet's. This file has the ways in which those differ.

func isSpreadsheet(text string) bool { return strings.HasPrefix(strings.TrimSpace(text), "=") }

// separatesWithSemicolons reports whether a semicolon stands within brackets, as it does where the decimal mark is
// a comma.
func separatesWithSemicolons(text string) bool {
	depth := 0
	for _, r := range text {
		switch {
		case r == '(':
			depth++
		case r == ')':
			depth--
		case r == ';' && depth > 0:
			return true
		}
	}
	return false
}

// word is the name or the reference to a cell that comes next.
func (s *scanner) word() string {
	return string(s.text[s.at:s.run(s.at, func(r rune) bool { return inName(r) || r == '$' })])
}

// cell reads a reference such as $B$1 as the name B1.
func (s *scanner) cell() {
	written := s.word()
	moves := strings.LastIndex(written, "$") <= 0
	s.emit(token{kind: name, text: strings.ReplaceAll(written, "$", ""), movesWithRow: moves}, s.at+len(written))
}

func isCell(text string) bool {
	afterDollar := strings.TrimPrefix(text, "$")
	row := strings.TrimLeft(afterDollar, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	letters := len(afterDollar) - len(row)
	number, err := strconv.Atoi(strings.TrimPrefix(row, "$"))
	return err == nil && number > 0 && letters >= 1 && letters <= 2
}

// filledDown is the one reference that changes as a formula in cells is filled down a column, or "".
func (n names) filledDown() (text string) {
	for _, t := range n {
		switch {
		case !isCell(t.text) && !strings.EqualFold(t.text, "pi"), t.movesWithRow && text != "" && t.text != text:
			return ""
		case t.movesWithRow:
			text = t.text
		}
	}
	return text
}

// fromSpreadsheet rewrites a spreadsheet's tokens as those of any other formula.
func fromSpreadsheet(tokens []token) []token {
	var plain []token
	depth := 0
	for i := 0; i < len(tokens); i++ {
		t := tokens[i]
		t.spreadsheet = true
		switch rest := tokens[i+1:]; {
		case t.is("("):
			depth++
		case t.is(")"):
			depth--
		case t.is(";") && depth > 0:
			t.text = ","
		case t.is("=") && depth > 0:
			t.text = "=="
		case t.is("^"):
			plain, t.regroups = bracketBase(plain)
		case t.kind == name && len(rest) > 1 && rest[0].is("(") && rest[1].is(")"): // PI() and TRUE()
			if slices.Contains([]string{"PI", "TRUE", "FALSE"}, strings.ToUpper(t.text)) {
				i += 2
			}
		}
		plain = append(plain, t)
	}
	return plain
}

// bracketBase brackets the base of a power, at the end of tokens, if a spreadsheet takes more of it than algebra
// does: there -u^2 is (-u)^2, and u^v^w is (u^v)^w.
func bracketBase(tokens []token) (_ []token, changed bool) {
	last := len(tokens) - 1
	if last < 1 || tokens[last].kind == symbol && !tokens[last].is(")") { // a fault, which is reported later
		return tokens, false
	}
	if strings.EqualFold(tokens[last].text, "e") { // no spreadsheet has e^u
		return tokens, false
	}
	algebraic := primaryStart(tokens, last)
	start := algebraic
	for start > 1 {
		before := tokens[start-2]
		isSign := tokens[start-1].is("-", "+") && before.kind == symbol && !before.is(")")
		if isSign {
			start--
		} else if tokens[start-1].is("^") {
			start = primaryStart(tokens, start-2)
		} else {
			break
		}
	}
	if start == algebraic {
		return tokens, false
	}
	return slices.Concat(tokens[:start], bracketed(tokens[start:], tokens[start])), true
}

const regrouped = "As in a spreadsheet, -u^v is read as (-u)^v, and u^v^w as (u^v)^w."

// inSpreadsheet finds a function that means something else in a spreadsheet, or returns nil.
func inSpreadsheet(written string) *signature {
	switch lower := strings.ToLower(written); lower {
	case "log":
		return composed("number [base]", func(v []*tree.Node) *tree.Node {
			if v[1] == nil || v[1].Is(10) {
				return tree.Apply(tree.Log10, v[0])
			}
			return tree.Join(tree.Divide, tree.Apply(tree.Log, v[0]), tree.Apply(tree.Log, v[1]))
		})
	case "acot": // from 0 to π, with no jump
		return composed("number", func(v []*tree.Node) *tree.Node {
			return tree.Minus(tree.Join(tree.Divide, tree.Pi(), tree.Num(2)), tree.Apply(tree.Atan, v[0]))
		})
	case "erf":
		return composed("lower [upper]", func(v []*tree.Node) *tree.Node {
			if v[1] == nil {
				return tree.Apply(tree.Erf, v[0])
			}
			return tree.Minus(tree.Apply(tree.Erf, v[1]), tree.Apply(tree.Erf, v[0]))
		})
	case "besselj", "bessely", "besseli", "besselk":
		f, _ := tree.Named(lower)
		return &signature{"x n", bessel(f, 1)}
	}
	return nil
}

// spreadsheetNamed finds a function under a name that only spreadsheets have, or returns nil.
func spreadsheetNamed(lower string) *signature {
	switch lower {
	case "norm.dist", "normdist":
		return &signature{"x mean sd cumulative", normalEither}
	case "norm.s.dist", "normsdist":
		return &signature{"z [cumulative]", func(t token, v []*tree.Node) (*tree.Node, *Error) {
			return normalEither(t, []*tree.Node{v[0], nil, nil, v[1]})
		}}
	case "sqrtpi":
		return defined("number", "sqrt(pi*number)")
	case "radians", "deg2rad":
		return defined("angle", "angle*pi/180")
	case "degrees", "rad2deg":
		return defined("angle", "angle*180/pi")
	}
	return nil
}

// normalEither is the normal distribution function or its density, as the last value says.
func normalEither(t token, v []*tree.Node) (*tree.Node, *Error) {
	cumulative, err := flag(t, v[3], true)
	switch {
	case err != nil:
		return nil, err
	case cumulative:
		return tree.Apply(tree.NormCDF, standardised(v)), nil
	}
	return normalNamed("normpdf").build(t, v)
}
