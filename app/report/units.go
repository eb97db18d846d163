package report

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/models/answer"
)

// Unit is that of an estimate, from the units in the headings, or is empty.
func Unit(r *analysis.Result, e answer.Estimate) string {
	columns, x := r.Setup.Columns, ""
	if columns.IsCounted() && e.Dimension.Y != 0 || columns.Series || r.Setup.Table.Sequence != nil {
		return ""
	}
	if len(columns.X) == 1 {
		x = r.Setup.Table.Columns[columns.X[0]].Unit
	}
	y, powers := r.Setup.Table.Columns[columns.Y].Unit, e.Dimension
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

func withUnit(text string, r *analysis.Result, e answer.Estimate) string {
	if text == "" || e.Fault != "" {
		return text
	}
	return strings.TrimSpace(text + " " + Unit(r, e))
}

// isIC50 reports whether an estimate is an ec50 that one of some others repeats as an ic50.
func isIC50(e answer.Estimate, others []answer.Estimate) bool {
	rest, isEC50 := strings.CutPrefix(e.Name, "ec50")
	return isEC50 && slices.ContainsFunc(others, func(o answer.Estimate) bool { return o.Declared && o.Name == "ic50"+rest && o.Value == e.Value })
}

// nameOnce is an estimate's name, which says so if it is also the ic50 of some others.
func nameOnce(e answer.Estimate, others []answer.Estimate) string {
	if isIC50(e, others) {
		return e.Name + " (IC50)"
	}
	return e.Name
}

// withoutRepeats leaves out each ic50 that [nameOnce] has told of among some estimates.
func withoutRepeats(estimates, among []answer.Estimate) []answer.Estimate {
	return slices.DeleteFunc(slices.Clone(estimates), func(e answer.Estimate) bool {
		return strings.HasPrefix(e.Name, "ic50") && slices.ContainsFunc(among, func(o answer.Estimate) bool { return isIC50(o, []answer.Estimate{e}) })
	})
}
