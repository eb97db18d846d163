package ode

import "math"

// tryExplicit takes a trial step by Dormand and Prince's pair of orders 5 and 4, and returns its excess.
func (s *Solver) tryExplicit(h float64) float64 {
	y := s.Y
	size := len(y)
	next, sixth := s.next[:size], s.miss[:size]
	k1, k2, k3, k4, k5, k6, k7 := s.k[0][:size], s.k[1][:size], s.k[2][:size], s.k[3][:size], s.k[4][:size], s.k[5][:size], s.k[6][:size]
	for i, v := range y {
		next[i] = v + h*(1.0/5*k1[i])
	}
	s.rates(s.T+h/5, next, k2)
	for i, v := range y {
		next[i] = v + h*(3.0/40*k1[i]+9.0/40*k2[i])
	}
	s.rates(s.T+h*0.3, next, k3)
	for i, v := range y {
		next[i] = v + h*(44.0/45*k1[i]-56.0/15*k2[i]+32.0/9*k3[i])
	}
	s.rates(s.T+h*0.8, next, k4)
	for i, v := range y {
		next[i] = v + h*(19372.0/6561*k1[i]-25360.0/2187*k2[i]+64448.0/6561*k3[i]-212.0/729*k4[i])
	}
	s.rates(s.T+h*(8.0/9), next, k5)
	for i, v := range y {
		sixth[i] = v + h*(9017.0/3168*k1[i]-355.0/33*k2[i]+46732.0/5247*k3[i]+49.0/176*k4[i]-5103.0/18656*k5[i])
	}
	s.rates(s.T+h, sixth, k6)
	for i, v := range y {
		next[i] = v + h*(35.0/384*k1[i]+500.0/1113*k3[i]+125.0/192*k4[i]-2187.0/6784*k5[i]+11.0/84*k6[i])
	}
	s.rates(s.T+h, next, k7)
	s.noteStrain(h, sixth)
	for i := range sixth {
		s.miss[i] = h * (71.0/57600*k1[i] - 71.0/16695*k3[i] + 71.0/1920*k4[i] - 17253.0/339200*k5[i] + 22.0/525*k6[i] - 1.0/40*k7[i])
	}
	return s.excess(h, s.settings.Tolerance)
}

// noteStrain counts a step that is about as long as the quickest decay, while very many such steps are still to come.
// The last two stages are at one time, so their difference measures that decay's rate.
func (s *Solver) noteStrain(h float64, sixth []float64) {
	const manySteps, strained = 150, 0.8
	if h*manySteps > max(s.settings.Span, s.T) {
		return
	}
	var along, length float64
	for i, peak := range s.peak[:s.States] {
		if peak > 0 {
			apart := (s.next[i] - sixth[i]) / peak
			along, length = along+apart*(s.k[6][i]-s.k[5][i])/peak, length+apart*apart
		}
	}
	if -h*along > strained*length || math.IsNaN(along) {
		s.strained++
	} else if s.strained > 0 {
		s.strained--
	}
}

// interpolateExplicit is the pair's continuous extension of order 4, at a share of the way through the last step.
func (s *Solver) interpolateExplicit(share float64, into []float64) {
	h, rest, k := s.T-s.from, 1-share, &s.k
	bump := h * share * share * rest * rest
	change := share * share * (3 - 2*share)
	w1 := h*share*rest*rest - bump*(12715105075.0/11282082432)
	w3, w4 := bump*(87487479700.0/32700410799), -bump*(10690763975.0/1880347072)
	w5, w6 := bump*(701980252875.0/199316789632), -bump*(1453857185.0/822651844)
	w7 := bump*(69997945.0/29380423) - h*share*share*rest
	for i, before := range s.before {
		into[i] = before + change*(s.Y[i]-before) + w1*k[0][i] + w3*k[2][i] + w4*k[3][i] + w5*k[4][i] + w6*k[5][i] + w7*k[6][i]
	}
}
