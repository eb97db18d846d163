package peaks

import (
	"math"

	"github.com/pithfit/pith/models/special"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// A Shape is the profile that all the peaks of a spectrum have.
type Shape string

// The shapes.
const (
	Gaussian    Shape = "gaussian"
	Lorentzian  Shape = "lorentzian"
	PseudoVoigt Shape = "pseudo-voigt" // a blend of the two
	Voigt       Shape = "voigt"        // their convolution
	Tailed      Shape = "tailed"       // a Gaussian with an exponential tail towards high x
	Fronted     Shape = "fronted"      // the same towards low x
)

// Shapes lists the shapes, the plainest first.
func Shapes() []Shape { return []Shape{Gaussian, Lorentzian, PseudoVoigt, Voigt, Tailed, Fronted} }

// profile is a shape as a function g(u, e) of u = (x − c)/w and perhaps one parameter more. A peak is h·g, or
// (a/w)·g if g has an area of 1.
type profile struct {
	name     string
	text     string // of a peak, with # for its number
	unitArea bool
	price    float64 // the bits for its name

	extra  string // the letter of e, or ""
	usual  float64
	limits registry.Interval

	area func(e float64) float64
	// at writes g to the first of into and, if asked, ∂g/∂u and ∂g/∂e to the others, which are otherwise room
	// to work in.
	at func(u []float64, e float64, into [3][]float64, slopes bool)
}

func (p *profile) size() int {
	if p.extra == "" {
		return 3
	}
	return 4
}

const (
	fourLn2      = 4 * math.Ln2
	sigmaOfFWHM  = 0.42466090014400953
	gaussianArea = sigmaOfFWHM * math.Sqrt2 * math.SqrtPi
	// leastExponent keeps a Gaussian's far wings out of the subnormal numbers, which are slow.
	leastExponent = -100
)

// profile returns nil for a shape that there is not.
func (s Shape) profile() *profile {
	one := func(float64) float64 { return 1 }
	switch s {
	case Gaussian:
		return &profile{
			name: "Gaussian", text: "h#*2^(-4*((x-c#)/w#)^2)", price: 1.5,
			area: func(float64) float64 { return gaussianArea }, at: gaussian,
		}
	case Lorentzian:
		return &profile{
			name: "Lorentzian", text: "h#/(1+4*((x-c#)/w#)^2)", price: 2,
			area: func(float64) float64 { return math.Pi / 2 }, at: lorentzian,
		}
	case PseudoVoigt:
		return &profile{
			name: "pseudo-Voigt", text: "h#*(m#/(1+4*((x-c#)/w#)^2)+(1-m#)*2^(-4*((x-c#)/w#)^2))", price: 5,
			extra: "m", usual: 0.4, limits: registry.Interval{High: 1},
			area: func(m float64) float64 { return m*math.Pi/2 + (1-m)*gaussianArea }, at: pseudoVoigt,
		}
	case Voigt: // with these widths of its two parts, w is close to the FWHM of the whole
		return &profile{
			name: "Voigt", text: "a#/w#*voigt((x-c#)/w#, sqrt((1-m#)/log(256)), m#/2)", unitArea: true, price: 3,
			extra: "m", usual: 0.4, limits: registry.Interval{High: 0.999}, area: one, at: voigt,
		}
	case Tailed:
		return &profile{
			name: "tailed", text: "a#/(2*t#*w#)*exp(min(600, (0.5/t#-(x-c#)/w#)/t#))*erfc((1/t#-(x-c#)/w#)/sqrt(2))",
			unitArea: true, price: 3, extra: "t", usual: 1, limits: registry.Interval{Low: 0.1, High: 12}, area: one, at: tailed,
		}
	case Fronted:
		p := Tailed.profile()
		p.name, p.price, p.at = "fronted", 4, fronted
		p.text = "a#/(2*t#*w#)*exp(min(600, (0.5/t#+(x-c#)/w#)/t#))*erfc((1/t#+(x-c#)/w#)/sqrt(2))"
		return p
	}
	return nil
}

// bell writes exp(−k·u²).
func bell(into, u []float64, k float64) {
	for i, v := range u {
		if into[i] = -k * v * v; into[i] < leastExponent {
			into[i] = leastExponent
		}
	}
	vector.Exp(into, into)
}

func gaussian(u []float64, _ float64, into [3][]float64, slopes bool) {
	if bell(into[0], u, fourLn2); slopes {
		vector.Multiply(into[1], into[0], u)
		vector.Affine(into[1], into[1], -2*fourLn2, 0)
	}
}

func lorentzian(u []float64, _ float64, into [3][]float64, slopes bool) {
	g, byU := into[0], into[1]
	for i, v := range u {
		if g[i] = 1 / (1 + 4*v*v); slopes {
			byU[i] = -8 * v * g[i] * g[i]
		}
	}
}

func pseudoVoigt(u []float64, m float64, into [3][]float64, slopes bool) {
	g, byU, byM := into[0], into[1], into[2]
	bell(g, u, fourLn2)
	for i, v := range u {
		gauss, lorentz := g[i], 1/(1+4*v*v)
		if g[i] = m*lorentz + (1-m)*gauss; slopes {
			byU[i], byM[i] = -v*(8*m*lorentz*lorentz+2*fourLn2*(1-m)*gauss), lorentz-gauss
		}
	}
}

func voigt(u []float64, m float64, into [3][]float64, slopes bool) {
	sigma := sigmaOfFWHM * math.Sqrt(1-m)
	for i, v := range u {
		if !slopes {
			into[0][i] = special.Voigt(v, sigma, m/2)
			continue
		}
		// The profile is homogeneous of degree −1, so its slopes give its value too.
		byU, bySigma, byGamma := special.VoigtSlopes(v, sigma, m/2)
		into[0][i] = -(v*byU + sigma*bySigma + m/2*byGamma)
		into[1][i], into[2][i] = byU, byGamma/2-bySigma*sigma/(2*(1-m))
	}
}

// tailed is the standard normal density φ, convolved with an exponential of mean t. Where the exponential would
// overflow, φ and the whole are as good as 0.
func tailed(u []float64, t float64, into [3][]float64, slopes bool) {
	const mostExponent, mostArgument = 100, 15
	g, byU, byT := into[0], into[1], into[2]
	for i, v := range u {
		byT[i] = min(mostArgument, (1/t-v)/math.Sqrt2)
	}
	vector.Erfc(g, byT, byU)
	for i, v := range u {
		byU[i] = max(leastExponent, min(mostExponent, (0.5/t-v)/t))
	}
	vector.Exp(byU, byU)
	vector.Multiply(g, g, byU)
	if vector.Affine(g, g, 1/(2*t), 0); !slopes {
		return
	}
	bell(byT, u, 0.5)
	for i, v := range u {
		phi := byT[i] / (math.Sqrt2 * math.SqrtPi)
		byU[i], byT[i] = (phi-g[i])/t, ((phi-g[i])/t+g[i]*(v-t))/(t*t)
	}
}

func fronted(u []float64, t float64, into [3][]float64, slopes bool) {
	vector.Affine(u, u, -1, 0)
	tailed(u, t, into, slopes)
	vector.Affine(u, u, -1, 0)
	vector.Affine(into[1], into[1], -1, 0)
}

// outline is where a profile is highest, how high, and where it is half as high.
type outline struct {
	mode, height, left, right float64
}

func (p *profile) outline(e float64) outline {
	const reach = 40 // of u, past which every profile is below half its height
	memory := make([]float64, 4)
	into := [3][]float64{memory[1:2], memory[2:3], memory[3:]}
	at := func(u float64) (g, slope float64) {
		memory[0] = u
		p.at(memory[:1], e, into, true)
		return into[0][0], into[1][0]
	}
	var o outline
	if _, slope := at(0); math.Abs(slope) > 1e-12 {
		o.mode = bisect(-4, 4, func(u float64) bool { _, slope := at(u); return slope > 0 })
	}
	o.height, _ = at(o.mode)
	isHigh := func(u float64) bool { g, _ := at(u); return g > o.height/2 }
	o.left, o.right = bisect(o.mode, -reach, isHigh), bisect(o.mode, reach, isHigh)
	return o
}

// bisect finds where something stops being so, between a place where it is and one where it is not.
func bisect(is, isNot float64, holds func(float64) bool) float64 {
	for range 52 {
		if middle := (is + isNot) / 2; holds(middle) {
			is = middle
		} else {
			isNot = middle
		}
	}
	return is
}

// bump is a peak of any shape, as it looks.
type bump struct {
	centre, height, fwhm float64
}

func (p *profile) extraOf(peak []float64) float64 {
	if p.extra == "" {
		return 0
	}
	return peak[3]
}

// measure returns how a peak looks, and its area.
func (p *profile) measure(peak []float64) (bump, float64) {
	e := p.extraOf(peak)
	o, scale, width := p.outline(e), peak[0], peak[2]
	if p.unitArea {
		scale /= width
	}
	return bump{peak[1] + width*o.mode, scale * o.height, width * (o.right - o.left)}, scale * width * p.area(e)
}

// peakLike returns the parameters of a peak that looks like a bump.
func (p *profile) peakLike(b bump, e float64) []float64 {
	o := p.outline(e)
	width, scale := b.fwhm/(o.right-o.left), b.height/o.height
	if p.unitArea {
		scale *= width
	}
	return []float64{scale, b.centre - width*o.mode, width, e}[:p.size()]
}
