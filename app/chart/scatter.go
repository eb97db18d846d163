package chart

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"sync"

	"github.com/pithfit/pith/registry/censor"
)

// manyPoints is the most that are drawn one by one. More become a cloud.
const manyPoints = 2000

// scatter is a layer of points.
type scatter struct {
	x, y  []float64
	bars  []float64     // half-lengths of error bars, or nil
	xBars []float64     // the same for x
	sides []censor.Side // or nil, if no point is a limit
	names []string      // for Pick, or nil
	mark  mark
	ink   ink
	size  float64 // of a dot or a ring, relative to the usual; 0 means 1
	inert bool    // cannot be picked
	means bool    // of the data: inert, but missed if it is not shown
	shape int     // of a dot, as an index of the symbols
	group int     // for Pick

	series []uint8 // each dot's ink and shape, or nil if they are all alike

	logs [2]struct {
		once   sync.Once
		values []float64
	}
}

// warped returns x (0) or y (1) as its axis spaces it. Logarithms are kept, since taking a million costs
// more than drawing them.
func (s *scatter) warped(which int, on *scale) []float64 {
	values := [2][]float64{s.x, s.y}[which]
	if on.warp == linear {
		return values
	}
	kept := &s.logs[which] // an axis has one warp besides the linear
	kept.once.Do(func() {
		kept.values = make([]float64, len(values))
		for i, v := range values {
			kept.values[i] = on.forward(v)
		}
	})
	return kept.values
}

// notPositive counts the points that a log axis has no place for.
func (s *scatter) notPositive(a *area) (count int) {
	logX, logY := a.x.warp == logarithmic && !a.x.broken(), a.y.warp == logarithmic
	if s.inert && !s.means || !logX && !logY {
		return 0
	}
	for i, x := range s.x {
		if logX && x <= 0 || logY && s.y[i] <= 0 {
			count++
		}
	}
	return count
}

func (s *scatter) draw(p *pen, a *area) {
	xs, ys := s.warped(0, &a.x), s.warped(1, &a.y)
	s.drawLimits(p, a, xs, ys)
	var visible []int
	for i, x := range xs {
		if x >= a.x.low && x <= a.x.high && ys[i] >= a.y.low && ys[i] <= a.y.high && !s.isLimit(i) {
			if visible = append(visible, i); len(visible) > manyPoints {
				s.cloud(p, a, xs, ys)
				return
			}
		}
	}
	crowding := math.Min(1, math.Log10(max(1, float64(len(visible))/60))/1.5)
	radius, shade := 3-1.5*crowding, p.theme.ink(s.ink)
	if s.size > 0 {
		radius *= s.size
	}
	if s.bars != nil {
		bar := faded(shade, 0.55-0.35*crowding)
		for _, i := range visible {
			if s.bars[i] == 0 {
				continue
			}
			x := a.x.place(s.x[i])
			ends := [2]float64{a.level(s.y[i] - s.bars[i]), a.level(s.y[i] + s.bars[i])}
			p.rule(bar, spot{x, ends[0]}, spot{x, ends[1]})
			for _, y := range ends {
				if crowding < 0.3 && y > a.top() && y < a.bottom() {
					p.rule(bar, spot{x - 2, y}, spot{x + 2, y})
				}
			}
		}
	}
	if s.xBars != nil {
		s.drawXBars(p, a, visible, faded(shade, 0.55-0.35*crowding), crowding < 0.3)
	}
	for _, i := range visible {
		switch at := a.place(s.x[i], s.y[i]); s.mark {
		case markCross:
			p.cross(shade, at, radius+0.6)
		case markRing:
			p.ring(shade, at, 7*cmp.Or(s.size, 1))
		default:
			shape := s.shape
			if s.series != nil {
				shape, shade = int(s.series[i]), p.theme.ink(ink(s.series[i]))
			}
			p.symbol(shape, faded(shade, 0.9-0.25*crowding), at, radius)
		}
	}
}

func (s *scatter) drawXBars(p *pen, a *area, rows []int, shade color.NRGBA, capped bool) {
	for _, i := range rows {
		if s.xBars[i] == 0 {
			continue
		}
		y := a.y.place(s.y[i])
		for _, end := range [2]float64{s.x[i] - s.xBars[i], s.x[i] + s.xBars[i]} {
			x := a.x.from // which a bar that passes 0 reaches, on a log axis
			if place := a.x.place(end); place > x {
				x = min(place, a.x.to)
			}
			p.rule(shade, spot{a.x.place(s.x[i]), y}, spot{x, y})
			if capped && x > a.x.from && x < a.x.to {
				p.rule(shade, spot{x, y - 2}, spot{x, y + 2})
			}
		}
	}
}

// cloud draws many points in time proportional to their number plus the panel's area. Every point is
// counted into a cell of one unit, and every cell that holds any is drawn, darker the more it holds. So
// no outlier and no narrow peak is lost, as it would be if rows were skipped.
func (s *scatter) cloud(p *pen, a *area, xs, ys []float64) {
	columns, rows := int(a.x.length())+1, int(a.y.length())+1
	counts := make([]uint32, columns*rows)
	x0, x1, y0, y1 := a.x.low, a.x.high, a.y.low, a.y.high
	perX, perY := a.x.length()/(x1-x0), a.y.length()/(y1-y0)
	for i, x := range xs {
		if y := ys[i]; x >= x0 && x <= x1 && y >= y0 && y <= y1 && !s.isLimit(i) {
			counts[min(int((y1-y)*perY), rows-1)*columns+min(int((x-x0)*perX), columns-1)]++
		}
	}
	most := uint32(8)
	for _, count := range counts {
		most = max(most, count)
	}
	// The greatest depth leaves a curve visible on top.
	var depths [256]uint32
	for count := 1; count < len(depths); count++ {
		depths[count] = uint32(256 * (0.42 + 0.28*math.Log(float64(count))/math.Log(float64(min(most, 255)))))
		if s.mark == markCross {
			depths[count] /= 2
		}
	}

	disc, side := discOf(1.25 * p.detail)
	corner := image.Pt(int(math.Round(a.left()*p.detail+p.detail/2))-side/2, int(math.Round(a.top()*p.detail+p.detail/2))-side/2)
	mask := image.NewAlpha(image.Rectangle{corner, corner.Add(image.Pt(int(float64(columns)*p.detail)+side, int(float64(rows)*p.detail)+side))})
	for row := range rows {
		for column, count := range counts[row*columns : (row+1)*columns] {
			if count == 0 {
				continue
			}
			depth, at := depths[min(count, 255)], int(float64(row)*p.detail)*mask.Stride+int(float64(column)*p.detail)
			for line := range side {
				pixels := mask.Pix[at+line*mask.Stride:][:side]
				for k, cover := range disc[line*side:][:side] {
					pixels[k] = max(pixels[k], uint8(cover*depth>>8))
				}
			}
		}
	}
	p.stencil(p.theme.ink(s.ink), mask)
}

// discOf returns how much of each pixel of a square a disc covers, from 0 to 255.
func discOf(radius float64) (cover []uint32, side int) {
	side = int(math.Ceil(2 * radius))
	middle := float64(side-1) / 2
	for i := range side * side {
		distance := math.Hypot(float64(i%side)-middle, float64(i/side)-middle)
		cover = append(cover, uint32(255*max(0, min(1, radius+0.5-distance))))
	}
	return cover, side
}
