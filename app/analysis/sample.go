package analysis

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/models/answer/quantity"
	"github.com/pithfit/pith/models/distribution"
	"github.com/pithfit/pith/models/distribution/sample"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/censor"
	"github.com/pithfit/pith/registry/contest"
)

// Order is how the bits decided whether a lone column is a series or a sample.
type Order struct {
	Sorted bool
	// Lead is the bits that a series saves over a sample. It is 0 if the order showed nothing worth a curve.
	Lead float64
}

// IsSample reports whether the result is of the distribution of y.
func (r *Result) IsSample() bool { return r.Data.Kind() == registry.KindSample }

// Size is the number of values that were fitted, which in a table of frequencies is not that of the rows.
func (r *Rows) Size() int { return sample.Size(r.Data) }

// AskOfSample reports whether some quantity is one that only a distribution has.
func (q Questions) AskOfSample() bool {
	return slices.ContainsFunc(q.Derive, func(text string) bool {
		parsed, err := parseQuantity(text)
		return err == nil && slices.ContainsFunc(parsed.Value.Operands, func(o quantity.Operand) bool {
			function, _ := quantity.FunctionNamed(o.Name)
			return function.OfSample
		})
	})
}

// withKindAsNamed takes y for a sample if a distribution is among the models.
func (s Setup) withKindAsNamed() Setup {
	if !s.Columns.Sample && s.Table != nil && s.Table.Sequence == nil && slices.ContainsFunc(s.Candidates.Models, distribution.IsNamed) {
		s.Columns, s.XRange, s.Reference, s.Noise = s.Columns.AsSample(), nil, nil, ""
	}
	return s
}

// LeavesKindOpen reports whether nothing says if y is a series or a sample.
func (s Setup) LeavesKindOpen() bool {
	c := s.Candidates
	return s.Columns.Lone && len(c.Models) == 0 && !c.OnlyModels && c.Found == nil && c.HighestDegree == 0 &&
		s.Noise == "" && s.XRange == nil && s.Reference == nil
}

// rankEither ranks a lone column both ways. A series must earn its order by as much as any pattern must.
func rankEither(ctx context.Context, reg *registry.Registry, setup Setup, previous *Result, progress func(Progress)) (*Result, error) {
	as := func(isSample bool, progress func(Progress)) (*Result, error) {
		own, before := setup, previous
		if own.Columns.Sample = isSample; before != nil && before.IsSample() != isSample {
			before = before.otherKind
		}
		return rankKind(ctx, reg, own, before, progress)
	}
	values, err := as(true, nil)
	if err != nil || math.IsNaN(values.gainOverNormal()) {
		return as(false, progress)
	}
	orders := sample.OrderBits(values.Data)
	order := &Order{Sorted: orders > TieBits}
	// A long column is spared every curve and noise, if it has nothing for them to find.
	shuffled := sample.LooksShuffled(values.Data)
	if values.Data.Len() > manyRows && values.Data.Groups == nil && shuffled {
		return values.decided(order, nil), nil
	}
	if relay := progress; relay != nil && (shuffled || order.Sorted) { // show the likelier kind meanwhile
		progress = func(p Progress) {
			likely := *values
			likely.Pending = max(1, p.Total-p.Done)
			relay(Progress{p.Done, p.Total, func() *Result { return &likely }})
		}
	}
	series, err := as(false, progress)
	if err != nil {
		return nil, err
	}
	const direction = 1 // the bit that says which way a column is sorted
	if order.Lead = -values.gainOverNormal() - max(0, orders-direction); series.usesOrder() {
		order.Lead += series.gainOverConstant()
	}
	if order.Lead >= TieBits {
		return series.decided(order, values), nil
	}
	return values.decided(order, series), nil
}

func (r *Result) decided(order *Order, other *Result) *Result {
	result := *r
	result.Order, result.otherKind = order, other
	return &result
}

// gainOverNormal is the bits by which a sample's winner beats the normal distribution, or NaN.
func (r *Result) gainOverNormal() float64 {
	rows := r.leaders()
	if normal, ranked := rowOf(rows, distribution.NormalID); ranked {
		return normal.Behind
	}
	return math.NaN()
}

// gainOverConstant is the same for a series. A constant under constant noise is the normal distribution by another
// name, so the two gains are from one level, whatever else their codes count.
func (r *Result) gainOverConstant() float64 {
	judged := r.By(r.scorers[0].Info().ID)
	winner := judged.Standings.Rows[0]
	if !censor.Any(r.Data) && r.Data.Groups == nil {
		return judged.plainest(winner.Fit) + contest.Price(registry.Basic) - winner.Bits
	}
	if row, ranked := judged.Row(registry.ConstantID); ranked && r.Noise.Noise == registry.ConstantNoise {
		return row.Behind
	}
	isPlainest := func(t contest.Trial) bool { return t.ID == registry.ConstantID && t.Noise == registry.ConstantNoise }
	if _, bits := r.Noise.Shortest(judged.Standings.Score, isPlainest); bits < math.Inf(1) {
		return bits - winner.Bits
	}
	return judged.gainOverPlainest(winner)
}

// usesOrder reports whether a series' winner would be any different with the rows shuffled.
func (r *Result) usesOrder() bool {
	rows := r.leaders()
	return len(rows) > 0 && (rows[0].Info.ID != registry.ConstantID || r.NoiseInfo().Remembers || strings.Contains(r.Noise.Noise, "varying"))
}
