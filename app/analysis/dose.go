package analysis

import (
	"fmt"
	"math"
	"strings"

	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/models/pack"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/lazy"
)

// midpoint is the name of a half-way dose, perhaps in a group: EC50, ic50[treated].
var midpoint = lazy.Regexp(`(?i)^(true_)?[eil][cd]_?50(\[|$)`)

// noteDoseScale says beside each EC50 or IC50 what the dose is, if the curve may take x on the wrong scale.
func (a *Answers) noteDoseScale(info registry.Info, data *registry.Data) {
	taken, isListed := pack.ScaleOf(info)
	if len(data.Predictors()) != 1 || !isListed && strings.Contains(info.Formula, "10^") {
		return
	}
	for _, estimates := range [][]answer.Estimate{a.Parameters, a.Derived} {
		for i, e := range estimates {
			if !midpoint().MatchString(e.Name) || e.Fault != "" {
				continue
			}
			if note := doseNote(e.Value, taken, data); note != "" {
				estimates[i].AddNote(note)
			}
		}
	}
}

func doseNote(value float64, taken pack.Scale, data *registry.Data) string {
	const mostDecades = 30
	given, x := pack.ScaleOfX(data), extents(data)[0]
	switch {
	case taken.Base == 0 && given.Base != 0:
		return fmt.Sprintf("x seems to be %s, so this is a logarithm too, of %s; use the model %s",
			given.Name, prose.Number(given.Dose(value), 2), given.Midpoint)
	case taken.Base == 0 && pack.CouldBeLogDose(data):
		return fmt.Sprintf("if x is log10 of the dose, this stands for %s; use the model logec50", prose.Number(math.Pow(10, value), 2))
	case taken != given && (given.Base != 0 || x.High > mostDecades):
		return fmt.Sprintf("this takes x as %s, and it seems to be %s", taken.Name, given.Name)
	}
	return ""
}
