package syntax

import (
	"math"
	"strconv"
	"strings"
	"unicode"
)

type kind uint8

const (
	number kind = iota
	name
	symbol
)

// token is a number, a name or a symbol, in its plain spelling.
type token struct {
	kind     kind
	text     string
	value    float64
	library  string // np, math or the like, if the name had that prefix
	from, to int
}

func (t token) is(symbols ...string) bool {
	for _, s := range symbols {
		if t.kind == symbol && t.text == s {
			return true
		}
	}
	return false
}

// spellings gives the plain form of each symbol. Longer spellings come before their prefixes.
var spellings = [...][2]string{
	{"**", "^"}, {".*", "*"}, {"./", "/"}, {".^", "^"}, {"<=", "<"}, {">=", ">"}, {"==", "="}, {":=", "="},
	{"+", "+"}, {"-", "-"}, {"−", "-"}, {"–", "-"}, {"‐", "-"}, {"*", "*"}, {"×", "*"}, {"·", "*"}, {"⋅", "*"}, {"∙", "*"}, {"∗", "*"},
	{"/", "/"}, {"÷", "/"}, {"∕", "/"}, {"^", "^"}, {"(", "("}, {"[", "("}, {"{", "("}, {")", ")"}, {"]", ")"}, {"}", ")"},
	{",", ","}, {";", ";"}, {"=", "="}, {"<", "<"}, {"≤", "<"}, {">", ">"}, {"≥", ">"}, {"~", "~"}, {"≈", "~"},
}

const superscripts, baseline = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-"

type scanner struct {
	text   []rune
	at     int
	tokens []token
}

// scan splits a formula into tokens.
func scan(text string) ([]token, *Error) {
	s := &scanner{text: []rune(text)}
	for s.at < len(s.text) {
		var err *Error
		switch r := s.text[s.at]; {
		case unicode.IsSpace(r) || unicode.Is(unicode.Cf, r):
			s.at++
		case isDigit(r) || r == '.' && isDigit(s.peek(1)):
			err = s.number()
		case r == 'π':
			s.emit(token{kind: name, text: "pi"}, s.at+1)
		case r == '√':
			s.emit(token{kind: name, text: "sqrt", library: "√"}, s.at+1)
		case strings.ContainsRune(superscripts, r):
			err = s.superscript()
		case startsName(r):
			s.name()
		default:
			err = s.symbol()
		}
		if err != nil {
			return nil, err
		}
	}
	return s.tokens, nil
}

func isDigit(r rune) bool    { return '0' <= r && r <= '9' }
func startsName(r rune) bool { return r == '_' || unicode.IsLetter(r) && r != 'π' }
func inName(r rune) bool     { return startsName(r) || isDigit(r) || '₀' <= r && r <= '₉' }

func (s *scanner) peek(ahead int) rune {
	if s.at+ahead < len(s.text) {
		return s.text[s.at+ahead]
	}
	return 0
}

// run returns where a run of characters that starts at from ends.
func (s *scanner) run(from int, in func(rune) bool) int {
	for from < len(s.text) && in(s.text[from]) {
		from++
	}
	return from
}

func (s *scanner) emit(t token, end int) {
	t.from, t.to, s.at = s.at, end, end
	s.tokens = append(s.tokens, t)
}

func (s *scanner) number() *Error {
	end := s.run(s.at, func(r rune) bool { return isDigit(r) || r == '.' })
	if e := s.peek(end - s.at); e == 'e' || e == 'E' {
		digits := end + 1
		if strings.ContainsRune("+-−", s.peek(digits-s.at)) {
			digits++
		}
		if isDigit(s.peek(digits - s.at)) {
			end = s.run(digits, isDigit)
		}
	}
	return s.emitNumber(strings.ReplaceAll(string(s.text[s.at:end]), "−", "-"), end)
}

func (s *scanner) emitNumber(text string, end int) *Error {
	value, err := strconv.ParseFloat(text, 64)
	if math.IsInf(value, 0) {
		return fault(token{from: s.at, to: end}, "this number is too large")
	}
	if err != nil {
		return fault(token{from: s.at, to: end}, "this is not a number")
	}
	s.emit(token{kind: number, text: text, value: value}, end)
	return nil
}

func (s *scanner) superscript() *Error {
	end := s.run(s.at, func(r rune) bool { return strings.ContainsRune(superscripts, r) })
	plain := strings.Map(func(r rune) rune {
		return rune(baseline[len([]rune(superscripts[:strings.IndexRune(superscripts, r)]))])
	}, string(s.text[s.at:end]))
	s.emit(token{kind: symbol, text: "^"}, s.at)
	return s.emitNumber(plain, end)
}

func (s *scanner) name() {
	start, library := s.at, ""
	end := s.run(start, inName)
	for end+1 < len(s.text) && s.text[end] == '.' && startsName(s.text[end+1]) {
		prefix := strings.ToLower(string(s.text[start:end]))
		if prefix != "np" && prefix != "numpy" && prefix != "math" && prefix != "scipy" && prefix != "special" {
			break
		}
		start, library = end+1, prefix
		end = s.run(start, inName)
	}
	s.emit(token{kind: name, text: string(s.text[start:end]), library: library}, end)
}

func (s *scanner) symbol() *Error {
	next := string(s.text[s.at:min(len(s.text), s.at+2)])
	if next == "//" || next == "/*" {
		return fault(token{from: s.at, to: s.at + 2}, "%s is not an operator; divide with a single /", next)
	}
	if end := s.run(s.at+1, isDigit); s.peek(0) == '[' && end > s.at+1 && s.peek(end-s.at) == ']' {
		return fault(token{from: s.at, to: end + 1}, "parameters have names, not numbers in brackets; write p%s", string(s.text[s.at+1:end]))
	}
	for _, spelling := range spellings {
		if strings.HasPrefix(next, spelling[0]) {
			s.emit(token{kind: symbol, text: spelling[1]}, s.at+len([]rune(spelling[0])))
			return nil
		}
	}
	here, r := token{from: s.at, to: s.at + 1}, s.text[s.at]
	switch r {
	case '|':
		return fault(here, "write an absolute value as abs(…)")
	case '!':
		return fault(here, "write the factorial of n as gamma(n+1)")
	case '\\':
		return fault(here, "LaTeX is not understood; write it as in a*exp(-b*x)/c")
	case '?', ':':
		return fault(here, "%q has no meaning here; build pieces with step, min or max, and name a class as in poly:3", r)
	}
	return fault(here, "%q has no meaning in a formula", r)
}
