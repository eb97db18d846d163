// Package discover searches for a formula that describes some data, when none on the list does.
//
// It only proposes. What it finds are ordinary classes, which are fitted and scored as all others are, and which
// pay for their names, so that a search of a million formulas cannot pass noise off as a law.
//
// The work is shared out: package form holds, rewrites and prices a formula, screen fits it quickly, library
// stocks the pieces from which it grows, and propose makes the formulas to try. This package keeps the pool of
// those tried, chooses which to go on from, and says when to stop.
package discover

import (
	"context"
	"errors"
	"fmt"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/series"
)

// The limits of a search.
const (
	LeastRows   = 4
	MostColumns = 24
	MostEffort  = 100
)

// Options says how to search. The zero value is the usual search.
type Options struct {
	// Effort multiplies the work that the search may do, and how long it goes on after its last gain. 0 means 1.
	Effort float64
	// Given are fits of the user's own formulas. The search builds on them, and their parts are cheap to name.
	Given []*registry.Fit
	// Known are other good fits to start from.
	Known []*registry.Fit
	// Progress, if not nil, is called after each round of the search, one call at a time.
	Progress func(Progress)
}

// Progress is how far a search has come.
type Progress struct {
	// Share is the part of the allowed work that is done. The search may well stop before it reaches 1.
	Share float64
	Tried int // the formulas fitted so far
	// Better holds the best formula, if that has improved since the last call.
	Better []Found
}

// Outcome is the result of a search.
type Outcome struct {
	// Found has the best formulas, by the search's own rough count of bits, then the best of each smaller size,
	// and then the very best with less rounding.
	Found []Found
	Tried int
}

// Check says why data cannot be searched with some effort, or returns nil.
func Check(data *registry.Data, effort float64) error {
	switch {
	case data.Kind() != registry.KindCurve:
		return errors.New("formulas can be found only for a curve, and these data are a " + string(data.Kind()))
	case series.Several(data):
		return errors.New("formulas are found for one series at a time")
	case data.Len() < LeastRows:
		return fmt.Errorf("the search for a formula needs at least %d rows, and there are %d", LeastRows, data.Len())
	case len(data.X) > MostColumns:
		return fmt.Errorf("the search for a formula takes at most %d x columns, not %d", MostColumns, len(data.X))
	case !(effort >= 0 && effort <= MostEffort):
		return fmt.Errorf("the effort of a search must be above 0 and at most %d, not %g", MostEffort, effort)
	}
	return data.Validate()
}

// Search finds formulas for data, whose rows are weighted by 1/Sigma. It is bounded by work and not by time, so
// its outcome is the same on every run and with any number of threads.
//
// If ctx ends first, it returns the best so far, with no error.
func Search(ctx context.Context, data *registry.Data, options Options) (Outcome, error) {
	if err := Check(data, options.Effort); err != nil {
		return Outcome{}, err
	}
	s := newSearch(data, options)
	s.run(ctx)
	s.seekEquals(ctx)
	return Outcome{Found: s.survivors(), Tried: s.tried}, nil
}
