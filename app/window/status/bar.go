// Package status has the strips above and below the panels: the banner for errors, and the status bar.
package status

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/report"
	"github.com/pithfit/pith/app/window/look"
	"github.com/pithfit/pith/app/window/ui"
)

// Bar accounts for the rows, and shows the progress of slow work.
type Bar struct {
	Content fyne.CanvasObject

	desk             *document.Desk
	account, message *ui.Caption
	trouble          ui.Chip
	share            float32
	meter            *fyne.Container
	cancel, resume   ui.Chip
}

// NewBar takes the function that shows the rows of the data.
func NewBar(desk *document.Desk, showRows func()) *Bar {
	b := &Bar{desk: desk, account: ui.NewCaption("").Small().Faint().Cut(), message: ui.NewCaption("").Small()}
	b.trouble = ui.NewChip("", showRows)
	b.trouble.Label.Color = theme.ColorNameWarning
	b.trouble.Back.Set(look.Question)
	b.cancel = ui.NewChip("Cancel", desk.Cancel)
	b.resume = ui.NewChip("Resume", func() { desk.Document().Rank() })
	b.resume.Light(true)
	track := ui.NewPatch(theme.ColorNameInputBorder, look.None, 2)
	done := ui.NewPatch(theme.ColorNamePrimary, look.None, 2)
	b.meter = container.New(ui.Arrangement{
		Least: func() fyne.Size { return fyne.NewSize(160, 4) },
		Arrange: func(size fyne.Size) {
			ui.Put(track, 0, size.Height/2-2, size.Width, 4)
			ui.Put(done, 0, size.Height/2-2, size.Width*b.share, 4)
		},
	}, track, done)
	right := ui.Row(10, b.message, b.meter, b.cancel.Tile, b.resume.Tile)
	b.Content = ui.Inset(ui.AtLeast(0, 23, ui.Between(b.trouble.Tile, b.account, right)), 3, 3, 3)
	return b
}

// Show brings the bar up to date.
func (b *Bar) Show() {
	account, trouble := "", ""
	if d := b.desk.Document(); d != nil {
		account = d.Title()
		if result := d.Result(); result != nil {
			account += ": " + report.Account(result)
			trouble = report.RemarksInBrief(result)
		}
	}
	b.account.Set(account)
	b.trouble.Label.Set(trouble)
	ui.SetVisible(b.trouble.Tile, trouble != "")

	activity := b.desk.Activity()
	opening := activity.Opening != ""
	b.share = float32(activity.Done) / float32(max(1, activity.Total))
	if activity.Searching {
		b.share = float32(activity.Search.Share)
	}
	b.message.Set(describe(activity, b.desk.Remark()))
	ui.SetVisible(b.meter, (activity.Ranking || activity.Searching) && !opening)
	fitting := activity.Ranking || activity.Comparing || activity.Searching
	ui.SetVisible(b.cancel.Tile, activity.Writing || fitting || opening)
	ui.SetVisible(b.resume.Tile, activity.Stopped && !opening)
	b.Content.Refresh()
}

func describe(activity document.Activity, remark string) string {
	after := func(text string) string { return strings.TrimSpace(remark + "  " + text) }
	switch {
	case activity.Writing:
		return after("Writing…")
	case activity.Opening != "":
		return prose.Shorten("Reading "+activity.Opening, 60) + "…"
	case activity.Reading:
		return "Reading…"
	case activity.Searching:
		return after("Searching: " + prose.Count(activity.Search.Tried, "formula") + " tried")
	case activity.Stopped:
		return after("Stopped")
	case activity.Ranking && activity.Refitting:
		return after(fmt.Sprintf("Refitted %d under another noise", activity.Done))
	case activity.Ranking && activity.Total > 0:
		return after(fmt.Sprintf("Fitted %d of %d", activity.Done, activity.Total))
	case activity.Ranking:
		return after("Fitting…")
	case activity.Comparing:
		return after("Fitting the groups…")
	}
	return remark
}
