package formula

import (
	"context"
	"math"
	"slices"

	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/leastsq"
)

// This file keeps a bound to its meaning in the formula as typed, whatever frame the search is made in.

const boundedAsTyped = " bounded as typed, and so measured far from the data. To measure within them, write %s for x."

// inside returns what a parameter's clauses say of it in the frame. Of one that moves they say at most its sign.
func (f frame) inside(index int, p syntax.Parameter) syntax.Parameter {
	if !f.moving.Has(index) {
		return p
	}
	moved := syntax.Free(p.Name)
	if f.scaled.Has(index) && p.Low >= 0 {
		moved.Low = 0
	}
	if f.scaled.Has(index) && p.High <= 0 {
		moved.High = 0
	}
	return moved
}

// setAside lists the parameters with a bound that the frame cannot apply.
func (s *setting) setAside() tree.Set {
	var set tree.Set
	for parameter := range s.frame.moving.All() {
		typed, inside := s.typed.parameters[parameter], s.parameters[parameter]
		if typed.Low != inside.Low || typed.High != inside.High {
			set |= tree.Only(parameter)
		}
	}
	return set
}

// underTypedBounds returns the solution if it is sure to keep the bounds that its frame set aside, or else nil.
// Where it can, it returns it in the data's own x, so that the bounds also hold for whatever is refitted from it.
func (s *Solution) underTypedBounds(ctx context.Context, plain *setting) *Solution {
	aside := s.setAside()
	if aside == 0 {
		return s
	}
	if asTyped := s.leaveFrame(ctx, s.typed); asTyped != nil {
		if !s.keeps(aside, asTyped.Theta) {
			return nil
		}
		return plain.at(ctx, asTyped.Theta)
	}
	if aside&^s.frame.scaled == 0 && s.keeps(aside, s.scaledBack()) {
		return s
	}
	return nil
}

func (s *setting) keeps(set tree.Set, theta []float64) bool {
	for parameter := range set.All() {
		if p := s.typed.parameters[parameter]; !(p.Low <= theta[parameter] && theta[parameter] <= p.High) {
			return false
		}
	}
	return true
}

// scaledBack gives the scaled parameters as typed, which may be 0 or infinite, by following each at the rate at
// which it sets out. That is exact for the amplitude of an exponential or a power.
func (s *Solution) scaledBack() []float64 {
	move, distance := shifting, s.frame.origin
	if s.frame.unit != 1 {
		move, distance = stretching, math.Log(s.frame.unit)
	}
	theta, rows, free := slices.Clone(s.Estimate.Theta), s.survey.Outline(), s.Free()
	slopes := newGradient(s.root, free).runner()(theta, rows.X)[:len(free)]
	change := noiseless(move(s.root), theta, rows).Y
	for j, share := range leastsq.Shares(slopes, change, redundantTolerance) {
		theta[free[j]] *= math.Exp(-distance * share / theta[free[j]])
	}
	return theta
}
