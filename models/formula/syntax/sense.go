package syntax

import (
	"slices"
	"strings"

	"github.com/pithfit/pith/models/formula/tree"
)

// CheckSense refuses a formula that parses but cannot be what was meant, for columns with these headings: one
// that would fit the y column as a parameter, or in which no name is the variable. Any error is an *Error.
func (f *Formula) CheckSense(xNames []string, yName string) error {
	if f.text == "" { // it was built, not typed
		return nil
	}
	err := f.usesY(yName)
	if err == nil {
		err = f.lacksVariable(xNames)
	}
	_, failure := located(f.text, f, err)
	return failure
}

// CheckSources refuses a formula that calls its variable after a column from which x was calculated, since either
// could be meant. Any error is an *Error.
func (f *Formula) CheckSources(headings []string) error {
	suspects := f.variables
	if !f.Root.Varies {
		suspects = slices.DeleteFunc(slices.Clone(f.firstUse), func(t token) bool {
			return len(f.Parameters) < 2 || len(f.Parameters[f.index(t.text)].Clauses()) > 0
		})
	}
	for _, heading := range headings {
		used := suspects.forHeading(heading)
		if used == "" || used == "x" || f.declaration.declares(used) {
			continue
		}
		t := suspects[slices.IndexFunc(suspects, func(t token) bool { return t.text == used })]
		_, failure := located(f.text, f, fault(t, "x was calculated from the column %s, and is not %[1]s itself. "+
			"Write %s for the calculated value, or choose %[1]s as x", used, VariableName(0, f.Columns)))
		return failure
	}
	return nil
}

// CheckPositions refuses a formula that calls an x column by a position, such as x1, that heads a column which was not
// chosen. Any error is an *Error.
func (f *Formula) CheckPositions(unchosen []string) error {
	for _, t := range f.variables {
		if numbered(t.text) > 0 && !f.declaration.declares(t.text) && t.isAmong(unchosen) {
			_, failure := located(f.text, f, fault(t, "the column headed %s is not among those chosen as x; choose it, or write another's heading", t.text))
			return failure
		}
	}
	return nil
}

// Namesakes lists the parameters that are spelt as one of some headings, and have no clause to show that they are meant.
func (f *Formula) Namesakes(headings []string) (found []string) {
	for i, t := range f.firstUse {
		if len(f.Parameters[i].Clauses()) == 0 && t.isAmong(headings) {
			found = append(found, t.text)
		}
	}
	return found
}

func (t token) isAmong(headings []string) bool {
	return slices.ContainsFunc(headings, func(heading string) bool { return names{t}.forHeading(heading) != "" })
}

// usesY finds a parameter that is called y, or by the y column's heading, or by the name on the left. A clause on
// it shows that a parameter is meant.
func (f *Formula) usesY(yName string) *Error {
	heading, left := f.firstUse.forHeading(yName), f.declaration.left.text
	for i, t := range f.firstUse {
		onLeft := t.text == left && f.declaration.arguments == nil
		isY := t.text == "y" || t.text == heading || onLeft
		if !isY || len(f.Parameters[i].Clauses()) > 0 {
			continue
		}
		// A·exp(−k·x) is as clear when y is headed A, and so is height·exp(…) when it is headed Height.
		coincidence := t.text != "y" && (len([]rune(t.text)) == 1 || !strings.HasPrefix(yName, t.text))
		if coincidence && !onLeft && f.isAmplitude(i) || t.text != "y" && !onLeft && f.Root.Op == tree.Parameter {
			continue
		}
		if f.Columns == 1 && f.declaration.declares(t.text) && t.text == "y" {
			return fault(t, "y is declared as a second variable, and the data have one x column; choose two")
		}
		return fault(t, "%s is the y column, and a formula gives y from x alone. Solve it for %[1]s or, "+
			"if a parameter is meant, give that another name", t.text)
	}
	return nil
}

// isAmplitude reports whether the parameter is written once, as the only one that multiplies a term that varies.
func (f *Formula) isAmplitude(parameter int) bool {
	for _, term := range f.Root.Terms() {
		var multipliers tree.Set
		for _, factor := range term.Factors() {
			if factor.Op == tree.Parameter && !factor.Divides {
				multipliers |= factor.Uses
			}
		}
		if term.Varies && multipliers == tree.Only(parameter) {
			return f.Root.Count(parameter) == 1
		}
	}
	return false
}

// lacksVariable refuses a formula with no x, unless it is plainly meant as a constant: it has one parameter at
// most, written once, or it declares a variable that it then leaves out.
func (f *Formula) lacksVariable(xNames []string) *Error {
	plainConstant := len(f.Parameters) == 0 || len(f.Parameters) == 1 && f.Root.Count(0) == 1
	free := slices.DeleteFunc(slices.Clone(f.Parameters), func(p Parameter) bool { return p.Fixed })
	if f.Root.Varies || plainConstant || len(free) == 0 || len(free) == 1 && f.declaration.arguments != nil {
		return nil
	}
	guess := f.firstUse[f.likeliestVariable()]
	known := "x"
	if f.Columns > 1 {
		known = "x1 to " + VariableName(f.Columns-1, f.Columns)
	}
	if f.Columns > 1 && HidesPositions(xNames) {
		known = strings.Join(callNames(xNames), " or ")
	}
	if len(xNames) == 1 && isName(xNames[0]) && xNames[0] != "x" {
		known += " or " + xNames[0]
	}
	const flat = "it has no variable, so it would be a flat line. Write %s for the variable"
	if guess.spreadsheet { // which it would cease to be, if anything stood before its =
		return fault(guess, flat, known)
	}
	return fault(guess, flat+" or, if that is %s, start with f(%[2]s) =", known, guess.text)
}

// likeliestVariable guesses, for a message, which parameter was meant as x: one with no clauses, then one that is
// written often, then one with the name of a quantity that people set.
func (f *Formula) likeliestVariable() int {
	likeliest, most := 0, -1
	for i, p := range f.Parameters {
		score := 2 * f.Root.Count(i)
		if slices.Contains(strings.Fields("S T z r v f q u s time dose conc"), p.Name) {
			score++
		}
		if len(p.Clauses()) > 0 {
			score = 0
		}
		if score >= most {
			likeliest, most = i, score
		}
	}
	return likeliest
}

func isName(text string) bool {
	tokens, _ := scan(text)
	return len(tokens) == 1 && tokens[0].kind == name && tokens[0].text == text
}
