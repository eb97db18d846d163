package pack

import (
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
	"github.com/pithfit/pith/registry/lazy"
)

// Scale is how x stands for a dose.
type Scale struct {
	Name     string  // such as "log10 of the dose"
	Midpoint string  // the parameter by which a curve shows that it takes x so
	Base     float64 // the dose is Base^x, or x itself if Base is 0
}

func plainDose() Scale { return Scale{"the dose itself", "ec50", 0} }
func log10Dose() Scale { return Scale{"log10 of the dose", "logec50", 10} }
func lnDose() Scale    { return Scale{"ln of the dose", "lnec50", math.E} }
func log2Dose() Scale  { return Scale{"log2 of the dose", "log2ec50", 2} }
func pDose() Scale     { return Scale{"−log10 of the dose", "pec50", 0.1} }

// Dose is the dose that an x stands for.
func (s Scale) Dose(x float64) float64 {
	if s.Base == 0 {
		return x
	}
	return math.Pow(s.Base, x)
}

// ScaleOf says how a class takes x, if it is a curve of response against dose.
func ScaleOf(info registry.Info) (_ Scale, ok bool) {
	for _, scale := range []Scale{log10Dose(), lnDose(), log2Dose(), pDose(), plainDose()} {
		if _, has := info.Meanings[scale.Midpoint]; has {
			return scale, true
		}
	}
	declaresMidpoint := func(quantity string) bool { return strings.HasPrefix(quantity, "ec50 =") }
	return plainDose(), slices.ContainsFunc(info.Quantities, declaresMidpoint)
}

// ScaleOfX says how the data's x stands for a dose, supposing that it does: as its heading says, or else as log10 if
// it goes below zero, and otherwise plainly.
func ScaleOfX(data *registry.Data) Scale {
	scale := headedScale(data)
	if scale == plainDose() && len(data.X) > 0 && slices.ContainsFunc(data.X[0], func(x float64) bool { return x < 0 }) {
		return log10Dose()
	}
	return scale
}

var (
	// logarithm is the word in a heading, with its sign and its base. Logger and logistic are not one.
	logarithm = lazy.Regexp(`(?:^\s*([-−–])\s*|^|\PL)(?i:(log|lg|ln)[ _]?(10|₁₀|2|₂|e\b)?)(?:$|\P{Ll}|dose|conc|[cdx]\b)`)
	pScale    = lazy.Regexp(`^\s*p(?:Conc|Dose|\[)`) // as in pH
	undone    = lazy.Regexp(`(?i)\^|\*\*|\bexp\(|\bpow\(`)
)

func headedScale(data *registry.Data) Scale {
	if len(data.XNames) != 1 || undone().MatchString(data.XNames[0]) {
		return plainDose()
	}
	match := logarithm().FindStringSubmatch(data.XNames[0])
	if match == nil && pScale().MatchString(data.XNames[0]) {
		return pDose()
	} else if match == nil {
		return plainDose()
	}
	sign, word, base := match[1], strings.ToLower(match[2]), match[3]
	calculated := data.XSources != nil && strings.Contains(strings.ToLower(data.XNames[0]), "log(") // in a formula, log is natural
	switch {
	case word == "ln" || base == "e" || calculated:
		return lnDose()
	case base == "2" || base == "₂":
		return log2Dose()
	case sign != "":
		return pDose()
	}
	return log10Dose()
}

// suitsDose keeps a curve of response against dose out of the running unless it takes x as the heading gives it.
func suitsDose(info registry.Info, data *registry.Data) bool {
	const sameAsLogDose = "boltzmann" // which would lead their row, and give no dose
	taken, isOfDose := ScaleOf(info)
	if !isOfDose && info.ID != sameAsLogDose {
		return true
	}
	given := headedScale(data)
	isLogDose := given != plainDose() && contest.NamesDose(data.XNames[0])
	if !isOfDose {
		return !isLogDose
	}
	return taken == given && (given == plainDose() || isLogDose)
}

// CouldBeLogDose reports whether x is spaced as logarithms of doses usually are: in steps of about one size, over a
// few units. The first step is left out, since the control is put at any low value.
func CouldBeLogDose(data *registry.Data) bool {
	const leastLevels, leastDecades, highest, mostUneven = 5, 1.5, 10, 2.01
	levels := slices.Compact(slices.Sorted(slices.Values(data.X[0])))
	last := len(levels) - 1
	if len(levels) < leastLevels || levels[last] > highest || levels[last]-levels[0] < leastDecades {
		return false
	}
	var steps []float64
	for i := 1; i < last; i++ {
		steps = append(steps, levels[i+1]-levels[i])
	}
	return slices.Max(steps) <= mostUneven*slices.Min(steps)
}
