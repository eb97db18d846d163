package analysis

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/app/table/value"
	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/models/answer/quantity"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/registry/lazy"
)

// quantities is the quantities that were asked for, with each date or time in them as its number on its axis.
func (s Setup) quantities() (texts []string, _ error) {
	for _, text := range s.Questions.Derive {
		plain, err := withMoments(text, s.valueOfMoment)
		if err != nil {
			return nil, fmt.Errorf("in the quantity %q: %w", text, err)
		}
		texts = append(texts, plain)
	}
	return texts, nil
}

// asTyped gives back its dates to the name of each quantity that was worked out from plain texts.
func (q Questions) asTyped(derived []answer.Estimate, plain []string) {
	for i, e := range derived {
		if !e.Declared && plain[e.Question] != q.Derive[e.Question] {
			derived[i].Name = strings.Replace(e.Name, expressionIn(plain[e.Question]), expressionIn(q.Derive[e.Question]), 1)
		}
	}
}

func expressionIn(text string) string { return strings.TrimSpace(quantity.Split(text, ';')[0]) }

// parseQuantity reads a quantity before it is known what its dates stand for.
func parseQuantity(text string) (*quantity.Quantity, error) {
	plain, _ := withMoments(text, func(string, call) (float64, bool, error) { return 0, true, nil }) // which never fails
	parsed, err := quantity.Parse(plain)
	if err != nil {
		return nil, errors.New(strings.Replace(err.Error(), strconv.Quote(plain), strconv.Quote(text), 1))
	}
	if !parsed.Named {
		parsed.Name = expressionIn(text)
	}
	return parsed, nil
}

// call is a place among the arguments of a function, which has no name if it is only a bracket.
type call struct {
	function string
	argument int
}

var (
	// dateShaped is three numbers joined as a date's are, whether or not the calendar has it.
	dateShaped   = lazy.Regexp(`^(?:(?:1[6-9]|2[01])\d\d[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:1[6-9]|2[01])\d\d)\b`)
	wordOrNumber = lazy.Regexp(`^[\pL\pN_.]+`)
	// afterComma is all that a date can have after a comma: a year, or a time.
	afterComma = lazy.Regexp(`^ ?(?:\d{4}(?:$| )|\d\d?:)`)
)

// valueOfMoment puts a date or time on the axis that an argument is on. If that is of plain numbers, only what
// cannot be meant as arithmetic is an error.
func (s Setup) valueOfMoment(text string, in call) (_ float64, isMoment bool, _ error) {
	var axis *table.Axis
	name := "x"
	switch columns := s.Columns; {
	case in == call{quantity.XAt, 0}:
		axis, name = s.Table.Columns[columns.Y].Axis, "y"
	case in.function == quantity.YAt && in.argument < len(columns.X):
		axis = s.Table.Columns[columns.X[in.argument]].Axis
	default:
		axis = s.XAxis()
	}
	if axis != nil {
		v, err := axis.ValueOf(text)
		return v, true, err
	}
	if dateShaped().MatchString(text) || strings.ContainsFunc(text, func(r rune) bool { return r == ':' || unicode.IsLetter(r) }) {
		return 0, true, fmt.Errorf("%s is a date or time, and %s is plain numbers; for arithmetic, put spaces in it", text, name)
	}
	return 0, false, nil
}

// withMoments writes each date or time in a quantity, in quotation marks or not, as the number that valueOf gives.
func withMoments(text string, valueOf func(moment string, in call) (float64, bool, error)) (string, error) {
	if len(text) > utf8.UTFMax*quantity.MaxLength {
		return text, nil // to be refused for its length
	}
	var plain strings.Builder
	calls, word := []call{{}}, ""
	for rest := text; rest != ""; {
		in := &calls[len(calls)-1]
		if moment := leadingMoment(rest); moment != "" {
			v, isMoment, err := valueOf(strings.Trim(moment, `"'`), *in)
			if err != nil {
				return "", err
			}
			if isMoment {
				plain.WriteString("(" + tree.Decimal(v) + ")")
				rest = rest[len(moment):]
				continue
			}
		}
		next := cmp.Or(wordOrNumber().FindString(rest), rest[:1])
		switch next {
		case "(":
			calls = append(calls, call{function: strings.ToLower(word)})
		case ")":
			calls = calls[:max(1, len(calls)-1)]
		case ",":
			in.argument++
		case "[": // a group may be called by a date
			next = rest[:max(1, strings.Index(rest, "]"))]
		}
		if next != " " {
			word = next
		}
		plain.WriteString(next)
		rest = rest[len(next):]
	}
	return plain.String(), nil
}

// leadingMoment is the longest date or time with which a text starts, or "".
func leadingMoment(text string) string {
	const longest = 48
	if quote := text[:1]; quote == `"` || quote == "'" {
		if inside, _, closed := strings.Cut(text[1:], quote); closed && isMoment(inside) {
			return quote + inside + quote
		}
		return ""
	}
	shaped := dateShaped().FindString(text)
	for end := min(longest, len(text)); end > len(shaped) && isAlphanumeric(text[0]); end-- {
		endsWord := isAlphanumeric(text[end-1]) && !wordOrNumber().MatchString(text[end:])
		if endsWord && isMoment(text[:end]) {
			return text[:end]
		}
	}
	return shaped
}

func isAlphanumeric(b byte) bool { return value.IsDigit(b) || value.IsLetter(b) }

func isMoment(text string) bool {
	_, ok := value.ReadMoment(text)
	endsArgument := func(piece string) bool { return !afterComma().MatchString(piece) }
	return ok && !slices.ContainsFunc(strings.Split(text, ",")[1:], endsArgument)
}
