package window

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/registry"
)

// typingPause is how long the keys must rest before a formula is fitted.
const typingPause = 180 * time.Millisecond

// formulaBar takes a formula, checks it at every key and previews its fit.
type formulaBar struct {
	w       *Window
	content fyne.CanvasObject
	lane    lane

	prefix *caption
	entry  *field
	add    *widget.Button
	export *widget.Button

	// The line beneath: the text around a fault, with the fault marked, and then a message.
	before, place, after, message *caption
	excerpt, line                 *fyne.Container

	editing string         // the formula that Enter will replace, or ""
	rows    *analysis.Rows // what the text was last checked against
	id      string         // of the class that the text stands for; "" if it is empty or at fault
	fault   error
}

func newFormulaBar(w *Window) *formulaBar {
	b := &formulaBar{w: w, prefix: newCaption("y =").bold(), entry: newField(""), message: newCaption("").small().cut()}
	b.prefix.size = theme.SizeNameSubHeadingText
	b.entry.TextStyle.Monospace = true
	b.entry.OnChanged = func(string) { b.check() }
	b.entry.OnSubmitted = func(string) { b.submit() }
	b.entry.key = b.typedKey
	b.add = mainButton("Add", theme.ContentAddIcon(), b.submit)
	b.export = widget.NewButtonWithIcon("Export", theme.UploadIcon(), func() { w.popUp(b.export, w.exportItems()...) })

	b.before, b.place, b.after = newCaption("").small().faint(), newCaption("").small().bold(), newCaption("").small().faint()
	b.place.color = theme.ColorNameError
	for _, c := range []*caption{b.before, b.place, b.after} {
		c.style.Monospace = true
	}
	b.excerpt = row(0, b.before, container.NewStack(newPatch(colorTrouble, theme.ColorNameError, 3), inset(b.place, 0, 2, 0)), b.after, atLeast(10, 0, newCaption("")))
	b.line = between(b.excerpt, b.message, nil)

	left := row(8, quietButton("", theme.FolderOpenIcon(), w.askOpen), b.prefix)
	right := row(6, b.add, quietButton("Functions", theme.HelpIcon(), w.showFunctions), b.export)
	const height, lineHeight = 34, 18
	b.content = container.New(arrangement{
		least: func() fyne.Size { return fyne.NewSize(600, height+lineHeight+8) },
		arrange: func(size fyne.Size) {
			from, to := left.MinSize().Width+8, size.Width-right.MinSize().Width
			put(left, 0, 0, from-8, height)
			put(b.entry, from, 1, to-from-6, height-2)
			put(right, to, 1, size.Width-to, height-2)
			put(b.line, from+7, height+3, size.Width-from-7, lineHeight)
		},
	}, left, b.entry, right, b.line)
	return b
}

func (b *formulaBar) reset() {
	b.editing, b.rows = "", nil
	b.entry.SetText("")
}

func (b *formulaBar) show() {
	d := b.w.doc
	prefix, example := "y =", "Type a formula, such as a*exp(-b*x) + c"
	if !d.isCurve() {
		prefix, example = "Class", "Type a class, such as markov:8 or bernoulli:11"
	} else if len(d.setup().Columns.X) > 1 {
		example = "Type a formula, such as a*x1^b + c*x2"
	}
	if b.entry.PlaceHolder != example {
		b.entry.SetPlaceHolder(example)
		b.prefix.set(prefix)
		b.content.Refresh()
	}
	setEnabled(b.export, d.fault == nil)
	if d.result == nil || d.result.Rows != b.rows {
		b.check()
	} else if d.preview != nil {
		b.showPreview()
	}
}

func (b *formulaBar) text() string { return strings.TrimSpace(b.entry.Text) }

// check parses the text at once, and fits it when the keys have rested.
func (b *formulaBar) check() {
	w, d, text := b.w, b.w.doc, b.text()
	b.lane.stop()
	b.id, b.fault, b.rows = "", nil, nil
	if d == nil {
		return
	}
	if label := either(b.editing == "", "Add", "Replace"); label != b.add.Text {
		b.add.SetText(label)
		b.content.Refresh()
	}
	result, reg := d.result, w.registry
	if result != nil {
		b.rows = result.Rows
	}
	var classes []registry.Class
	if text != "" {
		classes, b.fault = resolve(reg, d.setup(), text)
	}
	if len(classes) == 0 {
		b.setPreview(nil)
		b.showFault()
		return
	}
	b.id = classes[len(classes)-1].Info().ID
	found := describeClasses(classes)
	if b.say(found, colorFaint); result == nil {
		return
	}
	b.say(found+". Fitting…", colorFaint)
	start(w.work, &b.lane, func(ctx context.Context) (*registry.Candidate, error) {
		if err := pause(ctx, typingPause); err != nil {
			return nil, err
		}
		return result.Preview(ctx, reg, text)
	}, func(preview *registry.Candidate, err error) {
		if b.setPreview(preview); err != nil {
			b.say(sentence(err), theme.ColorNameError)
			return
		}
		b.showPreview()
	})
}

// resolve finds the classes that a typed model stands for.
func resolve(reg *registry.Registry, setup analysis.Setup, model string) ([]registry.Class, error) {
	shape := &registry.Data{X: make([][]float64, len(setup.Columns.X))}
	for _, x := range setup.Columns.X {
		shape.XNames = append(shape.XNames, setup.Table.Columns[x].Name)
	}
	classes, err := analysis.Candidates{Models: []string{model}, OnlyModels: true, Packs: setup.Candidates.Packs}.Classes(reg, shape)
	if err == nil && (classes[0].Info().Kind == registry.KindSequence) != setup.Columns.Sequence {
		return nil, errors.New(either(setup.Columns.Sequence,
			"these data are a sequence, whose classes are fair, bernoulli, bernoulli:G and markov:K", "that class is for a sequence, and these data are a curve"))
	}
	return classes, err
}

func describeClasses(classes []registry.Class) string {
	if len(classes) > 1 {
		return fmt.Sprintf("%d classes", len(classes))
	}
	parsed, ok := classes[0].(interface{ Parameters() []string })
	switch {
	case !ok:
		return analysis.Label(classes[0].Info())
	case len(parsed.Parameters()) == 0:
		return "No parameters"
	}
	return "Parameters: " + strings.Join(parsed.Parameters(), ", ")
}

func (b *formulaBar) setPreview(preview *registry.Candidate) {
	if d := b.w.doc; d.preview != preview {
		d.preview = preview
		b.w.plot.show()
	}
}

func (b *formulaBar) say(text string, color fyne.ThemeColorName) {
	setVisible(b.excerpt, false)
	b.message.restyle(text, color, false)
	b.line.Refresh()
}

func (b *formulaBar) showFault() {
	var fault *formula.Error
	switch {
	case b.fault == nil:
		b.say(either(b.w.doc.isCurve(), "Every name but x is a parameter, and none needs a starting value.", "A range such as markov:1-12 adds several."), colorFaint)
	case !errors.As(b.fault, &fault):
		b.say(sentence(b.fault), theme.ColorNameError)
	default:
		const around = 24
		text := []rune(fault.Text)
		from := min(fault.From, len(text))
		to := min(max(fault.To, from), len(text), from+around)
		b.before.set(either(from > around, "…", "") + string(text[max(0, from-around):from]))
		b.place.set(either(from == to, " ", string(text[from:to])))
		b.after.set(analysis.Shorten(string(text[to:]), around))
		b.say(fault.Problem, theme.ColorNameError)
		setVisible(b.excerpt, true)
		b.line.Refresh()
	}
}

func (b *formulaBar) showPreview() {
	preview, result := b.w.doc.preview, b.w.doc.result
	if b.lane.busy() {
		return
	}
	if preview.Fit == nil {
		b.say("It cannot be fitted: "+preview.Reason, theme.ColorNameWarning)
		return
	}
	var values, parts []string
	for _, p := range preview.Fit.Parameters[:min(len(preview.Fit.Parameters), 8)] {
		values = append(values, p.Name+" = "+analysis.Number(p.Value, 4))
	}
	if len(values) > 0 {
		parts = append(parts, strings.Join(values, ", ")+either(len(preview.Fit.Parameters) > len(values), ", …", ""))
	}
	if score, ok := preview.Scores[result.Standings.Score]; ok && len(result.Standings.Rows) > 0 {
		switch behind := score.Bits - result.Standings.Rows[0].Bits; {
		case behind >= 0.05:
			parts = append(parts, analysis.Fixed(behind, 1)+" bits behind the best")
		case behind <= -0.05:
			parts = append(parts, analysis.Fixed(-behind, 1)+" bits ahead of the best so far")
		default:
			parts = append(parts, "level with the best")
		}
	}
	parts = append(parts, either(b.editing == "", "Enter adds it to the ranking", "Enter replaces "+analysis.Shorten(b.editing, 40)))
	b.say(strings.Join(parts, "   ·   "), theme.ColorNameForeground)
}

func (b *formulaBar) typedKey(key *fyne.KeyEvent) bool {
	switch key.Name {
	case fyne.KeyUp, fyne.KeyDown, fyne.KeyPageUp, fyne.KeyPageDown:
		b.w.typedKey(key)
	case fyne.KeyEscape:
		if b.entry.Text == "" {
			b.w.typedKey(key)
		}
		b.editing = ""
		b.entry.SetText("")
		b.check()
		b.w.Canvas().Unfocus()
	default:
		return false
	}
	return true
}

// submit adds the formula or, if it is at fault, puts the cursor there.
func (b *formulaBar) submit() {
	w, d := b.w, b.w.doc
	w.Canvas().Focus(b.entry)
	if fault, ok := errors.AsType[*formula.Error](b.fault); ok {
		indent, _, _ := strings.Cut(b.entry.Text, b.text())
		b.entry.CursorColumn = len([]rune(indent)) + min(fault.From, len([]rune(b.text())))
		b.entry.Refresh()
	}
	if b.id == "" {
		return
	}
	candidates, text := d.setup().Candidates, b.text()
	if at := slices.Index(d.pinned, b.editing); at >= 0 {
		d.pinned[at] = b.id
	}
	if strings.EqualFold(text, b.id) {
		text = b.id
	}
	d.selected = b.id
	if b.editing == text || b.editing == "" && slices.Contains(candidates.Models, text) {
		w.showSelection()
	} else {
		w.changeCandidates(candidates.Without(b.editing).With(text))
	}
	b.editing = ""
	b.entry.SetText("")
	w.side.choose(sideRanking)
}

func (b *formulaBar) edit(model string) {
	b.editing = model
	b.entry.fill(model)
	b.check()
	b.w.Canvas().Focus(b.entry)
}

func (b *formulaBar) remove(model string) {
	d := b.w.doc
	d.pinned = slices.DeleteFunc(d.pinned, func(id string) bool { return id == model })
	b.w.changeCandidates(d.setup().Candidates.Without(model))
}
