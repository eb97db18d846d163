package report

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/registry/lazy"
)

// Unit is that of an estimate, from the units in the headings, or is empty.
func Unit(r *analysis.Result, e answer.Estimate) string {
	columns, x := r.Setup.Columns, ""
	if columns.IsCounted() && e.Dimension.Y != 0 || r.Setup.Table.Sequence != nil {
		return ""
	}
	if len(columns.X) > 0 && columns.Curves() {
		x = unitOf(&r.Setup.Table.Columns[columns.X[0]])
	}
	y, powers := unitOfY(r), e.Dimension
	if powers.OfOneUnit && y == "" {
		return ""
	}
	if x == y && x != "" {
		powers = answer.Dimension{Y: powers.X + powers.Y}
	}
	var above, below []string
	for i, unit := range []string{y, x} {
		power := []int{powers.Y, powers.X}[i]
		if power == 0 {
			continue
		} else if unit == "" {
			return ""
		}
		if isAlone := power == 1 && powers.X*powers.Y == 0; !isAlone && strings.ContainsAny(unit, "/ ·^") {
			unit = "(" + unit + ")"
		}
		unit += cmp.Or(map[int]string{1: " ", 2: "²", 3: "³"}[max(power, -power)], "^"+strconv.Itoa(max(power, -power)))
		if unit = strings.TrimSpace(unit); power > 0 {
			above = append(above, unit)
		} else {
			below = append(below, "/"+unit)
		}
	}
	return strings.Join(above, "·") + strings.Join(below, "")
}

var (
	// remarkInBrackets is no unit, as in Absorbance (595 nm) or OD (blanked).
	remarkInBrackets = lazy.Regexp(`(?i)^\d[\d.]*[ a-z°]|^(?:\pL{4,}ed|raw|mean|average|total|net|log\d*)$`)
	// ofAnother heads a function of the quantity that has the unit, as in 1/T (K) or ln k (s).
	ofAnother = lazy.Regexp(`(?i)^\s*(?:1\s*/|-?\s*(?:ln|lg|log\d*|sqrt)\b|√)`)
)

// unitOf is what a heading has in brackets, if that is the unit of the column's values.
func unitOf(c *table.Column) string {
	if remarkInBrackets().MatchString(c.Unit) || ofAnother().MatchString(c.Name) {
		return ""
	}
	return c.Unit
}

// unitOfY is empty if there are several series, and their units differ.
func unitOfY(r *analysis.Result) string {
	columns, all := r.Setup.Columns, r.Setup.Table.Columns
	unit := unitOf(&all[columns.Y])
	if columns.Series && slices.ContainsFunc(columns.Replicates, func(place int) bool { return unitOf(&all[place]) != unit }) {
		return ""
	}
	return unit
}

func withUnit(text string, r *analysis.Result, e answer.Estimate) string {
	if text == "" || e.Fault != "" {
		return text
	}
	return strings.TrimSpace(text + " " + Unit(r, e))
}

// repeats reports whether an estimate is a half-way dose that only gives another, such as km, a second name.
func repeats(dose, e answer.Estimate) bool {
	name := dose.PlainName()
	isDose := name == "ic50" || name == "ec50" && e.PlainName() != "ic50"
	return dose.Declared && isDose && e.PlainName() != name && dose.Value == e.Value && dose.Group == e.Group
}

// nameOnce is an estimate's name, with that of any half-way dose among some others that repeats it: "km (IC50)".
func nameOnce(e answer.Estimate, others []answer.Estimate) string {
	if at := slices.IndexFunc(others, func(o answer.Estimate) bool { return repeats(o, e) }); at >= 0 {
		return e.Name + " (" + strings.ToUpper(others[at].PlainName()) + ")"
	}
	return e.Name
}

// withoutRepeats leaves out each half-way dose that [nameOnce] has told of among some estimates.
func withoutRepeats(estimates, among []answer.Estimate) []answer.Estimate {
	return slices.DeleteFunc(slices.Clone(estimates), func(e answer.Estimate) bool {
		return slices.ContainsFunc(among, func(o answer.Estimate) bool { return repeats(e, o) })
	})
}
