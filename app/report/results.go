package report

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/models/peaks"
	"github.com/pithfit/pith/registry"
)

// answered finds the candidate that is shown, which must have a curve, and answers it.
func answered(ctx context.Context, r *analysis.Result, o Options) (*analysis.Result, *registry.Candidate, error) {
	c, err := CurveOf(r, o.Shown)
	if err != nil {
		return nil, nil, err
	}
	r, err = r.Answered(ctx, c)
	return r, c, err
}

// Results is the table that a fit is made for: a row for each peak, or for each group of a joint fit. For any other
// it is that of the replicates, if they are shown, and otherwise that of [Answers]. A workbook gets them all.
func Results(ctx context.Context, r *analysis.Result, o Options) (Section, error) {
	r, c, err := answered(ctx, r, o)
	if err != nil {
		return Section{}, err
	}
	tables := resultTables(r, c)
	if o.Medium != Workbook {
		tables = tables[:1]
	}
	return ofTables(tables...), nil
}

// resultTables are those that a program gets of an answered curve, the most particular first.
func resultTables(r *analysis.Result, c *registry.Candidate) (tables []*Table) {
	if table := peaks.Of(c.Fit); table != nil {
		tables = append(tables, tabulatePeaks(r, table, false).alone(fmt.Sprintf("%s: %s.", SourceName(r), table)))
	} else if r.Data.Groups != nil {
		tables = append(tables, jointTable(r, c))
	}
	if r.ShowsReplicates() {
		tables = append(tables, replicateTable(r, false))
	}
	return append(tables, answerTable(r, c))
}

// alone readies a table to be a whole document.
func (t *Table) alone(caption string) *Table {
	t.Caption, t.Align = caption, Right
	return t
}

// estimateCells are an estimate's value, standard error, and low and high ends. An end that is open has no number.
func estimateCells(e answer.Estimate, heading func(name, part string) string) []Cell {
	return []Cell{
		numberCell(heading(e.Name, "value"), e.Value, figures(6)), numberCell(heading(e.Name, "stderr"), e.StdErr, figures(2)),
		numberCell(heading(e.Name, "low"), e.Low, figures(6)), numberCell(heading(e.Name, "high"), e.High, figures(6)),
	}
}

func prefixed(name, part string) string { return part + "_" + name }
func suffixed(name, part string) string { return strings.TrimSuffix(name+"_"+part, "_value") }

// fitCells give each parameter and quantity columns of its own, so that it can be compared from row to row.
func fitCells(parameters []registry.Parameter, intervals, derived []answer.Estimate, heading func(name, part string) string) (cells []Cell) {
	for _, p := range parameters {
		cells = append(cells, estimateCells(answer.Estimate{Name: p.Name, Value: p.Value, StdErr: p.StdErr}, heading)[:2]...)
	}
	for _, e := range intervals[:min(len(intervals), mostListed)] {
		cells = append(cells, estimateCells(e, heading)[2:]...)
	}
	for _, e := range derived {
		cells = append(cells, estimateCells(e, heading)...)
	}
	return cells
}

// notedCells are an estimate that has a row to itself.
func notedCells(value string, e answer.Estimate) []Cell {
	cells := estimateCells(e, func(_, part string) string { return part })
	cells[0].Heading = value
	return append(cells, textCell("interval_note", strings.Join(prose.Present(remark(e), scopeOf(e)), "; ")))
}

// Answers is one table of a fit's parameters, derived quantities and unknowns, with their intervals.
func Answers(ctx context.Context, r *analysis.Result, o Options) (Section, error) {
	r, c, err := answered(ctx, r, o)
	if err != nil {
		return Section{}, err
	}
	return ofTables(answerTable(r, c)), nil
}

func answerTable(r *analysis.Result, c *registry.Candidate) *Table {
	row := func(kind string, e answer.Estimate) []Cell {
		return append([]Cell{textCell("kind", kind), textCell("name", e.Name), textCell("group", e.Group)}, notedCells("value", e)...)
	}
	var rows [][]Cell
	answers := r.Answers(c)
	for i, e := range answers.Parameters {
		if c.Fit.Parameters[i].Fixed {
			e.Note = "fixed"
		}
		rows = append(rows, row("parameter", e))
	}
	for _, e := range answers.Derived {
		rows = append(rows, row("derived", e))
	}
	for _, u := range readOff(answers) {
		u.Name = strings.TrimSpace(u.Name + " at y = " + strconv.FormatFloat(u.Y, 'g', 10, 64))
		rows = append(rows, row("unknown", u.Estimate))
		if u.Dilution > 0 {
			u.Undiluted.Name = u.Name
			rows = append(rows, row("undiluted", u.Undiluted))
		}
	}
	t := tableOf("Answers", rows)
	if rows == nil { // a program still looks for the headings
		t.addColumns(row("", answer.Estimate{}), map[string]bool{})
	}
	return t.alone(fmt.Sprintf("%s fitted to %s, with 95%% intervals.", analysis.Label(c.Info), SourceName(r)))
}
