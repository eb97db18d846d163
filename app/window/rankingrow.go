package window

import (
	"cmp"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/registry"
)

// rankingColumn is a column of text in the ranking.
type rankingColumn struct {
	title   string
	code    string  // the id of the code whose bits it shows, if any
	width   float32 // 0 takes what is left
	align   fyne.TextAlign
	text    func(*line) string
	compare func(a, b *line) int
}

// The columns before those of the codes.
const (
	columnRank = iota
	columnName
	columnSize
	firstCodeColumn
)

const (
	pinWidth  = 22
	barWidth  = 58
	cellGap   = 5
	rowHeight = 19
)

func rankingColumns(reg *registry.Registry) []rankingColumn {
	number := func(title string, width float32, value func(*line) float64, write func(float64) string) rankingColumn {
		return rankingColumn{
			title: title, width: width, align: fyne.TextAlignTrailing,
			text:    func(l *line) string { return write(value(l)) },
			compare: func(a, b *line) int { return cmp.Compare(value(a), value(b)) },
		}
	}
	whole := func(v float64) string { return strconv.Itoa(int(v)) }
	columns := []rankingColumn{
		number("#", 23, func(l *line) float64 { return float64(l.Rank) }, whole),
		{title: "Candidate", text: func(l *line) string { return l.name },
			compare: func(a, b *line) int { return cmp.Compare(strings.ToLower(a.name), strings.ToLower(b.name)) }},
		number("Par.", 30, func(l *line) float64 { return float64(l.Fit.Summary.FreeParameters()) }, whole),
	}
	for _, scorer := range reg.Scorers() {
		info := scorer.Info()
		width := fyne.MeasureText(info.Name+"↑", theme.Size(theme.SizeNameCaptionText), fyne.TextStyle{Bold: true}).Width
		c := number(info.Name, max(41, width-4), func(l *line) float64 {
			if bits, ok := l.behind[info.ID]; ok {
				return bits
			}
			return math.Inf(1)
		}, bitsBehind)
		c.code = info.ID
		columns = append(columns, c)
	}
	return append(columns, number("Weight", 46, func(l *line) float64 { return -l.Weight }, func(v float64) string { return percent(-v) }))
}

func bitsBehind(bits float64) string {
	switch {
	case math.IsInf(bits, 0):
		return "–"
	case bits == 0:
		return "best"
	case bits < 99.95:
		return analysis.Fixed(bits, 1)
	case bits < 1e4:
		return analysis.Fixed(bits, 0)
	case bits < 999_500:
		return analysis.Fixed(bits/1e3, 0) + "k"
	}
	return analysis.Number(bits/1e6, 2) + "M"
}

func percent(share float64) string {
	switch {
	case share < 0.005:
		return "<1%"
	case share >= 0.995 && share < 1:
		return ">99%"
	}
	return analysis.Fixed(100*share, 0) + "%"
}

// placeCells lays one object a column across a row, and returns where the bar starts.
func placeCells(columns []rankingColumn, cells []fyne.CanvasObject, top, width, height float32) float32 {
	spare := width - pinWidth - barWidth - 18
	for _, c := range columns {
		spare -= c.width + cellGap
	}
	x := float32(pinWidth)
	for i, c := range columns {
		width := cmp.Or(c.width, spare)
		put(cells[i], x, top, width, height)
		x += width + cellGap
		if i == columnRank {
			x += 3
		}
	}
	return x + 5
}

// newHeader has two rows: what the columns of the codes and the bar mean, and the columns' titles.
func newHeader(columns []rankingColumn, titles []fyne.CanvasObject) fyne.CanvasObject {
	behind, rule := newCaption("Bits behind the best").small().faint(), newPatch(theme.ColorNameSeparator, colorNone, 0)
	behind.align = fyne.TextAlignCenter
	names := []*caption{newCaption("Model").small().faint(), newCaption("Data").small().faint()}
	keys := []*patch{newPatch(theme.ColorNamePrimary, colorNone, 1), newPatch(colorDataBits, colorNone, 1)}
	const height = 18
	return container.New(arrangement{
		least: func() fyne.Size { return fyne.NewSize(0, 2*height+2) },
		arrange: func(size fyne.Size) {
			bar := placeCells(columns, titles, height, size.Width, height)
			from, to := titles[firstCodeColumn].Position().X+8, titles[len(titles)-1].Position().X-cellGap
			put(behind, from, -1, to-from, height)
			put(rule, from, height-1, to-from, 1)
			for i := range names {
				put(keys[i], bar, float32(i)*height+5, 7, 8)
				put(names[i], bar+11, float32(i)*height, barWidth, height)
			}
		},
	}, append([]fyne.CanvasObject{behind, rule, names[0], names[1], keys[0], keys[1]}, titles...)...)
}

// rankingRow shows one line at a time.
type rankingRow struct {
	widget.BaseWidget
	panel *rankingPanel
	at    int
	line  line
	pin   int // its place among the pins, or −1

	back, data, parameters *patch
	cells                  []*caption
	reason                 *caption
}

func newRankingRow(p *rankingPanel) *rankingRow {
	r := &rankingRow{
		panel: p, reason: newCaption("").small().faint(), back: newPatch(colorNone, colorNone, 5),
		data: newPatch(colorDataBits, colorNone, 0), parameters: newPatch(theme.ColorNamePrimary, colorNone, 0),
	}
	for _, c := range p.columns {
		cell := newCaption("")
		cell.align = c.align
		r.cells = append(r.cells, cell)
	}
	r.ExtendBaseWidget(r)
	return r
}

func (r *rankingRow) show(at int) {
	p, d := r.panel, r.panel.w.doc
	if d == nil || p.shown == nil {
		return
	}
	r.at, r.line = at, p.lines[at]
	l, chosen := &r.line, d.chosen()
	r.pin = slices.IndexFunc(d.pinned, l.holds)
	r.back.fill = either(chosen != nil && l.holds(chosen.Info.ID), theme.ColorNameSelection, colorNone)
	for i, c := range p.columns {
		cell := r.cells[i]
		cell.text, cell.color, cell.style.Bold = "", colorFaint, false
		if l.Rank > 0 || i == columnName {
			cell.text = c.text(l)
		}
		if l.Rank > 0 && (i == columnName || c.code == p.shown.Standings.Score) {
			cell.color, cell.style.Bold = theme.ColorNameForeground, l.Rank == 1
		}
		if l.Rank > 0 && i == columnSize && len(l.Fit.Warnings) > 0 {
			cell.text, cell.color, cell.style.Bold = "! "+cell.text, theme.ColorNameWarning, true
		}
	}
	r.reason.text = l.reason
	r.Refresh()
}

func (r *rankingRow) Tapped(event *fyne.PointEvent) {
	p := r.panel
	if r.at >= len(p.lines) {
		return
	}
	p.w.Canvas().Focus(p.list)
	if event.Position.X < pinWidth+4 {
		p.pin(r.at)
	} else {
		p.w.choose(r.line.id)
	}
}

func (r *rankingRow) CreateRenderer() fyne.WidgetRenderer {
	pin := &canvas.Circle{StrokeWidth: 1.2}
	var cells []fyne.CanvasObject
	for _, cell := range r.cells {
		cells = append(cells, cell)
	}
	return &drawing{
		owner: r, parts: append([]fyne.CanvasObject{r.back, pin, r.parameters, r.data, r.reason}, cells...),
		least: func() fyne.Size { return fyne.NewSize(0, rowHeight) },
		arrange: func(size fyne.Size) {
			put(r.back, 4, -1, size.Width-8, size.Height+2)
			put(pin, 11, size.Height/2-5.5, 11, 11)
			pin.FillColor, pin.StrokeColor, pin.Hidden = color.Transparent, theme.Color(colorDataBits), r.line.Rank == 0
			if r.pin >= 0 {
				pin.FillColor = chartTheme().Color(r.pin + 1)
				pin.StrokeColor = pin.FillColor
			}
			bar := placeCells(r.panel.columns, cells, 0, size.Width, size.Height)
			put(r.parameters, bar, size.Height/2-4, barWidth*r.line.parameters, 8)
			put(r.data, bar+barWidth*r.line.parameters, size.Height/2-4, barWidth*r.line.data, 8)
			from := cells[columnSize].Position().X
			put(r.reason, from, 0, size.Width-from-10, size.Height)
		},
	}
}
