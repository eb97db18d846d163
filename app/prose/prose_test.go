package prose_test

import (
	"math"
	"testing"

	"github.com/pithfit/pith/app/prose"
)

func TestNumbersForPeople(t *testing.T) {
	for got, want := range map[string]string{
		prose.Number(1234, 2):                 "1200",
		prose.Number(1.5e-7, 3):               "1.5e-07",
		prose.Number(math.NaN(), 3):           "–",
		prose.Fixed(-0.001, 1):                "0.0",
		prose.PlusMinus(2400000123.456, 0.25): "2400000123.46 ± 0.25",
		prose.PlusMinus(0.0048844, 0.00018):   "0.00488 ± 0.00018",
		prose.PlusMinus(19.466, 3.3):          "19.5 ± 3.3",
		prose.PlusMinus(0.44047, 0.04):        "0.440 ± 0.040",
		prose.PlusMinus(8, 0.0996):            "8.00 ± 0.10",
		prose.PlusMinus(-1.2341e-7, 5.6e-9):   "-1.234e-07 ± 0.056e-07",
		prose.PlusMinus(2, 3e-16):             "2 ± 3e-16",
		prose.PlusMinus(3.21, 4e9):            "3.2 ± 4e+09",
		prose.Count(1234567, "row"):           "1,234,567 rows",
		prose.Shorten("αβγδεζ", 4):            "αβγ…",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
