package preamble

import (
	"cmp"
	"math"
	"strings"

	"github.com/pithfit/pith/app/table/value"
)

const (
	quantities = `x|t|time|wavelength|wavenumber|angle|2theta|frequency|energy|position|depth`
	quantity   = `(?:` + quantities + `)`
	gap        = `[ _-]?`

	startKeys = `[xt]_?0|(?:` + quantity + gap + `)?start|(?:start|starting|first|initial)` + gap + quantity + `|x` + gap + `(?:origin|zero)`
	stepKeys  = `d[xt]|(?:delta|step)` + gap + quantity + `|(?:(?:` + quantity + `|data|scan)` + gap + `)?(?:step|increment|incr|interval)(?:` +
		gap + `(?:size|width))?|sampl(?:e|ing)` + gap + `(?:interval|period)`
	rateKeys = `sampl(?:e|ing)` + gap + `(?:rate|frequency)`
)

var (
	// setting has a key of one of three kinds, a unit in brackets, a number, and what follows that.
	setting = pattern(`(?i)(?:^|[^\w ] *)(?:(` + startKeys + `)|(` + stepKeys + `)|(` + rateKeys + `)) *(?:[(\[](\S+)[)\]])?` +
		`[\s:=",;]+([-+]?\d*[.,]?\d+(?:e[-+]?\d+)?)([-/:.]\d|\s?[\pL°]+\b)?`)
	namedQuantity = pattern(`time|wavelength|wavenumber|angle|2theta|frequency|energy|position|depth`)
	namesTime     = pattern(`^(t_?0|dt|delta.?t|sampl.*)$`)
)

// Steps is an x that goes up evenly. The zero value has been told nothing.
type Steps struct {
	Name, Unit string // of the quantity, or ""

	start, step         float64
	startUnit           string
	hasStart, isCertain bool // the step's key can mean nothing else
}

// Read takes what a line says of the start and the step, and reports whether it said anything. The mark is the
// table's decimal mark.
func (s *Steps) Read(line string, mark byte) (said bool) {
	for _, parts := range setting().FindAllStringSubmatch(line, -1) {
		v, after := value.ReadNumber(parts[5], mark).Value, strings.TrimSpace(parts[6])
		if isDate := value.CountDigits(after) > 0; isDate || math.IsNaN(v) {
			continue
		}
		said = true
		unit := parts[4]
		if value.IsUnit(after) {
			unit = cmp.Or(unit, after)
		}
		key := strings.ToLower(parts[1] + parts[2] + parts[3])
		if namesTime().MatchString(key) || seconds(unit) > 0 {
			s.Name = "time"
		}
		s.Name = cmp.Or(s.Name, namedQuantity().FindString(key))
		switch hertz := map[string]float64{"": 1, "hz": 1, "khz": 1e3, "mhz": 1e6}[strings.ToLower(cmp.Or(unit, after))]; {
		case parts[1] != "":
			s.start, s.startUnit, s.hasStart = v, unit, true
		case parts[2] != "":
			s.step, s.Unit, s.isCertain = v, unit, seconds(unit) > 0 || key[0] == 'd' || strings.HasPrefix(key, "sampl")
		case hertz > 0 && v > 0 && unit != "mHz" && s.step == 0:
			s.step, s.Unit, s.isCertain = 1/(v*hertz), "s", true
		}
	}
	return said
}

// seconds is the length of a unit of time, or 0.
func seconds(unit string) float64 {
	return map[string]float64{
		"ns": 1e-9, "us": 1e-6, "µs": 1e-6, "μs": 1e-6, "ms": 1e-3, "s": 1, "sec": 1, "seconds": 1,
		"min": 60, "minutes": 60, "h": value.Hour, "hours": value.Hour,
	}[unit]
}

// Step is the size of a step.
func (s *Steps) Step() float64 { return s.step }

// HasStart reports whether a start was given. Without one, x counts from 0.
func (s *Steps) HasStart() bool { return s.hasStart }

// IsKnown reports whether enough has been said to work out x.
func (s *Steps) IsKnown() bool {
	return s.step != 0 && (s.hasStart || s.isCertain) && !math.IsNaN(s.At(0))
}

// At is the x after so many steps.
func (s *Steps) At(count int) float64 {
	start := s.start
	if s.startUnit != "" && s.Unit != "" && s.startUnit != s.Unit && start != 0 {
		if seconds(s.startUnit)*seconds(s.Unit) == 0 {
			return math.NaN()
		}
		start *= seconds(s.startUnit) / seconds(s.Unit)
	}
	if x := value.Step(start, s.step, count); !math.IsInf(x, 0) {
		return x
	}
	return math.NaN()
}
