package syntax_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/pithfit/pith/models/formula/syntax"
)

func checkRead(t *testing.T, typed, want string, headings ...string) {
	t.Helper()
	f, err := syntax.Parse(typed, headings)
	if err != nil {
		t.Errorf("%s: %v", typed, err)
		return
	}
	again, err := syntax.ParseFitted(f.Root.String(), f.Names(), f.Columns)
	if f.Root.String() != want || err != nil || again.Root.String() != want {
		t.Errorf("%s is read as %s, want %s (%v)", typed, f.Root, want, err)
	}
}

func TestOtherLanguages(t *testing.T) {
	for want, spellings := range map[string][]string{
		"ifelse(x < b, a, c*x)": {
			"ifelse(x<b, a, c*x)", "np.where(x < b, a, c*x)", "x<b ? a : c*x", "(x<b)?a:c*x", "a if x < b else c*x",
			"a if (x < b) else c x", "if (x<b) a else c*x", "if(x<b){a}else{c*x}", "if x<b {a} else {c*x}",
			"if x<b then a else c*x", "if x < b: a else: c*x", "=IF(x<b,a,c*x)", "if(x<b,a,c*x)", "If[x<b,a,c*x]",
			"y ~ ifelse(test = x<b, no = c*x, yes = a)", "dplyr::if_else(x<b, a, c*x)", "y = if x<b then a else c*x end",
			"lambda x, a, b, c: a if x<b else c*x", "function(x, a, b, c) { if (x<b) return(a) else return(c*x) }",
		},
		"ifelse(x < a, u, ifelse(x <= b, v, w))": {
			"x<a ? u : x<=b ? v : w", "u if x<a else v if x≤b else w", "if (x<a) u else if (x<=b) v else w",
			"if x<a: u elif x<=b: v else: w",
		},
		"ifelse(x < a, ifelse(x < b, u, v), w)": {"if (x<a) if (x<b) u else v else w", "x<a ? x<b ? u : v : w"},
		"c + ifelse(x < b, -a, a*x)":            {"c + if (x<b) -a else a*x", "c + (-a if x<b else a*x)"},
		"ifelse(x == 0, a, sin(x)/x)":           {"x==0 ? a : sin(x)/x", "IF(x=0,a,SIN(x)/x)", "a if x == 0 else sin(x)/x"},
		"ifelse(x < -1, a, b)":                  {"x<-1 ? a : b", "ifelse(x<-1, a, b)"},
		"c*((a < x) & (x <= b))": {
			"c*(a<x<=b)", "c*(a<x & x<=b)", "c*((a<x)&&(x<=b))", "c*(a<x and x<=b)", "c*np.logical_and(a<x, x<=b)",
			"c.*((a<x)&(x<=b))", "c*AND(a<x,x<=b)", "c*as.numeric(a<x & x<=b)", "c*((a<x)&(x<=b)).astype(float)",
		},
		"c*((x < a) | (x != b))": {"c*(x<a | x!=b)", "c*(x<a || x~=b)", "c*(x<a or x<>b)"},
		"c*((x > a) == 0)":       {"c*!(x>a)", "c*~(x>a)", "c*(not x>a)", "c*(!x>a)", "c*not(x>a)"},
		"((x > a) == 0)*c":       {"!(x>a)*c"},
		"a*(x > 0)":              {"a*np.heaviside(x, 0)", "a(x>0)", "a*double(x>0)"},
		"a*x + b": {
			"y ~ a*x+b", "~ a*x+b", "y <- a*x+b", "y == a*x+b", "y ~ a*I(x)+b", "f = @(a,b,x) a.*x+b", "@(a,b,t) a*t+b",
			"f <- function(z, a, b) a*z+b", "def line(v, a, b):\n    return a*v+b", "f(a,b,x) = a*x+b", "f(t) = a*x+b",
			"y0(x) = a*x+b", "k1(T) = a*T+b",
		},
		"a*x/x_":             {"f(v) = a*v/x", "f(v) = a*v/x; x>0", "f(v) = a*v/x; x_>0"},
		"expm1(x)":           {"np.expm1(x)", "math.expm1(x)", "EXPM1(X)"},
		"lgamma(x)":          {"gammaln(x)", "scipy.special.gammaln(x)", "sp.special.loggamma(x)"},
		"normcdf(x)":         {"pnorm(x)", "ndtr(x)", "stats.norm.cdf(x)", "stats::pnorm(x, 0, 1)"},
		"normcdf(-x)":        {"norm.sf(x)", "pnorm(x, lower.tail=FALSE)", "pnorm(x, lower.tail=F)"},
		"normcdf(x/s)":       {"pnorm(x, sd=s)", "norm.cdf(x, scale=s)"},
		"lambertw(x)":        {"lambertw(x).real", "np.real(lambertw(x, 0))", "lambertw(0, x)", "lambertW0(x)", "Re(lambertWp(x))"},
		"lambertwm1(x)":      {"lambertw(x, -1)", "lambertw(x, k=-1)", "lambertw(-1, x)", "lambertWm1(x)"},
		"besselj(0, k*x)":    {"j0(k*x)", "special.jv(0, k*x)", "jn(0,k*x)", "besselJ(k*x, 0)", "besselJ(k*x, nu=0)", "BESSELJ(k*x,0)", "J0(k*x)", "besj0(k*x)"},
		"bessely(n, x)":      {"yv(n, x)", "besselY(x, n)", "BesselY[n, x]"},
		"besseli(0, x)":      {"np.i0(x)", "iv(0, x)", "besselI(x, 0, FALSE)"},
		"besselie(1, x)":     {"i1e(x)", "ive(1, x)", "besselI(x, 1, expon.scaled=TRUE)", "besseli(1, x, 1)"},
		"besselk(1, a)*x":    {"k1(a)*x", "besselK(a, 1)*x", "besselk(1, a)*x"},
		"voigt(x - m, s, g)": {"voigt_profile(x-m, s, g)", "voigt(x, m, s, g)", "Voigt(x-m, gamma=g, sigma=s)"},
		"normcdf((x - m)/s)": {"pnorm(x, m, s)", "normcdf(x, m, s)", "scipy.stats.norm.cdf(x, loc=m, scale=s)", "pnorm(sd=s, x, mean=m)"},

		// The names of functions and keywords are still free for parameters.
		"y0 + k1*x + y0*exp(-x) + j0*x":   {"y0 + k1 x + y0 exp(-x) + j0*x"},
		"voigt*x + expm1 + (x - i0)/k1x":  {"voigt*x + expm1 + (x-i0)/k1x"},
		"if*x + and + or*else + lambda*x": {"if*x + and + or*else + lambda x"},
		"y0 + a*bessely(0, x + p)":        {"y0 + a*y0(x+p)"},
	} {
		for _, typed := range spellings {
			checkRead(t, typed, want)
		}
	}
}

func TestHeadings(t *testing.T) {
	checkRead(t, "a*x + b*y", "a*x1 + b*x2", "x", "y")
	checkRead(t, "a*x + b*y", "a*x3 + b*x1", "Y (mm)", "t", "X (mm)")
	checkRead(t, "f(x,y) = a*x + b*y", "a*x1 + b*x2", "u", "v")
	checkRead(t, "f(u,v) = u*x + v*x1", "x1*x_ + x2*x1_", "", "")
	checkRead(t, "@(a,x,y) a*x*y", "a*x1*x2", "", "")
	checkRead(t, "Petal.Width ~ b.max*Sepal.Length", "b.max*x", "Sepal.Length")
	checkRead(t, "`mass (g)` ~ a*`Time (s)`", "a*x", "Time (s)")
	if got := syntax.ColumnsIn("f(x, y) = a*x*y"); got != 2 {
		t.Errorf("f(x, y) is for %d columns", got)
	}
}

func checkFault(t *testing.T, typed string, err error, place, problem string) {
	t.Helper()
	var fault *syntax.Error
	if !errors.As(err, &fault) {
		t.Errorf("%.60s: got %v", typed, err)
	} else if at := string([]rune(typed)[fault.From:fault.To]); place != "" && at != place || !strings.Contains(fault.Problem, problem) {
		t.Errorf("%.60s: at %q: %v", typed, at, err)
	}
}

func TestFaultsInOtherLanguages(t *testing.T) {
	for _, c := range [][3]string{
		{"if (x<b) a", "if", "no else"},
		{"if x<b a else c", "if", "if (condition)"},
		{"x<b ? a", "?", "no :"},
		{"poly:two", ":", "poly:3"},
		{"a*(x=b)", "=", "=="},
		{"x!", "!", "factorial"},
		{"(x>a)*|x|", "|", "abs("},
		{"ifelse(x<b, a)", "ifelse", "too few"},
		{"pnorm(x, width=2)", "width", "no place for width"},
		{"exp(x=2)", "x", "no named values"},
		{"y0(1-exp(-k*x))", "y0", "y0*("},
		{"c+k1(x-x0)", "k1", "k1*("},
		{"besselj(x, x)", "besselj", "order"},
		{"lambertw(x, 1)", "lambertw", "branches"},
		{"y ~ x + I(x^2)", "", "coefficients"},
		{"log(y) ~ a*x", "log(y) ~", "solve for y"},
		{"@(b,x) b(1)*x", "b(1)", "b1"},
		{"a.x + b*x", "a.x", "write *"},
		{"a*`no such` + x", "`no such`", "no x column"},
		{strings.Repeat("(0<", 300) + "x" + strings.Repeat("<1)", 300), "", "limit"},
	} {
		_, err := syntax.Parse(c[0], nil)
		checkFault(t, c[0], err, c[1], c[2])
	}
}

func TestSense(t *testing.T) {
	for _, c := range [][4]string{ // the formula, y's heading, and the place and part of any message
		{"abs(x)^a + abs(y)^b", "volts", "y", "y column"},
		{"a*x + b*rate", "rate (1/s)", "rate", "y column"},
		{"r*N*(1-N/K) + x", "N", "N", "y column"},
		{"v ~ a*v + b*x", "", "v", "y column"},
		{"f(x,y) = a*x + b*y", "z", "y", "second variable"},
		{"Vmax*S/(Km+S)", "rate", "S", "x or conc for the variable or, if that is S, start with f(S) ="},
		{"A*exp(-E/T); E=1", "k", "T", "no variable"},
		{"A*exp(-k*x)", "A"},
		{"height*exp(-x^2)", "Height"},
		{"a*exp(-rate*x); rate>0", "rate"},
		{"c", "c"},
		{"y = exp(mu)", "y"},
		{"f(S) = Vmax*S/(Km+S)", "rate"},
	} {
		f, err := syntax.Parse(c[0], []string{"conc"})
		if err != nil {
			t.Fatal(err)
		}
		if err = f.CheckSense([]string{"conc"}, c[1]); c[2] != "" {
			checkFault(t, c[0], err, c[2], c[3])
		} else if err != nil {
			t.Errorf("%s: %v", c[0], err)
		}
	}
}
