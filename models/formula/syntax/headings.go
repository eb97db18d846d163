package syntax

import (
	"fmt"
	"regexp"
	"strings"
)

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
