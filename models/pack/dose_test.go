package pack_test

import (
	"testing"

	"github.com/pithfit/pith/models/pack"
	"github.com/pithfit/pith/registry"
)

func TestAHeadingSaysWhichLogarithm(t *testing.T) {
	for midpoint, headings := range map[string][]string{
		"logec50":  {"log dose", "Log[Agonist], M", "Conc (log M)", "logDose", "logdose", "dose_log10", "lg c", "log(dose)", "LOG10(nM)", "logx"},
		"lnec50":   {"ln(dose)", "ln_conc", "loge dose"},
		"log2ec50": {"log2(dose)", "Log₂ dilution"},
		"pec50":    {"-log[M]", "−log10(dose)", "pConc", "p[agonist]"},
		"ec50":     {"dose", "logger", "analog input", "10^logdose", "antilog", "lng", "pH", ""},
	} {
		for _, heading := range headings {
			if got := pack.ScaleOfX(&registry.Data{X: [][]float64{{1, 2}}, XNames: []string{heading}}); got.Midpoint != midpoint {
				t.Errorf("%q is taken as %s", heading, got.Name)
			}
		}
	}
}

func TestDosesAreToldFromTheirLogarithmsBySpacing(t *testing.T) {
	for want, designs := range map[bool][][]float64{
		true:  {{0, 0.5, 1, 1.5, 2, 2.5}, {0, 2, 2.48, 3, 3.48, 4}},
		false: {{0, 0.125, 0.25, 0.5, 1, 2}, {0, 10, 20, 30, 40}, {0, 0.1, 0.2, 0.3, 0.4}},
	} {
		for _, x := range designs {
			if pack.CouldBeLogDose(&registry.Data{X: [][]float64{x}}) != want {
				t.Errorf("%v: want %v", x, want)
			}
		}
	}
}
