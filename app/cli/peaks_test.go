package cli_test

import (
	"encoding/json"
	"math"
	"testing"

	"github.com/pithfit/pith/assets/samples"
)

func TestPeaksAreTabledPlottedAndSaved(t *testing.T) {
	s := newShell(t)
	s.write("spectrum.csv", string(samples.Sample{File: "spectrum.csv"}.Content()))
	for range 2 { // what Pith wrote, it may replace
		s.run("rank spectrum.csv --model gaussian-peaks -o a.pith -o a.json --plot a.svg --fitted a.csv --table peaks.csv")
	}
	s.has(s.read("peaks.csv"), "peak,centre,centre_stderr,height", "\n3,607.")
	s.has(s.read("a.svg"), "Each peak")
	s.has(s.read("a.csv"), ",baseline,peak_1,peak_2,peak_3\n")
	s.prints("rank a.pith", "3 Gaussian peaks on a straight baseline", "FWHM", "57.6%")
	s.prints("rank a.pith --derive area3/area2 --derive h3*w3/(h2*w2) --derive fwhm1",
		"area3/area2    0.3090 ± 0.0066         0.2967 to 0.3224",
		"h3*w3/(h2*w2)  0.3090 ± 0.0066         0.2967 to 0.3224", "45.71 to 46.55")
	s.run("rank a.pith -o b.json --fitted b.csv")
	if s.read("a.json") != s.read("b.json") || s.read("a.csv") != s.read("b.csv") {
		t.Error("the saved analysis gives other values")
	}
	var result struct {
		Ranking []struct {
			Peaks []struct {
				Area struct{ Value, StdErr float64 }
			}
		}
	}
	if err := json.Unmarshal([]byte(s.read("a.json")), &result); err != nil {
		t.Fatal(err)
	}
	area, want := result.Ranking[0].Peaks[1].Area, 0.71*58*math.Sqrt(math.Pi/math.Log(16))
	if !(math.Abs(area.Value-want) < 3*area.StdErr && area.StdErr < 0.01*want) {
		t.Errorf("the second band's area is %v, not %g", area, want)
	}
}
