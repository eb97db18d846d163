package platemap

import (
	"image/color"
	"math"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/wells"
	"github.com/pithfit/pith/app/window/look"
	"github.com/pithfit/pith/app/window/ui"
)

// margin is the room for the letters and the numbers.
const margin = 20

// picture draws a plate, and selects a block of it. A well's colour tells what it holds, and its depth the reading.
type picture struct {
	widget.BaseWidget

	plate    *wells.Plate
	whole    wells.Block
	selected wells.Block
	onSelect func()

	anchor, end wells.Well // of the press of the button; they differ after one on a letter or a number
}

func newPicture(plate *wells.Plate, onSelect func()) *picture {
	p := &picture{plate: plate, whole: plate.Whole(), onSelect: onSelect}
	p.ExtendBaseWidget(p)
	return p
}

func (p *picture) pitch() fyne.Size {
	rows, columns := p.whole.Size()
	return fyne.NewSize((p.Size().Width-margin)/float32(columns), (p.Size().Height-margin)/float32(rows))
}

func (p *picture) wellAt(at fyne.Position) wells.Well {
	row, column := int((at.Y-margin)/p.pitch().Height), int((at.X-margin)/p.pitch().Width)
	return wells.Well{Row: max(0, min(row, p.whole.Last.Row)), Column: max(0, min(column, p.whole.Last.Column))}
}

// MouseDown selects a well, or a row or a column from its margin. Shift extends the selection.
func (p *picture) MouseDown(event *desktop.MouseEvent) {
	if at := event.Position; event.Modifier&fyne.KeyModifierShift == 0 {
		p.anchor, p.end = p.wellAt(at), p.wellAt(at)
		if at.X < margin {
			p.end.Column = p.whole.Last.Column
		}
		if at.Y < margin {
			p.end.Row = p.whole.Last.Row
		}
	}
	p.extend(event.Position)
}

func (p *picture) extend(to fyne.Position) {
	w := p.wellAt(to)
	p.selected = wells.Block{First: wells.Between(p.anchor, w).First, Last: wells.Between(p.end, w).Last}
	p.onSelect()
}

func (p *picture) MouseUp(*desktop.MouseEvent)   {}
func (p *picture) Dragged(event *fyne.DragEvent) { p.extend(event.Position) }
func (p *picture) DragEnd()                      {}

// drawnWell is the parts of one well.
type drawnWell struct {
	wells.Well
	back           *canvas.Rectangle
	label, reading *canvas.Text
}

func (p *picture) CreateRenderer() fyne.WidgetRenderer {
	var drawn []drawnWell
	var parts []fyne.CanvasObject
	text := func(words string) *canvas.Text {
		t := &canvas.Text{Text: words, Alignment: fyne.TextAlignCenter, TextSize: theme.CaptionTextSize(), Color: theme.Color(look.Faint)}
		parts = append(parts, t)
		return t
	}
	for _, w := range p.whole.Wells() {
		back := &canvas.Rectangle{CornerRadius: 7}
		parts = append(parts, back)
		drawn = append(drawn, drawnWell{w, back, text(""), text("")})
	}
	var letters, numbers []*canvas.Text
	for row := range p.whole.Last.Row + 1 {
		letters = append(letters, text(string(rune('A'+row))))
	}
	for column := range p.whole.Last.Column + 1 {
		numbers = append(numbers, text(strconv.Itoa(column+1)))
	}
	frame := &canvas.Rectangle{StrokeWidth: 2.5, StrokeColor: theme.Color(theme.ColorNameForeground), CornerRadius: 7}
	least := func() fyne.Size { return fyne.NewSize(560, 340) }
	return &ui.Drawing{Owner: p, Parts: append(parts, frame), Least: least, Arrange: func(fyne.Size) {
		pitch, first := p.pitch(), p.selected.First
		for i, letter := range letters {
			ui.Put(letter, 0, margin+float32(i)*pitch.Height, margin, pitch.Height)
		}
		for i, number := range numbers {
			ui.Put(number, margin+float32(i)*pitch.Width, 0, pitch.Width, margin)
		}
		p.draw(drawn)
		rows, columns := p.selected.Size()
		ui.Put(frame, margin+float32(first.Column)*pitch.Width, margin+float32(first.Row)*pitch.Height,
			float32(columns)*pitch.Width, float32(rows)*pitch.Height)
	}}
}

func (p *picture) draw(drawn []drawnWell) {
	const gap, roomy = 2, 40
	pitch, rows, series := p.pitch(), p.plate.Rows(), p.plate.Names(wells.Series)
	readings := &p.plate.Readings.Columns[max(1, p.plate.Grid)]
	finite := append(slices.DeleteFunc(slices.Clone(readings.Values), math.IsNaN), 0)
	low, high, isRoomy := slices.Min(finite), slices.Max(finite), pitch.Width >= roomy
	for _, d := range drawn {
		mark, depth, reading := p.plate.Marks[d.Well], 0.0, ""
		if row, read := rows[d.Well]; read && math.IsNaN(readings.Values[row]) {
			reading = prose.Shorten(readings.Cell(row), 6)
		} else if read {
			depth, reading = (readings.Values[row]-low)/max(high-low, math.SmallestNonzeroFloat64), short(readings.Values[row])
		}
		hue := hueOf(mark, series)
		d.back.StrokeColor, d.back.StrokeWidth = hue, ui.Either[float32](mark.Role == "", 0, 1.5)
		hue.A = uint8(20 + 110*depth)
		d.back.FillColor = hue
		d.label.Text, d.reading.Text = labelOf(mark, isRoomy), ui.Either(isRoomy, reading, "")
		d.label.Color, d.reading.Color = theme.Color(theme.ColorNameForeground), theme.Color(theme.ColorNameForeground)
		d.label.TextStyle.Bold, d.label.TextSize = isRoomy, ui.Either(isRoomy, theme.CaptionTextSize(), 8)
		x, y := margin+float32(d.Column)*pitch.Width, margin+float32(d.Row)*pitch.Height
		ui.Put(d.back, x+gap, y+gap, pitch.Width-2*gap, pitch.Height-2*gap)
		ui.Put(d.label, x, y, pitch.Width, ui.Either(isRoomy, 0.7*pitch.Height, pitch.Height))
		ui.Put(d.reading, x, y+0.35*pitch.Height, pitch.Width, 0.65*pitch.Height)
		d.back.Refresh()
		d.label.Refresh()
		d.reading.Refresh()
	}
}

func short(v float64) string { return prose.Number(prose.Round(v, 3), 6) }

// hueOf gives each series the colour that it will have on the plot, and the samples the next.
func hueOf(mark wells.Mark, series []string) color.NRGBA {
	switch palette := look.Chart(); mark.Role {
	case wells.Series:
		return palette.Color(slices.Index(series, mark.Name))
	case wells.Sample:
		return palette.Color(max(1, len(series)))
	case "":
		return palette.Faint
	default:
		own := slices.Index(series, mark.Name)
		return ui.Either(own < 0, palette.Text, palette.Color(max(0, own)))
	}
}

func labelOf(mark wells.Mark, isRoomy bool) string {
	switch mark.Role {
	case wells.Series:
		return ui.Either(isRoomy, short(mark.Amount), prose.Number(prose.Round(mark.Amount, ui.Either(mark.Amount < 1, 1, 2)), 4))
	case wells.Sample:
		return prose.Shorten(mark.Name, ui.Either(isRoomy, 7, 4))
	default:
		return map[wells.Role]string{wells.Blank: ui.Either(isRoomy, "Blank", "B"), wells.Zero: "0%", wells.Full: "100%"}[mark.Role]
	}
}
