package prose_test

import (
	"math"
	"testing"

	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/models/answer"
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

func TestAColumnHasOneFormat(t *testing.T) {
	for want, pairs := range map[string][2][2]float64{
		"8.7 124.0":         {{8.7, 0.62}, {124, 11}},
		"420.06 1001.01":    {{420.061, 0.17}, {1001.013, 0.027}},
		"0.200 4520":        {{0.2, 0.031}, {4521.3, 612}},
		"0.31e-08 4.50e-08": {{3.12e-9, 2.1e-10}, {4.5e-8, 3e-9}},
		"3.12e-09 2.00e-03": {{3.12e-9, 2.1e-10}, {0.002, 3e-4}},
	} {
		column := prose.ColumnOf([]answer.Estimate{{Value: pairs[0][0], StdErr: pairs[0][1]}, {Value: pairs[1][0], StdErr: pairs[1][1]}})
		if got := column.Value(pairs[0][0]) + " " + column.Value(pairs[1][0]); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
