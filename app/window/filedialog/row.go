package filedialog

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/window/ui"
)

// entryRow is a line of the browser's list. It takes single clicks too, since a list knows nothing of double ones.
type entryRow struct {
	widget.BaseWidget
	icon         *widget.Icon
	name         *ui.Caption
	choose, open func()
}

func newEntryRow() fyne.CanvasObject {
	r := &entryRow{icon: widget.NewIcon(nil), name: ui.NewCaption("").Cut()}
	r.ExtendBaseWidget(r)
	return r
}

func (r *entryRow) show(entry folderEntry, choose, open func()) {
	var icon fyne.Resource = theme.NewDisabledResource(theme.FileIcon())
	if entry.isFolder {
		icon, open = theme.NewPrimaryThemedResource(theme.FolderIcon()), choose
	}
	r.icon.SetResource(icon)
	r.name.Set(entry.name)
	r.choose, r.open = choose, open
}

func (r *entryRow) Tapped(*fyne.PointEvent)       { r.choose() }
func (r *entryRow) DoubleTapped(*fyne.PointEvent) { r.open() }

func (r *entryRow) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(ui.Inset(ui.Between(r.icon, r.name, nil), 2, 6, 2))
}
