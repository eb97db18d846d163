package syntax_test

import (
	"errors"
	"math"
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
		{"=)max(²^²", "", "a value is missing"},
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

func TestAHeadingWinsOverAPosition(t *testing.T) {
	fromZero := []string{"x0", "x1", "x2", "x3"}
	checkRead(t, "a*x2^b*x3/x0^c", "a*x3^b*x4/x1^c", fromZero...)
	checkRead(t, "a*`x1` + `x0`", "a*x2 + x1", fromZero...)
	checkRead(t, "a*x2^b*x3", "a*x2^b*x1", "x3", "x2")
	checkRead(t, "a*x1 + x2", "a*x2 + x1", "X2 (m)", "X1 (s)")
	checkRead(t, "a*x1 + T", "a*x2 + x1", "T", "x1")
	checkRead(t, "k*x1 + x2", "k*x1 + x2", "k", "m")
	checkRead(t, "a*(x2 - x0)", "a*(x - x0)", "x2")
	for typed, place := range map[string]string{"a*x0 + x4": "x4", "a*x": "x"} {
		_, err := syntax.Parse(typed, fromZero)
		checkFault(t, typed, err, place, "they are x0, x1, x2, x3")
	}
}

func TestAFormulaIsShownInHeadingsThatLookLikePositions(t *testing.T) {
	headings := []string{"x2", "x0 (m)", "flow rate"}
	shown := syntax.InHeadings("ax1*x1^x1_ + x2/x3", headings)
	if want := "ax1*x2^x1_ + x0/`flow rate`"; shown != want {
		t.Errorf("it is shown as %s, want %s", shown, want)
	}
	checkRead(t, shown, "ax1*x1^x1_ + x2/x3", headings...)
	if shown := syntax.InHeadings("x1*x2", []string{"x1", "mass"}); shown != "x1*x2" {
		t.Errorf("with plain headings it is shown as %s", shown)
	}
}

func TestSpreadsheets(t *testing.T) {
	for typed, want := range map[string]string{
		"=a+2*LOG(X)":               "a + 2*log10(x)",
		"y=a+2*LOG(X)":              "a + 2*log(x)",
		" =log(x, 2) + LN(x)":       "log(x)/log(2) + log(x)",
		"=-x^2 - x^2 + a*-(x-b)^2":  "(-x)^2 - x^2 + a*(-(x - b))^2",
		"=a^x^2 + 2^-SIN(x)^b":      "(a^x)^2 + (2^(-sin(x)))^b",
		"=EXP(-(x^2)) - e^x":        "exp(-x^2) - exp(x)",
		"=a*(1+5%)^x*PI(); a>0":     "a*(1 + 0.05)^x*pi",
		"=IF(x<0,5;a;b*(x=1)); b=2": "ifelse(x < 0.5, a, b*(x == 1))",
		"=$B$1*EXP(-B$2*$A2)":       "B1*exp(-B2*x)",
		"=BESSELJ(a,0)*ACOT(x)":     "besselj(0, a)*(pi/2 - atan(x))",
		"=NORM.DIST(x,m,s,TRUE())":  "normcdf((x - m)/s)",
		"=SIN(RADIANS(x))":          "sin(x*pi/180)",
		"=IFS(x<a,u,x<b,v,TRUE,w)":  "ifelse(x < a, u, ifelse(x < b, v, w))",
		"=c*AND(x>a, x<b, x<>0)":    "c*(((x > a) & (x < b)) & (x != 0))",
		"=V1*S/(K+S)":               "V1*S/(K + S)",
	} {
		checkRead(t, typed, want)
	}
	root, err := syntax.ParseCalculation("=LOG(dose)", func(string) (int, bool) { return 0, true })
	if err != nil || root.String() != "log10(dose)" {
		t.Errorf("a calculated column is %v (%v)", root, err)
	}
}

func TestSinc(t *testing.T) {
	for _, typed := range []string{"scipy.special.sinc(x)", "special.sinc(x)", "sp.special.sinc(x)", "numpy.sinc(x)", "@(x) sinc(x)", "lambda x: sinc(x)"} {
		checkRead(t, typed, "sinc(pi*x)")
	}
	checkRead(t, "sympy.sinc(x)", "sinc(x)")
	_, err := syntax.Parse("sp.sinc(x)", nil)
	checkFault(t, "sp.sinc(x)", err, "sp.sinc", "SciPy or SymPy")
}

func TestPiecewise(t *testing.T) {
	for typed, want := range map[string]string{
		"Piecewise((a, x<h), (b*x, True))":                        "ifelse(x < h, a, b*x)",
		"c + sympy.Piecewise((a, x < h), (b*x, h <= x),)":         "c + ifelse(x < h, a, b*x)",
		"Piecewise((u, x<a), (v, (x>=a) & (x<b)), (w, x>=b))":     "ifelse(x < a, u, ifelse((x >= a) & (x < b), v, w))",
		"Piecewise((u, x<a), (v, x>a))":                           "ifelse(x < a, u, ifelse(x > a, v, sqrt(-1)))",
		"Piecewise((Piecewise((u, x<a), (v, True)), x<b), (w,1))": "ifelse(x < b, ifelse(x < a, u, v), w)",
		"Piecewise[{{u, x<a}, {v, x<b}}]":                         "ifelse(x < a, u, ifelse(x < b, v, 0))",
		"Piecewise((u, Eq(x,0)), (v, Le(x,a)), (w, True))":        "ifelse(x == 0, u, ifelse(x <= a, v, w))",
		"Piecewise((u, Ne(x,0) & Gt(x,a)), (w, True))":            "ifelse((x != 0) & (x > a), u, w)",
		"Piecewise[{{u, x<a}}, w]":                                "ifelse(x < a, u, w)",
	} {
		checkRead(t, typed, want)
	}
	for _, typed := range []string{"Piecewise()", "Piecewise(a, x<b)", "np.piecewise(x, [x<a, x>=a], [u, v])"} {
		_, err := syntax.Parse(typed, nil)
		checkFault(t, typed, err, "", "write pieces")
	}
}

func TestSelfStartingModelsGiveWhatRGives(t *testing.T) {
	for typed, want := range map[string]float64{
		"SSasymp(x, 3, 2, -0.5)":        2.59739364844876,
		"SSasympOff(x, 3, -0.5, 0.2)":   1.63640795009199,
		"SSasympOrig(x, 3, -0.5)":       1.79218094534628,
		"SSbiexp(x, 3, -0.5, 2, 0.4)":   1.42121843029158,
		"SSfol(4, x, -2, 0.4, -3)":      8.48505919691276,
		"SSfpl(x, 3, 7, 1, 2)":          5.24870600354319,
		"SSgompertz(x, 3, 2, 0.7)":      0.929868827501901,
		"SSlogis(x, 3, 1, 2)":           1.68652950265739,
		"SSmicmen(x, 3, 2)":             1.28571428571429,
		"SSweibull(x, 3, 2, -0.5, 1.7)": 2.40264576367561,
	} {
		f, err := syntax.Parse(typed, nil)
		if err != nil {
			t.Fatal(err)
		}
		if got := f.Root.At(nil, [][]float64{{1.5}}, 0); math.Abs(got-want) > 1e-12 {
			t.Errorf("%s is %v at 1.5, want %v", typed, got, want)
		}
	}
	checkRead(t, "density ~ SSlogis(log(conc), Asym, xmid, scal)", "Asym/(1 + exp((xmid - log(x))/scal))", "conc")
}

func TestSummariesOfColumns(t *testing.T) {
	columns := syntax.Columns{XNames: []string{"conc"}, YName: "rate (1/s)", X: [][]float64{{4, -2, 1, 5}}, Y: []float64{1, 3, 5, 11}}
	for typed, want := range map[string]string{
		"y ~ max(y)*x/(k + x)":            "11*x/(k + x)",
		"v ~ min(v, na.rm=TRUE) + a*conc": "1 + a*x",
		"a*(conc - min(x))/mean(rate)":    "a*(x - (-2))/5",
		"median(y) + x.max()*max(x, a)":   "4 + 5*max(x, a)",
		"sum((x-mean(x))^2)*x/length(y)":  "30*x/4",
		"var(x)*x + np.var(x)":            "10*x + 7.5",
		"=MAX(ABS(Y*X))*X":                "55*x",
	} {
		if f, err := syntax.ParseFor(typed, columns); err != nil || f.Root.String() != want || f.Remarks == nil {
			t.Errorf("%s is read as %v, want %s (%v)", typed, f, want, err)
		}
	}
	if f, err := syntax.ParseFor("a*x; a~mean(y), a<max(y)", columns); err != nil || f.Parameters[0].Hint != 5 || f.Parameters[0].High != 11 {
		t.Errorf("the clauses give %v (%v)", f, err)
	}
	for typed, problem := range map[string]string{"max(a*x)": "a is neither", "x*median(log(x))": "no finite value", "x*max(2)": "no column"} {
		_, err := syntax.ParseFor(typed, columns)
		checkFault(t, typed, err, "", problem)
	}
	_, err := syntax.Parse("max(y)*x", nil)
	checkFault(t, "max(y)*x", err, "max(y)", "there are none")
}

func TestAnUnknownFunctionIsNotTakenForAProduct(t *testing.T) {
	for _, function := range strings.Fields("floor digamma pgamma dexp dilog erfinv zeta SSlogis cumsum") {
		_, err := syntax.Parse("a*"+function+"(x+1)", nil)
		if fault, ok := errors.AsType[*syntax.Error](err); !ok || strings.Contains(fault.Problem, "*") {
			t.Errorf("%s: %v", function, err)
		}
	}
}
