package ranking

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/window/look"
	"github.com/pithfit/pith/app/window/ui"
	"github.com/pithfit/pith/registry"
)

// rankingColumn is a column of text in the ranking.
type rankingColumn struct {
	title   string
	code    string  // the id of the code whose bits it shows, if any
	ranks   bool    // it shows the bits of whichever code is in use
	width   float32 // 0 takes what is left
	align   fyne.TextAlign
	text    func(*line) string
	compare func(a, b *line) int
}

// The columns before those of the bits.
const (
	columnRank = iota
	columnName
	columnSize
	firstCodeColumn
)

const (
	pinWidth  = 22
	barWidth  = 76
	cellGap   = 5
	rowHeight = 19
)

func numberColumn(title string, width float32, value func(*line) float64, write func(float64) string) rankingColumn {
	return rankingColumn{
		title: title, width: width, align: fyne.TextAlignTrailing,
		text:    func(l *line) string { return write(value(l)) },
		compare: func(a, b *line) int { return cmp.Compare(value(a), value(b)) },
	}
}

// greatestFirst makes a column sort downwards.
func greatestFirst(c rankingColumn) rankingColumn {
	upwards := c.compare
	c.compare = func(a, b *line) int { return upwards(b, a) }
	return c
}

// rankingColumns has a column for each of codes. With none it has the code in use, and R² if that applies.
func rankingColumns(codes []registry.Scorer, isCurve bool) []rankingColumn {
	whole := func(v float64) string { return strconv.Itoa(int(v)) }
	byName := func(a, b *line) int { return cmp.Compare(strings.ToLower(a.name), strings.ToLower(b.name)) }
	columns := []rankingColumn{
		numberColumn("#", 23, func(l *line) float64 { return float64(l.Rank) }, whole),
		{title: "Candidate", text: func(l *line) string { return l.name }, compare: byName},
		numberColumn("Par.", 30, func(l *line) float64 { return float64(l.Fit.Summary.FreeParameters()) }, whole),
	}
	for _, code := range codes {
		columns = append(columns, codeColumn(code.Info()))
	}
	if len(codes) == 0 {
		behind := numberColumn("Bits behind", 80, func(l *line) float64 { return l.Behind }, bitsBehind)
		behind.ranks = true
		columns = append(columns, behind)
	}
	if len(codes) == 0 && isCurve {
		r2 := numberColumn("R²", 56, func(l *line) float64 { return l.r2 }, rSquared)
		columns = append(columns, greatestFirst(r2))
	}
	weight := numberColumn("Weight", 50, func(l *line) float64 { return l.Weight }, percent)
	return append(columns, greatestFirst(weight))
}

func codeColumn(code registry.ScorerInfo) rankingColumn {
	width := ui.NewCaption(code.Name + "↑").Small().Bold().MinSize().Width
	c := numberColumn(code.Name, max(41, width-4), func(l *line) float64 {
		if bits, ok := l.behind[code.ID]; ok {
			return bits
		}
		return math.Inf(1)
	}, bitsBehind)
	c.code = code.ID
	return c
}

// inUse reports whether the column is of the code that orders the rows.
func (c rankingColumn) inUse(code string) bool { return c.ranks || c.code == code }

func rSquared(r2 float64) string {
	if r2 < -9 {
		return "< −9"
	}
	return prose.Fixed(r2, 4)
}

func bitsBehind(bits float64) string {
	switch {
	case math.IsInf(bits, 0):
		return "–"
	case bits == 0:
		return "best"
	case bits < 99.95:
		return prose.Fixed(bits, 1)
	case bits < 1e4:
		return prose.Fixed(bits, 0)
	case bits < 999_500:
		return prose.Fixed(bits/1e3, 0) + "k"
	}
	return prose.Number(bits/1e6, 2) + "M"
}

func percent(share float64) string {
	switch {
	case share < 0.005:
		return "<1%"
	case share >= 0.995 && share < 1:
		return ">99%"
	}
	return prose.Fixed(100*share, 0) + "%"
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
		ui.Put(cells[i], x, top, width, height)
		x += width + cellGap
		if i == columnRank {
			x += 3
		}
	}
	return x + 5
}

// newHeader has the columns' titles, with the colours of the bar as its own. Above several codes it says what they are.
func newHeader(columns []rankingColumn, titles []fyne.CanvasObject) fyne.CanvasObject {
	const height = 18
	behind := ui.NewCaption("Bits behind the best").Small().Faint()
	behind.Align = fyne.TextAlignCenter
	rule := ui.NewPatch(theme.ColorNameSeparator, look.None, 0)
	model, data := ui.NewCaption("Model").Small(), ui.NewCaption("+ data").Small().Faint()
	model.Color = theme.ColorNamePrimary
	key := ui.Row(4, model, data)
	var top float32 = height
	if columns[firstCodeColumn].ranks {
		top, behind.Hidden, rule.Hidden = 0, true, true
	}
	return container.New(ui.Arrangement{
		Least: func() fyne.Size { return fyne.NewSize(0, top+height+2) },
		Arrange: func(size fyne.Size) {
			bar := placeCells(columns, titles, top, size.Width, height)
			from, to := titles[firstCodeColumn].Position().X+8, titles[len(titles)-1].Position().X-cellGap
			ui.Put(behind, from, -1, to-from, height)
			ui.Put(rule, from, height-1, to-from, 1)
			ui.Put(key, bar, top, barWidth, height)
		},
	}, append([]fyne.CanvasObject{behind, rule, key}, titles...)...)
}
