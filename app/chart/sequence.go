package chart

import (
	"image"
	"math"
	"strconv"

	"github.com/pithfit/pith/registry"
)

// tally is the number of ones among the first i symbols, for every i from 0.
type tally []int32

func tallyOf(data *registry.Data) tally {
	ones := make(tally, len(data.Bits)+1)
	for i, bit := range data.Bits {
		ones[i+1] = ones[i] + int32(bit)
	}
	return ones
}

// Sequence plots the symbols of a sequence above the running share of ones, or of each symbol if there are more.
func Sequence(data *registry.Data) *Figure {
	if data.Symbols != nil {
		return symbolsFigure(data)
	}
	ones := tallyOf(data)
	share := func(i int) float64 { return float64(ones[i]) / float64(i) }
	running := runningShare(data.Len(), share)
	overall := level{y: share(data.Len()), ink: 1, dashes: dashesOf(2)}
	return &Figure{
		x:    positions(data.Len()),
		main: 1,
		panels: []panel{
			{y: axis{label: "Bits", extent: between(0, 1)}, share: 1, bare: true, layers: []layer{ones}},
			{y: axis{label: "Share of ones so far", extent: between(0, 1)}, share: 7, layers: []layer{overall, running}},
		},
		keys: []key{
			{label: "Running share", mark: markLine},
			{label: "Overall, " + strconv.FormatFloat(overall.y, 'g', 3, 64), mark: markLine, ink: 1, dashes: overall.dashes},
		},
	}
}

func positions(n int) axis {
	return axis{label: "Position", integers: true, tight: true, extent: between(0.5, float64(n)+0.5)}
}

// runningShare joins the shares that a symbol has of the first 1, 2, …, n.
func runningShare(n int, share func(first int) float64) *trace {
	return &trace{landmarks: []float64{1, float64(n)}, f: func(xs []float64) []float64 {
		ys := make([]float64, len(xs))
		for i, x := range xs {
			ys[i] = math.NaN()
			if x >= 1 && x <= float64(n) {
				whole, part := math.Modf(x)
				ys[i] = (1-part)*share(int(whole)) + part*share(int(math.Ceil(x)))
			}
		}
		return ys
	}}
}

// draw shows each symbol where there is room, and otherwise shades each pixel by its share of ones.
func (ones tally) draw(p *pen, a *area) {
	n, shown := float64(len(ones)-1), a.x.shown()
	const empty = 0.1
	if cell := a.x.length() / (shown.High - shown.Low); cell >= 10 {
		for i := max(1, math.Ceil(shown.Low+0.499)); i <= min(n, shown.High-0.499); i++ {
			fill, text, symbol := faded(p.theme.Color(0), empty), p.theme.Faint, "0"
			if ones[int(i)] > ones[int(i)-1] {
				fill, text, symbol = p.theme.Color(0), p.theme.Background, "1"
			}
			x := a.x.place(i)
			p.box(fill, spot{x - cell/2 + 0.5, a.top()}, spot{x + cell/2 - 0.5, a.bottom()})
			p.text(text, labelSize, spot{x, (a.top() + a.bottom()) / 2}, 0.5, symbol)
		}
		return
	}
	pixel := func(v float64) int { return int(math.Round(v * p.detail)) }
	mask := image.NewAlpha(image.Rect(pixel(a.left()), pixel(a.top()), pixel(a.right()), pixel(a.bottom())))
	if mask.Rect.Empty() {
		return
	}
	for column := range mask.Rect.Dx() {
		at := float64(mask.Rect.Min.X+column) / p.detail
		first := math.Round(a.x.value(at))
		last := min(n, max(first, math.Round(a.x.value(at+1/p.detail))-1))
		if first = max(first, 1); first <= last {
			share := float64(ones[int(last)]-ones[int(first)-1]) / (last - first + 1)
			mask.Pix[column] = uint8(255 * (empty + (1-empty)*share))
		}
	}
	for row := 1; row < mask.Rect.Dy(); row++ {
		copy(mask.Pix[row*mask.Stride:], mask.Pix[:mask.Stride])
	}
	p.stencil(p.theme.Color(0), mask)
}

// Total is the whole length of some candidate's code, in bits.
type Total struct {
	Name string
	Bits float64
}

// Likelihood plots the length of a sequence when it is coded with each θ, the chance of a one, or of the
// commonest of more symbols. Totals are drawn across it: the height of one above the minimum is what
// its parameters cost.
func Likelihood(data *registry.Data, totals []Total) *Figure {
	counts, one, rest := coinOf(data)
	best := float64(counts.Ones) / float64(counts.N)
	least := rest + counts.CodeLength(best)
	curve := &trace{landmarks: []float64{best}, f: func(thetas []float64) []float64 {
		bits := make([]float64, len(thetas))
		for i, theta := range thetas {
			if bits[i] = rest + counts.CodeLength(theta); theta < 0 || theta > 1 {
				bits[i] = math.NaN()
			}
		}
		return bits
	}}
	main := panel{y: axis{label: "Code length (bits)", extent: between(least, least+max(12, 0.6*float64(counts.N)))}, share: 1}
	keys := []key{
		{label: "Data, given θ", mark: markLine},
		{label: "Shortest, at θ = " + strconv.FormatFloat(best, 'g', 3, 64), mark: markDot},
	}
	for i, total := range totals {
		main.y.extent.add(total.Bits)
		main.layers = append(main.layers, level{total.Bits, ink(i + 1), dashesOf(i + 1)})
		keys = append(keys, key{label: total.Name, mark: markLine, ink: ink(i + 1), dashes: dashesOf(i + 1)})
	}
	main.layers = append(main.layers, curve, &scatter{x: []float64{best}, y: []float64{least}, size: 1.5, inert: true})
	x := axis{label: "θ, the chance of " + one, tight: true, extent: between(0, 1)}
	return &Figure{x: x, panels: []panel{main}, keys: keys}
}
