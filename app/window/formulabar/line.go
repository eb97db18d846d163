package formulabar

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/window/look"
	"github.com/pithfit/pith/app/window/ui"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/mechanism"
	"github.com/pithfit/pith/registry"
)

// line is beneath the entry: the text around a fault, with the fault marked, and then a message.
type line struct {
	matches                       *fyne.Container // chips for the classes that the text may mean
	content, excerpt              *fyne.Container
	before, place, after, message *ui.Caption
	names                         *ui.Caption // above the rest, and only for a mechanism
}

func newLine() *line {
	typed := func() *ui.Caption {
		c := ui.NewCaption("").Small()
		c.Style.Monospace = true
		return c
	}
	l := &line{before: typed().Faint(), place: typed().Bold(), after: typed().Faint()}
	l.place.Color = theme.ColorNameError
	l.message = ui.NewCaption("").Small().Cut()
	l.names = ui.NewCaption("").Small().Faint().Cut()
	l.names.Hide()
	marked := container.NewStack(ui.NewPatch(look.Trouble, theme.ColorNameError, 3), ui.Inset(l.place, 0, 2, 0))
	l.excerpt = ui.Row(0, l.before, marked, l.after, ui.AtLeast(10, 0, ui.NewCaption("")))
	l.matches = ui.Row(4)
	l.content = ui.Between(ui.Row(0, l.excerpt, l.matches), l.message, nil)
	return l
}

func (l *line) rows() float32 { return ui.Either[float32](l.names.Visible(), 2, 1) }

// name lists the states and parameters of a typed mechanism. While it is at fault, the last list stands.
func (l *line) name(classes []registry.Class, isMechanism bool) {
	const more = "A semicolon or Shift+Enter starts a line"
	if len(classes) == 1 && isMechanism && mechanism.Of(classes[0]) != nil {
		l.names.Set(describeMechanism(mechanism.Of(classes[0])) + "   ·   " + more)
	} else if !isMechanism {
		l.names.Set(more)
	}
	ui.SetVisible(l.names, isMechanism)
}

func describeMechanism(m *mechanism.Class) string {
	var parts []string
	add := func(title string, names []string) {
		if len(names) > 0 {
			parts = append(parts, title+": "+strings.Join(names, ", "))
		}
	}
	names := m.Observables()
	add("States", names[:len(m.States)])
	add("Helpers", names[len(m.States):])
	add("Parameters", m.Names())
	return strings.Join(parts, "   ·   ")
}

func (l *line) say(text string, color fyne.ThemeColorName) {
	ui.SetVisible(l.excerpt, false)
	l.message.Restyle(text, color, false)
	l.content.Refresh()
}

// offer shows classes to choose from, with one of them lit.
func (l *line) offer(matches []registry.Info, lit int, choose func(int)) {
	l.matches.Objects = nil
	for i, info := range matches {
		chip := ui.NewChip(prose.Shorten(analysis.Label(info), 28), func() { choose(i) })
		chip.Light(i == lit)
		l.matches.Objects = append(l.matches.Objects, chip.Tile)
	}
	l.matches.Objects = append(l.matches.Objects, ui.NewCaption(" "))
	ui.SetVisible(l.matches, len(matches) > 0)
	l.content.Refresh()
}

func (l *line) fail(err error) {
	fault, placed := errors.AsType[*formula.Error](err)
	if !placed {
		l.say(document.Sentence(err), theme.ColorNameError)
		return
	}
	const around = 24
	text := []rune(strings.ReplaceAll(fault.Text, "\n", ";"))
	from := min(fault.From, len(text))
	to := min(max(fault.To, from), len(text), from+around)
	l.before.Set(ui.Either(from > around, "…", "") + string(text[max(0, from-around):from]))
	l.place.Set(cmp.Or(string(text[from:to]), " "))
	l.after.Set(prose.Shorten(string(text[to:]), around))
	l.message.Restyle(fault.Problem, theme.ColorNameError, false)
	ui.SetVisible(l.excerpt, true)
	l.content.Refresh()
}

func describeClasses(classes []registry.Class) string {
	if len(classes) > 1 {
		return fmt.Sprintf("%d classes", len(classes))
	}
	parsed, ok := classes[0].(interface{ Parameters() []string })
	switch {
	case mechanism.Typed(classes[0].Info()) != nil:
		return "A mechanism"
	case !ok:
		return analysis.Label(classes[0].Info())
	case len(parsed.Parameters()) == 0:
		return "No parameters"
	}
	return "Parameters: " + strings.Join(parsed.Parameters(), ", ")
}

func describeValues(fit *registry.Fit) string {
	const most = 8
	var values []string
	for _, p := range fit.Parameters[:min(len(fit.Parameters), most)] {
		values = append(values, p.Name+" = "+prose.Number(p.Value, 4))
	}
	if len(fit.Parameters) > most {
		values = append(values, "…")
	}
	return strings.Join(values, ", ")
}

// describeStanding says where a candidate would come in a ranking.
func describeStanding(candidate *registry.Candidate, result *analysis.Result) string {
	score, ok := candidate.Scores[result.Standings.Score]
	if !ok || len(result.Standings.Rows) == 0 {
		return ""
	}
	switch behind := score.Bits - result.Standings.Rows[0].Bits; {
	case behind >= 0.05:
		return prose.Fixed(behind, 1) + " bits behind the best"
	case behind <= -0.05:
		return prose.Fixed(-behind, 1) + " bits ahead of the best so far"
	}
	return "level with the best"
}
