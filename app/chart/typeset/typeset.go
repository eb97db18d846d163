// Package typeset sets a line of text in any script as outlines, which every kind of picture draws alike. It takes
// each character from the first font that has it, and makes superscripts and subscripts of ordinary characters.
//
// No font is read until a line is set, and the computer's own only for a character that the built-in ones lack.
package typeset

import (
	"slices"
	"unicode"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
	"gonum.org/v1/plot/vg"
)

// Mark stands for a character that no font has.
const Mark = '\uFFFD'

// Line is a line of text that has been set. Its lengths are in ems, from the left end of its baseline, with y upwards.
type Line struct {
	Width   float64
	Missing []rune // the characters for which a Mark stands

	glyphs []glyph
}

// glyph is an outline in its font's units, and its place in a line.
type glyph struct {
	segments    []opentype.Segment
	x, y, scale float64
}

// The size and height of superscripts and subscripts, in ems.
const (
	scriptSize = 0.68
	raised     = 0.36
	lowered    = -0.16
)

// Set sets a line.
func Set(text string) Line {
	const em = 1024 // the size at which it is shaped, so that rounding is of no account
	var line Line
	fonts, letters := newFaces(), []rune(norm.NFC.String(text))
	rises := make([]float64, len(letters))
	for i, r := range letters {
		letters[i], rises[i] = onBaseline(r)
		if !isUnseen(r) && fonts.find(letters[i]) == nil {
			letters[i], line.Missing = Mark, append(line.Missing, r)
		}
	}
	var segmenter shaping.Segmenter
	var shaper shaping.HarfbuzzShaper
	whole := shaping.Input{Text: letters, RunEnd: len(letters), Direction: di.DirectionLTR, Size: fixed.I(em)}
	for _, run := range leftToRight(segmenter.Split(whole, fonts)) {
		if run.RunStart == run.RunEnd {
			continue
		}
		for _, g := range shaper.Shape(run).Glyphs {
			size, rise := 1.0, rises[g.TextIndex()]
			if rise != 0 {
				size = scriptSize
			}
			inEms := func(length fixed.Int26_6) float64 { return size * float64(length) / float64(fixed.I(em)) }
			line.glyphs = append(line.glyphs, glyph{
				segments: outlineOf(run.Face, g.GlyphID), scale: size / float64(run.Face.Upem()),
				x: line.Width + inEms(g.XOffset), y: rise + inEms(g.YOffset),
			})
			line.Width += inEms(g.Advance)
		}
	}
	return line
}

// onBaseline gives the ordinary form of a superscript or a subscript, and its height. Any other character is its own.
func onBaseline(r rune) (_ rune, rise float64) {
	switch {
	case '₀' <= r && r <= 'ₜ', 'ᵢ' <= r && r <= 'ᵪ', r == 'ⱼ':
		rise = lowered
	case '⁰' <= r && r <= 'ⁿ', r == '¹', r == '²', r == '³', 'ʰ' <= r && r <= 'ʸ', 'ˠ' <= r && r <= 'ˤ', 'ᴬ' <= r && r <= 'ᵡ', 'ᶛ' <= r && r <= 'ᶿ':
		rise = raised
	default:
		return r, 0
	}
	ordinary := []rune(norm.NFKC.String(string(r)))[0]
	if ordinary == r {
		return r, 0
	}
	return ordinary, rise
}

// isUnseen reports whether a character only spaces, joins or directs those around it.
func isUnseen(r rune) bool {
	return unicode.IsSpace(r) || unicode.In(r, unicode.Cf, unicode.Variation_Selector)
}

// leftToRight puts runs, which are in the order of reading, in the order in which they stand. A line reads in the
// direction of its first run.
func leftToRight(runs []shaping.Input) []shaping.Input {
	if len(runs) == 0 {
		return nil
	}
	own := runs[0].Direction
	for from := 0; from < len(runs); from++ {
		to := from
		for to < len(runs) && runs[to].Direction != own {
			to++
		}
		slices.Reverse(runs[from:to])
		from = to
	}
	if own == di.DirectionRTL {
		slices.Reverse(runs)
	}
	return runs
}

// Outline is the line as a path to fill, with the left end of its baseline at a point.
func (l Line) Outline(at vg.Point, size float64) (path vg.Path) {
	for _, g := range l.glyphs {
		place := func(p opentype.SegmentPoint) vg.Point {
			return at.Add(vg.Point{X: vg.Length(size * (g.x + g.scale*float64(p.X))), Y: vg.Length(size * (g.y + g.scale*float64(p.Y)))})
		}
		for _, segment := range g.segments {
			first, second := place(segment.Args[0]), place(segment.Args[1])
			switch segment.Op {
			case opentype.SegmentOpMoveTo:
				path.Move(first)
			case opentype.SegmentOpLineTo:
				path.Line(first)
			case opentype.SegmentOpQuadTo: // as a cubic, which is all that a PDF has
				toward := func(end vg.Point) vg.Point { return end.Add(first.Sub(end).Scale(2.0 / 3)) }
				path.CubeTo(toward(path[len(path)-1].Pos), toward(second), second)
			case opentype.SegmentOpCubeTo:
				path.CubeTo(first, second, place(segment.Args[2]))
			}
		}
	}
	return path
}
