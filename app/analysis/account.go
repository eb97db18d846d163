package analysis

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/registry"
)

// Account says what was fitted: "Weight against Days, 52 rows".
func (r *Result) Account() string {
	if r.Data.Kind() == registry.KindSequence {
		return r.columnsTaken() + ", " + prose.Count(r.Data.Len(), "symbol")
	}
	noun := "row"
	if r.Setup.HasReplicates() {
		noun = "value"
	}
	text := r.columnsTaken() + ", " + prose.Count(r.Data.Len(), noun)
	if j := r.Setup.Joint; j != nil {
		text += fmt.Sprintf(" in %s of %s", prose.Count(len(r.Data.Groups), "group"), r.Setup.Table.Columns[j.Column].Name)
	}
	return text
}

func (r *Result) columnsTaken() string {
	if r.Data.Kind() == registry.KindSequence {
		return describeSequence(r.Data)
	}
	columns := r.Setup.Columns
	x := []string{"the row number"}
	if len(columns.X) > 0 {
		x = nil
	}
	for i, column := range columns.X {
		if x = append(x, r.columnLabel(column)); len(columns.X) > 1 && !syntax.HidesPositions(r.Data.XNames) {
			x[i] = fmt.Sprintf("x%d = %s", i+1, x[i])
		}
	}
	return r.describeY() + " against " + prose.List(x, len(x)) + r.describeRoles(false)
}

func (r *Result) describeRoles(ofY bool) (text string) {
	for _, role := range table.Roles() {
		if columns := r.Setup.Columns; columns.Has(role.Key) && role.OfY == ofY {
			text += role.Phrase + r.columnLabel(columns.Place(role.Key))
		}
	}
	return text
}

func (r *Result) describeY() string {
	const mostNamed = 4
	columns := r.Setup.Columns
	var labels []string
	for _, place := range columns.AllY() {
		labels = append(labels, r.columnLabel(place))
	}
	text := prose.List(labels, mostNamed)
	if len(labels) > 1 {
		text += " as replicates"
	}
	text += r.describeRoles(true)
	if words := r.Setup.Table.Outcomes(columns); words != nil {
		text += fmt.Sprintf(" (%s as 1, %s as 0)", words[1], words[0])
	}
	return text
}

func describeSequence(data *registry.Data) string {
	const mostNamed = 8
	switch _, alphabet := data.Sequence(); {
	case len(alphabet) > mostNamed:
		return fmt.Sprintf("a sequence of %d different symbols", len(alphabet))
	case len(alphabet) > 2:
		return "a sequence of " + prose.List(alphabet, mostNamed)
	case alphabet[0] == "0" && alphabet[1] == "1":
		return "a binary sequence"
	default:
		return fmt.Sprintf("a sequence with %s as 1 and %s as 0", alphabet[1], alphabet[0])
	}
}

func (r *Result) columnLabel(place int) string {
	column := &r.Setup.Table.Columns[place]
	if column.Axis != nil {
		return fmt.Sprintf("%s (%s)", column.Name, column.Axis)
	}
	return column.Label()
}

// Remarks are sentences on how the source was read, and on every row that was not fitted.
func (r *Result) Remarks() []string {
	remarks := append(r.sourceRemarks(), prose.Present(r.extract.Note)...)
	if skips := r.unread(); len(skips) > 0 {
		noun := "row"
		if r.Setup.HasReplicates() {
			noun = "cell"
		}
		remarks = append(remarks, fmt.Sprintf("Skipped %s: %s.", prose.Count(len(skips), noun), describeSkips(skips)))
	}
	if omissions := r.omissions(r.Setup); len(omissions) > 0 {
		remarks = append(remarks, strings.Join(omissions, " and ")+".")
	}
	remarks = append(remarks, r.lostGroups...)
	remarks = append(remarks, prose.Present(r.searchRemark())...)
	if r.Pending > 0 {
		remarks = append(remarks, fmt.Sprintf("The ranking is not complete: it lacks %s.", prose.Count(r.Pending, "candidate")))
	}
	if reference := r.Setup.Reference; reference != nil && r.Pending == 0 && len(r.distances) == 0 && len(r.Standings.Rows) > 0 {
		remarks = append(remarks, fmt.Sprintf("No point of the reference %s lies within the data's range of x.", reference.Name))
	}
	return remarks
}

// sourceRemarks are those that hold for every group of a source.
func (r *Result) sourceRemarks() []string {
	remarks := slices.Concat(r.Setup.Caveats, r.Setup.Table.Notes)
	if guess := r.Setup.Columns.Guess; guess != "" {
		remarks = append(remarks, guess)
	}
	if skips := r.Setup.Table.Skipped; r.Setup.Group != nil && len(skips) > 0 {
		remarks = append(remarks, fmt.Sprintf("Skipped %s in no group: %s.", prose.Count(len(skips), "line"), describeSkips(skips)))
	}
	return remarks
}

// describeSkips gives the reasons for the first few, and the lines of the rest.
func describeSkips(skips []table.Skip) string {
	const most = 3
	skips = slices.Compact(slices.Clone(skips)) // replicates that lack their x
	var lines []string
	for _, skip := range skips[:min(most, len(skips))] {
		lines = append(lines, fmt.Sprintf("line %d (%s)", skip.Line, skip.Reason))
	}
	if rest := skips[len(lines):]; len(rest) > 0 {
		lines = append(lines, lineNumbers(rest))
	}
	return prose.List(lines, len(lines))
}

// lineNumbers writes "lines 4, 7–9", and counts the rest once that gets long.
func lineNumbers(skips []table.Skip) string {
	var runs []string
	for from := 0; from < len(skips); {
		if len(runs) == 8 {
			runs = append(runs, prose.Count(len(skips)-from, "other"))
			break
		}
		to := from
		for to+1 < len(skips) && skips[to+1].Line <= skips[to].Line+1 {
			to++
		}
		run := strconv.Itoa(skips[from].Line)
		if skips[to].Line > skips[from].Line {
			run += "–" + strconv.Itoa(skips[to].Line)
		}
		runs, from = append(runs, run), to+1
	}
	if len(skips) == 1 {
		return "line " + runs[0]
	}
	return "lines " + strings.Join(runs, ", ")
}

func (r *Rows) omissions(s Setup) []string {
	are := func(n int) string {
		if n == 1 {
			return "1 row is"
		}
		return prose.Count(n, "row") + " are"
	}
	var parts []string
	if r.Excluded > 0 {
		parts = append(parts, are(r.Excluded)+" excluded")
	}
	if outside := len(r.Omitted.Y) - r.Excluded; outside > 0 {
		write := func(v float64) string {
			if axis := s.XAxis(); axis != nil && !math.IsInf(v, 0) {
				return axis.Format(v)
			}
			return strconv.FormatFloat(v, 'g', 12, 64)
		}
		parts = append(parts, fmt.Sprintf("%s left out by the range of x from %s to %s", are(outside), write(s.XRange.Low), write(s.XRange.High)))
	}
	return parts
}
