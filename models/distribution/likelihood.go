package distribution

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/pithfit/pith/models/distribution/family"
	"github.com/pithfit/pith/models/distribution/sample"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// likelihood is a family's loss L on one sample, as a least-squares problem that the engine can solve.
//
// With gradient g and Hessian H = U², it has a row for each parameter, with values U⁻¹g and slopes U, and one more
// that brings the sum of squares to 2(L − floor). A Gauss–Newton step on those rows is Newton's on L, the test of a step
// is the exact likelihood, and the covariance is the inverse of the observed information.
type likelihood struct {
	family *family.Family
	sample *sample.Sample
	bounds []registry.Interval
	floor  float64

	// pins has the parameters whose bounds the engine does not know, since they differ from group to group.
	pins func(parameter int) bool
	// fitted, if set, is the optimum, and the likelihood is for its intervals.
	fitted []float64
}

// Parameters describes them as a [registry.Model] does.
func (l *likelihood) Parameters() (parameters []registry.ModelParameter) {
	for j, p := range l.family.Parameters {
		bounds := l.bounds[j]
		if l.pins != nil && l.pins(j) {
			bounds = p.Limits()
		}
		parameters = append(parameters, registry.ModelParameter{Name: p.Name, Bounds: bounds, Fixed: p.Role.Held()})
	}
	return parameters
}

// edgeReach is how much further an edge's interval goes than a smooth parameter's. The likelihood falls away from an
// edge exponentially, so 95% is a fall of 3.0 nats and not of 1.92.
const edgeReach = 3.0 / 1.92

// Bind gives the rows, which are always all of them.
func (l *likelihood) Bind([][]float64) registry.Evaluator {
	loss := l.family.LossOn(l.sample)
	if l.fitted != nil {
		loss = l.stretched(loss)
	} else if l.sample.Measured.Total() == 0 || l.family.Counts && l.sample.Max == 0 {
		loss = shortOfCertain(loss)
	}
	var at, rows []float64
	var root [][]float64
	return func(theta []float64, from int, y []float64, slopes [][]float64) {
		if !slices.Equal(at, theta) {
			at = append(at[:0], theta...)
			rows, root = l.rows(loss, l.within(theta))
		}
		copy(y, rows[from:])
		for j, slope := range slopes {
			copy(slope, root[j][from:])
		}
	}
}

// shortOfCertain gives an optimum to values that a law could make certain only in a limit, as it could those of a group
// with no failure. It is where they are all but certain, from which a profile can still find its way back.
func shortOfCertain(loss family.Loss) family.Loss {
	const left = 0.01 // nats
	return func(theta []float64) float64 {
		own := loss(theta)
		return own + left*left/own
	}
}

func (l *likelihood) stretched(loss family.Loss) family.Loss {
	nearer := make([]float64, len(l.fitted))
	return func(theta []float64) float64 {
		copy(nearer, theta)
		for j, p := range l.family.Parameters {
			if moved := theta[j] - l.fitted[j]; p.Role == family.LowEdge && moved < 0 || p.Role == family.HighEdge && moved > 0 {
				nearer[j] = l.fitted[j] + moved/edgeReach
			}
		}
		return loss(nearer)
	}
}

func (l *likelihood) within(theta []float64) []float64 {
	inside := make([]float64, len(theta))
	for j, v := range theta {
		inside[j] = l.bounds[j].Clamp(v)
	}
	return inside
}

// rows has the values, and a slice of slopes for each parameter. The values are NaN where there is no law.
func (l *likelihood) rows(loss family.Loss, theta []float64) (rows []float64, root [][]float64) {
	const leastCurvature = 1e-12
	size := len(theta)
	rows, root = make([]float64, size+1), make([][]float64, size)
	for j := range root {
		root[j] = make([]float64, size+1)
	}
	q, ok := l.expand(loss, theta)
	var eigen mat.EigenSym
	squares := 2 * (q.value - l.floor)
	if !ok || !(squares > 0) || !eigen.Factorize(q.hessian, true) {
		vector.Fill(rows, math.NaN())
		return rows, root
	}
	var axes mat.Dense
	eigen.VectorsTo(&axes)
	for k, curvature := range eigen.Values(nil) {
		axis := mat.Col(nil, k, &axes)
		// Far from the optimum H may be flat or bent the wrong way, and no axis may promise more than its share.
		slope := vector.Dot(axis, q.gradient)
		firmness := math.Sqrt(max(math.Abs(curvature), slope*slope*float64(size+1)/squares, leastCurvature*stepRise*l.sample.Size()))
		vector.AddScaled(rows[:size], axis, slope/firmness)
		for j := range root {
			vector.AddScaled(root[j][:size], axis, axis[j]*firmness/q.steps[j])
		}
	}
	rows[size] = math.Sqrt(squares - vector.Dot(rows, rows))
	return rows, root
}

// quadratic is a loss near some values, with each parameter measured in steps of its own.
type quadratic struct {
	value           float64
	steps, gradient []float64
	hessian         *mat.SymDense
}

// stepRise is about how far a step bends the loss, for each value: far above rounding error, and far below where the
// loss ceases to be a parabola.
const stepRise = 1e-7

// expand finds the quadratic by central differences. A parameter at its bound is differenced a step inside it.
func (l *likelihood) expand(loss family.Loss, theta []float64) (q quadratic, ok bool) {
	size := len(theta)
	q = quadratic{loss(theta), make([]float64, size), make([]float64, size), mat.NewSymDense(size, nil)}
	if !vector.IsFinite(q.value) {
		return q, false
	}
	centre, middle, point := slices.Clone(theta), q.value, make([]float64, size)
	ahead, behind := make([]float64, size), make([]float64, size)
	moved := func(sign float64, parameters ...int) float64 {
		copy(point, centre)
		for _, j := range parameters {
			point[j] += sign * q.steps[j]
		}
		return loss(point)
	}
	var free []int
	for j, p := range l.family.Parameters {
		if q.steps[j] = l.firstStep(j, theta[j]); !p.Role.Held() {
			centre[j], free = max(l.bounds[j].Low+q.steps[j], min(l.bounds[j].High-q.steps[j], theta[j])), append(free, j)
		}
	}
	if !slices.Equal(centre, theta) {
		middle = loss(centre)
	}
	for at, j := range free {
		if ahead[j], behind[j] = l.settleStep(j, &q.steps[j], middle, moved); !vector.IsFinite(ahead[j] + behind[j] + middle) {
			return q, false
		}
		q.gradient[j] = (ahead[j] - behind[j]) / 2
		q.hessian.SetSym(j, j, ahead[j]+behind[j]-2*middle)
		for _, k := range free[:at] {
			both := moved(1, j, k) + moved(-1, j, k) - 2*middle
			if mixed := (both - q.hessian.At(j, j) - q.hessian.At(k, k)) / 2; vector.IsFinite(mixed) {
				q.hessian.SetSym(j, k, mixed)
			}
		}
	}
	for _, j := range free {
		l.temper(&q, j, theta[j], min(ahead[j], behind[j]) >= middle)
	}
	return q, true
}

func (l *likelihood) firstStep(parameter int, value float64) float64 {
	const share, cornerErrors = 3e-4, 1.5
	width := l.bounds[parameter].High - l.bounds[parameter].Low
	switch role := l.family.Parameters[parameter].Role; {
	case role == family.Corner: // only over many values is its loss like a parabola
		return cornerErrors * l.sample.Spread / math.Sqrt(l.sample.Size())
	case role.Placed():
		return share * min(l.sample.Spread, width)
	case role == family.Tail:
		return share
	case role == family.Share:
		return share * math.Sqrt(max(value*(1-value), share))
	}
	return share * min(cmp.Or(math.Abs(value), 1), width)
}

// settleStep shortens a step that bends the loss too much, or lengthens one of which nothing was known. It returns the
// loss a step ahead and a step behind.
func (l *likelihood) settleStep(j int, step *float64, middle float64, moved func(float64, ...int) float64) (ahead, behind float64) {
	const mostTries, change, slack = 14, 10, 30
	role, wanted := l.family.Parameters[j].Role, stepRise*(l.sample.Size()+max(0, middle-l.floor)/100)
	for tries, shortened := 1, false; ; tries++ {
		ahead, behind = moved(1, j), moved(-1, j)
		bend := math.Abs(ahead + behind - 2*middle)
		switch {
		case tries == mostTries || role == family.Corner:
			return ahead, behind
		case !(bend <= slack*wanted):
			*step, shortened = *step/change, true
		case role == family.Free && !shortened && bend < wanted/slack/slack && math.Abs(ahead-behind) < wanted:
			*step *= change
		default:
			return ahead, behind
		}
	}
}

// temper fits the quadratic to what is known of a parameter. isLeast says that a step either way led uphill.
func (l *likelihood) temper(q *quadratic, j int, value float64, isLeast bool) {
	role, slope, bounds := l.family.Parameters[j].Role, q.gradient[j], l.bounds[j]
	pressing := value <= bounds.Low && slope > 0 || value >= bounds.High && slope < 0
	curvature := q.hessian.At(j, j)
	if pressing { // the likelihood falls as exp(−|g|·d), whose width is 1/|g|
		curvature = max(curvature, 0) + slope*slope
	} else if role.Positive() { // the loss is nearer a parabola in the logarithm
		curvature += slope * q.steps[j] / value
	}
	if pinned := pressing && l.pins != nil && l.pins(j); pressing || role == family.Corner {
		for k := range q.steps {
			q.hessian.SetSym(j, k, 0)
		}
		if pinned || role == family.Corner && isLeast {
			q.gradient[j] = 0
		}
	}
	q.hessian.SetSym(j, j, curvature)
}

// boundsOn narrows the limits of a family's edges to what a sample allows. A whole cell must lie inside an edge,
// unless it is wide enough for the law to start within it. The loss has a corner where the edge enters the cell, so
// a fit keeps to the inner side of that, and only its intervals go past.
func boundsOn(f *family.Family, s *sample.Sample, forIntervals bool) (bounds []registry.Interval) {
	// edge is that of the lower side, for values times a sign.
	edge := func(sign float64, nearest func([]float64) float64, limits sample.Tally) (outer, inner float64) {
		outer, inner = math.Inf(-1), math.Inf(1)
		if values := s.Measured.Values; len(values) > 0 {
			value := sign * nearest(values)
			inner = math.Nextafter(value-s.Step/2, outer)
			if !s.Narrow(s.Spread) {
				outer, inner = inner, value+0.499*s.Step
			}
		}
		if len(limits.Values) > 0 && sign*nearest(limits.Values) <= inner {
			return math.Inf(-1), min(inner, sign*nearest(limits.Values))
		} else if forIntervals {
			outer = math.Inf(-1)
		}
		return outer, inner
	}
	for _, p := range f.Parameters {
		limits := p.Limits()
		switch outer, inner := edge(1, slices.Min, s.Below); p.Role {
		case family.LowEdge:
			limits = registry.Interval{Low: limits.Clamp(outer), High: limits.Clamp(inner)}
		case family.Threshold:
			limits.High = limits.Clamp(inner)
		case family.HighEdge:
			outer, inner = edge(-1, slices.Max, s.Above)
			limits = registry.Interval{Low: limits.Clamp(-inner), High: limits.Clamp(-outer)}
		}
		bounds = append(bounds, limits)
	}
	return bounds
}

// together is the likelihoods of some groups as one model. x is the number of the row, among those of all.
type together []*likelihood

func (t together) Parameters() []registry.ModelParameter { return t[0].Parameters() }

func (t together) Bind(x [][]float64) registry.Evaluator {
	return t[int(x[0][0])/(len(t[0].bounds)+1)].Bind(x)
}

// rows are the data that the engine is to fit the likelihoods to, which are all zero.
func (t together) rows(groups []string) *registry.Data {
	each := len(t[0].bounds) + 1
	numbers, of := make([]float64, each*len(t)), make([]float64, each*len(t))
	for i := range numbers {
		numbers[i], of[i] = float64(i), float64(i/each)
	}
	data := &registry.Data{X: [][]float64{numbers}, Y: make([]float64, len(numbers))}
	if len(t) > 1 {
		return data.WithGroups(groups, of)
	}
	return data
}
