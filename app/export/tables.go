package export

import (
	"context"
	"errors"
	"io"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/models/peaks"
	"github.com/pithfit/pith/registry"
)

// Table writes the table that a candidate's fit is made for: a row for each group of a joint fit, or for each peak.
// For any other it is that of the replicates, if they are shown, and otherwise that of [Answers]. A nil candidate is
// the winner. A workbook gets all the tables that there are.
func Table(ctx context.Context, w io.Writer, format Format, r *analysis.Result, candidate *registry.Candidate) error {
	sheets := tableSheets(r, candidate)
	switch {
	case len(sheets) == 0:
		return errors.New("there is no curve to make a table of")
	case format == FormatXLSX:
		return writeWorkbook(ctx, w, sheets...)
	}
	return writeSheet(ctx, w, format, sheets[0])
}

func tableSheets(r *analysis.Result, candidate *registry.Candidate) (sheets []sheet) {
	if candidate, err := curveOf(r, candidate); err == nil {
		if table := peaks.Of(candidate.Fit); table != nil {
			sheets = append(sheets, peakSheet(r, table))
		} else if r.Data.Groups != nil {
			sheets = append(sheets, groupSheet(r, candidate))
		}
	}
	if showsReplicates(r) {
		sheets = append(sheets, replicateSheet(r))
	}
	if candidate, answers, err := answersOf(r, candidate); err == nil {
		sheets = append(sheets, answerSheet(r, candidate, answers))
	}
	return sheets
}
