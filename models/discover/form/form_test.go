package form

import (
	"math"
	"slices"
	"testing"

	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/formula/tree"
)

var columns = []*tree.Node{tree.Var(0, "x1"), tree.Var(1, "x2")}

// read gives every parameter of a formula a value of its own.
func read(t *testing.T, text string) (Sum, Written) {
	t.Helper()
	parsed, err := formula.Parse(text, make([]string, 2))
	if err != nil {
		t.Fatal(err)
	}
	typed := Written{Root: parsed.Tree()}
	for i := range parsed.Parameters() {
		typed.Values = append(typed.Values, 0.37+0.21*float64(i))
	}
	sum, ok := Read(typed.Root, typed.Values, []float64{0, 0})
	if !ok {
		t.Fatalf("%s cannot be read", text)
	}
	return sum, typed
}

func TestEverySpellingIsTheSameCurve(t *testing.T) {
	x := [][]float64{{0.3, 0.9, 0.55}, {1.2, 2.9, 1.7}}
	for _, text := range []string{
		"a*x1/(k+x1)*exp(-g*x2)", "x2*(1+x1/x2)/(2+4*x1^2)", "-x1/(1-x2)", "a*(1-exp(-k*x1))+c", "expm1(x1)+1", "x1^x2",
		"a*exp(-((x1-m)/w)^2)+b/(1+exp(x2-n))", "sqrt(x1)*sqrt(x2^2+x1^2)/sqrt(x2)", "a*cos(k*x1+p)-sin(-x2)^3",
		"acos(x1)*log10(x2)", "max(x1,k*x2)+erfc(x1)", "a*x1^2+b*x1+c", "log1p(x1/x2+x1^2/x2)^n", "a*expm1(k*x1+p)",
	} {
		sum, typed := read(t, text)
		for _, other := range append(append(sum.Respellings(), sum.Thawed().vertices()...), sum, sum.Thawed()) {
			written := other.Write(columns, nil)
			for row := range x[0] {
				got, want := written.Root.At(written.Values, x, row), typed.Root.At(typed.Values, x, row)
				if !(math.Abs(got-want) <= 1e-12*math.Abs(want)) {
					t.Errorf("%s is %g, and %s is %g", text, want, written.Root, got)
				}
			}
		}
	}
}

func TestSpellingsOfOneFormulaShareAKey(t *testing.T) {
	for text, other := range map[string]string{
		"a*x1*x2+b":            "c+x2*k*x1",
		"x1*x1/x2":             "(x2/x1^2)^-1",
		"a*exp(k*x1)*exp(x2)":  "b*exp(x2+g*x1+p)",
		"a*sin(k*x1+p)":        "b*cos(q-w*x1)",
		"a*x1/(b+c*x2)":        "k*x1/(1+g*x2)",
		"exp(-(x1/x2)^2)^2*x1": "x1*exp(-2*x1^2/x2^2)",
	} {
		a, _ := read(t, text)
		b, _ := read(t, other)
		if a.Key() != b.Key() {
			t.Errorf("%s became %s, and %s became %s", text, a, other, b)
		}
	}
}

func TestRewritingsFindTheFamiliarForm(t *testing.T) {
	for text, familiar := range map[string]string{
		"a/(1+b*exp(k*x1))":   "a/(1 + exp(-(x1 - m)/w))",
		"a*x2*(1-cos(k*x1))":  "a*x2*sin(k*x1)^2",
		"a*x1^2+b*x1+c":       "a*(1 + k*x1)^2 + c",
		"a*x1^2*sinc(k*x1)^2": "a*sin(k*x1)^2",
	} {
		sum, _ := read(t, text)
		if !slices.ContainsFunc(sum.Thawed().Rewritings(), func(s Sum) bool { return s.Thawed().String() == familiar }) {
			t.Errorf("%s becomes only %s", text, sum.Thawed().Rewritings())
		}
	}
}

func TestEveryChoiceKeepsKraftsInequality(t *testing.T) {
	shares := map[string]float64{}
	add := func(choice string, bits float64) { shares[choice] += math.Exp2(-bits) }
	for _, f := range functions {
		add("function", f.bits)
	}
	add("scale", scaleBits(Fitted(1)))
	add("scale", oddBits-32)
	for _, round := range roundScales {
		add("scale", scaleBits(Exactly(round.Value)))
		add("scale", scaleBits(Exactly(-round.Value)))
	}
	for name, code := range map[string]*powerCode{
		"column": &columnPowers, "lone": &lonePowers, "root": &powersUnderRoots,
		"bracket": &bracketPowers, "call": &functionPowers,
	} {
		add(name, code.bits(X(0, 1).Loosened()))
		add(name, oddBits-32)
		for _, round := range RoundPowers {
			add(name, code.bits(X(0, round.Value)))
		}
	}
	for choice, total := range shares {
		if total > 1+1e-9 || total < 0.9 {
			t.Errorf("the shares of the %s add up to %g", choice, total)
		}
	}
}

func TestAQuotedFunctionIsCheap(t *testing.T) {
	sum, _ := read(t, "x1*sin(x1^2*x2+3/x2)")
	spelt := Prices{Columns: make([]Range, 2)}.Sum(sum)
	quoted := Prices{Columns: make([]Range, 2), Quoted: map[uint64]bool{sum[0].Factors[1].BaseKey(): true}}.Sum(sum)
	if quoted > spelt-20 {
		t.Errorf("it costs %g bits spelt out, and %g quoted", spelt, quoted)
	}
}

func priceOf(within Range, factors ...Factor) float64 {
	return Prices{Columns: []Range{within, {1, 5}}}.Product(factors)
}

func TestASteepPowerCostsItsSize(t *testing.T) {
	fitted := func(power float64) float64 { return priceOf(Range{1, 5}, X(0, power).Loosened()) }
	if fitted(2.7) != fitted(-0.3) || math.Abs(fitted(-24)-fitted(2.7)-6) > 1e-9 {
		t.Errorf("the powers −0.3, 2.7 and −24 cost %g, %g and %g", fitted(-0.3), fitted(2.7), fitted(-24))
	}
}

func TestOnlyAnAbsoluteTemperatureIsExpectedToDivideInAnExponent(t *testing.T) {
	for within, divides := range map[Range]bool{{280, 340}: true, {900, 1800}: true, {1, 2}: false, {1950, 2020}: false, {100, 900}: false} {
		direct, inverse := priceOf(within, Of(Exp, Fitted(1, X(0, 1)))), priceOf(within, Of(Exp, Fitted(1, X(0, -1))))
		if inverse < direct != divides {
			t.Errorf("on %v, exp(k·x) costs %g and exp(k/x) costs %g", within, direct, inverse)
		}
	}
}

func TestTheRatesInAnExponentKeepKraftsInequality(t *testing.T) {
	prices := Prices{Columns: []Range{{280, 340}, {1, 5}}}
	var rates []Term
	for j := range prices.Columns {
		rates = append(rates, Fitted(1, X(j, 1)), Fitted(1, X(j, -1)), Fitted(1, Of(Group, Fitted(2), Exactly(1, X(j, 1))).To(-1)))
	}
	total := 0.0
	add := func(exponent ...Term) {
		bits, ok := prices.rates(exponent)
		if !ok {
			t.Fatalf("%s is no sum of rates", Sum(exponent))
		}
		total += math.Exp2(-bits)
	}
	for _, first := range rates {
		add(first)
		for _, second := range rates {
			add(first, second)
		}
	}
	if total > 1 || total < 0.98 {
		t.Errorf("the shares of one or two rates add up to %g", total)
	}
}

func TestAPeakBeyondTheRowsCostsMore(t *testing.T) {
	peakAt := func(middle float64) float64 {
		return priceOf(Range{0, 10}, Of(Gauss, Fitted(-middle), Fitted(1, X(0, 1))))
	}
	if peakAt(10.5) != peakAt(4) || peakAt(20) < peakAt(4)+3 {
		t.Errorf("peaks at 4, 10.5 and 20 cost %g, %g and %g", peakAt(4), peakAt(10.5), peakAt(20))
	}
}

func TestFactorsShareAPowerThatIsNearlyOfOneSize(t *testing.T) {
	product := func(second float64) Sum { return Sum{Fitted(2, X(0, 1.6).Loosened(), X(1, second).Loosened())} }
	if shared := product(-1.55).SharedPowers(); len(shared) == 0 || shared[0].Thawed().String() != "a*(x1/x2)^n" {
		t.Errorf("got %s", shared)
	}
	if shared := product(0.8).SharedPowers(); len(shared) > 0 {
		t.Errorf("1.6 and 0.8 are shared in %s", shared)
	}
}
