package models_test

import (
	"flag"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pithfit/pith/assets"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/internal/planted"
	"github.com/pithfit/pith/models/mechanism"
	"github.com/pithfit/pith/models/pack"
	"github.com/pithfit/pith/registry"
)

var rounds = flag.Int("rounds", 2, "data sets to draw from each entry of the catalogue")

// usual has true values for the names that the catalogue uses throughout, and special has those that suit
// one entry alone.
const usual = `x=0.3:10 a=1:2 a1=1:2 a2=0.6:1 a3=0.4:0.6 top=2:3 bottom=0:1 final=2:3 initial=0:1 vmax=1:2 c=0.3:1 b=0.1:0.2 b1=0.5:1 b2=-1:-0.2
	q=0.01:0.02 k=0.4:0.9 k1=0.15:0.3 k2=1:2 k3=5:7 x0=4:6 t0=-1:0 w=0.6:1.2 w1=0.4:0.6 w2=0.8:1 m1=2:4 m2=6:8
	n=1.6:2.6 n1=1.5:3 n2=3.5:5 tau=2:4 km=1:3 km1=0.3:0.8 km2=5:7 ki=3:8 ec50=2:5 s=0.3:0.6 shift=0.5:2 xc=10.1:12
	ratio=10:40 total=2:4 kd=0.1:0.6 asymmetry=0.3:0.6 share=0.3:0.7 period=1.6:4 period1=1.2:1.8 period2=2.4:4
	phase=0:6 phase1=0:6 phase2=0:6 phase3=0:6 activation=4:9 thermal=8:14 quality=2:5 aspect=3:6
	p0=1:2 p1=-1:-0.5 p2=0.2:0.4 p3=0.01:0.03 q1=0.2:0.5 q2=0.05:0.2 q3=0.02:0.05`

var special = map[string]string{
	"exponential-drift": "b=0.05:0.1", "triexponential": "logx=0.02:20 a3=1:2", "two-site-binding": "logx=0.02:50",
	"biphasic": "logx=0.05:50", "brain-cousens": "b=0.5:1.5 n=2.5:4", "two-powers": "n1=-1.2:-0.6 n2=1:1.5 a2=0.2:0.4",
	"broken-power": "n2=-2:-1", "critical-power": "n=0.2:0.6", "shifted-power": "n=-2:-1.3", "power-cutoff": "k=0.6:1",
	"rational-2-2": "q1=-0.35:-0.25 q2=0.05:0.08", "rational-3-3": "q1=-0.3:-0.2 q2=-0.02:0 q3=0.015:0.02",
	"gaussian-exponential": "c=1:3 k=0.15:0.3", "tailed-gaussian": "x0=2:4 w=0.3:0.6 tau=1:2", "single-slit": "w=0.4:0.8",
	"damped-sine": "k=0.1:0.4", "free-induction": "k=0.1:0.4", "wave-packet": "w=1.2:2 period=1.3:2", "seasonal-growth": "k=0.1:0.25 c=3:5",
	"threshold-power": "n=1.3:1.8", "lennard-jones": "x=0.95:3 tau=1", "morse": "x=1:10 x0=1.8:2.5", "catenary": "w=1.5:3",
	"planck-frequency": "tau=0.7:1.5", "carreau": "logx=0.05:500 n=0.15:0.4", "correlation-3d": "logx=0.02:500",
	"toth": "n=0.4:0.7", "redlich-peterson": "n=0.6:0.85", "pearson-7": "n=1.5:2.5",
	"log-dose-logistic": "logec50=4:6 n=0.5:1", "ln-dose-logistic": "lnec50=4:6", "log2-dose-logistic": "log2ec50=4:6",
	"p-dose-logistic": "pec50=4:6 n=0.5:1", "log-dose-unit-slope": "units logec50=4:6", "log-dose-asymmetric": "logec50=4:6 n=0.5:1",
	"log-dose-normalised": "units logec50=4:6 n=0.5:1", "log-dose-chance": "units logec50=4:6 n=0.5:1",
	"logit": "units", "probit-chance": "units", "log-logit": "units",
	"bateman": "logx=0.05:15", "biexponential": "logx=0.05:15", "biexponential-baseline": "logx=0.05:15",
}

func catalogue(t testing.TB) []registry.Class {
	classes, problems := pack.Parse("catalogue.toml", []byte(assets.Catalogue))
	if len(problems) > 0 || len(classes) < 100 {
		t.Fatalf("%d entries, and these faults: %v", len(classes), problems)
	}
	return classes
}

func draw(t *testing.T, info registry.Info, round, n int, noise float64) planted.Case {
	law := planted.Law{Formula: info.Formula, Ranges: usual + " " + special[info.ID]}
	seed := uint64(crc32.ChecksumIEEE([]byte(info.ID))) // so that an entry keeps its data whatever else is edited
	c, err := law.Draw(rand.New(rand.NewPCG(seed, uint64(round))), n, noise)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestEveryEntryIsDescribed(t *testing.T) {
	names := map[string]bool{}
	for _, class := range builtIn(t).Classes() {
		for _, name := range append([]string{class.Info().ID}, class.Info().Aliases...) {
			if names[name] {
				t.Errorf("%s names two classes", name)
			}
			names[name] = true
		}
	}
	for _, class := range catalogue(t) {
		info := class.Info()
		if info.Name == info.ID || info.Family == "other" || !strings.HasSuffix(info.About, ".") {
			t.Errorf("%s lacks a name, a family or a line on where it arises", info.ID)
		}
		parsed, _ := formula.Parse(info.Formula, nil)
		for _, name := range parsed.Parameters() {
			if info.Meanings[name] == "" {
				t.Errorf("%s does not say what %s means", info.ID, name)
			}
		}
	}
}

func TestEveryEntryRecoversItsOwnData(t *testing.T) {
	for _, class := range catalogue(t) {
		t.Run(class.Info().ID, func(t *testing.T) {
			t.Parallel()
			for round := range *rounds {
				n, noise := []int{60, 1000, 30, 200}[round%4], []float64{0.01, 0.05, 0.15}[round%3]
				c := draw(t, class.Info(), round, n, noise)
				fit, err := class.Fit(t.Context(), c.Data)
				if err != nil {
					t.Fatalf("round %d: %v", round, err)
				}
				if rss := fit.Summary.Curve.RSS; rss > c.RSS*(1+1e-6) {
					t.Errorf("round %d (n %d, noise %g): RSS is %.4g times that of the true values", round, n, noise, rss/c.RSS)
				}
			}
		})
	}
}

// An entry is padding if another class with as many parameters fits its noise-free curve exactly.
func TestNoTwoEntriesAreOneFamily(t *testing.T) {
	isForLogDose := func(c registry.Class) bool { return c.Info().Family == "log-dose" } // these are for their parameters
	all := slices.DeleteFunc(builtIn(t).Classes(), isForLogDose)
	all = slices.DeleteFunc(all, func(c registry.Class) bool { return c.Info().Family == mechanism.Family })
	size := func(class registry.Class) int { return len(class.Info().Meanings) }
	for _, class := range slices.DeleteFunc(catalogue(t), isForLogDose) {
		t.Run(class.Info().ID, func(t *testing.T) {
			t.Parallel()
			data := draw(t, class.Info(), 0, 40, 0).Data
			rivals := slices.DeleteFunc(slices.Clone(all), func(c registry.Class) bool {
				return c.Info().Kind != registry.KindCurve || size(c) != size(class)
			})
			standings := rank(t, data, rivals).By("nml")
			if best := standings.Rows[0]; best.Info.ID != class.Info().ID || len(best.Same) > 0 {
				t.Errorf("%s comes first, with %d others in its row", best.Info.ID, len(best.Same))
			}
		})
	}
}
