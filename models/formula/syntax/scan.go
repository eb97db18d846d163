package syntax

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

type kind uint8

const (
	number kind = iota
	name
	symbol
	label // the name given to an argument, which is written as a call of that name
)

// token is a number, a name or a symbol, in its plain spelling.
type token struct {
	kind       kind
	text       string
	value      float64
	library    string // np, math or the like, if the name had that prefix
	brace      bool   // whether a bracket was typed as {
	multiplied bool   // whether it follows a * or a /
	from, to   int

	spreadsheet  bool // whether it is in a spreadsheet's formula
	movesWithRow bool // whether it is a reference there with no $ before its row
	regroups     bool // whether it is a ^ there that takes more for its base than algebra would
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
	{"**", "^"}, {".*", "*"}, {"./", "/"}, {".^", "^"}, {":=", "="}, {"&&", "&"}, {"||", "|"},
	{"<=", "<="}, {">=", ">="}, {"==", "=="}, {"!=", "!="}, {"~=", "!="}, {"<>", "!="},
	{"+", "+"}, {"-", "-"}, {"−", "-"}, {"–", "-"}, {"‐", "-"},
	{"*", "*"}, {"×", "*"}, {"·", "*"}, {"⋅", "*"}, {"∙", "*"}, {"∗", "*"},
	{"/", "/"}, {"÷", "/"}, {"∕", "/"}, {"^", "^"},
	{"(", "("}, {"[", "("}, {"{", "("}, {")", ")"}, {"]", ")"}, {"}", ")"}, {",", ","}, {";", ";"},
	{"=", "="}, {"<", "<"}, {"≤", "<="}, {">", ">"}, {"≥", ">="}, {"≠", "!="}, {"~", "~"}, {"≈", "~"},
	{"&", "&"}, {"|", "|"}, {"!", "!"}, {"?", "?"}, {":", ":"}, {"@", "@"},
}

// libraries are the prefixes, before a point or ::, that say only where a function comes from.
var libraries = strings.Fields("np numpy math scipy special sp sc ss spc sps spec stats st base sympy sym jnp pracma gsl lamw dplyr")

// asReal are the endings by which NumPy makes a real number of a value. They change nothing here.
var asReal = []string{".real", ".astype(float)", ".astype(int)"}

const unnumbered = "parameters have names, not numbers in brackets; write %s"

const superscripts, baseline = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-"

type scanner struct {
	text   []rune
	at     int
	tokens []token

	spreadsheet, decimalComma bool
}

// scan splits a formula into tokens.
func scan(text string) ([]token, *Error) {
	s := &scanner{text: []rune(text), spreadsheet: isSpreadsheet(text)}
	s.decimalComma = s.spreadsheet && separatesWithSemicolons(text)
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
		case r == '`':
			err = s.quoted()
		case r == '"' && len(s.tokens) > 0 && s.tokens[len(s.tokens)-1].is("==", "!="):
			err = s.level()
		case r == '.' && s.ending() > 0:
			s.at += s.ending()
		case s.spreadsheet && isCell(s.word()):
			s.cell()
		case startsName(r):
			s.name()
		default:
			err = s.symbol()
		}
		if err != nil {
			return nil, err
		}
	}
	if s.spreadsheet {
		return fromSpreadsheet(s.tokens), nil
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
	t.multiplied = len(s.tokens) > 0 && s.tokens[len(s.tokens)-1].is("*", "/")
	s.tokens = append(s.tokens, t)
}

func (s *scanner) number() *Error {
	end := s.run(s.at, func(r rune) bool { return isDigit(r) || r == '.' })
	if s.decimalComma && s.peek(end-s.at) == ',' && isDigit(s.peek(end-s.at+1)) {
		end = s.run(end+1, isDigit)
	}
	if e := s.peek(end - s.at); e == 'e' || e == 'E' {
		digits := end + 1
		if strings.ContainsRune("+-−", s.peek(digits-s.at)) {
			digits++
		}
		if isDigit(s.peek(digits - s.at)) {
			end = s.run(digits, isDigit)
		}
	}
	return s.emitNumber(strings.NewReplacer("−", "-", ",", ".").Replace(string(s.text[s.at:end])), end)
}

func (s *scanner) emitNumber(text string, end int) *Error {
	value, err := strconv.ParseFloat(text, 64)
	if math.IsInf(value, 0) {
		return fault(token{from: s.at, to: end}, "this number is too large")
	}
	if err != nil {
		return fault(token{from: s.at, to: end}, "this is not a number")
	}
	if s.spreadsheet && s.peek(end-s.at) == '%' {
		value, end = value/100, end+1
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

// name reads a name, less any library before it. A point joins its parts, as in norm.cdf and R's Sepal.Length.
func (s *scanner) name() {
	start, library := s.at, ""
	end := s.run(start, inName)
	for {
		next := end + 1
		if s.peek(end-s.at) == ':' && s.peek(next-s.at) == ':' {
			next++
		} else if s.peek(end-s.at) != '.' {
			break
		}
		if !startsName(s.peek(next - s.at)) {
			break
		}
		if prefix := strings.ToLower(string(s.text[start:end])); slices.Contains(libraries, prefix) {
			start, library = next, prefix
		}
		end = s.run(next, inName)
	}
	s.emit(token{kind: name, text: string(s.text[start:end]), library: library}, end)
}

// quoted reads a heading in backquotes, as R writes one that is not a name.
func (s *scanner) quoted() *Error {
	end := s.run(s.at+1, func(r rune) bool { return r != '`' })
	if end == len(s.text) || end == s.at+1 {
		return fault(token{from: s.at, to: s.at + 1}, "a pair of backquotes must hold the heading of a column")
	}
	s.emit(token{kind: name, text: string(s.text[s.at+1 : end])}, end+1)
	return nil
}

// ending is the length of any of asReal that comes next.
func (s *scanner) ending() int {
	for _, ending := range asReal {
		end := min(len(s.text), s.at+len(ending))
		if string(s.text[s.at:end]) == ending && !inName(s.peek(len(ending))) {
			return len(ending)
		}
	}
	return 0
}

func (s *scanner) symbol() *Error {
	next := string(s.text[s.at:min(len(s.text), s.at+2)])
	if next == "//" || next == "/*" {
		return fault(token{from: s.at, to: s.at + 2}, "%s is not an operator; divide with a single /", next)
	}
	if end := s.run(s.at+1, isDigit); s.peek(0) == '[' && end > s.at+1 && s.peek(end-s.at) == ']' {
		return fault(token{from: s.at, to: end + 1}, unnumbered, "p"+string(s.text[s.at+1:end]))
	}
	for _, spelling := range spellings {
		if strings.HasPrefix(next, spelling[0]) {
			s.emit(token{kind: symbol, text: spelling[1], brace: spelling[0] == "{"}, s.at+len([]rune(spelling[0])))
			return nil
		}
	}
	here, r := token{from: s.at, to: s.at + 1}, s.text[s.at]
	if r == '\\' {
		return fault(here, "LaTeX is not understood; write it as in a*exp(-b*x)/c")
	}
	return fault(here, "%q has no meaning in a formula", r)
}
