package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models/population"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
	"github.com/pithfit/pith/registry/rowset"
)

// Subjects says whether to look for a column of subjects, if none has that role.
type Subjects string

// The choices of Subjects.
const (
	UsualSubjects Subjects = "" // look if the noise is left to the bits too
	SeekSubjects  Subjects = "auto"
	NoSubjects    Subjects = "none"
)

// Finding is a column of labels that the bits have found to matter.
type Finding struct {
	Column int     // or the first of y, where each column of y is a subject
	Bits   float64 // that it saves
}

// Labelled is what was found of the columns of labels that were given no role.
type Labelled struct {
	Subjects *Finding // its labels are subjects, and the ranking is of fits to them
	Split    *Finding // its two labels have curves that differ
}

// SubjectColumn is the column of the subjects that were fitted, whether it was named or found, or [table.None].
func (r *Result) SubjectColumn() int {
	if r.Labelled.Subjects != nil {
		return r.Labelled.Subjects.Column
	}
	return r.Setup.Columns.Place(table.Subject)
}

// SubjectsName says where the subjects came from: a heading, or words for the columns of y. It is "" if there are none.
func (r *Result) SubjectsName() string {
	if r.part != nil {
		return r.part.whole.SubjectsName()
	}
	return r.Data.Roles[population.Role].Name
}

// SeeksSubjects reports whether the bits are to look for a column of subjects.
func (s Setup) SeeksSubjects() bool {
	return !s.Columns.Has(table.Subject) && s.seeksLabels()
}

func (s Setup) seeksLabels() bool {
	return s.Subjects == SeekSubjects || s.Subjects == UsualSubjects && s.Noise == ""
}

// withSubjects returns the rows with a column's labels as their subjects, or nil if those could not be.
func (r *Rows) withSubjects(s Setup, column int) *Rows {
	type key struct{ column int }
	return registry.Shared(r.Data, key{column}, func() *Rows {
		labels, ok := r.labels(s, column)
		if !ok {
			return nil
		}
		own, n := *r, r.Data.Len()
		own.Data = r.Data.Subset(rowset.Even(n, n))
		own.Data.Roles[population.Role] = labels
		return &own
	})
}

// onSubjects returns a result that ignores subjects with its entries fitted to those of some rows.
func (r *Result) onSubjects(
	ctx context.Context, reg *registry.Registry, rows *Rows, entries []contest.Entry, o population.Options,
) (*Result, error) {
	o.Blocks = table.NamesBlocks(rows.Data.Roles[population.Role].Name)
	outcome, err := population.Run(ctx, reg, rows.Data, entries, r.outcome, o)
	if err != nil {
		return nil, err
	}
	result := *r
	result.Rows, result.plain, result.within = rows, r, outcome
	return result.with(outcome.Outcome, nil), nil
}

// allowForLabels takes a result that ignores every column of labels on to one with any subjects, and looks for a
// column that splits its rows in two.
func (r *Result) allowForLabels(ctx context.Context, reg *registry.Registry, entries []contest.Entry, previous *Result) (*Result, error) {
	options := population.Options{Noise: r.Setup.Noise}
	if previous != nil && previous.reusable(r.Setup) != nil {
		options.Previous = previous.within
	}
	isNamed, result := r.Setup.Columns.Has(table.Subject), r
	if isNamed {
		var err error
		if result, err = r.onSubjects(ctx, reg, r.Rows, entries, options); err != nil {
			return nil, err
		}
	}
	if !r.Setup.seeksLabels() || r.Data.Kind() != registry.KindCurve || len(result.Standings.Rows) == 0 || result.Standings.Rows[0].Fit.Exact() {
		return result, nil
	}
	subjects, splits := r.labelColumns()
	if !isNamed {
		result = r.onAnySubjects(ctx, reg, subjects, entries, options)
	}
	for _, column := range splits {
		lead := result.splitLead(ctx, reg, column, entries) - math.Log2(float64(len(splits)))
		if best := result.Labelled.Split; lead >= TieBits && (best == nil || lead > best.Bits) {
			result.Labelled.Split = &Finding{column, lead}
		}
	}
	return result, ctx.Err()
}

// onAnySubjects takes the likeliest of some columns for subjects, if that saves bits, and otherwise returns r.
func (r *Result) onAnySubjects(ctx context.Context, reg *registry.Registry, columns []int, entries []contest.Entry, o population.Options) *Result {
	o.Price = r.columnPrice(len(columns))
	column := r.likeliestSubjects(ctx, reg, columns, entries, o.Price)
	if column == table.None {
		return r
	}
	found, err := r.onSubjects(ctx, reg, r.withSubjects(r.Setup, column), entries, o)
	saved := r.shortest() - found.shortest()
	if err != nil || !(saved > 0) || !found.varies() {
		return r
	}
	found.Labelled.Subjects = &Finding{column, saved}
	return found
}

// leaders is the best rows under the code that chooses.
func (r *Result) leaders() []registry.Row { return r.Ranking.By(r.scorers[0].Info().ID).Rows }

// shortest is the bits of the best row, or +Inf. r may be nil.
func (r *Result) shortest() float64 {
	if r == nil || len(r.leaders()) == 0 {
		return math.Inf(1)
	}
	return r.leaders()[0].Bits
}

// varies reports whether the best fit has a use for its subjects: they differ, or each has noise that hangs together.
func (r *Result) varies() bool {
	return population.Of(r.leaders()[0].Fit).Estimated() > 0 || r.NoiseInfo().Remembers
}

// entriesOf picks the entries of some rows.
func entriesOf(rows []registry.Row, entries []contest.Entry) []contest.Entry {
	return slices.DeleteFunc(slices.Clone(entries), func(e contest.Entry) bool {
		return !slices.ContainsFunc(rows, func(row registry.Row) bool { return row.Info.ID == e.Class.Info().ID })
	})
}

// likeliestSubjects tries each column on the best few curves, under their own noise and constant noise. It returns
// that which does best, if it is near enough to be worth trying on them all.
func (r *Result) likeliestSubjects(ctx context.Context, reg *registry.Registry, columns []int, entries []contest.Entry, price float64) int {
	const fewCurves, nearBits = 2, 2
	if len(columns) == 0 {
		return table.None
	}
	bare := reg.Clone()
	bare.Benchmarks = nil
	leading := entriesOf(population.Leading(r.Data, r.Ranking.By(r.scorers[0].Info().ID), fewCurves), entries)
	likeliest, shortest := table.None, r.shortest()+nearBits
	for _, column := range columns {
		for _, noise := range slices.Compact([]string{r.Noise.Noise, cmp.Or(r.Setup.Noise, registry.ConstantNoise)}) {
			options := population.Options{Noise: noise, Price: price}
			trial, err := r.onSubjects(ctx, bare, r.withSubjects(r.Setup, column), leading, options)
			if err == nil && trial.shortest() < shortest-registry.Tie && trial.varies() {
				likeliest, shortest = column, trial.shortest()
			}
		}
	}
	return likeliest
}

// splitLead is the bits that the winner saves if a column's two labels are fitted as groups, or −Inf.
func (r *Result) splitLead(ctx context.Context, reg *registry.Registry, column int, entries []contest.Entry) float64 {
	bare, grouped := reg.Clone(), *r
	bare.Benchmarks, grouped.Setup.Joint = nil, &Joint{Column: column}
	rows, err := grouped.Setup.inGroups(r.Rows)
	if err != nil {
		return math.Inf(-1)
	}
	grouped.Rows = rows
	// Two groups that are mixed together can pass for any odd noise.
	shortest := math.Inf(1)
	for _, noise := range slices.Compact([]string{r.Noise.Noise, cmp.Or(r.Setup.Noise, registry.ConstantNoise)}) {
		trial, err := grouped.fit(ctx, bare, entriesOf(r.leaders()[:1], entries), contest.Options{Noise: noise})
		if err == nil && slices.ContainsFunc(trial.leaders(), differs) {
			shortest = min(shortest, trial.shortest())
		}
	}
	return r.shortest() - shortest
}

func differs(row registry.Row) bool {
	return slices.ContainsFunc(row.Fit.Sharing, func(s registry.Sharing) bool { return !s.Shared })
}

// fit ranks some entries on the result's rows, with any groups and subjects that those have.
func (r *Result) fit(ctx context.Context, reg *registry.Registry, entries []contest.Entry, options contest.Options) (*Result, error) {
	if r.SubjectColumn() != table.None {
		options.Previous = nil // its fits are no start for subjects
	}
	outcome, err := r.run(ctx, reg, entries, options)
	if err != nil {
		return nil, err
	}
	plain := r.with(outcome, nil)
	if r.SubjectColumn() == table.None {
		return plain, nil
	}
	subjects, _ := r.labelColumns()
	return plain.onSubjects(ctx, reg, r.Rows, entries, population.Options{Noise: options.Noise, Price: r.columnPrice(len(subjects))})
}

// columnPrice is the bits for picking the subjects from some columns.
func (r *Result) columnPrice(columns int) float64 {
	if r.Setup.Columns.Has(table.Subject) {
		return 0
	}
	return 1 + math.Log2(float64(max(1, columns)))
}

// ignoringSubjects is the result, which may be nil, before any subjects were fitted. A saved one has none.
func (r *Result) ignoringSubjects() *Result {
	if r == nil || r.SubjectColumn() == table.None {
		return r
	}
	return r.plain
}

// Whole is the joint fit that a fit in one of [Result.Groups] is a part of, and otherwise the fit itself.
func (r *Result) Whole(fit *registry.Fit) *registry.Fit {
	if r.part != nil {
		return r.part.fit
	}
	return fit
}

// checkSubjects refuses a column of subjects that was named and cannot be one.
func (r *Result) checkSubjects() error {
	if !r.Setup.Columns.Has(table.Subject) {
		return nil
	}
	if err := population.Check(r.Data); err != nil {
		return fmt.Errorf("%s: %w", r.Setup.Name(), err)
	}
	return nil
}

// restoreLabels gives a result that has no candidates yet what was found when it was saved.
func (r *Result) restoreLabels(found Labelled) error {
	r.Labelled = found
	for _, finding := range []*Finding{found.Subjects, found.Split} {
		if finding != nil && (finding.Column < 0 || finding.Column >= len(r.Setup.Table.Columns)) {
			return errors.New("it names a column of labels that the table does not have")
		}
	}
	if found.Subjects != nil {
		if r.Rows = r.withSubjects(r.Setup, found.Subjects.Column); r.Rows == nil {
			return errors.New("its column of subjects does not hold subjects")
		}
	}
	return nil
}

// SubjectCurve is one subject's own curve, and the x that it was measured over.
type SubjectCurve struct {
	Curve registry.Curve
	Over  registry.Interval
}

// SubjectCurves lists the subjects of a fit against one x or, for one of [Result.Groups], those of the group.
func (r *Result) SubjectCurves(fit *registry.Fit) (curves []SubjectCurve) {
	whole, group := r, 0
	if r.part != nil {
		whole, group, fit = r.part.whole, r.part.group, r.part.fit
	}
	p := population.Of(fit)
	if p == nil {
		return nil
	}
	apart, _ := population.Within(whole.Data, fit)
	for i, rows := range apart.GroupRows() {
		curve := p.Curve(fit, i)
		if r.part != nil && r.part.track != nil {
			rows, curve = r.part.own(rows), r.part.track[:len(apart.X)-2].Curve(curve)
		}
		if x := rowset.Gather(apart.X[0], rows); p.Subjects[i].Group == group && len(rows) > 0 {
			curves = append(curves, SubjectCurve{curve, registry.Interval{Low: slices.Min(x), High: slices.Max(x)}})
		}
	}
	return curves
}
