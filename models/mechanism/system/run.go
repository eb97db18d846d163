package system

import (
	"cmp"
	"math"
	"slices"

	"github.com/pithfit/pith/models/formula/program"
	"github.com/pithfit/pith/models/mechanism/ode"
	"github.com/pithfit/pith/models/vector"
)

// run is the working memory for solving a model from its start. It is the solver's [ode.System], in a time that counts
// away from the origin: forwards for the rows after it, and backwards for any before.
type run struct {
	*Model
	solver                            *ode.Solver
	rates, slopes, outputs, constants machine

	x      [][]float64
	effort Effort
	guide  Guide
	target

	direction         float64
	agenda            []appointment // what is still to come
	room              []appointment
	now, before, then []float64 // the solution at a row; the rates on either side of an event
}

// appointment is an event, and how far it is from the origin.
type appointment struct {
	*event
	at float64
}

// machine is a program with its registers.
type machine struct {
	*program.Scalar
	registers []float64
	places    []int32
}

func newMachine(p *program.Scalar) machine { return machine{p, p.Registers(), p.Outputs()} }

func (m *machine) at(t float64, y []float64) {
	m.registers[0] = t
	for i, v := range y {
		m.registers[1+i] = v
	}
	m.Run(m.registers)
}

func (m *machine) output(place int) float64 { return m.registers[m.places[place]] }

// slope is an output that is a derivative. One with no value, as that of Sⁿ has none at S = 0, multiplies a change
// that is 0 too.
func (m *machine) slope(place int) float64 {
	if v := m.output(place); vector.IsFinite(v) {
		return v
	}
	return 0
}

func (m *Model) newRun() *run {
	n := len(m.States)
	return &run{
		Model: m, solver: ode.NewSolver(m.pattern),
		rates: newMachine(m.rates), slopes: newMachine(m.slopes), outputs: newMachine(m.outputs), constants: newMachine(m.constants),
		now: make([]float64, n*(1+len(m.moving))), before: make([]float64, n), then: make([]float64, n),
	}
}

func (r *run) Rates(elapsed float64, y, f []float64) {
	r.rates.at(r.Origin+r.direction*elapsed, y)
	for i := range y {
		f[i] = r.direction * r.rates.output(i)
	}
}

func (r *run) Slopes(elapsed float64, y, f, entries []float64) {
	r.slopes.at(r.Origin+r.direction*elapsed, y)
	for i := range y {
		f[i] = r.direction * r.slopes.output(i)
	}
	for i := range entries {
		entries[i] = r.direction * r.slopes.slope(len(y)+i)
	}
}

// solve fills in the rows of one run, which are in order of time.
func (r *run) solve(theta []float64, rows []int32) {
	for _, m := range [...]*machine{&r.rates, &r.slopes, &r.outputs, &r.constants} {
		held := m.registers[r.Phase()+1:]
		for j := range r.Settings {
			held[j] = r.x[1+j][rows[0]]
		}
		copy(held[len(r.Settings):], theta)
	}
	r.outputs.Hold(r.outputs.registers)
	r.constants.Hold(r.constants.registers)
	r.constants.Run(r.constants.registers)
	first := 0
	for first < len(rows) && !(r.x[0][rows[first]] >= r.Origin) {
		first++
	}
	if first > 0 {
		earlier := slices.Clone(rows[:first])
		slices.Reverse(earlier)
		r.follow(earlier, -1)
	}
	r.follow(rows[first:], 1)
}

// follow goes through some rows in one direction. Those that the solution does not reach have no value.
func (r *run) follow(rows []int32, direction float64) {
	const stepsEach = 50
	r.direction = direction
	settings := ode.Settings{Tolerance: r.effort.Tolerance, Span: r.Span, Forced: r.forced, Steps: r.effort.Steps + stepsEach*len(r.events)}
	if r.guide.Gain > 0 {
		settings.Steps += len(rows)
	}
	r.solver.Start(r, 0, r.target.slopes != nil, settings)
	for i, start := range r.starts {
		r.add(i, start)
	}
	for reachable := r.plan(); len(rows) > 0; {
		t := r.x[0][rows[0]]
		if !reachable || !r.reach(direction*(t-r.Origin)) {
			r.undefine(rows)
			return
		}
		count := 0
		for ; count < len(rows) && r.x[0][rows[count]] == t; count++ {
			r.read(rows[count])
		}
		if r.guide.Gain > 0 {
			r.draw(rows[:count])
		}
		rows = rows[count:]
	}
}

// add adds a constant to a state.
func (r *run) add(state int, c constant) {
	s := r.solver
	s.Y[state] += r.constants.output(c.value)
	for _, slope := range c.slopes {
		if r.target.slopes != nil {
			s.Sensitivities(s.Y, state)[slope.in] += r.constants.slope(slope.place)
		}
	}
}

// plan puts the events in order, and reports whether they are possible: no dose comes before the start.
func (r *run) plan() bool {
	r.agenda = r.room[:0]
	for i := range r.events {
		e := &r.events[i]
		at := r.direction * (r.constants.output(e.time.value) - r.Origin)
		switch isDose := e.state >= 0; {
		case isDose && !(r.direction*at >= 0):
			return false
		case isDose && r.direction > 0, !isDose && at >= 0:
			r.agenda = append(r.agenda, appointment{e, at})
		}
	}
	r.room = r.agenda
	slices.SortStableFunc(r.agenda, func(a, b appointment) int { return cmp.Compare(a.at, b.at) })
	r.setPhase(-r.Span*1e-9, 0)
	if len(r.agenda) == 0 || r.agenda[0].at > 0 {
		r.setPhase(0, r.nextEvent())
	}
	return true
}

func (r *run) nextEvent() float64 {
	if len(r.agenda) == 0 {
		return math.Inf(1)
	}
	return r.agenda[0].at
}

func (r *run) setPhase(from, to float64) {
	for _, m := range [...]*machine{&r.rates, &r.slopes} {
		m.registers[r.Phase()] = r.Origin + r.direction*(from+min(to-from, r.Span)/2)
		m.Hold(m.registers)
	}
}

// reach brings the solution, and the outputs, to some distance from the origin. A dose there has been given.
func (r *run) reach(elapsed float64) bool {
	s, n := r.solver, len(r.States)
	if !(elapsed < math.Inf(1)) {
		return false
	}
	for n > 0 && r.nextEvent() <= elapsed {
		if !s.Reach(r.nextEvent(), r.nextEvent()) {
			return false
		}
		r.pass()
	}
	limit := r.nextEvent()
	if r.guide.Gain > 0 {
		limit = elapsed
	}
	if n > 0 {
		if !s.Reach(elapsed, limit) {
			return false
		}
		s.At(elapsed, r.now)
	}
	r.outputs.at(r.Origin+r.direction*elapsed, r.now[:n])
	return true
}

// pass takes the solution through the events at the time that it has reached. An event that comes later by dτ leaves
// the states changed by (f before − f after)·dτ, which is how a lag gets its slope.
func (r *run) pass() {
	s, n := r.solver, len(r.States)
	count := 1
	for count < len(r.agenda) && r.agenda[count].at == s.T {
		count++
	}
	due := r.agenda[:count]
	r.agenda = r.agenda[count:]
	moved := func(time constant, change func()) {
		if r.target.slopes == nil || time.slopes == nil {
			change()
			return
		}
		r.Rates(s.T, s.Y[:n], r.before)
		change()
		r.Rates(s.T, s.Y[:n], r.then)
		for i := range n {
			for _, slope := range time.slopes {
				s.Sensitivities(s.Y, i)[slope.in] += (r.before[i] - r.then[i]) * r.direction * r.constants.slope(slope.place)
			}
		}
	}
	var breakTime constant
	for _, e := range due {
		if e.state < 0 && e.time.slopes != nil {
			breakTime = e.time
		}
	}
	moved(breakTime, func() { r.setPhase(s.T, r.nextEvent()) })
	for _, e := range due {
		if e.state >= 0 {
			moved(e.time, func() { r.add(e.state, e.amount) })
		}
	}
	s.Changed()
}

// seriesOf is the place of a row's series, or −1 if it has none.
func (r *run) seriesOf(row int32) int {
	if len(r.Outputs) == 1 {
		return 0
	}
	if place := r.x[1+len(r.Settings)][row]; place >= 0 && place < float64(len(r.Outputs)) {
		return int(place)
	}
	return -1
}

// read writes a row from the outputs as they stand.
func (r *run) read(row int32) {
	series := r.seriesOf(row)
	if series < 0 {
		r.undefine([]int32{row})
		return
	}
	r.y[row] = r.outputs.output(series)
	into := r.target.slopes
	if into == nil {
		return
	}
	for _, column := range into {
		column[row] = 0
	}
	for _, slope := range r.readings[series].byParameter {
		into[slope.in][row] = r.outputs.slope(slope.place)
	}
	for _, slope := range r.readings[series].byState {
		share := r.outputs.slope(slope.place)
		for j, sensitivity := range r.solver.Sensitivities(r.now, slope.in) {
			into[r.moving[j]][row] += share * sensitivity
		}
	}
}

// draw moves the states towards the targets of some rows that have just been read.
func (r *run) draw(rows []int32) {
	s := r.solver
	for _, row := range rows {
		reading := &r.readings[r.seriesOf(row)]
		if !reading.direct {
			continue
		}
		state, gain := reading.byState[0].in, r.guide.Gain/r.outputs.output(reading.byState[0].place)
		change, factor := gain*(r.guide.Targets[row]-r.y[row]), 1.0
		if reading.perFold != 0 {
			factor = math.Exp(r.guide.Gain * (r.guide.Targets[row] - r.y[row]) / reading.perFold)
			change = (factor - 1) * reading.perFold * gain / r.guide.Gain
		}
		s.Y[state] += change
		for j := 0; r.target.slopes != nil && j < len(r.moving); j++ {
			own := &s.Sensitivities(s.Y, state)[j]
			*own = factor * (*own - gain*r.target.slopes[r.moving[j]][row])
		}
	}
	s.Changed()
}
