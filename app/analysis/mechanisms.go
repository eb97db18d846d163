package analysis

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/mechanism"
	"github.com/pithfit/pith/models/mechanism/system"
	"github.com/pithfit/pith/models/pack"
	"github.com/pithfit/pith/registry"
)

// Given says which of a setup's columns the user chose, so that a mechanism must leave them as they are.
type Given struct {
	X, Y  bool
	Aside []int // columns that have some other part, such as that of the groups
}

// mechanisms is those among a setup's models.
type mechanisms []*mechanism.Class

func (c Candidates) mechanisms(reg *registry.Registry) (all mechanisms) {
	for _, model := range c.Models {
		if head, _ := cutName(model); !mechanism.Is(model) && !LooksLikeName(head) && c.fromPacks(head) == nil {
			continue
		}
		classes, _ := c.Resolve(reg, model, &registry.Data{X: make([][]float64, 1)}) // a ranking tells of any fault
		for _, class := range classes {
			if own := mechanism.Of(class); own != nil {
				all = append(all, own)
			}
		}
	}
	return all
}

// cutName parts a text at the end of its first statement.
func cutName(model string) (head, more string) {
	if end := strings.IndexAny(model, ";\n"); end >= 0 {
		return strings.TrimSpace(model[:end]), strings.TrimSpace(model[end+1:])
	}
	return model, ""
}

// amended resolves a mechanism's id with more statements after it, as in "pk-oral; dose = 100". It returns nil for any
// other text.
func (c Candidates) amended(reg *registry.Registry, model string) (registry.Class, error) {
	head, more := cutName(model)
	named := c.fromPacks(head)
	if named == nil && more != "" && LooksLikeName(head) {
		if classes, _ := reg.Resolve(head, nil); len(classes) == 1 {
			named = classes[0]
		}
	}
	if more == "" {
		named = nil
	}
	return pack.Amended(named, model, more)
}

// calls reports whether any of the mechanisms has, among some of its names, one for a heading.
func (all mechanisms) calls(heading string, names func(*mechanism.Class) []string) bool {
	return slices.ContainsFunc(all, func(m *mechanism.Class) bool { return syntax.NameOfHeading(heading, names(m)) != "" })
}

func observables(m *mechanism.Class) []string { return m.Observables() }
func inputs(m *mechanism.Class) []string      { return system.Inputs(m.Mechanism) }
func timeName(m *mechanism.Class) []string    { return []string{m.TimeName} }

// ForMechanisms returns s with the columns that the mechanisms among its models call for. Those that are headed by a
// state or a helper are the series, and those that are headed by a parameter give it a value for each run.
func (s Setup) ForMechanisms(reg *registry.Registry, given Given) Setup {
	all := s.Candidates.mechanisms(reg)
	if all == nil || s.Table.Sequence != nil || s.Columns.Sample && !s.Columns.Lone {
		return s
	}
	t, old := s.Table, s.Columns
	if !given.Y {
		old = t.WithoutOwnBars(old, old.Y)
	}
	var x, ys []int
	if given.X && old.Series {
		x = old.X[:min(1, len(old.X))]
	} else if given.X {
		x = old.X
	}
	if given.Y {
		ys = old.AllY()
	}
	spare := s.spareColumns(old, slices.Concat(given.Aside, x, ys))
	take := func(names func(*mechanism.Class) []string) (taken []int) {
		spare = slices.DeleteFunc(spare, func(place int) bool {
			if all.calls(t.Columns[place].Name, names) {
				taken = append(taken, place)
			}
			return slices.Contains(taken, place)
		})
		return taken
	}
	if !given.X {
		x = take(timeName)
	}
	if !given.Y {
		ys = take(observables)
	}
	if clock := t.Clock(spare); !given.X && x == nil && clock != table.None {
		x, spare = []int{clock}, slices.DeleteFunc(spare, func(place int) bool { return place == clock })
	}
	settings := take(inputs)
	if !given.X && x == nil && len(spare) > 0 && (ys != nil || len(spare) > 1) {
		x, spare = spare[:1], spare[1:]
	}
	if ys == nil {
		ys = all.guessSeries(t, spare, old.Y)
	}
	if ys == nil || len(x) == 0 && settings != nil {
		return s
	}
	columns := table.Selection{X: slices.Concat(x, settings), Y: ys[0], Roles: old.Roles}
	if len(ys) > 1 {
		columns.Replicates = ys[1:]
	}
	if columns.Series = all.areSeries(t, ys) || len(ys) == 1 && len(columns.X) > 1; len(ys) > 1 && len(columns.X) > 1 {
		columns.Series = true
	}
	if columns = t.WithOwnBars(columns); !columns.Equal(s.Columns) {
		s.Reference = nil
	} else if !all.calls(t.Columns[ys[0]].Name, observables) {
		columns.Guess = s.Columns.Guess
	}
	s.Columns = columns
	return s
}

// HasMechanism reports whether any of the models is a mechanism.
func (c Candidates) HasMechanism(reg *registry.Registry) bool { return c.mechanisms(reg) != nil }

// WithCandidates returns s with other candidates, and the columns that their mechanisms call for. It keeps an x that was
// no guess, and any y that was chosen against the old mechanisms' headings. aside is as in [Given].
func (s Setup) WithCandidates(reg *registry.Registry, candidates Candidates, aside ...int) Setup {
	next := s
	next.Candidates = candidates
	if slices.Equal(s.Candidates.Models, candidates.Models) {
		return next
	}
	all, old := candidates.mechanisms(reg), s.Columns
	if all == nil && old.Series {
		next.Columns.X, next.Columns.Replicates, next.Columns.Series = old.X[:min(1, len(old.X))], nil, false
		return next
	}
	given := Given{X: len(old.X) > 0 && old.Guess == "" && !all.calls(s.Table.Columns[old.X[0]].Name, observables), Aside: aside}
	given.Y = s.Candidates.HasMechanism(reg) && !s.ForMechanisms(reg, given).Columns.Equal(old)
	if next = next.ForMechanisms(reg, given); !slices.Equal(next.Columns.X[:min(1, len(next.Columns.X))], old.X[:min(1, len(old.X))]) {
		next.XRange = nil
	}
	return next
}

// spareColumns lists those of numbers that are on show, have no role, and are not taken.
func (s Setup) spareColumns(chosen table.Selection, taken []int) (spare []int) {
	if s.Joint != nil {
		taken = append(taken, s.Joint.Column)
	}
	for _, place := range chosen.Roles {
		taken = append(taken, place)
	}
	for place := range s.Table.Columns {
		if c := &s.Table.Columns[place]; c.Values != nil && !c.Hidden && !slices.Contains(taken, place) {
			spare = append(spare, place)
		}
	}
	return spare
}

// guessSeries chooses y where no heading says. It is all the measured columns if every mechanism is made for so many,
// and otherwise that which any curve would have.
func (all mechanisms) guessSeries(t *table.Table, spare []int, usual int) []int {
	measured := t.Measurements(spare)
	switch {
	case len(measured) > 1 && !slices.ContainsFunc(all, func(m *mechanism.Class) bool { return len(m.Measured) < len(measured) }):
		return measured
	case slices.Contains(spare, usual):
		return []int{usual}
	case len(measured) > 0:
		return measured[:1]
	}
	return nil
}

// areSeries reports whether some columns of y are different things. They are replicates if they all measure one, or if
// no heading says what they measure and every mechanism has only one thing that they could.
func (all mechanisms) areSeries(t *table.Table, ys []int) bool {
	return len(ys) > 1 && slices.ContainsFunc(all, func(m *mechanism.Class) bool {
		names := convert.Each(ys, func(y int) string { return syntax.NameOfHeading(t.Columns[y].Name, m.Observables()) })
		if slices.Max(names) == "" {
			return len(m.Measured) > 1 || len(m.Measured) == 0 && m.Sole() == ""
		}
		return slices.Min(names) != slices.Max(names)
	})
}

// checkMechanisms refuses a typed mechanism that cannot be set against the columns, if it is the only kind of
// candidate. Beside others that can, it is only unranked.
func (c Candidates) checkMechanisms(reg *registry.Registry, data *registry.Data) (first error) {
	for _, model := range c.Models {
		if !c.OnlyModels || !mechanism.Is(model) {
			return nil
		}
		classes, err := c.Resolve(reg, model, data)
		if err != nil {
			return err
		}
		own := mechanism.Of(classes[0])
		if own == nil {
			return nil
		}
		if err = own.Check(data); err == nil {
			return nil
		}
		first = cmp.Or(first, error(&ModelError{model, err}))
	}
	return first
}

// withSimpler adds, to the classes that were named, each scheme that is a typed one with a step left out.
func withSimpler(named []registry.Class, data *registry.Data) []registry.Class {
	var schemes mechanisms
	known := map[string]bool{}
	for _, class := range named {
		if typed, ok := class.(*mechanism.Class); ok && typed.Steps != nil && typed.Check(data) == nil {
			schemes, known[typed.Signature()] = append(schemes, typed), true
		}
	}
	for _, scheme := range schemes {
		for _, simpler := range scheme.Simpler(data) {
			if signature := simpler.Signature(); !known[signature] {
				named, known[signature] = append(named, simpler.Class), true
			}
		}
	}
	return named
}

// Step is what the data say of one step of a scheme.
type Step struct {
	Text string // as in B -> C
	// Lead is the bits that the scheme saves by having it. It is +Inf if the scheme cannot be fitted without it.
	Lead float64
}

// Steps finds the best of the typed schemes, and weighs each of its steps that could be left out. It returns nil if
// none was ranked.
func (r *Result) Steps() (scheme *registry.Candidate, steps []Step) {
	if r.part != nil {
		return r.part.whole.Steps()
	}
	var best *mechanism.Class
	shortest, bits := math.Inf(1), map[string]float64{} // by signature
	for i, c := range r.Ranking.Candidates {
		own := mechanism.Typed(c.Info)
		if own == nil || own.Steps == nil {
			continue
		}
		length := math.Inf(1)
		if score, ok := c.Scores[r.Standings.Score]; ok {
			length = score.Bits
		}
		if bits[own.Signature()] = length; length < shortest && r.Setup.Candidates.Names(c.Info.ID) {
			scheme, best, shortest = &r.Ranking.Candidates[i], own, length
		}
	}
	if best == nil {
		return nil, nil
	}
	for _, simpler := range best.Simpler(r.Data) {
		if length, competed := bits[simpler.Signature()]; competed {
			steps = append(steps, Step{simpler.Without, length - shortest})
		}
	}
	return scheme, steps
}
