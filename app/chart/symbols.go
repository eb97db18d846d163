package chart

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/pithfit/pith/registry"
)

// mostColoured is how many symbols get a colour and a line: as many as a theme has series.
const mostColoured = 6

// censusStep is how far apart a census keeps its counts. What lies between is counted when it is wanted.
const censusStep = 512

// census counts the commonest symbols in any stretch of a sequence of more than two.
type census struct {
	codes    []byte
	alphabet []string
	coloured []byte    // the commonest codes, in the order of the alphabet
	before   [][]int32 // for each of them, its count before every censusStep-th place
}

// byFrequency returns a sequence's codes, the commonest first, and the count of each code.
func byFrequency(codes []byte, symbols int) (order []byte, counts []int) {
	counts = make([]int, symbols)
	for _, code := range codes {
		counts[code]++
	}
	for code := range symbols {
		order = append(order, byte(code))
	}
	slices.SortStableFunc(order, func(a, b byte) int { return cmp.Compare(counts[b], counts[a]) })
	return order, counts
}

func censusOf(data *registry.Data) *census {
	c := &census{codes: data.Symbols, alphabet: data.Alphabet}
	order, _ := byFrequency(c.codes, len(c.alphabet))
	c.coloured = order[:min(len(order), mostColoured)]
	slices.Sort(c.coloured)
	for _, code := range c.coloured {
		before := []int32{0}
		for stretch := range slices.Chunk(c.codes, censusStep) {
			before = append(before, before[len(before)-1]+int32(bytes.Count(stretch, []byte{code})))
		}
		c.before = append(c.before, before)
	}
	return c
}

// count is how many of the first n symbols are the one of a series.
func (c *census) count(series, n int) int {
	whole := n / censusStep
	return int(c.before[series][whole]) + bytes.Count(c.codes[whole*censusStep:n], c.coloured[series:series+1])
}

// symbolsFigure plots the symbols above the running share of each of the commonest.
func symbolsFigure(data *registry.Data) *Figure {
	c, n := censusOf(data), data.Len()
	even := level{y: 1 / float64(len(c.alphabet)), ink: inkFaint, dashes: dashesOf(2)}
	main := panel{y: axis{label: "Share so far", extent: between(0, 2*even.y)}, share: 7, layers: []layer{even}}
	var keys []key
	for series, code := range c.coloured {
		share := func(i int) float64 { return float64(c.count(series, i)) / float64(i) }
		running := runningShare(n, share)
		running.ink, running.dashes = ink(series), dashesOf(series)
		main.layers = append(main.layers, running)
		// The first few shares swing from 0 to 1, and would flatten the rest.
		for tenth := 1; tenth <= 10; tenth++ {
			main.y.extent.add(math.Min(1, 1.2*share(max(1, n*tenth/10))))
		}
		label := c.alphabet[code] + ": " + strconv.FormatFloat(100*share(n), 'f', 1, 64) + "%"
		keys = append(keys, key{label: label, mark: markLine, ink: running.ink, dashes: running.dashes})
	}
	if len(c.coloured) < len(c.alphabet) {
		main.y.label = "Share so far, of the " + strconv.Itoa(len(c.coloured)) + " commonest"
	}
	strip := panel{y: axis{label: "Symbols", extent: between(0, 1)}, share: 1, bare: true, layers: []layer{c}}
	return &Figure{
		x:       positions(n),
		symbols: c.alphabet,
		main:    1,
		panels:  []panel{strip, main},
		keys:    append(keys, key{label: "Equal shares", mark: markLine, ink: even.ink, dashes: even.dashes}),
	}
}

// draw shows each symbol where there is room, and otherwise stacks the shares in each short stretch.
func (c *census) draw(p *pen, a *area) {
	const lettered, stretchWidth = 10, 4 // in units
	shown := a.x.shown()
	first, last := max(1, int(math.Ceil(shown.Low+0.499))), min(len(c.codes), int(shown.High-0.499))
	cell := a.x.length() / (shown.High - shown.Low)
	step := int(math.Ceil(stretchWidth / cell))
	for from := first; from <= last; from += step {
		to := min(last, from+step-1)
		left, right := a.x.place(float64(from)-0.5), a.x.place(float64(to)+0.5)
		p.box(p.theme.Grid, spot{left, a.top()}, spot{right, a.bottom()})
		top := a.top()
		for series := range c.coloured {
			share := float64(c.count(series, to)-c.count(series, from-1)) / float64(to-from+1)
			if bottom := top + share*a.y.length(); share > 0 {
				p.box(faded(p.theme.Color(series), 0.6), spot{left, top}, spot{right, bottom})
				top = bottom
			}
		}
		if cell >= lettered {
			name := fitted(c.alphabet[c.codes[from-1]], labelSize, cell+2)
			p.text(p.theme.Text, labelSize, spot{(left + right) / 2, (a.top() + a.bottom()) / 2}, 0.5, name)
		}
	}
}

// coinOf takes a sequence as the tosses of one coin. With more than two symbols, the coin says whether each
// is the commonest, and rest is the bits that it then takes to tell the others apart.
func coinOf(data *registry.Data) (coin registry.Counts, one string, rest float64) {
	codes, alphabet := data.Sequence()
	order, counts := byFrequency(codes, len(alphabet))
	if data.Symbols == nil {
		return registry.Counts{N: len(codes), Ones: counts[1]}, "a one", 0
	}
	coin = registry.Counts{N: len(codes), Ones: counts[order[0]]}
	for _, code := range order[1:] {
		if count := float64(counts[code]); count > 0 {
			rest -= count * math.Log2(count/float64(coin.N-coin.Ones))
		}
	}
	return coin, alphabet[order[0]], rest
}
