package ranking

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/window/look"
	"github.com/pithfit/pith/app/window/ui"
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
		width := ui.NewCaption(info.Name + "↑").Small().Bold().MinSize().Width
		c := number(info.Name, max(41, width-4), func(l *line) float64 {
			if bits, ok := l.behind[info.ID]; ok {
				return bits
			}
			return math.Inf(1)
		}, bitsBehind)
		c.code = info.ID
		columns = append(columns, c)
	}
	weight := rankingColumn{
		title: "Weight", width: 46, align: fyne.TextAlignTrailing,
		text:    func(l *line) string { return percent(l.Weight) },
		compare: func(a, b *line) int { return cmp.Compare(b.Weight, a.Weight) },
	}
	return append(columns, weight)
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
		ui.Put(cells[i], x, top, width, height)
		x += width + cellGap
		if i == columnRank {
			x += 3
		}
	}
	return x + 5
}

// newHeader has two rows: what the columns of the codes and the bar mean, and the columns' titles.
func newHeader(columns []rankingColumn, titles []fyne.CanvasObject) fyne.CanvasObject {
	behind := ui.NewCaption("Bits behind the best").Small().Faint()
	rule := ui.NewPatch(theme.ColorNameSeparator, look.None, 0)
	behind.Align = fyne.TextAlignCenter
	names := []*ui.Caption{ui.NewCaption("Model").Small().Faint(), ui.NewCaption("Data").Small().Faint()}
	keys := []*ui.Patch{ui.NewPatch(theme.ColorNamePrimary, look.None, 1), ui.NewPatch(look.DataBits, look.None, 1)}
	const height = 18
	return container.New(ui.Arrangement{
		Least: func() fyne.Size { return fyne.NewSize(0, 2*height+2) },
		Arrange: func(size fyne.Size) {
			bar := placeCells(columns, titles, height, size.Width, height)
			from, to := titles[firstCodeColumn].Position().X+8, titles[len(titles)-1].Position().X-cellGap
			ui.Put(behind, from, -1, to-from, height)
			ui.Put(rule, from, height-1, to-from, 1)
			for i := range names {
				ui.Put(keys[i], bar, float32(i)*height+5, 7, 8)
				ui.Put(names[i], bar+11, float32(i)*height, barWidth, height)
			}
		},
	}, append([]fyne.CanvasObject{behind, rule, names[0], names[1], keys[0], keys[1]}, titles...)...)
}
