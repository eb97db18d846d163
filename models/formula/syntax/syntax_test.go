package syntax_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/pithfit/pith/models/formula/syntax"
)

func Example() {
	f, _ := syntax.Parse("y = α·e^(−t/τ) + 2t²; τ>0", nil)
	fmt.Println(f.Root, f.Names())
	_, err := syntax.Parse("a*x^2 + bx + c", nil)
	fmt.Println(err)
	// Output:
	// α*exp(-x/τ) + 2*x^2 [α τ]
	// in the formula, at character 9: bx would be a parameter; did you mean b*x?
	//   a*x^2 + bx + c
	//           ^^
}

func TestSpellings(t *testing.T) {
	for _, c := range [][3]string{
		{"p2(x)=a+b*x+c*x**2", "a + b*x + c*x^2"},
		{"f(z) = a*z + t", "a*x + t"},
		{"v = vmax*x/(km+x)", "vmax*x/(km + x)"},
		{"a·x² − b×x⁻¹", "a*x^2 - b*x^(-1)"},
		{"A*EXP(B*X) + E^X", "A*exp(B*x) + exp(x)"},
		{"x/(X+x)", "x/(X + x)"},
		{"e*x + e^x + pow(e, x)", "e*x + exp(x) + exp(x)"},
		{"a*np.exp(b*x)*math.pi + np.e", "a*exp(b*x)*pi + 2.718281828459045"},
		{"np.sinc(x) + sinc(x)", "sinc(pi*x) + sinc(x)"},
		{"2x + a(x+1) + (x)(b) + 2πx + 3 sin(x) + a x", "2*x + a*(x + 1) + x*b + 2*pi*x + 3*sin(x) + a*x"},
		{"1/2 a x^2 + 2e3x + 2e", "1/2*a*x^2 + 2000*x + 2*e"},
		{"-x^2 + 2^-x + a^b^x", "-x^2 + 2^(-x) + a^(b^x)"},
		{"a-(b-x)+a/(b*x)*-x", "a - (b - x) + a/(b*x)*(-x)"},
		{"min+max*x+gamma+min(x,1,a)", "min + max*x + gamma + min(min(x, 1), a)"},
		{"in*x + not + len + true + nil + let", "in*x + not + len + true + nil + let"},
		{"ln(x)+arctan(x)+sech(x)+√(x)", "log(x) + atan(x) + 1/cosh(x) + sqrt(x)"},
		{"acot(x)+arcsech(x)", "atan(1/x) + acosh(1/x)"},
		{"a.*x.^2 + [x]*{b}", "a*x^2 + x*b"},
		{"99999999999999999999*x + 010", "1e+20*x + 10"},
		{"exp(-(x-x0)^2/(2*sx^2)) + (x-x1)/dx", "exp(-(x - x0)^2/(2*sx^2)) + (x - x1)/dx"},
		{"a*exp(-k*days)", "a*exp(-k*x)", "Days (since entry)"},
		{"a*exp(-t/T)", "a*exp(-x/T)", "t"},
		{"a*x1 + b", "a*x + b"},
		{"a*Wt + b*x2 + x0", "a*x1 + b*x2 + x0", "Wt,Dose"},
		{"f(u,v) = a*u*v", "a*x1*x2", ","},
	} {
		f, err := syntax.Parse(c[0], strings.Split(c[2], ","))
		if err != nil {
			t.Errorf("%s: %v", c[0], err)
			continue
		}
		again, err := syntax.ParseFitted(f.Root.String(), f.Names(), f.Columns)
		if f.Root.String() != c[1] || err != nil || again.Root.String() != c[1] {
			t.Errorf("%s is read as %s, want %s (%v)", c[0], f.Root, c[1], err)
		}
	}
}

func TestClauses(t *testing.T) {
	f, err := syntax.Parse("a*sin(b*x+p)+c+d; b>0, 10≥b; -pi<p<pi; c=-1e3; a~5; 2<d<2;", nil)
	if err != nil {
		t.Fatal(err)
	}
	var clauses []string
	for _, p := range f.Parameters {
		clauses = append(clauses, p.Clauses()...)
	}
	if got, want := strings.Join(clauses, " "), "a~5 0<b<10 -3.141592653589793<p<3.141592653589793 c=-1000 d=2"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestFaultsAndTheirPlaces(t *testing.T) {
	many := "x"
	for i := range 41 {
		many += fmt.Sprintf("+p%d", i)
	}
	for _, c := range [][3]string{ // the formula, the place, and part of the message
		{"", "", "nothing to fit"},
		{"a*sine(x)", "sine", "did you mean sin?"},
		{"aexp(x)", "aexp", "a*exp("},
		{"km(x+1) + km", "km", "km*("},
		{"a*sin(b*x", "(", "never closed"},
		{"a*x)", ")", "never opened"},
		{"α*x//2", "//", "single /"},
		{"a*x+", "+", "missing after"},
		{"a**/x", "/", "missing before"},
		{"x 2", "2", "operator is missing"},
		{"sin()", ")", "missing before"},
		{"2,5*x", ",", "decimal"},
		{"exp(2,5*x)", "exp", "one value"},
		{"1.2.3*x", "1.2.3", "not a number"},
		{"1e999*x", "1e999", "too large"},
		{"a*exp(-kx)", "kx", "k*x"},
		{"a*exp(-kt)", "kt", "k*t"},
		{"a*sinx+x", "sinx", "sin(x)"},
		{"ae^(-x)+c", "ae", "a*e"},
		{"p[0]+p[1]*x", "[0]", "write p0"},
		{"sin x", "sin", "needs brackets"},
		{"sin²(x)", "sin", "sin(x)^2"},
		{"x^2/2s^2", "/2s", "how much is divided"},
		{"a*e^2x", "e^2x", "exponent ends"},
		{"log(y) = a+b*x", "log(y) =", "solve for y"},
		{"|x|", "|", "abs("},
		{"a*x > 0", ">", "semicolon"},
		{"a*x1+b*x2", "x2", "2 x columns"},
		{"a*x; b>0", "b", "its parameters are: a"},
		{"a*x+b; a>b", "b", "not one"},
		{"a*x; a>2; a<1", "a<1", "no possible value"},
		{"a*x; a", "a", "a clause is"},
		{"a*x; a>1/0", "1/0", "finite"},
		{many, "p40", "limit of 40"},
		{strings.Repeat("(", 50000), "(", "limit of 4000"},
	} {
		_, err := syntax.Parse(c[0], nil)
		var fault *syntax.Error
		if !errors.As(err, &fault) {
			t.Errorf("%.40s: got %v", c[0], err)
			continue
		}
		if place := string([]rune(c[0])[fault.From:fault.To]); place != c[1] || !strings.Contains(fault.Problem, c[2]) || len(err.Error()) > 500 {
			t.Errorf("%.40s: at %q: %v", c[0], place, err)
		}
	}
}

func TestEveryListedFunctionParses(t *testing.T) {
	for _, f := range syntax.Functions() {
		if parsed, err := syntax.Parse(f.Usage, nil); err != nil || !slices.Contains(parsed.Names(), "u") && !slices.Contains(parsed.Names(), "high") {
			t.Errorf("%s: %v", f.Usage, err)
		}
	}
}
