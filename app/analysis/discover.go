package analysis

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/discover"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
	"github.com/pithfit/pith/registry/scatter"
)

// MostEffort is the limit on the effort of a search.
const MostEffort = discover.MostEffort

// Search says how to search for a formula. The zero value is the usual search.
type Search struct {
	// Effort multiplies the work that the search may do. 0 means 1.
	Effort float64
	// Stop, once it is closed, ends the search with what it has found so far.
	Stop <-chan struct{}
	// Progress, if not nil, is called now and then, one call at a time, and should be quick.
	Progress func(SearchProgress)
}

// SearchProgress is how far a search has come.
type SearchProgress struct {
	// Share is the part of the allowed work that is done. The search may well end before it reaches 1.
	Share float64
	Tried int // formulas
	// Better is nil unless the best formula has improved since the last call. It then ranks that formula with the
	// others, and may be called later and from any goroutine.
	Better func(context.Context) (*Result, error)
}

// CanDiscover says why no formula can be searched for, or returns nil.
func (r *Result) CanDiscover() error { return discover.Check(r.Data, 1) }

// Discover searches for formulas that describe the data of a result, and ranks them with its candidates. They are
// in the new result's Setup, so a later [Rank] fits them again and does not search.
//
// The error is ctx's own, or says why these data cannot be searched.
func Discover(ctx context.Context, reg *registry.Registry, r *Result, search Search) (*Result, error) {
	if r.Data.Groups != nil {
		return nil, errors.New("formulas are discovered on one group at a time; any that is found can then be fitted to them all")
	}
	search.Effort = cmp.Or(search.Effort, 1)
	if err := discover.Check(r.Data, search.Effort); err != nil {
		return nil, err
	}
	r, err := Rank(ctx, reg, r.Setup, r, nil) // it may be partial
	if err != nil {
		return nil, err
	}
	searching, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		select {
		case <-search.Stop:
			stop()
		case <-searching.Done():
		}
	}()
	h := hunt{Search: search, reg: reg, result: r}
	for data := h.nextData(); data != nil; data = h.nextData() {
		if err := h.pass(ctx, searching, data); err != nil {
			return nil, err
		}
	}
	return Rank(ctx, reg, h.setupWith(h.result.worthKeeping()), h.result, nil)
}

// hunt is a search in passes. The noise about a wrong curve says little of the true noise, so the first pass weights
// the rows by y alone. If the ranking then chooses a noise that weights them otherwise, another pass does too.
type hunt struct {
	Search
	reg      *registry.Registry
	result   *Result
	searched []*registry.Data
	tried    int
	share    float64
	stopped  bool
}

const (
	mostPasses = 3
	// laterEffort is the share of the effort that a later pass gets. It starts from what the others found.
	laterEffort = 0.3
	// mostStarts is how many of the user's own formulas the search builds on, and how many of the other rows.
	mostStarts = 6
)

// nextData gives the rows, weighted for the next pass, or nil if there is none.
func (h *hunt) nextData() *registry.Data {
	r := h.result
	plain, _ := r.Data.InOrder()
	if len(h.searched) == 0 && !r.Noise.Named && !r.NoiseInfo().Discrete {
		return discover.FirstWeighted(plain)
	}
	if h.stopped || len(h.searched) == mostPasses || len(h.searched) > 0 && r.hasExactWinner() {
		return nil
	}
	data := plain
	if rows := r.Standings.Rows; len(rows) > 0 && rows[0].Fit.Scatter != nil {
		data = withNoiseOf(plain, rows[0].Fit)
	}
	if slices.ContainsFunc(h.searched, func(other *registry.Data) bool { return weighAlike(data, other) }) {
		return nil
	}
	return data
}

func (r *Result) hasExactWinner() bool {
	return len(r.Standings.Rows) > 0 && r.Standings.Rows[0].Fit.Exact()
}

// withNoiseOf gives some data, which are in order of x, the error bars that a fit's noise has for them.
func withNoiseOf(data *registry.Data, fit *registry.Fit) *registry.Data {
	sigma := scatter.Weigh(fit.Scatter, scatter.Inside(fit.Scatter.Noise, fit.Values(data.X))).Weight
	for i, weight := range sigma {
		sigma[i] = 1 / weight
	}
	if fit.Scatter.Model.Info().Discrete {
		// A row at which this curve leaves no doubt must not bind every other curve.
		const leastShare = 0.03
		least := leastShare * floats.Sum(sigma) / float64(len(sigma))
		for i := range sigma {
			sigma[i] = max(sigma[i], least)
		}
	}
	if reweighted := data.WithY(data.Y, sigma); reweighted.Validate() == nil {
		return reweighted
	}
	return data
}

// weighAlike reports whether the error bars of two sets of the same rows are nearly in proportion.
func weighAlike(a, b *registry.Data) bool {
	const within = 2
	least, most := math.Inf(1), 0.0
	for i := range a.Y {
		ratio := sigmaAt(a, i) / sigmaAt(b, i)
		least, most = min(least, ratio), max(most, ratio)
	}
	return most <= within*least
}

// pass searches until searching ends, and ranks what it has found.
func (h *hunt) pass(ctx, searching context.Context, data *registry.Data) error {
	options := discover.Options{Effort: h.Effort}
	if len(h.searched) > 0 {
		options.Effort *= laterEffort
	}
	options.Given, options.Known = h.result.starts()
	if h.Progress != nil {
		options.Progress = h.reporter()
	}
	outcome, err := discover.Search(searching, data, options)
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	h.searched, h.tried, h.stopped = append(h.searched, data), h.tried+outcome.Tried, searching.Err() != nil
	h.result, err = Rank(ctx, h.reg, h.setupWith(slices.Concat(outcome.Found, h.result.found())), h.result, nil)
	return err
}

// reporter passes on the progress of the next pass, which has what is left of the bar.
func (h *hunt) reporter() func(discover.Progress) {
	before, from := h.result, h.share
	return func(p discover.Progress) {
		h.share = from + (1-from)*p.Share
		progress := SearchProgress{Share: h.share, Tried: h.tried + p.Tried}
		if p.Better != nil {
			setup := h.setupWith(slices.Concat(p.Better, before.found()))
			setup.Candidates.Found.Tried, setup.Candidates.Found.Stopped = progress.Tried, true
			progress.Better = func(ctx context.Context) (*Result, error) { return Rank(ctx, h.reg, setup, before, nil) }
		}
		h.Progress(progress)
	}
}

func (h *hunt) setupWith(formulas []discover.Found) Setup {
	setup, data := h.result.Setup, h.result.Data
	findings := &Findings{XNames: data.XNames, YName: data.YName, Tried: h.tried, Stopped: h.stopped}
	for _, found := range formulas {
		if findings.find(found.Formula) < 0 {
			findings.Formulas = append(findings.Formulas, found)
		}
	}
	setup.Candidates.Found = findings
	return setup
}

// starts lists the best fits of the user's own formulas, and the best of the others.
func (r *Result) starts() (given, known []*registry.Fit) {
	for _, row := range r.Standings.Rows {
		if own := r.Setup.Candidates.FirstNamed(append([]*registry.Candidate{row.Candidate}, row.Same...)...); own != nil {
			given = append(given, own.Fit)
		} else {
			known = append(known, row.Fit)
		}
	}
	return given[:min(len(given), mostStarts)], known[:min(len(known), mostStarts)]
}

// worthKeeping lists the found formulas that lead a row, and are among the best few, the best of their size, or
// the winner's equal.
func (r *Result) worthKeeping() []discover.Found {
	const bestFew = 4
	var kept []discover.Found
	findings, sizes := r.Setup.Candidates.Found, map[int]bool{}
	equal, _ := r.equalOfWinner()
	for _, row := range r.Standings.Rows {
		size := row.Fit.Summary.FreeParameters()
		at := findings.find(row.Info.ID)
		if at >= 0 && row.Info.Family == FoundFamily && (len(kept) < bestFew || !sizes[size] || row.Candidate == equal.Candidate) {
			kept = append(kept, findings.Formulas[at])
		}
		sizes[size] = true
	}
	return kept
}

// equalOfWinner finds the best row that fits about as well as a found winner, with no more parameters. The winner
// then owes its lead to the prices of their names, which are only a guess at what laws are like.
func (r *Result) equalOfWinner() (registry.Row, bool) {
	rows := r.Standings.Rows
	if len(rows) == 0 || rows[0].Info.Family != FoundFamily {
		return registry.Row{}, false
	}
	winner := rows[0].Fit
	name := func(fit *registry.Fit) float64 { return contest.NamePrice(fit) + discover.NameBits(fit) }
	for _, row := range rows[1:] {
		longer := name(row.Fit) - name(winner)
		isNoLarger := row.Fit.Summary.FreeParameters() <= winner.Summary.FreeParameters()
		if isNoLarger && longer <= discover.EqualNameBits && row.Behind-longer < DecisiveBits {
			return row, true
		}
	}
	return registry.Row{}, false
}
