package notation

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/registry/lazy"
)

// piece is a part of a mechanism's text, and its place there in characters. Whatever respells it keeps its length.
type piece struct {
	text string
	at   int
}

// slice is the piece between two byte offsets, without the space around it.
func (p piece) slice(from, to int) piece {
	text := strings.TrimLeftFunc(p.text[from:to], unicode.IsSpace)
	return piece{strings.TrimRightFunc(text, unicode.IsSpace), p.at + utf8.RuneCountInString(p.text[:to-len(text)])}
}

func (p piece) from(offset int) piece { return p.slice(offset, len(p.text)) }

// split cuts a piece at each of some ASCII separators that is outside all brackets.
func (p piece) split(separators string) (parts []piece) {
	depth, start := 0, 0
	for i, r := range p.text {
		switch {
		case strings.ContainsRune("([{", r):
			depth++
		case strings.ContainsRune(")]}", r):
			depth--
		case strings.ContainsRune(separators, r) && (depth <= 0 || r == ';'):
			parts, start, depth = append(parts, p.slice(start, i)), i+1, 0
		}
	}
	return append(parts, p.from(start))
}

var comments = lazy.Regexp(`#.*`)

// statementsOf cuts a text at semicolons and the ends of lines, and drops its comments.
func statementsOf(text string) (statements []piece) {
	text = string([]rune(text)) // a byte that is no UTF-8 stays one character
	whole := piece{text: respelt(text, comments(), func([]string) string { return "" })}
	for _, part := range whole.split(";\n") {
		if part.text != "" {
			statements = append(statements, part)
		}
	}
	return statements
}

// respelt replaces each match by something no longer, and makes up the length with spaces.
func respelt(text string, pattern *regexp.Regexp, with func(groups []string) string) string {
	return pattern.ReplaceAllStringFunc(text, func(match string) string {
		plain := with(pattern.FindStringSubmatch(match))
		return plain + strings.Repeat(" ", utf8.RuneCountInString(match)-utf8.RuneCountInString(plain))
	})
}

// cutAtEquals finds the sides of the first = that is no part of a comparison, nor within brackets.
func (p piece) cutAtEquals() (left, right piece, ok bool) {
	sides := p.split("=")
	if len(sides) < 2 || strings.ContainsAny(sides[0].text, "<>~≤≥≈") || strings.HasSuffix(sides[0].text, "!") {
		return left, right, false
	}
	at := len(string([]rune(p.text)[:sides[1].at-p.at]))
	return sides[0], p.from(at), true
}

func (p piece) fault(format string, args ...any) *syntax.Error {
	return &syntax.Error{From: p.at, To: p.at + utf8.RuneCountInString(p.text), Problem: fmt.Sprintf(format, args...)}
}

// placed moves the fault of a formula to the piece that the formula was.
func (p piece) placed(err error) *syntax.Error {
	fault, ok := errors.AsType[*syntax.Error](err)
	if !ok {
		return nil
	}
	return &syntax.Error{From: p.at + fault.From, To: p.at + fault.To, Problem: withPrimes(fault.Problem)}
}

// expression reads arithmetic in which every name is a variable, whose meaning is still to be found.
func (p piece) expression() (*tree.Node, *syntax.Error) {
	if p.text == "" {
		return nil, piece{" ", p.at}.fault("a value is missing")
	}
	root, err := syntax.ParseCalculation(p.text, func(name string) (int, bool) { return 0, !strings.EqualFold(name, "pi") })
	if err != nil {
		return nil, p.placed(err)
	}
	return root.Replace(func(n *tree.Node) *tree.Node {
		if n.Op == tree.Variable {
			return tree.Var(0, withPrimes(n.Name))
		}
		return nil
	}), nil
}

// number reads arithmetic with no names in it.
func (p piece) number() (float64, *syntax.Error) {
	root, err := p.expression()
	if err != nil {
		return 0, err
	}
	if !root.Fixed() || math.IsNaN(root.Constant()-root.Constant()) {
		return 0, p.fault("this must be a number")
	}
	return root.Constant(), nil
}

// The formula language has no primes, so they are read as these letters, which look the same.
const prime, doublePrime = "ʹ", "ʺ"

func primesAsLetters(text string) string {
	return strings.NewReplacer("'", prime, "′", prime, "’", prime, "″", doublePrime, `"`, doublePrime).Replace(text)
}

func withPrimes(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, prime, "'"), doublePrime, "''")
}

var wholeName = lazy.Regexp(`^` + name + `$`)

func isName(text string) bool { return wholeName().MatchString(text) }

// orderOf splits a name into a quantity and the number of its primes.
func orderOf(name string) (base string, order int) {
	base = strings.TrimRight(name, "'")
	return base, len(name) - len(base)
}
