package syntax

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// VariableName is how column i of columns is written: x if it is alone, and otherwise x1, x2, ….
func VariableName(i, columns int) string {
	if columns <= 1 {
		return "x"
	}
	return fmt.Sprintf("x%d", i+1)
}

// numbered returns k for the name xk, and otherwise 0.
func numbered(name string) int {
	if k, err := strconv.Atoi(name[1:]); err == nil && (name[0] == 'x' || name[0] == 'X') && name[1] != '0' {
		return k
	}
	return 0
}

// names is the names in a formula that are not called as functions.
type names []token

func namesIn(tokens []token) names {
	var found names
	for i, t := range tokens {
		if t.kind == name && !called(tokens, i) && !isDummy(tokens, i) {
			found = append(found, t)
		}
	}
	return found
}

func (n names) has(text string) bool {
	return slices.ContainsFunc(n, func(t token) bool { return t.text == text })
}

// bindVariables decides which names in the formula stand for which x column.
func bindVariables(written names, d declaration, xNames []string) (map[string]int, *Error) {
	columns, bound := max(1, len(xNames)), map[string]int{}
	for i, variable := range inOrderOfHeadings(d.variables(written, xNames), xNames) {
		if written.has(variable.text) {
			bound[variable.text] = i
		}
	}
	if len(bound) > 0 {
		return bound, nil
	}
	if columns == 1 {
		for _, name := range []string{"x", "X", written.forColumn(xNames, 0), "t", written.filledDown()} {
			if written.has(name) {
				return map[string]int{name: 0}, nil
			}
		}
	}
	bound = written.headings(xNames)
	for _, t := range written {
		_, isHeading := bound[t.text]
		switch k := numbered(t.text); {
		case isHeading:
		case (k > 0 || t.text == "x") && HidesPositions(xNames):
			return nil, fault(t, "no x column is headed %s; they are %s", t.text, strings.Join(callNames(xNames), ", "))
		case t.text == "x":
			return nil, fault(t, "there are %d x columns, so write x1 to x%[1]d, or name them as in f(x, y) = …", columns)
		case k > columns:
			return nil, fault(t, "%s needs %d x columns, and the data have %d", t.text, k, columns)
		case k > 0:
			bound[t.text] = k - 1
		}
	}
	return bound, nil
}

// headings finds the names that are headings. A column that is also written by its position leaves its heading free
// for a parameter.
func (n names) headings(xNames []string) map[string]int {
	bound, byPosition := map[string]int{}, !HidesPositions(xNames)
	for i, heading := range xNames {
		name, position := n.forHeading(heading), VariableName(i, len(xNames))
		if name == "" || byPosition && name != position && n.has(position) {
			continue
		}
		if _, taken := bound[name]; !taken || name == withoutUnit(heading) {
			bound[name] = i
		}
	}
	return bound
}

func withoutUnit(heading string) string {
	if at := strings.IndexAny(heading, "([/"); at >= 0 {
		heading = heading[:at]
	}
	return strings.TrimSpace(heading)
}

// variables picks out the arguments that are x columns. They are the first ones, unless a later one is plainly x:
// MATLAB's functions often list their parameters first.
func (d declaration) variables(written names, xNames []string) []token {
	columns, plainly := max(1, len(xNames)), []string{"x"}
	if d.anonymous {
		plainly = append(plainly, "X", "xdata", written.forColumn(xNames, 0), "t")
	}
	for _, name := range plainly {
		at := slices.IndexFunc(d.arguments, func(t token) bool { return t.text == name })
		if at >= 0 && at+columns <= len(d.arguments) && written.has(name) {
			return d.arguments[at : at+columns]
		}
	}
	return d.arguments[:min(columns, len(d.arguments))]
}

// inOrderOfHeadings gives each declared variable the column that it is named after, if all of them have one.
func inOrderOfHeadings(declared names, xNames []string) names {
	var ordered names
	for _, heading := range xNames {
		called := declared.forHeading(heading)
		at := slices.IndexFunc(declared, func(t token) bool { return t.text == called })
		if at < 0 || ordered.has(called) {
			return declared
		}
		ordered = append(ordered, declared[at])
	}
	if len(ordered) < len(declared) {
		return declared
	}
	return ordered
}

func (n names) forColumn(xNames []string, column int) string {
	if column >= len(xNames) {
		return ""
	}
	return n.forHeading(xNames[column])
}

// forHeading finds the name by which the formula calls a column, or returns "". It is the heading, with or without
// any unit in brackets, and in any letter case if it is longer than a letter, or is x or y.
func (n names) forHeading(heading string) string {
	whole := strings.TrimSpace(heading)
	heading = withoutUnit(heading)
	spellings := []string{strings.ReplaceAll(heading, " ", "_"), strings.ReplaceAll(heading, " ", "."), heading, whole}
	anyCase := len([]rune(heading)) > 1 || heading == "X" || heading == "Y"
	found := ""
	for _, t := range n {
		if slices.Contains(spellings, t.text) {
			return t.text
		}
		alike := slices.ContainsFunc(spellings, func(s string) bool { return strings.EqualFold(s, t.text) })
		if found == "" && anyCase && alike {
			found = t.text
		}
	}
	return found
}

// ColumnsIn is the number of x columns that a formula is written for when no data say. It is 2 or 3 after
// f(x, y) = or f(x, y, z) =, the highest k of its names x1, x2, … xk if it has no x or t, and otherwise 1.
func ColumnsIn(text string) int {
	const mostColumns = 64
	tokens, _ := scan(text) // Parse reports any fault
	pieces, _ := split(tokens, ";")
	d, _, _ := declared(pieces[0])
	coordinates := ""
	for _, argument := range d.arguments {
		coordinates += argument.text + " "
	}
	if coordinates == "x y " || coordinates == "x y z " {
		return len(d.arguments)
	}
	columns := 1
	for _, t := range tokens {
		if t.kind != name {
			continue
		}
		if t.text == "x" || t.text == "X" || t.text == "t" {
			return 1
		}
		columns = max(columns, min(mostColumns, numbered(t.text)))
	}
	return columns
}

// HidesPositions reports whether a heading such as x0 or x3 is not its column's position. Then x1, x2, … would be
// taken for headings, so no column can go by its position.
func HidesPositions(xNames []string) bool {
	for i, heading := range xNames {
		if name := withoutUnit(heading); isNumbered(name) && numbered(name) != i+1 {
			return true
		}
	}
	return false
}

// callNames gives the name by which a formula can call each column, when it cannot use positions.
func callNames(xNames []string) []string {
	called := make([]string, len(xNames))
	for i, heading := range xNames {
		if called[i] = withoutUnit(heading); !isName(called[i]) || strings.ContainsAny(heading, "/.") {
			called[i] = "`" + strings.TrimSpace(heading) + "`"
		}
	}
	return called
}

// InHeadings rewrites a text in x1, x2, …, such as a fit's formula, for columns whose headings those would be taken
// for. With other headings it is returned as it is.
func InHeadings(text string, xNames []string) string {
	if len(xNames) < 2 || !HidesPositions(xNames) {
		return text
	}
	called := callNames(xNames)
	return regexp.MustCompile(`[\pL\pN_.]+`).ReplaceAllStringFunc(text, func(word string) string {
		name := strings.TrimRight(word, ".")
		if !strings.HasPrefix(name, "x") || numbered(name) < 1 || numbered(name) > len(called) {
			return word
		}
		return called[numbered(name)-1] + word[len(name):]
	})
}

// ArgumentName is what exported code calls a column: its [VariableName], unless that would be taken for a heading.
func ArgumentName(column int, xNames []string) string {
	switch name := withoutUnit(xNames[column]); {
	case len(xNames) < 2 || !HidesPositions(xNames):
		return VariableName(column, len(xNames))
	case isNumbered(name):
		return name
	}
	return fmt.Sprintf("column%d", column+1)
}

func isNumbered(name string) bool {
	return strings.EqualFold(name, "x0") || isName(name) && numbered(name) > 0
}
