package export

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/registry"
)

// answersOf returns a candidate, or the winner if it is nil, and its answers.
func answersOf(r *analysis.Result, candidate *registry.Candidate) (*registry.Candidate, *analysis.Answers, error) {
	candidate, err := curveOf(r, candidate)
	if err != nil {
		return nil, nil, err
	}
	r, _ = r.Answered(context.Background(), candidate) // that context never ends
	return candidate, r.Answers(candidate), nil
}

// Answers writes one table of a candidate's parameters, derived quantities and unknowns, with their intervals.
// A nil candidate is the winner.
func Answers(w io.Writer, format Format, r *analysis.Result, candidate *registry.Candidate) error {
	candidate, answers, err := answersOf(r, candidate)
	if err != nil {
		return err
	}
	return writeSheet(context.Background(), w, format, answerSheet(r, candidate, answers))
}

// estimateFields are the columns for an estimate's numbers. An end that is open has no number, and the note says so.
func estimateFields[T any](value string, of func(T) answer.Estimate) []field[T] {
	return []field[T]{
		numberField(value, figures(6), func(item T) float64 { return of(item).Value }),
		numberField("stderr", figures(2), func(item T) float64 { return of(item).StdErr }),
		numberField("low", figures(6), func(item T) float64 { return of(item).Low }),
		numberField("high", figures(6), func(item T) float64 { return of(item).High }),
		textField("interval_note", func(item T) string { return analysis.Remark(of(item)) }),
	}
}

func answerSheet(r *analysis.Result, candidate *registry.Candidate, answers *analysis.Answers) sheet {
	type line struct {
		kind string
		answer.Estimate
	}
	var lines []line
	for i, e := range answers.Parameters {
		if candidate.Fit.Parameters[i].Fixed {
			e.Note = "fixed"
		}
		lines = append(lines, line{"parameter", e})
	}
	for _, e := range answers.Derived {
		lines = append(lines, line{"derived", e})
	}
	for _, u := range answers.Unknowns {
		u.Name = strings.TrimSpace(u.Name + " at y = " + strconv.FormatFloat(u.Y, 'g', 10, 64))
		lines = append(lines, line{"unknown", u.Estimate})
	}
	fields := []field[line]{
		textField("kind", func(l line) string { return l.kind }),
		textField("name", func(l line) string { return l.Name }),
		textField("group", func(l line) string { return l.Group }),
	}
	fields = append(fields, estimateFields("value", func(l line) answer.Estimate { return l.Estimate })...)
	s := newSheet("Answers", lines, fields...)
	s.caption = fmt.Sprintf("%s fitted to %s, with 95%% intervals.", analysis.Label(candidate.Info), sourceName(r))
	return s
}

const unknownsKey = "The 95% intervals include each unknown's own noise."

// Unknowns writes the x that a candidate's curve gives for each y of the result's questions. A nil candidate is
// the winner.
func Unknowns(w io.Writer, format Format, r *analysis.Result, candidate *registry.Candidate) error {
	candidate, answers, err := answersOf(r, candidate)
	if err != nil {
		return err
	}
	if answers.Fault != "" {
		return errors.New(answers.Fault)
	}
	caption := fmt.Sprintf("Read from %s fitted to %s. %s", analysis.Label(candidate.Info), sourceName(r), unknownsKey)
	if format == FormatText {
		return textOfUnknowns(w, caption, r.UnknownsSection(answers.Unknowns).Table)
	}
	var lines []unknownLine
	for _, u := range answers.Unknowns {
		lines = append(lines, unknownLine{sourceName(r), candidate.Info.ID, u})
	}
	return writeSheet(context.Background(), w, format, unknownSheet(caption, lines, format))
}

// SummaryOfUnknowns is [Unknowns] for a batch: each file's or group's are read off its own winner.
func SummaryOfUnknowns(w io.Writer, format Format, summaries []analysis.Summary) error {
	var lines []unknownLine
	cells := [][]string{{"Data", "Winner", "Sample", "y", "x", "95% interval", "Note"}}
	for _, s := range summaries {
		if s.Answers == nil {
			continue
		}
		for _, u := range s.Answers.Unknowns {
			if s.Grouped {
				u.Group = s.Group
			}
			lines = append(lines, unknownLine{s.Source, s.Winner.ID, u})
			cells = append(cells, []string{
				summaryName(s), prose.Shorten(analysis.Label(s.Winner), 34), u.Name, prose.Number(u.Y, 6),
				analysis.XText(u), prose.Interval(u.Estimate), analysis.Remark(u.Estimate),
			})
		}
	}
	caption := "Read from each winner. " + unknownsKey
	if format == FormatText {
		return textOfUnknowns(w, caption, cells)
	}
	return writeSheet(context.Background(), w, format, unknownSheet(caption, lines, format))
}

func textOfUnknowns(w io.Writer, caption string, cells [][]string) error {
	var page terminalPage
	page.paragraph("", caption)
	page.gap()
	page.table("", cells, 0, 1, 2, 3, 4, 5, 6)
	return page.flush(w)
}

type unknownLine struct {
	source, model string
	answer.Unknown
}

// unknownSheet has the same columns whatever the data, unless it is for reading.
func unknownSheet(caption string, lines []unknownLine, format Format) sheet {
	type line = unknownLine
	s := newSheet("Unknowns", lines, slices.Concat([]field[line]{
		textField("source", func(l line) string { return l.source }),
		textField("id", func(l line) string { return l.model }),
		textField("group", func(l line) string { return l.Group }),
		textField("sample", func(l line) string { return l.Name }),
		numberField("y", figures(6), func(l line) float64 { return l.Y }),
		numberField("replicates", exact, func(l line) float64 { return float64(l.Count) }),
		numberField("solutions", exact, func(l line) float64 { return float64(l.Solutions) }),
		numberField("outside_data", exact, func(l line) float64 { return oneIf(l.Outside) }),
	}, estimateFields("x", func(l line) answer.Estimate { return l.Estimate }))...)
	if format == FormatHTML || format == FormatMarkdown || format == FormatLaTeX {
		s = s.trimmed()
	}
	s.caption = caption
	return s
}

func oneIf(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}
