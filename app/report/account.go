package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/registry"
)

// SourceName names the data without the folders above its file, which a reader of an export has no need to see.
func SourceName(r *analysis.Result) string {
	return analysis.WithoutFolders(r.Setup.Table.Name) + strings.TrimPrefix(r.Setup.Name(), r.Setup.Table.Name)
}

// Account says what was fitted: "Weight against Days, 52 rows".
func Account(r *analysis.Result) string {
	if r.Data.Kind() == registry.KindSequence {
		return columnsTaken(r) + ", " + prose.Count(r.Data.Len(), "symbol")
	}
	noun := "row"
	if r.Setup.HasReplicates() || r.IsSample() {
		noun = "value"
	}
	text := columnsTaken(r) + ", " + prose.Count(r.Size(), noun)
	if j := r.Setup.Joint; j != nil {
		text += fmt.Sprintf(" in %s, by %s", prose.Count(len(r.Data.Groups), "group"), r.Setup.Table.Columns[j.Column].Name)
	}
	return text
}

func columnsTaken(r *analysis.Result) string {
	if r.Data.Kind() == registry.KindSequence {
		return describeSequence(r.Data)
	}
	if r.IsSample() {
		return "a sample of " + describeY(r) + describeRoles(r, false)
	}
	columns := r.Setup.Columns
	x := []string{"the row number"}
	if len(columns.X) > 0 {
		x = nil
	}
	if columns.Series && len(columns.X) > 0 {
		return describeY(r) + " against " + columnLabel(r, columns.X[0]) + describeSettings(r) + describeRoles(r, false)
	}
	for i, column := range columns.X {
		x = append(x, columnLabel(r, column))
		if len(columns.X) > 1 && !syntax.HidesPositions(r.Data.XNames) {
			x[i] = fmt.Sprintf("x%d = %s", i+1, x[i])
		}
	}
	return describeY(r) + " against " + prose.List(x, len(x)) + describeRoles(r, false)
}

func describeRoles(r *analysis.Result, ofY bool) (text string) {
	for _, role := range table.Roles() {
		if columns := r.Setup.Columns; columns.Has(role.Key) && role.OfY == ofY {
			text += role.Phrase + columnLabel(r, columns.Place(role.Key))
		}
	}
	return text
}

func describeY(r *analysis.Result) string {
	const mostNamed = 4
	columns := r.Setup.Columns
	var labels []string
	for _, place := range columns.AllY() {
		labels = append(labels, columnLabel(r, place))
	}
	text := prose.List(labels, mostNamed)
	if len(labels) > 1 && !columns.Series {
		text += " as replicates"
	}
	text += describeRoles(r, true)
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

func columnLabel(r *analysis.Result, place int) string {
	column := &r.Setup.Table.Columns[place]
	if column.Axis != nil {
		return fmt.Sprintf("%s (%s)", column.Name, column.Axis)
	}
	return column.Label()
}

// Remarks are sentences on how the source was read, and on every row that was not fitted.
func Remarks(r *analysis.Result) []string {
	remarks := append(sourceRemarks(r), prose.Present(r.Note())...)
	remarks = append(remarks, limitRemarks(r)...)
	if skips := r.Unread(); len(skips) > 0 {
		noun := "row"
		if r.Setup.HasReplicates() {
			noun = "cell"
		}
		remarks = append(remarks, fmt.Sprintf("Skipped %s: %s.", prose.Count(len(skips), noun), describeSkips(skips)))
	}
	if omissions := r.Omissions(r.Setup); len(omissions) > 0 {
		remarks = append(remarks, strings.Join(omissions, " and ")+".")
	}
	for _, name := range r.Namesakes() {
		remarks = append(remarks, name+" is fitted as a parameter. For the column of that name, choose it as an x too.")
	}
	remarks = append(remarks, r.LostGroups...)
	remarks = append(remarks, prose.Present(searchRemark(r))...)
	if r.Pending > 0 {
		remarks = append(remarks, fmt.Sprintf("The ranking is not complete: it lacks %s.", prose.Count(r.Pending, "candidate")))
	}
	rows := r.Standings.Rows
	if reference := r.Setup.Reference; reference != nil && r.Pending == 0 && len(rows) > 0 && math.IsNaN(r.Statistics(rows[0].Fit).Reference) {
		remarks = append(remarks, fmt.Sprintf("No point of the reference %s lies within the data's range of x.",
			analysis.WithoutFolders(reference.Name)))
	}
	return remarks
}

// sourceRemarks are those that hold for every group of a source.
func sourceRemarks(r *analysis.Result) []string {
	remarks := slices.Concat(r.Absent, r.Setup.Caveats, r.Setup.Table.Notes)
	if guess := r.Setup.Columns.Guess; guess != "" {
		remarks = append(remarks, guess)
	}
	remarks = append(remarks, prose.Present(barsOfXRemark(r.Setup))...)
	if skips := r.Setup.Table.Skipped; r.Setup.Group != nil && len(skips) > 0 {
		remarks = append(remarks, fmt.Sprintf("Skipped %s in no group: %s.", prose.Count(len(skips), "line"), describeSkips(skips)))
	}
	return remarks
}

// barsOfXRemark points out a column that looks like the error bars of x.
func barsOfXRemark(s analysis.Setup) string {
	place := s.Table.BarsOfX(s.Columns)
	if place == table.None {
		return ""
	}
	taken := "x is taken as exact"
	if place == s.Columns.Place(table.Sigma) {
		taken = "they are taken as those of y"
	}
	const remark = "“%s” looks like the error bars of x, but %s. To allow for them, choose it as the errors in x (--sigma-x)."
	return fmt.Sprintf(remark, s.Table.Columns[place].Name, taken)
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

// searchRemark says what a search has added to the ranking, or is empty if there was none.
func searchRemark(r *analysis.Result) string {
	findings := r.Setup.Candidates.Found
	if !r.Searched() {
		return ""
	}
	remark := "The search tried " + prose.Count(findings.Tried, "formula")
	if findings.Stopped {
		remark += " before it was stopped"
	}
	if len(findings.Formulas) == 0 {
		return remark + ", and found none to add."
	}
	return fmt.Sprintf("%s, and added %d to the ranking.", remark, len(findings.Formulas))
}

// RemarksInBrief counts what [Remarks] tell of, for a line that has no room for them.
func RemarksInBrief(result *analysis.Result) string {
	parts := prose.Present(countLimits(result))
	if n := len(result.Unread()); n > 0 {
		parts = append(parts, prose.Count(n, "row")+" skipped")
	}
	if n := len(result.Omitted.Y); n > 0 {
		parts = append(parts, prose.Count(n, "row")+" left out")
	}
	if n := len(result.Setup.Table.Notes); n > 0 {
		parts = append(parts, prose.Count(n, "note")+" on the file")
	}
	if barsOfXRemark(result.Setup) != "" {
		parts = append(parts, "x taken as exact")
	}
	return strings.Join(parts, ", ")
}
