package terms

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/scatter"
)

// dictionary is every term that a search may use.
type dictionary struct {
	design
	interactions []set
	places       map[termKey]place
}

// termKey is a term's variables, and the form of each in turn.
type termKey struct {
	members set
	forms   [3]int
}

type place struct{ term, column int }

func (c Choice) keyOf(members set) termKey {
	key, at := termKey{members: members}, 0
	for v, form := range c.forms {
		if !members.has(v) {
			continue
		}
		if forms := c.variables[v].Forms; members.len() > 1 && forms[form].Kind == Powers {
			form = slices.IndexFunc(forms, func(f Form) bool { return f.Kind == Powers })
		}
		key.forms[at], at = form, at+1
	}
	return key
}

// newDictionary has every form of every variable. It then takes interactions of two and three, the smallest first, for
// as long as one pass over the rows stays cheap.
func newDictionary(s Search, data *registry.Data) *dictionary {
	const mostWork, mostColumns = 2e9, 256
	type entry struct {
		key termKey
		term
	}
	entries := []entry{{}}
	for from, order := 0, 0; order < 3 && (order == 0 || s.Interactions); order++ {
		shorter := entries[from:]
		from = len(entries)
		for _, e := range shorter {
			for v, variable := range s.Variables {
				for form, f := range variable.Forms {
					longer := entry{e.key, append(slices.Clip(e.term), f.Basis)}
					longer.key.members, longer.key.forms[order] = e.key.members|only(v), form
					isCurved := func(b Basis) bool { return b.width() != b.leading().width() }
					if e.key.members < only(v) && (order == 0 || !slices.ContainsFunc(longer.term, isCurved)) {
						entries = append(entries, longer)
					}
				}
			}
		}
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Or(len(a.term)-len(b.term), a.width()-b.width()) })
	d, width := &dictionary{design: design{Link: s.Link, Columns: len(data.X)}, places: map[termKey]place{}}, 0
	room := min(mostColumns, int(math.Sqrt(mostWork/float64(data.Len()))))
	for _, e := range entries {
		if len(e.term) > 1 && width+e.width() > room {
			continue
		}
		d.places[e.key], d.Terms = place{len(d.Terms), width}, append(d.Terms, e.term)
		if width += e.width(); len(e.term) > 1 && !slices.Contains(d.interactions, e.key.members) {
			d.interactions = append(d.interactions, e.key.members)
		}
	}
	return d
}

// screen judges choices by the least squares that stands for the likelihood near one curve. One factorisation of the
// dictionary serves them all, whatever the number of rows.
type screen struct {
	*dictionary
	Search
	triangle leastsq.Triangle // of the dictionary's columns and the target
	totals   registry.CurveSummary
	known    bool // the noise's scale is 1

	trials []*trial // in the order tried
	tried  map[string]*trial
}

// trial is a choice with its length and its values.
type trial struct {
	Choice
	bits   float64 // +Inf if the data cannot bear it
	design *design
	theta  []float64
}

func (s Search) newScreen(ctx context.Context, d *dictionary, data *registry.Data, curve []float64, w *registry.Weights) *screen {
	sc := &screen{dictionary: d, Search: s, known: math.IsInf(w.Rows, 1), tried: map[string]*trial{}}
	width := d.width()
	var all, parts engine.Scratch
	before, steepness := make([]float64, width+1), make([]float64, leastsq.BlockRows)
	sc.triangle.Reset(width + 1)
	for from := 0; from < len(curve) && ctx.Err() == nil; from += leastsq.BlockRows {
		f := curve[from:min(from+leastsq.BlockRows, len(curve))]
		columns := all.Columns(width+1, len(f))
		d.fill(data.X, from, columns[:width], &parts)
		for i, value := range f {
			steepness[i] = s.Link.slope(value)
			if columns[width][i] = w.Residual[from+i]; steepness[i] != 0 {
				columns[width][i] += steepness[i] * s.Link.of(value)
			}
		}
		for j, column := range columns {
			if j < width {
				vector.Multiply(column, column, steepness[:len(f)])
			}
			before[j] = scatter.Whiten(w, column, from, before[j])
		}
		sc.triangle.Absorb(columns)
	}
	target := sc.triangle.Columns[width]
	sc.totals = registry.CurveSummary{
		N: data.Len(), Constant: true, Total: vector.Dot(target[1:], target[1:]), Reach: cmp.Or(leastsq.Norm(target), 1),
	}
	return sc
}

func (sc *screen) try(c Choice) *trial {
	key := c.key()
	if sc.tried[key] == nil {
		sc.tried[key] = sc.solve(c)
		sc.trials = append(sc.trials, sc.tried[key])
	}
	return sc.tried[key]
}

func (sc *screen) solve(c Choice) *trial {
	t := &trial{Choice: c, bits: math.Inf(1), design: &design{Link: sc.Link, Columns: sc.Columns}}
	var columns [][]float64
	var numbers []int
	depth := 0 // below which those columns are 0
	for _, members := range c.members() {
		at, ok := sc.places[c.keyOf(members)]
		if !ok {
			return t
		}
		end := at.column + sc.Terms[at.term].width()
		t.design.Terms, depth = append(t.design.Terms, sc.Terms[at.term]), max(depth, end)
		columns = append(columns, sc.triangle.Columns[at.column:end]...)
	}
	if len(columns) > mostParameters {
		return t
	}
	for j := range columns {
		columns[j], numbers = columns[j][:depth], append(numbers, j)
	}
	residual := slices.Clone(sc.triangle.Columns[len(sc.triangle.Columns)-1])
	shares := leastsq.Shares(columns, residual[:depth], dependent)
	if slices.Contains(shares, 0) {
		for _, blend := range leastsq.Blends(columns, numbers, dependent) {
			t.design.Aliased = append(t.design.Aliased, blend.Column)
		}
	}
	for j, share := range shares {
		if !slices.Contains(t.design.Aliased, j) {
			vector.AddScaled(residual[:depth], columns[j], -share)
			t.theta = append(t.theta, share)
		}
	}
	t.bits = sc.length(len(t.theta), vector.Dot(residual, residual)) + c.price()
	return t
}

// length is the code's own for a linear fit. Where the noise's scale is known, the code prices only the parameters.
func (sc *screen) length(parameters int, squares float64) float64 {
	summary := sc.totals
	summary.P, summary.Q, summary.RSS = parameters, parameters-1, squares
	if summary.P >= summary.N || !vector.IsFinite(squares) {
		return math.Inf(1)
	}
	if sc.known {
		summary.RSS = float64(summary.N - summary.P)
		summary.Total += summary.RSS - squares
	}
	score, err := sc.Code.Score(registry.Summary{Curve: &summary})
	switch {
	case err != nil || math.IsNaN(score.Bits):
		return math.Inf(1)
	case sc.known:
		return squares/(2*math.Ln2) + score.Bits - float64(summary.N)/2*math.Log2(summary.RSS)
	}
	return score.Bits
}

// descend makes the best move among the choices allowed, until none is shorter.
func (sc *screen) descend(ctx context.Context, from Choice, allowed func(Choice) bool) {
	for best, last := sc.try(from), (*trial)(nil); best != last && ctx.Err() == nil; {
		last = best
		for _, c := range last.neighbours(sc.interactions) {
			if !allowed(c) {
				continue
			}
			if t := sc.try(c); t.bits < best.bits-registry.Tie {
				best = t
			}
		}
	}
}

// best lists the trials of some sort, the shortest first.
func (sc *screen) best(wanted func(Choice) bool) []*trial {
	found := slices.DeleteFunc(slices.Clone(sc.trials), func(t *trial) bool { return math.IsInf(t.bits, 1) || !wanted(t.Choice) })
	slices.SortStableFunc(found, func(a, b *trial) int { return cmp.Compare(a.bits, b.bits) })
	return found
}

// search sets out from no variables and from all, and then keeps to the choices that the class admits.
func (sc *screen) search(ctx context.Context) []*trial {
	for _, form := range []int{absent, 0} {
		sc.descend(ctx, Choice{variables: sc.Variables, forms: slices.Repeat([]int{form}, len(sc.Variables))}, func(Choice) bool { return true })
	}
	if found := sc.best(sc.Admits); len(found) > 0 {
		sc.descend(ctx, found[0].Choice, sc.Admits)
	}
	return sc.best(sc.Admits)
}

// leads gives, for each variable, the bits by which a choice beats the best that was tried without it. If the choice
// lacks the variable, it is the negative of those by which it beats the best with it. It is NaN where the choice loses.
func (sc *screen) leads(c Choice) []float64 {
	own := sc.try(c).bits
	for _, near := range c.neighbours(sc.interactions) {
		sc.try(near)
	}
	leads := slices.Repeat([]float64{math.NaN()}, len(c.forms))
	for v := range leads {
		in := c.included().has(v)
		if others := sc.best(func(other Choice) bool { return other.included().has(v) != in }); len(others) > 0 && others[0].bits >= own {
			if leads[v] = others[0].bits - own; !in {
				leads[v] = -leads[v]
			}
		}
	}
	return leads
}
