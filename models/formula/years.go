package formula

import (
	"cmp"

	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/axis"
)

// forYears is the formula with calendar years measured from within the data, or nil if it should stay as it is. A
// phase or a height in the year 0 is known to no digit, and nobody chose a listed formula's form. An x beside a place,
// as in x − x0, is left alone, so that the place is a year.
func (s *setting) forYears() *Node {
	onYears := axis.AreYears(cmp.Or(s.data.XNames...), s.rows.Low[0], s.rows.High[0])
	rescalesPlaces := s.frame.unit != 1 && s.frame.moving&s.typed.shape != 0
	if !s.formula.listed || !onYears || rescalesPlaces {
		return nil
	}
	isPlace := func(x, place *Node) bool { return x.Op == tree.Variable && !place.Varies }
	return s.formula.parsed.Root.Replace(func(n *Node) *Node {
		compares := n.IsSum() || n.Calls(tree.Min, tree.Max) || n.Op == tree.Call && n.Func.IsComparison()
		switch {
		case compares && (isPlace(n.A, n.B) || isPlace(n.B, n.A)):
			return n
		case n.Op == tree.Variable:
			return s.frame.x()
		}
		return nil
	})
}

// countsFromYearZero reports whether x is calendar years and the curve depends on where they start, as a power law's
// does. The year 0 is no origin of anything that is measured.
func (f *Formula) countsFromYearZero(data *registry.Data) bool {
	survey := leastsq.SurveyOf(data)
	if len(data.X) != 1 || !axis.AreSurelyYears(cmp.Or(data.XNames...), survey.Low[0], survey.High[0]) {
		return false
	}
	m := newModel(f.parsed.Root, f.parsed.Parameters)
	if locatedThroughout(m.root, m.shape) {
		return false
	}
	_, moves := m.symmetryUnder(shifting)
	return !moves
}
