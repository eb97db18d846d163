package syntax

import (
	"slices"
	"strconv"
	"strings"
)

// level reads one of a factor's labels, as in sex == "male". It is a name that keeps its quotes, and so is no other's.
func (s *scanner) level() *Error {
	text, err := strconv.QuotedPrefix(string(s.text[s.at:]))
	if err != nil {
		return fault(token{from: s.at, to: s.at + 1}, "this quote is never closed")
	}
	s.emit(token{kind: name, text: text}, s.at+len([]rune(text)))
	return nil
}

func (t token) isLevel() bool { return t.kind == name && strings.HasPrefix(t.text, `"`) }

// withLevels replaces each label with its place among those of the factor that it is compared with.
func (f *Formula) withLevels(tokens []token, columns Columns) ([]token, *Error) {
	const mostListed = 8
	for i, t := range tokens {
		if !t.isLevel() || i < 2 {
			continue
		}
		if columns.Y == nil {
			err := fault(t, "%s is a label, and there are no data here to have it", t.text)
			err.NeedsData = true
			return nil, err
		}
		variables, err := bindVariables(namesIn(tokens), f.declaration, columns.XNames)
		if err != nil {
			return nil, err
		}
		factor := tokens[i-2]
		column, isX := variables[factor.text]
		labels := columns.Axes.Of(column).Labels
		if !isX || labels == nil {
			return nil, fault(factor, "%s is not an x column of labels, so it cannot be %s", factor.text, t.text)
		}
		label, _ := strconv.Unquote(t.text) // the scanner has checked it
		place := slices.Index(labels, label)
		if place < 0 {
			if len(labels) > mostListed {
				labels = append(labels[:mostListed:mostListed], "…")
			}
			return nil, fault(t, "%s has no label %s; it has %s", factor.text, t.text, strings.Join(labels, ", "))
		}
		tokens[i].kind, tokens[i].value = number, float64(place)
	}
	return tokens, nil
}
