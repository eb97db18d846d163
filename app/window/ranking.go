package window

import (
	"cmp"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/registry"
)

// rankingPanel is the verdict above the table of candidates.
type rankingPanel struct {
	w          *Window
	content    fyne.CanvasObject
	codePicker fyne.CanvasObject

	code     *widget.Select
	headline *caption
	strength chip
	verdict  *widget.Label
	top      *fyne.Container
	columns  []rankingColumn
	headings []*caption
	list     *rowList

	shown    *analysis.Result
	lines    []line
	sortedBy int // a column
	reversed bool
	revealed string // the selection that was last scrolled into view
}

func newRankingPanel(w *Window) *rankingPanel {
	p := &rankingPanel{w: w, headline: newCaption("").bold().cut(), verdict: paragraph(""), columns: rankingColumns(w.registry)}
	p.headline.size = theme.SizeNameSubHeadingText
	p.verdict.Selectable = true
	p.strength = newChip("", w.showGuide)
	p.code = newPicker(func(i int) {
		w.setCode(w.registry.Scorers()[i].Info().ID)
		w.Canvas().Unfocus() // the arrow keys go back to the rows
	})
	p.codePicker = row(6, newCaption("Code").small().faint(), atLeast(110, 0, outlined(p.code)))

	var tiles []fyne.CanvasObject
	for i, c := range p.columns {
		label := newCaption(c.title).small().faint()
		label.align = c.align
		p.headings, tiles = append(p.headings, label), append(tiles, newTile(label, func() { p.sortBy(i) }))
	}
	p.list = newRowList(p)
	p.top = column(0,
		inset(between(nil, p.headline, p.strength.tile), 6, 12, 0),
		inset(capped(84, p.verdict), -3, 6, 0),
		newHeader(p.columns, tiles), widget.NewSeparator())
	p.content = container.NewBorder(p.top, nil, nil, nil, atLeast(520, 80, p.list))
	return p
}

func (p *rankingPanel) reset() {
	p.shown, p.lines, p.sortedBy, p.reversed, p.revealed = nil, nil, 0, false, ""
	p.list.ScrollToOffset(0)
}

func (p *rankingPanel) show() {
	d := p.w.doc
	if d.result != p.shown {
		p.shown, p.lines = d.result, linesOf(d.result)
		p.sort()
	}
	var names []string
	current := 0
	for i, scorer := range p.w.registry.Scorers() {
		if names = append(names, scorer.Info().Name); scorer.Info().ID == d.score {
			current = i
		}
	}
	if p.code.SelectedIndex() != current {
		offer(p.code, names, current)
	}
	for i, c := range p.columns {
		title, inUse := c.title, c.code == p.w.registry.Scorers()[current].Info().ID
		if i == p.sortedBy && (i > 0 || p.reversed) {
			title += either(p.reversed, "↓", "↑")
		}
		p.headings[i].restyle(title, either(inUse, theme.ColorNameForeground, colorFaint), inUse)
	}
	p.showVerdict()
	p.list.Refresh()
	if at := p.position(); at >= 0 && d.selected != p.revealed && p.lines[at].holds(d.selected) {
		p.revealed = d.selected
		p.list.ScrollTo(at)
	}
}

func (p *rankingPanel) showVerdict() {
	d := p.w.doc
	headline, text, strength, doubtful := "Fitting…", "Rows arrive as their fits end.", "", false
	switch {
	case d.fault != nil:
		headline, text = "Nothing to rank", sentence(d.fault)
	case p.w.stopped():
		headline, text = "Stopped", "Not every candidate has been fitted, so there is no verdict. Resume fits the rest."
	case d.result == nil:
	case d.verdict != nil && len(d.result.Standings.Rows) == 0:
		headline, text = "Nothing could be fitted", "Each row gives its reason."
	case d.verdict != nil:
		v := d.verdict
		headline, text = analysis.Label(d.result.Standings.Rows[0].Info), v.Text
		switch doubtful = true; {
		case v.NoPattern:
			strength = "No pattern"
		case v.Doubtful():
			strength = "Best, but not good"
		case v.Strength == analysis.Tie:
			strength = "Tied"
		default:
			strength, doubtful = map[analysis.Strength]string{analysis.Decisive: "Decisive", analysis.Likely: "Likely"}[v.Strength], false
		}
	case len(d.result.Standings.Rows) > 0:
		text = fmt.Sprintf("%s leads so far. %s", analysis.Label(d.result.Standings.Rows[0].Info), text)
	}
	if headline == p.headline.text && text == p.verdict.Text && strength == p.strength.label.text {
		return
	}
	p.headline.set(headline)
	p.verdict.SetText(text)
	p.strength.label.restyle(strength, either(doubtful, theme.ColorNameWarning, theme.ColorNamePrimary), true)
	p.strength.back.set(either(doubtful, colorQuestion, theme.ColorNameSelection))
	setVisible(p.strength.tile, strength != "")
	p.content.Refresh()
}

func (p *rankingPanel) sortBy(column int) {
	p.sortedBy, p.reversed = column, column == p.sortedBy && !p.reversed
	p.sort()
	p.list.ScrollToOffset(0)
	p.show()
}

// sort leaves the unranked at the bottom, whichever way the rest run.
func (p *rankingPanel) sort() {
	compare := p.columns[p.sortedBy].compare
	slices.SortStableFunc(p.lines, func(a, b line) int {
		if a.Rank == 0 || b.Rank == 0 {
			return cmp.Compare(min(b.Rank, 1), min(a.Rank, 1))
		}
		return cmp.Or(either(p.reversed, -1, 1)*compare(&a, &b), cmp.Compare(a.Rank, b.Rank))
	})
}

// position is the line of the chosen candidate, or −1.
func (p *rankingPanel) position() int {
	chosen := p.w.doc.chosen()
	return slices.IndexFunc(p.lines, func(l line) bool { return chosen != nil && l.holds(chosen.Info.ID) })
}

func (p *rankingPanel) typedKey(key *fyne.KeyEvent) {
	at := p.position()
	switch key.Name {
	case fyne.KeyDown:
		at++
	case fyne.KeyUp:
		at--
	case fyne.KeyPageDown:
		at += 10
	case fyne.KeyPageUp:
		at -= 10
	case fyne.KeyHome:
		at = 0
	case fyne.KeyEnd:
		at = len(p.lines)
	case fyne.KeySpace:
		p.pin(at)
		return
	case fyne.KeyDelete:
		if at >= 0 && p.w.doc.typed(p.lines[at].id) {
			p.w.formula.remove(p.lines[at].id)
		}
		return
	default:
		return
	}
	if len(p.lines) > 0 {
		p.revealed = ""
		p.w.choose(p.lines[max(0, min(len(p.lines)-1, at))].id)
	}
}

func (p *rankingPanel) pin(at int) {
	if at < 0 || p.lines[at].Rank == 0 {
		return
	}
	l := &p.lines[at]
	if pin := slices.IndexFunc(p.w.doc.pinned, l.holds); pin >= 0 {
		p.w.togglePin(p.w.doc.pinned[pin])
	} else {
		p.w.togglePin(l.id)
	}
}

// rowList is a List whose keys move the selection itself, and not a second highlight.
type rowList struct {
	widget.List
	w *Window
}

func newRowList(p *rankingPanel) *rowList {
	l := &rowList{w: p.w}
	l.Length = func() int { return len(p.lines) }
	l.CreateItem = func() fyne.CanvasObject { return newRankingRow(p) }
	l.UpdateItem = func(at widget.ListItemID, row fyne.CanvasObject) { row.(*rankingRow).show(at) }
	l.HideSeparators = true
	l.ExtendBaseWidget(l)
	return l
}

func (l *rowList) FocusGained()                {}
func (l *rowList) FocusLost()                  {}
func (l *rowList) TypedKey(key *fyne.KeyEvent) { l.w.typedKey(key) }
func (l *rowList) TypedRune(r rune)            { l.w.typedRune(r) }

// line is a row of the table. An unranked class has Rank 0.
type line struct {
	registry.Row
	id, name string // of the user's own formula, if that is one of the family
	reason   string
	behind   map[string]float64 // by code

	// The bar, as shares of its full length. Data bits depend on the unit of y, so they count from the
	// fewest that any row needs.
	data, parameters float32
}

func (l line) holds(id string) bool {
	return l.Info.ID == id || slices.ContainsFunc(l.Same, func(c *registry.Candidate) bool { return c.Info.ID == id })
}

func linesOf(result *analysis.Result) (lines []line) {
	if result == nil {
		return nil
	}
	behind, code, rows := result.Behind(), result.Standings.Score, result.Standings.Rows
	var fewest, full float64
	if len(rows) > 0 {
		fewest = slices.MinFunc(rows, func(a, b registry.Row) int { return cmp.Compare(a.Scores[code].Data, b.Scores[code].Data) }).Scores[code].Data
		best := rows[0].Bits - fewest
		full = max(1, min(rows[len(rows)-1].Bits-fewest, 1.4*best+10))
	}
	for _, row := range rows {
		l := line{Row: row, id: row.Info.ID, name: analysis.Label(row.Info), behind: behind[row.Info.ID]}
		for _, same := range row.Same {
			if slices.Contains(result.Setup.Candidates.Models, same.Info.ID) {
				l.id, l.name = same.Info.ID, analysis.Label(same.Info)+" = "+l.name
			}
		}
		score := row.Scores[code]
		l.parameters = float32(max(0, min(1, score.Parameters/full)))
		l.data = min(1-l.parameters, float32((score.Data-fewest)/full))
		lines = append(lines, l)
	}
	for _, u := range result.Standings.Unranked {
		lines = append(lines, line{Row: registry.Row{Candidate: result.Candidate(u.Info.ID)}, id: u.Info.ID, name: analysis.Label(u.Info), reason: u.Reason})
	}
	return lines
}
