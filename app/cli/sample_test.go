package cli_test

import (
	"strings"
	"testing"

	"github.com/pithfit/pith/app/cli"
)

func TestASimulatedSampleIsRankedAndExported(t *testing.T) {
	s := newShell(t)
	s.run("simulate -m dist:weibull --set shape=3,scale=200 --n 800 -o lives.csv --plot drawn.svg")
	s.prints("rank lives.csv", "taken as a sample", "Weibull [dist:weibull]")
	s.prints("rank lives.csv --derive b10", "a sample of y", "b10")
	s.prints("rank lives.csv --x row -m poly:0", "against the row number")
	s.prints("rank lives.csv -m dist:weibull --format json", `"kind": "sample"`, `"name": "median"`)
	s.prints("rank lives.csv -m dist:weibull --at 200", "survival", "0.3")
	s.prints("rank lives.csv --sample -m x^2*exp(-(x/s)^3);x>0 --code python", "density of x")
	s.run("rank lives.csv --sample -o lives.html --plot lives.svg")
	s.has(s.read("lives.html"), "Weibull", "<img")
	s.prints("simulate -m dist:poisson --set lambda=3 --n 200 --trials 3 --against dist:geometric", "100%")
}

func TestWhatASampleCannotDoIsRefused(t *testing.T) {
	s := newShell(t)
	for line, want := range map[string]string{
		"rank line.csv --sample -x time":                        "has no x",
		"rank line.csv --sample -y volts --x-at 3":              "quantile(p)",
		"rank line.csv --sample -y volts -m exp(a*x)":           "no finite area",
		"rank line.csv -y volts -m dist:poisson":                "is for counts",
		"simulate -m dist:normal --set mu=0,sigma=0":            "sigma must be above 0",
		"simulate -m dist:normal --set mu=0,sigma=1 --noise 1":  "is a distribution",
		"simulate -m dist:histogram":                            "cannot be simulated",
		"simulate -m dist:pareto --set low=1,alpha=0.001 --n 9": "too large",
	} {
		if _, stderr, status := s.try(line); status == cli.StatusOK || !strings.Contains(stderr, want) {
			t.Errorf("pith %s: status %d: %s", line, status, stderr)
		}
	}
}
