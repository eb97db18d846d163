package contest

import (
	"math"
	"slices"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/lazy"
	"github.com/pithfit/pith/registry/rowset"
)

var (
	doseHeading = lazy.Regexp(`(?i:dos[ei]|conc|agonist|inhibitor|drug|ligand|compound|mol|g/)|(?i:log\w*) ?\[|(?:^|\PL)[fpnuµμm]?M\b`)
	// lookalike is the parts of a heading that only look like a dose's.
	lookalike = lazy.Regexp(`(?i)concre|concav|concor|concur|molecul|mollus|\bg/mol|\bkg/|density.*`)
	// timeHeading starts with a word for time, or ends in brackets that hold only a unit of it. "Dose (mg/day)" does neither.
	timeHeading = lazy.Regexp(`(?i)^\s*(?:time|t|minutes|hours?|days?|weeks?)(?:$|[\s_.(\[])|[(\[](?:s|sec|min|h|hrs?|hours|d|days|weeks)[)\]]\s*$`)
)

// NamesDose reports whether a heading is that of a dose or a concentration, or of its logarithm.
func NamesDose(heading string) bool {
	return doseHeading().MatchString(lookalike().ReplaceAllString(heading, " "))
}

// IsOfDose reports whether a class is of a family that is made for a response to a dose.
func IsOfDose(info registry.Info) bool {
	return info.Family == "dose-response" || info.Family == "log-dose" || info.Family == "saturation"
}

// IsDose reports whether x is a dose: one column that is headed as one, or is a dilution series. A time is none,
// though it may be counted from a dose, and sampled at doubling steps.
func IsDose(data *registry.Data) bool {
	type key struct{}
	return len(data.Predictors()) == 1 && registry.Shared(data, key{}, func() bool {
		heading := ""
		if len(data.XNames) == 1 {
			heading = data.XNames[0]
		}
		return !timeHeading().MatchString(heading) && (NamesDose(heading) || isDilution(data.X[0]))
	})
}

// CouldBeDose reports whether x is a dose, or covers decades as doses do.
func CouldBeDose(data *registry.Data) bool {
	if len(data.Predictors()) != 1 {
		return false
	}
	least, most := math.Inf(1), 0.0
	for _, v := range data.X[0] {
		if v > 0 {
			least, most = min(least, v), max(most, v)
		}
	}
	return most >= doseRange*least || IsDose(data)
}

// IsSweep is [rowset.SpansDecades] for a column of x, which is sorted only once however often it is asked.
func IsSweep(data *registry.Data, column int) bool {
	type key struct{ column int }
	return registry.Shared(data, key{column}, func() bool { return rowset.SpansDecades(data.X[column]) })
}

// doseRange is the least ratio of the top of a dilution series to its bottom.
const doseRange = 100

// isDilution reports whether x is a control at 0 and some levels over decades, each about one multiple of the last.
func isDilution(x []float64) bool {
	const leastLevels, mostLevels, mostUneven = 6, 24, 1.4 // 1, 2, 5, 10 counts as even
	var levels []float64
	for _, v := range x {
		if at, seen := slices.BinarySearch(levels, v); !seen {
			if levels = slices.Insert(levels, at, v); len(levels) > mostLevels {
				return false
			}
		}
	}
	if len(levels) < leastLevels || levels[0] != 0 || levels[len(levels)-1] < doseRange*levels[1] {
		return false
	}
	var steps []float64
	for i := 2; i < len(levels); i++ {
		steps = append(steps, math.Log(levels[i]/levels[i-1]))
	}
	return slices.Max(steps) <= mostUneven*slices.Min(steps)
}
