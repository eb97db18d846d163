package ranking

import (
	"cmp"
	"fmt"
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/window/look"
	"github.com/pithfit/pith/app/window/ui"
)

// reading is the verdict as it is shown, or what stands in its place until there is one.
type reading struct {
	headline, text            string
	more                      string // the whole of the text, if it has more
	strength                  string
	doubtful                  bool
	offersSearch, offersPeaks bool
	split                     string // the heading of a column to group by
}

func readingOf(d *document.Document) reading {
	const fitting, arriving = "Fitting…", "Rows arrive as their fits end."
	result, verdict := d.Result(), d.Verdict()
	switch {
	case d.Fault() != nil && d.Filling():
		return reading{headline: "Nothing to rank yet", text: "Type or paste some rows, on the Data tab."}
	case d.Fault() != nil:
		return reading{headline: "Nothing to rank", text: document.Sentence(d.Fault())}
	case d.Searching() && result != nil && len(result.Standings.Rows) > 0:
		const text = "Searching. Better formulas appear as they are found, and Cancel keeps the best so far."
		return reading{headline: analysis.Label(result.Standings.Rows[0].Info), text: text}
	case d.Stopped():
		const text = "Not every candidate has been fitted, so there is no verdict. Resume fits the rest."
		return reading{headline: "Stopped", text: text}
	case result == nil || verdict == nil && len(result.Standings.Rows) == 0:
		return reading{headline: fitting, text: arriving}
	case len(result.Standings.Rows) == 0:
		return reading{headline: "Nothing could be fitted", text: "Each row gives its reason."}
	}
	leader := analysis.Label(result.Standings.Rows[0].Info)
	if verdict == nil {
		return reading{headline: fitting, text: leader + " leads so far. " + arriving}
	}
	strength, doubtful := verdict.Badge()
	r := reading{headline: leader, text: cmp.Or(verdict.Brief, verdict.Text), more: verdict.Text, strength: strength, doubtful: doubtful}
	// The plot and the results are of the chosen row, so the headline is too.
	if chosen := d.Chosen(); chosen != result.Standings.Rows[0].Candidate {
		r.headline, r.text, r.strength, r.doubtful = analysis.Label(chosen.Info), "It is not ranked. "+leader+" comes first.", "", true
		if row, ranked := result.Row(chosen.Info.ID); ranked && row.Rank == 1 {
			r.text, r.strength, r.doubtful = "It gives the same fit as "+leader+", which comes first.", strength, doubtful
		} else if ranked {
			r.text, r.strength = fmt.Sprintf("It is %s bits behind %s, which comes first.", prose.Fixed(row.Behind, 1), leader), fmt.Sprint("Number ", row.Rank)
		}
		r.more = r.text + " " + r.more
	}
	if group := result.Setup.Group; group != nil {
		r.headline = document.GroupName(group) + ": " + r.headline
	}
	if split := result.Labelled.Split; split != nil { // no other curve would mend that
		r.split = prose.Shorten(result.Setup.Table.Columns[split.Column].Name, 20)
	} else {
		r.offersSearch, r.offersPeaks = verdict.OffersSearch && result.Setup.Joint == nil, d.OffersPeaks()
	}
	return r
}

// verdictBox shows a reading.
type verdictBox struct {
	content         fyne.CanvasObject
	headline        *ui.Caption
	strength        ui.Chip
	discover, peaks ui.Chip
	split, more     ui.Chip
	isOpen          bool // whether the whole text is shown
	text            *widget.Label
	shown           reading
}

func newVerdictBox(explain, discover, findPeaks, split, resized func()) *verdictBox {
	b := &verdictBox{headline: ui.NewCaption("").Bold().Large().Cut(), text: ui.Paragraph("")}
	b.text.Selectable = true
	b.strength = ui.NewChip("", explain)
	b.discover = ui.NewChip("Discover a better formula", discover)
	b.peaks = ui.NewChip("Find the peaks", findPeaks)
	b.split = ui.NewChip("", split)
	b.more = ui.NewChip("", func() {
		b.isOpen = !b.isOpen
		b.showText()
		resized()
	})
	b.split.Light(true)
	b.discover.Light(true)
	b.peaks.Light(true)
	b.content = ui.Column(0,
		ui.Inset(ui.Between(nil, b.headline, ui.Row(4, b.strength.Tile, b.split.Tile, b.peaks.Tile, b.discover.Tile)), 6, 12, 0),
		ui.Inset(ui.Between(nil, ui.Capped(106, b.text), ui.Inset(ui.Column(0, b.more.Tile), 6, 6, 0)), -3, 6, 0))
	return b
}

// show reports whether anything has changed, and with it perhaps the box's height.
func (b *verdictBox) show(r reading) bool {
	if r == b.shown {
		return false
	}
	b.shown = r
	b.headline.Set(r.headline)
	b.showText()
	b.strength.Label.Restyle(r.strength, ui.Either(r.doubtful, theme.ColorNameWarning, theme.ColorNamePrimary), true)
	b.strength.Back.Set(ui.Either(r.doubtful, look.Question, theme.ColorNameSelection))
	ui.SetVisible(b.strength.Tile, r.strength != "")
	ui.SetVisible(b.discover.Tile, r.offersSearch)
	ui.SetVisible(b.peaks.Tile, r.offersPeaks)
	ui.SetVisible(b.split.Tile, r.split != "")
	b.split.Label.Set("Group by " + r.split)
	b.discover.Label.Set(ui.Either(r.offersPeaks, "Discover", "Discover a better formula"))
	return true
}

func (b *verdictBox) showText() {
	hasMore := b.shown.more != "" && b.shown.more != b.shown.text
	b.text.SetText(ui.Either(b.isOpen && hasMore, b.shown.more, b.shown.text))
	b.more.Label.Set(ui.Either(b.isOpen, "Less", "More"))
	ui.SetVisible(b.more.Tile, hasMore)
}
