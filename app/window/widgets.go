package window

import (
	"sort"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/analysis"
)

// drawing is the renderer of a widget that arranges and colours its parts in one function.
type drawing struct {
	owner   fyne.Widget
	parts   []fyne.CanvasObject
	least   func() fyne.Size
	arrange func(fyne.Size)
}

func (d *drawing) Destroy()                     {}
func (d *drawing) Layout(size fyne.Size)        { d.arrange(size) }
func (d *drawing) MinSize() fyne.Size           { return d.least() }
func (d *drawing) Objects() []fyne.CanvasObject { return d.parts }

func (d *drawing) Refresh() {
	d.arrange(d.owner.Size())
	for _, part := range d.parts {
		part.Refresh()
	}
}

// caption is one line of text with no padding, cut with an ellipsis to the width that it is given.
// A Label is several times as costly, which tells in a table.
type caption struct {
	widget.BaseWidget
	text    string
	color   fyne.ThemeColorName
	size    fyne.ThemeSizeName
	style   fyne.TextStyle
	align   fyne.TextAlign
	elastic bool // asks for no width
}

func newCaption(text string) *caption {
	c := &caption{text: text, color: theme.ColorNameForeground, size: theme.SizeNameText}
	c.ExtendBaseWidget(c)
	return c
}

func (c *caption) bold() *caption  { c.style.Bold = true; return c }
func (c *caption) faint() *caption { c.color = colorFaint; return c }
func (c *caption) small() *caption { c.size = theme.SizeNameCaptionText; return c }
func (c *caption) cut() *caption   { c.elastic = true; return c }

func (c *caption) set(text string) { c.restyle(text, c.color, c.style.Bold) }

func (c *caption) restyle(text string, color fyne.ThemeColorName, bold bool) {
	if text != c.text || color != c.color || bold != c.style.Bold {
		c.text, c.color, c.style.Bold = text, color, bold
		c.Refresh()
	}
}

func (c *caption) CreateRenderer() fyne.WidgetRenderer {
	text := canvas.NewText("", nil)
	measure := func(s string) fyne.Size { return fyne.MeasureText(s, theme.Size(c.size), c.style) }
	return &drawing{
		owner: c, parts: []fyne.CanvasObject{text},
		least: func() fyne.Size {
			if c.elastic {
				return fyne.NewSize(0, measure("M").Height)
			}
			return measure(c.text)
		},
		arrange: func(size fyne.Size) {
			shown := strings.ReplaceAll(analysis.Shorten(c.text, 300), "\n", " ")
			if measure(shown).Width > size.Width+0.5 {
				runes := []rune(shown)
				over := sort.Search(len(runes), func(n int) bool { return measure(string(runes[:n])+"…").Width > size.Width })
				shown = string(runes[:max(over-1, 0)]) + "…"
			}
			text.Text, text.Color, text.TextSize = shown, theme.Color(c.color), theme.Size(c.size)
			text.TextStyle, text.Alignment = c.style, c.align
			text.Resize(size)
		},
	}
}

// patch is a rectangle in colours of the theme.
type patch struct {
	widget.BaseWidget
	fill, border fyne.ThemeColorName
	radius       float32
}

func newPatch(fill, border fyne.ThemeColorName, radius float32) *patch {
	p := &patch{fill: fill, border: border, radius: radius}
	p.ExtendBaseWidget(p)
	return p
}

func (p *patch) set(fill fyne.ThemeColorName) {
	if fill != p.fill {
		p.fill = fill
		p.Refresh()
	}
}

func (p *patch) CreateRenderer() fyne.WidgetRenderer {
	box := &canvas.Rectangle{CornerRadius: p.radius}
	return &drawing{
		owner: p, parts: []fyne.CanvasObject{box},
		least: func() fyne.Size { return fyne.NewSize(1, 1) },
		arrange: func(size fyne.Size) {
			if box.FillColor = theme.Color(p.fill); p.border != colorNone {
				box.StrokeColor, box.StrokeWidth = theme.Color(p.border), 1
			}
			box.Resize(size)
		},
	}
}

// tile is any content that can be clicked.
type tile struct {
	widget.BaseWidget
	content fyne.CanvasObject
	glow    *patch
	tapped  func()
}

func newTile(content fyne.CanvasObject, tapped func()) *tile {
	t := &tile{content: content, glow: newPatch(colorNone, colorNone, 6), tapped: tapped}
	t.ExtendBaseWidget(t)
	return t
}

func (t *tile) Tapped(*fyne.PointEvent)        { t.tapped() }
func (t *tile) Cursor() desktop.Cursor         { return desktop.PointerCursor }
func (t *tile) MouseIn(*desktop.MouseEvent)    { t.glow.set(theme.ColorNameHover) }
func (t *tile) MouseMoved(*desktop.MouseEvent) {}
func (t *tile) MouseOut()                      { t.glow.set(colorNone) }

func (t *tile) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack(t.content, t.glow))
}

// chip is a small switch.
type chip struct {
	*tile
	label *caption
	back  *patch
}

func newChip(text string, tapped func()) chip {
	c := chip{label: newCaption(text).small().faint(), back: newPatch(colorNone, theme.ColorNameSeparator, 6)}
	c.tile = newTile(container.NewStack(c.back, inset(c.label, 3, 8, 3)), tapped)
	return c
}

func (c chip) light(on bool) {
	c.back.set(either(on, theme.ColorNameSelection, colorNone))
	c.label.restyle(c.label.text, either(on, theme.ColorNamePrimary, colorFaint), false)
}

// tabs is a row of names, one of which is chosen. Unlike Fyne's, it can share its row with other things.
type tabs struct {
	content *fyne.Container
	chosen  int
	changed func(int)

	tiles  []*tile
	labels []*caption
	lines  []*patch
}

func newTabs(changed func(int), names ...string) *tabs {
	t := &tabs{content: container.NewHBox(), changed: changed}
	for i, name := range names {
		label, line := newCaption(name).bold(), newPatch(colorNone, colorNone, 0)
		tile := newTile(container.New(arrangement{
			least: func() fyne.Size { return label.MinSize().AddWidthHeight(18, 14) },
			arrange: func(size fyne.Size) {
				put(label, 9, 0, size.Width-18, size.Height)
				put(line, 6, size.Height-2, size.Width-12, 2)
			},
		}, label, line), func() { t.choose(i) })
		t.tiles, t.labels, t.lines = append(t.tiles, tile), append(t.labels, label), append(t.lines, line)
		t.content.Add(tile)
	}
	t.mark(0)
	return t
}

// mark shows a tab as chosen, and tells nobody.
func (t *tabs) mark(chosen int) {
	t.chosen = chosen
	for i, label := range t.labels {
		label.restyle(label.text, either(i == chosen, theme.ColorNameForeground, colorFaint), true)
		t.lines[i].set(either(i == chosen, theme.ColorNamePrimary, colorNone))
	}
}

func (t *tabs) choose(chosen int) {
	t.mark(chosen)
	t.changed(chosen)
}

// field is an entry that lets its owner see keys first, and says when it loses the focus.
type field struct {
	widget.Entry
	key  func(*fyne.KeyEvent) (handled bool)
	left func()
}

func newField(placeholder string) *field {
	f := &field{}
	f.PlaceHolder, f.Wrapping, f.Scroll = placeholder, fyne.TextWrap(fyne.TextTruncateClip), container.ScrollHorizontalOnly
	f.ExtendBaseWidget(f)
	return f
}

func (f *field) TypedKey(key *fyne.KeyEvent) {
	if f.key == nil || !f.key(key) {
		f.Entry.TypedKey(key)
	}
}

func (f *field) FocusLost() {
	f.Entry.FocusLost()
	if f.left != nil {
		f.left()
	}
}

// SetText drops the selection first. Fyne's keeps it, and the next key then deletes whatever lies there.
func (f *field) SetText(text string) {
	if f.SelectedText() != "" {
		f.Entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyRight})
	}
	f.Entry.SetText(text)
}

// fill replaces the text and puts the cursor at its end.
func (f *field) fill(text string) {
	f.SetText(text)
	f.CursorColumn = len([]rune(text))
	f.Refresh()
}

// newPicker makes a Select that reports the index of a choice, since two columns may have one name.
func newPicker(chosen func(index int)) *widget.Select {
	picker := widget.NewSelect(nil, nil)
	picker.PlaceHolder = "None"
	picker.OnChanged = func(string) { chosen(picker.SelectedIndex()) }
	return picker
}

// offer sets a picker's choices, which must differ, without calling its handler.
func offer(picker *widget.Select, options []string, chosen int) {
	picker.Options, picker.Selected = options, ""
	if chosen >= 0 && chosen < len(options) {
		picker.Selected = options[chosen]
	}
	picker.Refresh()
}

func paragraph(text string) *widget.Label {
	return &widget.Label{Text: text, Wrapping: fyne.TextWrapWord}
}

func quietButton(text string, icon fyne.Resource, tapped func()) *widget.Button {
	return &widget.Button{Text: text, Icon: icon, OnTapped: tapped, Importance: widget.LowImportance}
}

func mainButton(text string, icon fyne.Resource, tapped func()) *widget.Button {
	return &widget.Button{Text: text, Icon: icon, OnTapped: tapped, Importance: widget.HighImportance}
}

func setVisible(object fyne.CanvasObject, visible bool) {
	if visible && !object.Visible() {
		object.Show()
		// Fyne repaints only for an object that it has painted before.
		for _, window := range fyne.CurrentApp().Driver().AllWindows() {
			window.Canvas().Refresh(object)
		}
	} else if !visible && object.Visible() {
		object.Hide()
	}
}

func setEnabled(object fyne.Disableable, enabled bool) {
	if enabled && object.Disabled() {
		object.Enable()
	} else if !enabled && !object.Disabled() {
		object.Disable()
	}
}

func setText(label *widget.Label, text string) {
	if label.Text != text {
		label.SetText(text)
	}
}

func either[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
