package formula_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/internal/planted"
	"github.com/pithfit/pith/registry"
)

var rounds = flag.Int("rounds", 2, "data sets to draw from each law")

// laws are formulas as their fields write them, in many spellings.
var laws = [][2]string{
	// Mechanics and waves
	{"A*exp(-z*w*x)*sin(w*sqrt(1-z^2)*x+p)", "x=0:10 A=1 z=0.02:0.2 w=1.5:4 p=0:6"},
	{"A*cos(w1*x)*cos(w2*x)", "x=0:10 A=1 w1=0.3:0.8 w2=2:3.3"},
	{"A*(1+m*cos(u*x+p))*cos(w*x+q)", "x=0:10 A=1 m=0.4:0.9 u=0.6:1 w=2.5:3.2 p=0:6 q=0:6"},
	{"I0*cos(k*x-p)^2+b", "x=0:10 I0=1 k=0.5:2 p=0:3 b=0:3 anywhere"},
	{"A*sin(w*(x-x0))+b", "x=0:10 A=1 w=1:4 x0=0:6 b=0:30 anywhere"},
	{"A*sin(w*x)+b", "x=1000:1010 A=1 w=1:4 b=0:30"},
	{"A*sin(2*pi*x/T)+B*cos(2*pi*x/T)+C*exp(k*x)", "x=0:10 A=1 B=-1:1 T=1.5:4 C=1:5 k=0.1:0.3 anywhere"},
	{"A*sin(a*x^2+p)", "x=0:10 A=1 a=0.08:0.2 p=0:6"},
	{"A*sin(w*x+k*x^2+p)+c", "x=0:10 A=1 w=1:2 k=0.03:0.12 p=0:6 c=0:3"},
	{"A*sin(w*log(x)+p)+c", "logx=0.1:100 A=1 w=2:6 p=0:6 c=0:3"},
	{"A*exp(k*cos(w*x-p))+c", "x=0:10 A=1 k=0.5:2 w=1:2.5 p=0:6 c=0:3"},
	{"A/(1+F*sin(k*x+p)^2)", "x=0:10 A=1 F=3:20 k=0.5:1.2 p=0:3"},
	{"A*(sin(k*(x-x0))/(k*(x-x0)))^2+b", "x=0:10 A=1 k=1:3 x0=3:7 b=0:1 anywhere"},
	{"A*sinc(k*(x-x0))^2*cos(q*(x-x0))^2", "x=0:10 A=1 k=0.5:0.8 q=1.5:2.2 x0=4:6"},
	{"A*abs(sin(w*x+p))+c", "x=0:10 A=1 w=0.6:1.8 p=0:3 c=0:3"},
	{"A*sign(sin(w*x+p))+c", "x=0:10 A=1 w=1:2.5 p=0:6 c=0:3"},
	{"A*W^2/(W^2+d^2)*sin(sqrt(W^2+d^2)*x/2)^2; A=1", "x=0:10 W=1.5:3 d=0.5:2 units"},
	{"v*tanh(g*x/v)", "x=0:10 v=1 g=0.2:1"},
	{"v^2/g*log(cosh(g*x/v))", "x=0:10 v=1 g=0.2:1"},
	{"m0/sqrt(1-(x/c)^2)", "x=0:10 m0=1 c=10.2:14"},
	{"F/(m*sqrt((w^2-x^2)^2+4*z^2*w^2*x^2)); m=2", "x=0.5:10 F=1 w=3:7 z=0.03:0.2"},
	{"atan(g*x/(w^2-x^2))*s", "x=0.1:10 g=0.5:3 w=11:14 s=1"},
	// Atoms, solids and stars
	{"4*eps*((s/x)^12-(s/x)^6)", "x=0.95:3 eps=1 s=1"},
	{"D*(1-exp(-a*(x-r0)))^2-D", "x=0.6:5 D=1 a=1:2 r0=1:1.4"},
	{"A*exp(-x/rho)-C/x^6", "x=1.5:5 A=500:900 rho=0.25:0.3 C=10:20"},
	{"A*exp(-x/l)/x", "x=0.5:10 A=1 l=1:5"},
	{"A/(x^5*(exp(B/x)-1))", "x=0.3:10 A=1 B=5:15"},
	{"A/(exp((x-mu)/kT)+1)+b", "x=0:10 A=1 mu=3:7 kT=0.1:1 b=0:2 anywhere"},
	{"A*(q+(x-E)/G)^2/(1+((x-E)/G)^2)+b", "x=0:10 A=1 q=-3:3 E=3:7 G=0.3:1 b=0:2 anywhere"},
	{"A*G/((x-x0)^2+G^2/4)+b", "x=0:10 A=1 x0=3:7 G=0.4:2 b=0:2 anywhere"},
	{"A*(x-x0)/((x-x0)^2+w^2)^2+b", "x=0:10 A=1 x0=3:7 w=0.6:1.5 b=0:2 anywhere"},
	{"M*(1-x/Tc)^beta", "x=0:10 M=1 Tc=10.05:12 beta=0.2:0.6"},
	{"M*(1-(x/Tc)^a)^b", "x=0:10 M=1 Tc=10.1:12 a=1.5:3 b=0.3:0.6"},
	{"E0-a*x^2/(x+b)", "x=0:10 E0=10 a=0.1 b=1:10"},
	{"sqrt(1+B1*x^2/(x^2-C1)+B2*x^2/(x^2-C2))", "x=0.3:2.5 B1=1:1.3 C1=0.006:0.02 B2=0.8:1.1 C2=80:110 units"},
	{"Is*(exp(x/(n*0.02585))-1)", "x=0:0.7 Is=1e-9 n=1:2"},
	{"i0*(exp(a*x)-exp(-b*x))", "x=-5:5 i0=1 a=0.3:0.8 b=0.3:0.8"},
	{"s0*exp(-(T0/x)^(1/4))", "x=1:10 s0=1 T0=1e3:1e5"},
	{"R0+A*x^2+B*log(x)", "x=0.5:10 R0=10 A=0.02:0.05 B=-1:-0.5"},
	{"I0*exp(-b*((x/Re)^(1/n)-1)); b=5", "x=0.2:10 I0=1 Re=3:6 n=1:4"},
	{"r0/((x/rs)*(1+x/rs)^2)", "logx=0.5:20 r0=1 rs=1:5"},
	{"H0*sqrt(Om*(1+x)^3+1-Om)", "x=0:2 H0=70 Om=0.2:0.4 units"},
	{"F*((u^2+((x-t0)/tE)^2+2)/sqrt((u^2+((x-t0)/tE)^2)*(u^2+((x-t0)/tE)^2+4)))", "x=0:10 F=1 u=0.2:0.7 t0=4:6 tE=1:2.5 anywhere"},
	{"A/(1+(x/fc)^a)+w", "logx=0.01:100 A=1 fc=0.1:10 a=1:3 w=0:0.2"},
	{"(x/a)^b", "x=0.5:10 a=1:5 b=0.5:3"},
	{"exp(a+b*x+c*x^2)", "x=0:10 a=0:2 b=0.5:1.5 c=-0.15:-0.08"},
	{"1/(a+b*log(x)+c*log(x)^3)", "logx=1000:100000 a=1e-3 b=2e-4:3e-4 c=1e-7:2e-7 units"},
	// Chemistry
	{"1/(1/c0+k*x)", "x=0:10 c0=1 k=0.3:3"},
	{"x/(a+b*x)", "x=0.1:10 a=0.5:5 b=1"},
	{"(c0^(1-n)+(n-1)*k*x)^(1/(1-n))", "x=0:10 c0=1 k=0.3:1 n=1.4:3"},
	{"A0*k1/(k2-k1)*(exp(-k1*x)-exp(-k2*x))", "x=0:10 A0=1 k1=0.8:3 k2=0.1:0.4"},
	{"10^(A-B/(C+x))", "x=1:100 A=8 B=1500:1800 C=220:240"},
	{"(a+b*10^(x-pK))/(1+10^(x-pK))", "x=2:12 a=1 b=2:5 pK=5:9 units"},
	{"a+(b-a)/(1+10^((logE-x)*h))", "x=-9:-3 a=0:1 b=3:5 logE=-7:-5 h=0.6:2 anywhere"},
	{"qm*c*x/((1-x)*(1+(c-1)*x))", "x=0.02:0.6 qm=1 c=10:200 units"},
	{"q*(K*x)^n/(1+(K*x)^n)", "logx=0.01:100 q=1 K=0.2:5 n=0.5:2"},
	{"q*exp(-B*log(1+1/x)^2)", "logx=0.01:10 q=1 B=0.1:1 units"},
	{"((a+b*x)+(c+d*x)*exp(-m*(x-xm)))/(1+exp(-m*(x-xm)))", "x=0:10 a=1 b=0.02 c=3 d=-0.03 m=1.5:4 xm=4:6"},
	{"B*((P+x+K)-sqrt((P+x+K)^2-4*P*x))/(2*P)+c", "x=0:10 B=1 P=2:4 K=0.05:1 c=0:1"},
	{"c0*erfc(x/(2*sqrt(D*3600)))", "x=0:10 c0=1 D=5e-4:5e-3"},
	{"c0/2*erfc((L-v*x)/(2*sqrt(D*x))); L=5", "x=0.2:10 c0=1 v=0.8:1.5 D=0.05:0.4"},
	{"M/sqrt(x)*exp(-(5-v*x)^2/(4*D*x))", "x=0.2:10 M=1 v=0.8:1.5 D=0.05:0.4"},
	{"A/2*l*exp(l/2*(2*m+l*s^2-2*x))*erfc((m+l*s^2-x)/(sqrt(2)*s))", "x=0:10 A=1 l=0.5:2 m=2:4 s=0.25:0.6"},
	{"a1*exp(-((x-m1)/s1)^2)+a2*exp(-((x-m2)/s2)^2)+a3*exp(-((x-m3)/s3)^2)+c", "x=0:10 a1=1 a2=0.4:2 a3=0.4:2 m1=1.5:3 m2=4:6 m3=7:8.5 s1=0.4:0.8 s2=0.4:0.8 s3=0.4:0.8 c=0:3 anywhere"},
	{"A/(x*s*sqrt(2*pi))*exp(-(log(x)-mu)^2/(2*s^2))", "x=0.1:10 A=1 mu=0.5:1.5 s=0.2:0.6"},
	{"A*x^(k-1)*exp(-x/th)/(gamma(k)*th^k)", "x=0.1:10 A=1 k=2:8 th=0.4:0.8"},
	{"A*(k/l)*(x/l)^(k-1)*exp(-(x/l)^k)", "x=0.1:10 A=1 k=1.5:6 l=3:7"},
	{"einf+(e0-einf)/(1+(k*x)^a)^b", "logx=0.001:1000 einf=0:0.1 e0=1 k=0.1:10 a=0.7:2 b=0.3:0.9"},
	// Biology
	{"K/(1+((K-N0)/N0)*exp(-r*x))", "x=0:10 K=1 N0=0.003:0.1 r=0.8:2"},
	{"K*N0*exp(r*x)/(K+N0*(exp(r*x)-1))", "x=0:10 K=1 N0=0.003:0.1 r=0.8:2"},
	{"a/(1+b*exp(-c*x))", "x=0:10 a=1 b=10:1000 c=0.8:2 anywhere"},
	{"a/(1+exp(b-c*x))+d", "x=0:10 a=1 b=3:7 c=0.8:2 d=0:3 anywhere"},
	{"A*exp(-exp(mu*2.718/A*(lag-x)+1))", "x=0:10 A=1 mu=0.2:0.6 lag=1:4"},
	{"y0+(p-y0)*(1-exp(-k*x))", "x=0:10 y0=0:1 p=2:4 k=0.2:1.5 anywhere"},
	{"L*(1-exp(-K*(x-t0)))", "x=0:10 L=1 K=0.2:0.8 t0=-2:0"},
	{"a*b^x+c", "x=0:10 a=1 b=0.4:0.9 c=0:2 units"},
	{"V*x^n/(K^n+x^n)", "x=0:10 V=1 K=2:6 n=1:6"},
	{"V*x/(Km*(1+x/Ki)+x*(1+x/Ks)); Ki=1e9", "x=0.1:10 V=1 Km=0.5:2 Ks=2:10 units"},
	{"D*ka/(V*(ka-ke))*(exp(-ke*x)-exp(-ka*x)); D=100", "x=0:10 V=20 ka=1:4 ke=0.1:0.4"},
	{"A*(exp(-ke*max(x-lag,0))-exp(-ka*max(x-lag,0)))", "x=0:10 A=1 ka=1:3 ke=0.1:0.4 lag=0.5:2"},
	{"A*(f*exp(-x/t1)+(1-f)*exp(-x/t2))+c", "x=0:10 A=1 f=0.3:0.7 t1=0.3:0.7 t2=3:6 c=0:1"},
	{"a*x^2/(1+a*h*x^2)", "x=0:10 a=0.05:0.5 h=1"},
	{"P*(1-exp(-a*x/P))*exp(-b*x/P)", "x=0:10 P=1 a=0.5:2 b=0.03:0.2"},
	{"a*x*(x-T0)*sqrt(Tm-x)", "x=1:10 a=1 T0=0:1 Tm=10.05:11"},
	{"(b*(x-T0)*(1-exp(c*(x-Tm))))^2", "x=1:10 b=1 T0=0:1 Tm=10:11 c=0.6:2"},
	{"B*exp(-E*(1/x-1/5))/(1+exp(H*(1/Th-1/x)))", "x=4:10 B=1 E=10:20 H=150:300 Th=7:9 units"},
	{"g*(x-E)/(1+exp((V-x)/k))", "x=-5:5 g=1 E=3:6 V=-2:0 k=0.3:0.8 anywhere"},
	{"1/N/(1+x/tD)/sqrt(1+x/(25*tD))*(1+T/(1-T)*exp(-x/tT))", "logx=1e-4:100 N=2 tD=0.3:3 T=0.15:0.4 tT=0.001:0.005"},
	{"kT/P*(1/(4*(1-x/L)^2)-1/4+x/L); kT=4.1", "x=0:10 P=50 L=10.5:13"},
	{"a*exp(b*x)+c*exp(-d*x)+f", "x=0:10 a=0.01 b=0.4:0.6 c=1 d=0.8:2 f=0:1"},
	{"0.5+(0.5-l)*(1-exp(-(x/a)^b))", "x=0:10 l=0:0.05 a=3:6 b=2:5 units"},
	{"a*exp(-b*exp(-c*x))+d*x", "x=0:10 a=1 b=5:50 c=0.6:1.2 d=0.01:0.05"},
	// Pieces and ratios
	{"a+b*x+c*(x-k)*step(x-k)", "x=0:10 a=1 b=0.2 c=0.5:2 k=2:8 anywhere"},
	{"a*step(x-b)*(1-exp(-(x-b)/tau))+c", "x=0:10 a=1 b=2:5 tau=0.7:3 c=0:1"},
	{"a*step(x-b)*exp(-(x-b)/tau)+c", "x=0:10 a=1 b=2:5 tau=1:3 c=0:1"},
	{"a*(step(x-b)-step(x-c))+d", "x=0:10 a=1 b=2:4 c=5:8 d=0:3"},
	{"min(a*x,b)", "x=0:10 a=1 b=2:8"},
	{"a*abs(x-b)^p+c", "x=0:10 a=1 b=3:7 p=0.5:2.5 c=0:3 anywhere"},
	{"sqrt(R^2-(x-a)^2)+b", "x=0:10 R=6.5:9 a=4:6 b=0:5 units"},
	{"(a+b*x+c*x^2)/(1+d*x+f*x^2+g*x^3)", "x=0:10 a=1 b=-1:1 c=0.5:1 d=-0.4:0.2 f=0.08:0.2 g=0.005:0.02"},
	{"a/(x-b)+c/(x-d)", "x=0:10 a=1 b=-2:-0.3 c=-1:-2 d=10.3:12"},
	{"log(a*x+b)", "x=0:10 a=1:5 b=0.2:3 units"},
	{"a*log(b*x+1)+c*x", "x=0:10 a=1 b=1:20 c=-0.2:0.2"},
	{"a*tan(b*x+c)", "x=0:10 a=1 b=0.2:0.25 c=-1.3:-1.1"},
	{"a*x^(b+c*log(x))", "logx=0.1:100 a=1 b=0.5:1.5 c=-0.3:-0.15"},
	{"a*x^b+c", "x=1980:2020 a=1e-200 b=60:61 c=0:1"},
	{"a+b*x+c*x^2+d*x^3+f*exp(-((x-m)/s)^2)", "x=0:10 a=1 b=0.5 c=-0.1 d=0.005 f=0.5:1 m=2:8 s=0.3:0.7 anywhere"},
}

func TestFindsTheBestFitWithNoStartingValues(t *testing.T) {
	for i, law := range laws {
		t.Run(law[0], func(t *testing.T) {
			t.Parallel()
			for round := range *rounds {
				rng := rand.New(rand.NewPCG(uint64(i), uint64(round)))
				n, noise := []int{40, 100, 300}[round%3], []float64{0.01, 0.05, 0.15}[rng.IntN(3)]
				c, err := planted.Law{Formula: law[0], Ranges: law[1]}.Draw(rng, n, noise)
				if err != nil {
					t.Fatal(err)
				}
				got := fit(t, law[0], c.Data)
				rss := got.Summary.Curve.RSS
				if rss > c.RSS*(1+1e-6) {
					t.Errorf("round %d (n %d, noise %g): RSS is %.4g times that of the true values", round, n, noise, rss/c.RSS)
				}
				if printed := printedRSS(t, got, c.Data); !(math.Abs(printed-rss) <= 1e-6*rss) {
					t.Errorf("round %d: %s gives RSS %.9g, not %.9g", round, formula.WithValues(got, 1, 0), printed, rss)
				}
			}
		})
	}
}

func fit(t testing.TB, text string, data *registry.Data) *registry.Fit {
	t.Helper()
	parsed, err := formula.Parse(text, make([]string, len(data.X)))
	if err != nil {
		t.Fatal(err)
	}
	fit, err := parsed.Fit(t.Context(), data)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return fit
}

// printedRSS evaluates the formula as printed, one row at a time, by other code than the fit used.
func printedRSS(t testing.TB, fit *registry.Fit, data *registry.Data) float64 {
	t.Helper()
	root, err := formula.Fitted(fit, len(data.X))
	if err != nil {
		t.Fatal(err)
	}
	var theta []float64
	for _, p := range fit.Parameters {
		theta = append(theta, p.Value)
	}
	rss := 0.0
	for row, y := range data.Y {
		r := y - root.At(theta, data.X, row)
		if data.Sigma != nil {
			r /= data.Sigma[row]
		}
		rss += r * r
	}
	return rss
}
