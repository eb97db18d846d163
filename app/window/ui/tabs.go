package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/pithfit/pith/app/window/look"
)

// Tabs is a row of names, one of which is chosen. Unlike Fyne's, it can share its row with other things.
type Tabs struct {
	Content *fyne.Container
	Chosen  int
	changed func(int)

	tiles  []*Tile
	labels []*Caption
	lines  []*Patch
}

// NewTabs makes tabs with the first one marked.
func NewTabs(changed func(int), names ...string) *Tabs {
	t := &Tabs{Content: container.NewHBox(), changed: changed}
	for i, name := range names {
		label, line := NewCaption(name).Bold(), NewPatch(look.None, look.None, 0)
		tile := NewTile(container.New(Arrangement{
			Least: func() fyne.Size { return label.MinSize().AddWidthHeight(18, 14) },
			Arrange: func(size fyne.Size) {
				Put(label, 9, 0, size.Width-18, size.Height)
				Put(line, 6, size.Height-2, size.Width-12, 2)
			},
		}, label, line), func() { t.Choose(i) })
		t.tiles = append(t.tiles, tile)
		t.labels = append(t.labels, label)
		t.lines = append(t.lines, line)
		t.Content.Add(tile)
	}
	t.Mark(0)
	return t
}

// Mark shows a tab as chosen, and tells nobody.
func (t *Tabs) Mark(chosen int) {
	t.Chosen = chosen
	for i, label := range t.labels {
		label.Restyle(label.Text, Either(i == chosen, theme.ColorNameForeground, look.Faint), true)
		t.lines[i].Set(Either(i == chosen, theme.ColorNamePrimary, look.None))
	}
}

// Choose marks a tab, and reports it.
func (t *Tabs) Choose(chosen int) {
	t.Mark(chosen)
	t.changed(chosen)
}

// Rename changes the name of a tab.
func (t *Tabs) Rename(tab int, name string) { t.labels[tab].Set(name) }

// Offer shows a tab, or hides it.
func (t *Tabs) Offer(tab int, offered bool) { SetVisible(t.tiles[tab], offered) }
