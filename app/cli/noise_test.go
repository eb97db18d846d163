package cli_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pithfit/pith/app/cli"
)

// rising is a source that suits every measured or counted noise.
const rising = "simulate --model power --set a=3,n=1.5 --range 1:30 --n 300 "

func (s *shell) columns(text string) map[string][]string {
	s.Helper()
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil {
		s.Fatal(err)
	}
	columns := map[string][]string{}
	for _, row := range rows[1:] {
		for i, cell := range row {
			columns[rows[0][i]] = append(columns[rows[0][i]], cell)
		}
	}
	return columns
}

func (s *shell) number(text string) float64 {
	s.Helper()
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		s.Fatal(err)
	}
	return value
}

func TestRankFindsTheNoiseThatWasSimulated(t *testing.T) {
	s := newShell(t)
	for noise, size := range map[string]float64{
		"constant": 0.3, "proportional": 0.25, "power": 2, "outliers": 0.2, "correlated": 1,
		"lognormal": 0.6, "lognormal+outliers": 0.05, "lognormal+correlated": 0.5, "counts": 0, "counts+extra": 0.3,
	} {
		s.run(fmt.Sprintf("%s--noise-model %s --noise %g --output data.csv", rising, noise, size))
		out, _ := s.run("rank data.csv --model power --format csv")
		if found := s.columns(out)["noise"][0]; found != noise {
			t.Errorf("%s noise is taken for %s", noise, found)
		}
	}
	s.prints(rising+"--noise-model known --noise 0.25", "x,y,sigma\n", ",0.25\n")
	s.prints("simulate --model a*x --set a=0.1 --out-of 20", "x,y,total\n0,0,20\n", "\n10,20,20\n")
	for noise, size := range map[string]float64{"binomial": 0, "binomial+extra": 0.2} {
		s.run(fmt.Sprintf("simulate -m logit --set k=1,x0=5 --out-of 30 --noise-model %s --noise %g -o data.csv", noise, size))
		s.prints("rank data.csv --out-of total --model logit --format json", `"id": "`+noise+`"`)
	}
}

func TestSimulateRefusesANoiseThatCannotBeMade(t *testing.T) {
	s := newShell(t)
	for flags, want := range map[string]string{
		"--noise-model lognormal":                     "needs a size",
		"--noise-model counts --noise 1":              "the curve decides",
		"--noise-model auto":                          "needs a kind of noise",
		"--noise-model gamma":                         "there is no noise model",
		"--noise-model counts --out-of 5":             "no trials",
		"--out-of 5":                                  "from 0 to 1",
		"--noise-model binomial+extra --noise 0.1":    "2 or more trials",
		"--noise-model lognormal --noise 1 --set a=0": "above 0",
		"--assume constant":                           "need --trials",
	} {
		line := rising + flags
		if strings.Contains(flags, "--set") {
			line = strings.Replace(line, "a=3,", "", 1)
		}
		if _, message, status := s.try(line); status != cli.StatusBadCall || !strings.Contains(message, want) {
			t.Errorf("%s: status %d, %q", flags, status, message)
		}
	}
}

func TestTrialsChooseTheNoiseUnlessOneIsAssumed(t *testing.T) {
	s := newShell(t)
	trials := rising + "--noise-model lognormal --noise 0.8 --trials 3 --against poly:1 --format csv"
	s.prints(trials, "fms,noise_found\n300,0.8,1,1,1,1,1\n")
	s.prints(trials+" --assume constant", "fms\n300,0.8,")
}

func TestEveryExportNamesTheNoise(t *testing.T) {
	s := newShell(t)
	s.run(rising + "--noise-model lognormal --noise 0.6 --output data.csv")
	s.run("rank data.csv --model power --model poly:1 --output data.pith")
	for _, format := range []string{"markdown", "latex", "html"} {
		out, _ := s.run("rank data.pith --format " + format)
		if s.has(out, "noise model “Log-normal”"); strings.Contains(out, "fitted by least squares") {
			t.Errorf("%s claims least squares", format)
		}
	}
	for _, format := range []string{"csv", "json"} {
		s.prints("rank data.pith --format "+format, "lognormal", "name of the noise", "shape of the noise")
	}
	for _, format := range []string{"text", "csv", "markdown", "json"} {
		s.prints("rank data.pith line.csv --model poly:1 --format "+format, "lognormal", "constant")
	}
	s.prints("rank data.pith --code python", "# The noise is log-normal", "the median of y")
	for range 2 { // the second run must know the first one's files for its own
		s.run("rank data.pith --output ranking.csv --fitted fitted.csv")
		s.run("rank data.pith data.pith --output summary.csv")
		s.run("rank data.pith --at 50 --fitted at.csv")
	}

	s.run("rank data.pith --plot log.svg")
	s.run("rank data.pith --plot even.svg --log-y=false")
	if s.has(s.read("log.svg"), ">10</text>", ">1000</text>", "Residual, in SDs"); s.read("even.svg") == s.read("log.svg") {
		t.Error("--log-y=false changes nothing")
	}
}

func TestPredictionsAreLopsidedAndOwnUpToExtrapolating(t *testing.T) {
	s := newShell(t)
	s.run(rising + "--noise-model lognormal --noise 0.6 --output data.csv")
	out, messages := s.run("rank data.csv --model power --at 10,40 --format csv")
	s.has(messages, "1 of these 2 points is outside the data")
	at := s.columns(out)
	if !slices.Equal(at["outside_data"], []string{"0", "1"}) {
		t.Errorf("outside_data is %q", at["outside_data"])
	}
	fitted, low, high := s.number(at["fitted"][0]), s.number(at["prediction_low"][0]), s.number(at["prediction_high"][0])
	if ratio := (high / fitted) / (fitted / low); ratio < 0.999 || ratio > 1.001 || high < 2.5*fitted {
		t.Errorf("%g to %g is not even about %g on a log scale", low, high, fitted)
	}
	if out, messages = s.run("rank data.csv --model power --at 1,30"); strings.Contains(out+messages, "outside") {
		t.Errorf("the ends of the data are called outside them:\n%s%s", out, messages)
	}
}

func TestOutliersAreFlaggedOnTheirOwnRows(t *testing.T) {
	s := newShell(t)
	text := "x,y\n"
	for x := 20; x > 0; x-- { // falling, so that the file's order is not that of x
		y := 2*float64(x) + 0.1*float64(x*7%5-2)
		if x == 17 {
			y += 30
		}
		text += fmt.Sprintf("%d,%g\n", x, y)
	}
	s.write("data.csv", text)
	out, _ := s.run("rank data.csv --model poly:1 --fitted - --format csv --plot fit.svg")
	fitted := s.columns(out)
	for row, x := range fitted["x"] {
		far := s.number(fitted["standardised"][row]) > 50
		if flagged := fitted["outlier"][row] == "1"; flagged != (x == "17") || far != flagged {
			t.Errorf("at x = %s, outlier is %v and far is %v", x, flagged, far)
		}
	}
	s.has(s.read("fit.svg"), ">Outlier</text>")
}

func TestYesesAndNoesArePlottedAsShares(t *testing.T) {
	s := newShell(t)
	s.run("simulate --model a*x --set a=0.1 --noise-model binomial --output data.csv")
	s.run("rank data.csv --model poly:1 --plot fit.svg")
	if s.has(s.read("fit.svg"), "Share among neighbours"); strings.Contains(s.read("fit.svg"), "prediction") {
		t.Error("a yes or a no has a prediction band")
	}
}

func TestModelsListsTheNoiseModelsApartFromTheClasses(t *testing.T) {
	s := newShell(t)
	s.prints("models", "--noise-model", "counts+extra")
	s.prints("models poisson", "counts+extra")
	ids := func(line string) (ids []string) {
		var models []struct{ ID string }
		out, _ := s.run(line)
		if err := json.Unmarshal([]byte(out), &models); err != nil {
			t.Fatal(err)
		}
		for _, model := range models {
			ids = append(ids, model.ID)
		}
		return ids
	}
	classes, noises := ids("models --format json"), ids("models --noise --format json")
	if slices.Contains(classes, "outliers") || !slices.Contains(noises, "outliers") || slices.Contains(noises, "poly:1") {
		t.Errorf("the noise models are %q", noises)
	}
}

func TestTheTerminalShowsFewRowsOnceTheWinnerIsClear(t *testing.T) {
	s := newShell(t)
	s.run("simulate --model a*sin(x) --set a=5 --noise 0.1 --n 40 --output data.csv")
	out, _ := s.run("rank data.csv")
	if s.has(out, "\nThe noise is constant", "\n5  ", "--all shows"); strings.Contains(out, "\n6  ") {
		t.Errorf("too many rows:\n%s", out)
	}
	s.prints("rank data.csv --model poly:0-9", "\n10  ")
}
