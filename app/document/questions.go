package document

import (
	"context"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/assay"
	"github.com/pithfit/pith/app/report"
	"github.com/pithfit/pith/app/sheet"
	"github.com/pithfit/pith/app/table/value"
)

// AddQuantity asks for a quantity to be derived from whichever fit is chosen, or says why it cannot be read.
func (d *Document) AddQuantity(text string) error {
	questions := d.State().Questions
	questions.Derive = append(slices.Clip(questions.Derive), strings.TrimSpace(text))
	return d.ask(questions)
}

// RemoveQuantity takes back the quantity that was asked for in these words.
func (d *Document) RemoveQuantity(text string) {
	setup := d.Setup()
	asked := func(other string) bool { return other == text }
	setup.Questions.Derive = slices.DeleteFunc(slices.Clone(setup.Questions.Derive), asked)
	d.Change(setup)
}

// SetUnknowns asks for the x of each y in a list, or says why the list cannot be read.
func (d *Document) SetUnknowns(list string) error {
	questions, unknowns := d.State().Questions, analysis.SplitUnknowns(list)
	if slices.Equal(unknowns, questions.XAt) {
		return nil
	}
	questions.XAt = unknowns
	return d.ask(questions)
}

// OffersRows reports whether some skipped rows may be unknowns, and have not been asked for.
func (d *Document) OffersRows() bool {
	setup := d.State()
	return !setup.Questions.ReadsRows() && d.result != nil && len(d.result.Skipped) > 0 && len(setup.Columns.X) == 1
}

// ReadOffRows takes the rows that have a y and no x as unknowns too.
func (d *Document) ReadOffRows() {
	setup := d.Setup()
	setup.Questions.XAt = append(slices.Clip(setup.Questions.XAt), analysis.UnknownRows)
	d.Change(setup)
}

func (d *Document) ask(questions analysis.Questions) error {
	if err := questions.Check(); err != nil {
		return err
	}
	setup := d.Setup()
	setup.Questions = questions
	d.Change(setup)
	return nil
}

// ListOfUnknowns writes copied cells as a list of unknowns, with a sample in each row. One row of bare numbers is a
// sample each, and text that is not cells is left as it is.
func ListOfUnknowns(copied string) (string, error) {
	cells := sheet.Split(copied)
	if !strings.Contains(copied, "\t") && strings.Contains(copied, "=") || len(cells) == 1 && len(cells[0]) == 1 {
		return strings.Join(analysis.SplitUnknowns(copied), ", "), nil
	}
	if len(cells) == 1 && value.ReadNumber(value.Trim(cells[0][0]), '.').IsBare() {
		cells = slices.Collect(slices.Chunk(cells[0], 1))
	}
	rows, err := assay.ReadCells(cells)
	if err != nil {
		return "", err
	}
	items, err := assay.Items(rows)
	return strings.Join(items, ", "), err
}

// UnknownRows is the unknowns that were typed or pasted, as a table.
func (d *Document) UnknownRows() (rows []assay.Row) {
	for _, item := range d.State().Questions.XAt {
		if row, err := assay.RowOf(item); err == nil {
			rows = append(rows, row)
		}
	}
	return rows
}

// SetUnknownRows replaces those unknowns, or says which row cannot be read.
func (d *Document) SetUnknownRows(rows []assay.Row) error {
	items, err := assay.Items(rows)
	if err != nil {
		return err
	}
	if d.State().Questions.ReadsRows() {
		items = append([]string{analysis.UnknownRows}, items...)
	}
	return d.SetUnknowns(strings.Join(items, "\n"))
}

// Predictor returns a function, for any goroutine, that reads y off the chosen curve at an x that was typed.
// It gives a line for each group, if they were fitted together.
func (d *Document) Predictor(text string) func(context.Context) ([]string, error) {
	result, candidate := d.result, d.Chosen()
	return func(ctx context.Context) (lines []string, _ error) {
		if candidate == nil || candidate.Fit == nil || strings.TrimSpace(text) == "" {
			return nil, nil
		}
		x, err := ParseRow(text, result.Setup)
		if err != nil {
			return nil, err
		}
		if result.Data.Groups == nil && !result.HasCurves() {
			prediction, err := result.Predict(candidate.Fit, x...)
			return []string{report.Prediction(prediction)}, err
		}
		for _, group := range result.Curves(candidate) {
			prediction, err := group.Predict(group.Candidate(candidate.Info.ID).Fit, x...)
			if err != nil {
				return nil, err
			}
			lines = append(lines, GroupName(group.Setup.Group)+": "+report.Prediction(prediction))
		}
		return lines, ctx.Err()
	}
}
