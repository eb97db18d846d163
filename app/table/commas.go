package table

import (
	"fmt"
	"strings"
	"unicode"
)

// settleCommas decides whether lines such as 12,5 are two columns or one number.
func (l *layout) settleCommas(text string, options Options) (*layout, error) {
	if l.usual > 2 || l.usual == 2 && l.separator != ',' {
		return l, nil
	}
	lines := sampleLines(text, 256, l.dialect)
	one, _ := measure(lines, dialect{separator: '\n', literal: l.literal})
	two, _ := measure(lines, dialect{separator: ',', literal: l.literal})
	if one == nil || two == nil || two.usual != 2 || len(one.rows) < len(two.rows) {
		return l, nil
	}
	var before []float64
	bare, padded, pointed := 0, false, false
	for _, line := range one.rows {
		left, right, found := strings.Cut(trim(line), ",")
		if !found {
			bare++
			continue
		}
		n := readNumber(left, '.')
		if n.form == notNumber { // the comma is quoted, or part of a date
			return l, nil
		}
		before = append(before, n.value)
		padded = padded || len(right) > 1 && right[0] == '0' && isDigit(right[1])
		pointed = pointed || strings.Contains(right, ".")
	}
	if len(before) < len(two.rows) {
		return l, nil
	}
	first, title := startOf(text, one.rows[0]), ""
	for at := first; at > 0 && (title == "" || classify(title) == valueCell); {
		title, at = lineBefore(text, at)
		title = trim(title)
	}
	if _, comment := l.comment(title); comment && !strings.Contains(title, ",") || classify(title) == valueCell || !strings.ContainsFunc(title, unicode.IsLetter) {
		title = ""
	}
	named := title != "" && !strings.Contains(title, ",")
	switch {
	case options.Decimal == DecimalComma:
		return one, nil
	case title != "" && !named && (!padded || strings.Count(title, ", ") == 0):
		return two, nil
	case padded, bare > 1, named && pointed && !isMonotonic(before):
		return one, nil
	case options.Decimal == DecimalPoint, isMonotonic(before) && (!named || pointed || strings.Contains(title, " ") || len(before) >= 8):
		return two, nil
	}
	cell := strings.Clone(trim(two.rows[0]))
	if !named {
		two.remarks = append(two.remarks, fmt.Sprintf("Lines such as %s were read as two columns. If they are single numbers, set the decimal mark to comma.", quote(cell)))
		return two, nil
	}
	return nil, &AmbiguityError{
		Line: 1 + strings.Count(text[:startOf(text, two.rows[0])], "\n"), Cell: cell, Setting: SettingDecimal,
		Readings: []Reading{{string(DecimalComma), formatNumber(readNumber(cell, ',').value)}, {string(DecimalPoint), "two columns"}},
	}
}
