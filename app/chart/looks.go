package chart

import (
	"fmt"
	"image/color"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Look is the colour and the symbol that an author has given to an entry of the legend. Either may be empty.
type Look struct {
	Of     string // the entry's label
	Colour string // one of [Colours], or such as #1b9e77
	Symbol string // one of [Symbols]
}

// Looks holds as many as a legend names. It is an array so that styles can be compared.
type Looks [mostKeyed]Look

// Of finds the look of an entry, which is empty if it has none.
func (l Looks) Of(label string) Look {
	if at := slices.IndexFunc(l[:], func(look Look) bool { return look.Of == label }); at >= 0 {
		return l[at]
	}
	return Look{Of: label}
}

// With puts a look first, so that it is the oldest that is forgotten if there are too many.
func (l Looks) With(look Look) (all Looks) {
	others := slices.DeleteFunc(l[:], func(other Look) bool { return other.Of == look.Of })
	copy(all[:], append([]Look{look}, others...))
	return all
}

func namedColours() map[string]uint32 {
	return map[string]uint32{
		"black": 0, "grey": 0x808080, "blue": 0x0072b2, "sky blue": 0x56b4e9, "green": 0x009e73, "yellow": 0xe69f00,
		"orange": 0xd55e00, "red": 0xcc1f1f, "pink": 0xcc79a7, "purple": 0x6a3d9a, "brown": 0x8c510a,
	}
}

// Colours lists those that have names.
func Colours() []string { return slices.Sorted(maps.Keys(namedColours())) }

// Symbols lists them all, the solid ones first.
func Symbols() []string {
	all := []string{"circle", "square", "triangle", "diamond", "inverted triangle"}
	for _, solid := range all[:shapeCount] {
		all = append(all, "open "+solid)
	}
	return all
}

func colourOf(text string) (color.NRGBA, error) {
	if hex, known := namedColours()[strings.ToLower(text)]; known {
		return rgb(hex), nil
	}
	hex, err := strconv.ParseUint(strings.TrimPrefix(text, "#"), 16, 24)
	if err != nil || len(strings.TrimPrefix(text, "#")) != len("rrggbb") {
		return color.NRGBA{}, fmt.Errorf("%q is no colour; give one such as black, or such as #1b9e77", text)
	}
	return rgb(uint32(hex)), nil
}

// Entry is one of the legend's that can be given a [Look].
type Entry struct {
	Label     string
	HasSymbol bool
}

func (k key) takesLook() bool {
	return k.mark == markSeries || k.mark == markLine && k.ink >= 0 || k.mark == markDot && k.ink != inkFaint
}

// Entries lists the groups, or else the data and their curves.
func (f *Figure) Entries() (entries []Entry) {
	for _, k := range f.keys {
		if k.takesLook() && len(entries) < len(Looks{}) {
			entries = append(entries, Entry{k.label, k.mark != markLine})
		}
	}
	return entries
}

// dress gives a pen the colours and symbols of the figure's style.
func (f *Figure) dress(p *pen) {
	isDark := func(c color.NRGBA) bool { return max(c.R, c.G, c.B) < 0x50 }
	if f.style.BlackAxes && !isDark(p.theme.Background) {
		p.theme.Text = rgb(0)
	}
	if f.style.BlackAxes {
		p.theme.axes = p.theme.Text
	}
	p.theme.chosen, p.symbols = map[ink]color.NRGBA{}, map[int]int{}
	for _, k := range f.keys {
		look := f.style.Looks.Of(k.label)
		if colour, err := colourOf(look.Colour); err == nil && k.takesLook() {
			if isDark(colour) && isDark(p.theme.Background) { // it is for paper, and would not show here
				colour = p.theme.Text
			}
			p.theme.chosen[k.ink] = colour
		}
		if symbol := slices.Index(Symbols(), look.Symbol); symbol >= 0 && k.takesLook() {
			p.symbols[k.shape] = symbol
		}
	}
}
