package formula_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/scoring"
)

// awkward makes data of every sort from a seed: far from zero, huge or tiny, repeated, flat, in two columns.
func awkward(seed uint16) *registry.Data {
	rng := rand.New(rand.NewPCG(uint64(seed), 0))
	pick := func(values ...float64) float64 { return values[rng.IntN(len(values))] }
	n, origin, unit, size := int(pick(2, 5, 12, 30, 30, 200)), pick(0, 0, -3, 2000, 1.7e9), pick(1, 1, 1e-9, 1e12), pick(1, 1, 0, 1e-30, 1e30)
	data, repeats := &registry.Data{X: make([][]float64, int(pick(1, 1, 1, 2)))}, pick(1, 1, 4, 1000)
	for i := range n {
		u := math.Floor(float64(i) / repeats)
		for j := range data.X {
			data.X[j] = append(data.X[j], (origin+u+float64(j)*rng.Float64())*unit)
		}
		if data.Y = append(data.Y, size*(math.Sin(u/3)+0.1*rng.NormFloat64())); seed%5 == 0 {
			data.Sigma = append(data.Sigma, pick(0.1, 1, 1e3))
		}
	}
	return data
}

// Whatever is typed gives an error or a fit with finite bits, and never a panic.
func FuzzParseAndFit(f *testing.F) {
	for i, law := range laws[:40] {
		f.Add(law[0], uint16(i))
	}
	for i, text := range []string{"y = a·x² − b; a>0, b~2", "a*x1+sin(b*x2)", "gamma(a*x)^x; 0<a<1", "x^x^a", "min(a,x,b)/step(x-c)", "0", "tan(a/x)", "5e153", "sin(a*log(x))", "a*sin(w*sin(b*x)*x)"} {
		f.Add(text, uint16(i))
	}
	f.Add("a*exp(k*cos(w*x)*b)*g+c", uint16(121)) // a wave with no phase, a billion turns from zero
	f.Fuzz(func(t *testing.T, text string, seed uint16) {
		_, err := formula.Parse(text, make([]string, len(awkward(seed).X)))
		var located *formula.Error
		switch {
		case err == nil && len(text) <= 160: // a long formula is only slower, and the fuzzer allows ten seconds
			checkAnyFormula(t, text, seed)
		case err != nil && (!errors.As(err, &located) || located.Problem == "" || err.Error() == ""):
			t.Fatalf("the error %v has no place or no reason", err)
		}
	})
}

// Mutated text seldom parses, so this draws formulas from the grammar.
func TestRandomFormulas(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	pick := func(words string) string {
		all := strings.Fields(words)
		return all[rng.IntN(len(all))]
	}
	var draw func(depth int) string
	draw = func(depth int) string {
		switch kind := rng.IntN(14); {
		case depth == 0 || kind == 0:
			return pick("x x x x a b c d f 2 0 0.5")
		case kind < 8:
			return "(" + draw(depth-1) + pick("+ - * * * / ^") + draw(depth-1) + ")"
		case kind == 13:
			form := pick("ifelse(@<@,@,@) ((@>=@)*@) (@==@?@:@) voigt(@,b,@) besselj(0,@) besselk(0.5,@)")
			return regexp.MustCompile("@").ReplaceAllStringFunc(form, func(string) string { return draw(depth - 1) })
		case kind == 8:
			return pick("min max") + "(" + draw(depth-1) + "," + draw(depth-1) + ")"
		}
		return pick("exp exp sin sin cos tan log sqrt abs step sign tanh cosh erf gamma sinc asin acosh atan - "+
			"expm1 log1p lgamma pnorm lambertw") + "(" + draw(depth-1) + ")"
	}
	fitted := 0
	for range 250 * *rounds {
		text, seed := "h*"+draw(2+rng.IntN(3))+pick("+k ; ;h>0 +k;0<k<2"), uint16(2*rng.IntN(1<<15))
		if len(awkward(seed).X) > 1 {
			text = regexp.MustCompile(`\bx\b`).ReplaceAllStringFunc(text, func(string) string { return pick("x1 x2") })
		}
		t.Run(text, func(t *testing.T) {
			if checkAnyFormula(t, text, seed) {
				fitted++
			}
		})
	}
	if fitted < 80**rounds {
		t.Errorf("only %d of %d formulas were fitted", fitted, 250**rounds)
	}
}

// reasons matches every account of why a formula has no fit.
var reasons = regexp.MustCompile(`^needs (more than \d+ rows|\d+ different values of x), and there are \d+$` +
	`|^(needs .+ [>≥≠<] (0|-1|-1/e)|.+ is undefined|.+ is too large for a 64-bit float); row \d+ has x` +
	`|^its values or their squares are outside the range|^has a pole inside|` +
	`it has no variable|is the y column|y is declared|^its best fit spends a whole term`)

// checkAnyFormula requires a sound formula to give a fit with finite bits, or one of the reasons why there is
// none. It reports whether there was a fit.
func checkAnyFormula(t *testing.T, text string, seed uint16) bool {
	data := awkward(seed)
	parsed := must(formula.Parse(text, make([]string, len(data.X))))(t)
	if seed%2 == 0 {
		parsed = parsed.Listed()
	}
	fit, err := parsed.Fit(t.Context(), data)
	if err != nil {
		if !reasons.MatchString(err.Error()) {
			t.Fatalf("no fit, for no known reason: %v", err)
		}
		return false
	}
	if _, err := formula.Read(fit, "", len(data.X)); err != nil || fit.Check(data) != nil {
		t.Fatalf("%s: %v, %v", fit.Formula, err, fit.Check(data))
	}
	fit.Bands(data.X)
	for _, scorer := range []registry.Scorer{scoring.TwoPart{}, scoring.Mixture{}, scoring.NML{}, scoring.FMS{}} {
		if score, err := scorer.Score(fit.Summary); err != nil || math.IsNaN(score.Bits) || math.IsInf(score.Bits, 0) {
			t.Fatalf("%s: %v bits, %v, from %+v", scorer.Info().ID, score.Bits, err, fit.Summary.Curve)
		}
	}
	return true
}
