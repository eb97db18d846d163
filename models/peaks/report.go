package peaks

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/registry"
)

// report takes the best model to its last digits, and writes it up.
func (s *search) report() (*registry.Fit, error) {
	if s.best == nil || s.ctx.Err() != nil {
		return nil, cmp.Or(s.ctx.Err(), s.err, fmt.Errorf("finds no place for %s", counted(s.class.least, "peak")))
	}
	t, err := s.finish(s.inOrder(s.best.model))
	if err == nil && s.places == nil && !slices.Equal(t.theta, t.sorted().theta) { // two have changed places on the way
		t, err = s.finish(t.sorted())
	}
	if err == nil {
		err = s.score(t)
	}
	if err != nil {
		return nil, err
	}
	fit := t.fit
	fit.Formula, fit.Root = strings.Join(t.terms(), " + "), s.root(t)
	for i, name := range t.names() {
		p := registry.Parameter{Name: name, Value: t.theta[i], StdErr: floats.Norm(fit.Root[i], 2)}
		if s.isPinned(t.model, i) {
			fit.Parameters = append(fit.Parameters, registry.Parameter{Name: name, Value: p.Value, StdErr: math.NaN(), Fixed: true})
			continue
		}
		moves := p.StdErr * floats.Norm(t.optimum.Slope(t.optimum.Groups[0], i), 2) / fit.Summary.Curve.Sigma()
		if !(moves > 0 && moves < 0.01/redundantShare) {
			p.StdErr = math.NaN()
		}
		fit.Parameters = append(fit.Parameters, p)
	}
	fit.Model, fit.Noise = bounded{t.model, s.extent}, t.optimum.TypicalNoise(fit.Summary.Curve.Sigma())
	fit.Curve = &curve{engine.Curve{Model: fit.Model, Theta: t.theta, Root: fit.Root}, t.model, s.class, t.bits, s.data}
	table := Of(fit)
	fit.Warnings = slices.Concat(s.rivalWarnings(table), s.troubles(table))
	fit.Notes = s.nearestRivals()
	return fit, s.ctx.Err()
}

// inOrder leaves placed peaks in the order of their places.
func (s *search) inOrder(m model) model {
	if s.places != nil {
		return m
	}
	return m.sorted()
}

// tieBits is the lead below which the data do not choose.
const tieBits = 3

// otherwise lists the best rival with more peaks, with fewer, with another shape and with another baseline, each
// once, the nearest first.
func (s *search) otherwise() (rivals []*trial) {
	best := s.best
	for _, differs := range []func(*trial) bool{
		func(t *trial) bool { return t.count() > best.count() },
		func(t *trial) bool { return t.count() < best.count() },
		func(t *trial) bool { return t.count() == best.count() && t.count() > 0 && t.Shape != best.Shape },
		func(t *trial) bool { return t.count() == best.count() && t.Baseline != best.Baseline },
	} {
		if rival := s.rival(differs); rival != nil && !slices.Contains(rivals, rival) {
			rivals = append(rivals, rival)
		}
	}
	slices.SortStableFunc(rivals, func(a, b *trial) int { return cmp.Compare(a.bits, b.bits) })
	return rivals
}

// inWords says how a rival differs from the best.
func (s *search) inWords(rival *trial) string {
	var parts []string
	if rival.count() != s.best.count() || rival.count() > 0 && (rival.Shape != s.best.Shape || rival.Dips != s.best.Dips) {
		parts = append(parts, rival.peaksInWords(rival.count()))
	}
	if rival.Baseline != s.best.Baseline {
		parts = append(parts, rival.Baseline.String())
	}
	return strings.Join(parts, " on ")
}

func (s *search) nearestRivals() []string {
	var rivals []string
	for _, rival := range s.otherwise() {
		rivals = append(rivals, fmt.Sprintf("%s, %.1f", s.inWords(rival), rival.bits-s.best.bits))
	}
	if len(rivals) == 0 {
		return nil
	}
	return []string{"Bits behind: " + strings.Join(rivals, "; ") + "."}
}

// rivalWarnings warns of a rival that is as good and would give another table.
func (s *search) rivalWarnings(table *Table) []string {
	const standardErrors = 2
	for _, rival := range s.otherwise() {
		differs := rival.count() != len(table.Peaks)
		for i, peak := range rival.sorted().peaks() {
			_, area := rival.profile.measure(peak)
			differs = differs || math.Abs(area-table.Peaks[i].Area.Value) > standardErrors*table.Peaks[i].Area.StdErr
		}
		if behind := rival.bits - s.best.bits; differs && behind < tieBits {
			const words = "The data are described as well with %s (%.1f bits behind), which gives other areas."
			return []string{fmt.Sprintf(words, s.inWords(rival), behind)}
		}
	}
	return nil
}

// troubles warns of peaks that may not be what they seem.
func (s *search) troubles(table *Table) (warnings []string) {
	const unresolved, nearly = 0.5, 1.01
	warn := func(one, several string, has func(Peak) bool) {
		var numbers []string
		for i, peak := range table.Peaks {
			if has(peak) {
				numbers = append(numbers, strconv.Itoa(i+1))
			}
		}
		if last := len(numbers) - 1; last == 0 {
			warnings = append(warnings, "Peak "+numbers[0]+" "+one)
		} else if last > 0 {
			warnings = append(warnings, "Peaks "+strings.Join(numbers[:last], ", ")+" and "+numbers[last]+" "+several)
		}
	}
	if len(table.Peaks) == Most && !s.isRough(s.best) {
		warnings = append(warnings, fmt.Sprintf("There may be more peaks than the limit of %d; fit a range of x at a time.", Most))
	}
	const patch = " may be making up for a shape or baseline that is not on the list."
	warn("lies within another, and"+patch, "lie within others, and"+patch, func(p Peak) bool {
		return slices.ContainsFunc(table.Peaks, func(q Peak) bool {
			return math.Abs(q.Area.Value) > math.Abs(p.Area.Value) &&
				math.Abs(q.Centre.Value-p.Centre.Value) < unresolved*max(p.FWHM.Value, q.FWHM.Value)
		})
	})
	warn("runs off the end of the data, so its area is a guess.", "run off the end of the data, so their areas are guesses.",
		func(p Peak) bool { return min(p.Centre.Value-s.low, s.high-p.Centre.Value) < p.FWHM.Value/2 })
	warn("is as narrow as the spacing of x allows, and may be a stray row.",
		"are as narrow as the spacing of x allows, and may be stray rows.",
		func(p Peak) bool { return p.FWHM.Value < nearly*s.narrowest })
	warn("has an area that these data hardly determine.", "have areas that these data hardly determine.",
		func(p Peak) bool { return !(2*p.Area.StdErr < math.Abs(p.Area.Value)) })
	return warnings
}
