package value_test

import (
	"fmt"
	"testing"

	"github.com/pithfit/pith/app/table/value"
)

func TestLimitsAsPeopleWriteThem(t *testing.T) {
	for cell, want := range map[string]string{
		"<3": "<3", "< 0,5": "<0.5", "≥5.2": "≥5.2", ">= 1e3": "≥1000", "<=-2": "≤-2", "＜10": "<10", "120+": "≥120", "less than 2": "<2",
		"BLQ": "≤NaN", "b.d.l.": "≤NaN", "<LOD": "≤NaN", "< LLOQ": "≤NaN", "below detection limit": "≤NaN", "Not detected": "≤NaN",
		"OVER": "≥NaN", ">ULOQ": "≥NaN", "OVRFLW": "≥NaN", "TNTC": "≥NaN", "over range": "≥NaN", "OOR <": "≤NaN", "OOR >": "≥NaN",
		"BLQ (<0.05)": "≤0.05", "<LOD (0.1)": "<0.1", "BLQ<(2.5)": "≤2.5",
		"": "", "3": "", "ND": "", "<NA>": "", "<b>": "", "OL2": "", "overall": "", "under review": "", "<": "", "A+": "", "BLQ (see 2)": "",
	} {
		got := ""
		if limit, ok := value.ReadLimit(cell, '.'); ok {
			got = fmt.Sprint(limit.Side.String(), limit.Value)
		}
		if got != want {
			t.Errorf("%q is %q, want %q", cell, got, want)
		}
	}
}
