package document

import (
	"context"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/report"
	"github.com/pithfit/pith/app/sheet"
	"github.com/pithfit/pith/app/table/value"
	"github.com/pithfit/pith/models/formula/tree"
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
	asked := slices.Contains(setup.Questions.XAt, analysis.UnknownRows)
	return !asked && d.result != nil && len(d.result.Skipped) > 0 && len(setup.Columns.X) == 1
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

// ListOfUnknowns writes copied cells as a list of unknowns. In a row that starts with a name, or is one of several,
// the numbers are replicates. Text that is not cells is left as it is.
func ListOfUnknowns(copied string) string {
	rows := sheet.Split(copied)
	if len(rows) == 1 && len(rows[0]) == 1 {
		return rows[0][0]
	}
	var items []string
	for _, row := range rows {
		var name string
		var numbers []string
		for i, cell := range row {
			switch cell = value.Trim(cell); {
			case cell == "":
			case value.ReadNumber(cell, '.').IsBare():
				numbers = append(numbers, withPoint(cell))
			case i == 0:
				name = strings.ReplaceAll(cell, ",", " ") + "="
			default:
				numbers = append(numbers, cell) // to be refused by name
			}
		}
		switch {
		case len(numbers) > 1 && (name != "" || len(rows) > 1):
			items = append(items, name+"mean("+strings.Join(numbers, ", ")+")")
		case len(numbers) > 0:
			items = append(items, name+strings.Join(numbers, ", "))
		}
	}
	return strings.Join(items, ", ")
}

// withPoint rewrites a number so that no comma in it can cut the list. One whose comma may mark either thousands
// or decimals is put in brackets, which makes it a fault that names it.
func withPoint(cell string) string {
	number := value.ReadNumber(cell, '.')
	if number.Form == value.LooseComma {
		return "(" + cell + ")"
	}
	return tree.Decimal(number.Value)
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
		if result.Data.Groups == nil {
			prediction, err := result.Predict(candidate.Fit, x...)
			return []string{report.Prediction(prediction)}, err
		}
		for _, group := range result.Groups(candidate) {
			prediction, err := group.Predict(group.Candidate(candidate.Info.ID).Fit, x...)
			if err != nil {
				return nil, err
			}
			lines = append(lines, GroupName(group.Setup.Group)+": "+report.Prediction(prediction))
		}
		return lines, ctx.Err()
	}
}
