// Package formulabar is where a formula is typed.
package formulabar

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/document/work"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/window/look"
	"github.com/pithfit/pith/app/window/ui"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/mechanism"
	"github.com/pithfit/pith/registry"
)

// typingPause is how long the keys must rest before a formula is fitted.
const typingPause = 180 * time.Millisecond

// mostMatches is as many classes as are offered for some words.
const mostMatches = 4

// Bar takes a formula, checks it at every key and previews its fit.
type Bar struct {
	Content fyne.CanvasObject
	Entry   *ui.Field
	// OnResized, if set, is called when the bar needs another height.
	OnResized func()

	doc    *document.Document
	canvas fyne.Canvas
	lane   *work.Lane
	added  func()

	prefix *ui.Caption
	add    *widget.Button
	line   *line

	height  float32        // of the entry
	shape   [2]float32     // that height and the rows beneath, as they were last laid out
	editing string         // the formula that Enter will replace, or ""
	rows    *analysis.Rows // what the text was last checked against
	id      string         // of the class that the text stands for; "" if it is empty or at fault
	fault   error
	matches []registry.Info // the classes that the text may name
	match   int             // the one that it stands for
}

// Surroundings is what the frame puts around the bar, and wants to hear from it.
type Surroundings struct {
	Before, After fyne.CanvasObject
	Added         func()
}

// New makes the bar of a document.
func New(doc *document.Document, canvas fyne.Canvas, around Surroundings) *Bar {
	b := &Bar{Entry: ui.NewField(""), doc: doc, canvas: canvas, lane: doc.Lane(), added: around.Added, line: newLine()}
	b.prefix = ui.NewCaption("y =").Bold().Large()
	b.Entry.TextStyle.Monospace = true
	b.Entry.OnChanged = func(string) {
		b.matches, b.match = doc.Suggest(b.text()), 0
		b.matches = b.matches[:min(len(b.matches), mostMatches)]
		b.check()
		b.suitText()
	}
	b.Entry.OnKey, b.Entry.OnRune, b.Entry.Pasted = b.typedKey, b.typedRune, inLines
	b.height = firstLine
	b.add = ui.MainButton("Add", theme.ContentAddIcon(), b.submit)

	left, right := ui.Row(8, around.Before, b.prefix), ui.Row(6, b.add, around.After)
	const height, lineHeight = firstLine, 22
	b.Content = container.New(ui.Arrangement{
		Least: func() fyne.Size { return fyne.NewSize(600, b.height+lineHeight*b.line.rows()+4) },
		Arrange: func(size fyne.Size) {
			from, to := left.MinSize().Width+8, size.Width-right.MinSize().Width
			ui.Put(left, 0, 0, from-8, height)
			ui.Put(b.Entry, from, 1, to-from-6, b.height-2)
			ui.Put(right, to, 1, size.Width-to, height-2)
			ui.Put(b.line.names, from+7, b.height+1, size.Width-from-7, lineHeight)
			ui.Put(b.line.content, from+7, b.height+1+lineHeight*(b.line.rows()-1), size.Width-from-7, lineHeight)
		},
	}, left, b.Entry, right, b.line.names, b.line.content)
	return b
}

// suitText gives the bar the prefix, the example and the height that go with the data and the text.
func (b *Bar) suitText() {
	d := b.doc
	prefix, example := "y =", "Type a formula such as a*exp(-b*x) + c, or a name such as IC50 or peaks"
	if d.IsSample() {
		prefix, example = "Density", "Type a density such as x^a*exp(-x/b); x>0, or a name such as Weibull"
	} else if !d.IsCurve() {
		prefix, example = "Model", "Type a model, such as markov:8 or bernoulli:11"
	} else if d.State().Columns.HasSeries() || mechanism.Is(b.Entry.Text) {
		prefix, example = "Model", "Type a mechanism such as A -> B; B -> C, or A' = -k*A; B' = k*A"
	} else if len(d.Setup().Columns.X) > 1 {
		example = "Type a formula, such as a*x1^b + c*x2"
	}
	if b.Entry.PlaceHolder != example {
		b.Entry.SetPlaceHolder(example)
		b.prefix.Set(prefix)
		b.Content.Refresh()
	}
	b.height = b.entryHeight()
	if shape := [...]float32{b.height, b.line.rows()}; shape != b.shape && b.OnResized != nil {
		b.shape = shape
		b.OnResized()
	}
}

// Show brings the bar up to date.
func (b *Bar) Show() {
	if d := b.doc; d.Result() == nil || d.Result().Rows != b.rows {
		b.check()
	} else if d.Preview() != nil {
		b.showPreview()
	}
	b.suitText()
}

func (b *Bar) text() string { return strings.TrimSpace(b.Entry.Text) }

// model is what the text stands for: a class that it names, or else itself.
func (b *Bar) model() string {
	if len(b.matches) > 0 {
		return b.matches[b.match].ID
	}
	return b.text()
}

func (b *Bar) takeMatch(i int) {
	b.match = i
	b.check()
	b.submit()
}

// check parses the text at once, and fits it when the keys have rested.
func (b *Bar) check() {
	text, result := b.model(), b.doc.Result()
	b.line.offer(b.matches, b.match, b.takeMatch)
	b.lane.Stop()
	b.id, b.fault, b.rows = "", nil, nil
	if result != nil {
		b.rows = result.Rows
	}
	if label := ui.Either(b.editing == "", "Add", "Replace"); label != b.add.Text {
		b.add.SetText(label)
		b.Content.Refresh()
	}
	var classes []registry.Class
	if text != "" {
		classes, b.fault = b.doc.Resolve(text)
	}
	if len(b.matches) == 0 && b.doc.IsName(text) && b.doc.Formula(text) != nil {
		classes, b.fault = nil, errors.New("nothing in the catalogue goes by that name, and as a formula it has no x")
	}
	b.line.name(classes, mechanism.Is(text))
	if len(classes) == 0 {
		b.doc.SetPreview(nil)
		b.showFault()
		return
	}
	if b.id = classes[len(classes)-1].Info().ID; b.id == text {
		b.id = inOneLine(text)
	}
	try := b.doc.Try(inOneLine(text), b.editing)
	if try == nil {
		b.line.say(describeClasses(classes), look.Faint)
		return
	}
	b.line.say(describeClasses(classes)+". Fitting…", look.Faint)
	work.Start(b.lane, func(ctx context.Context) (*document.Trial, error) {
		if err := work.Pause(ctx, typingPause); err != nil {
			return nil, err
		}
		return try(ctx)
	}, func(preview *document.Trial, err error) {
		b.doc.SetPreview(preview)
		if err != nil {
			b.line.fail(err)
			return
		}
		b.showPreview()
	})
}

func (b *Bar) showFault() {
	switch {
	case b.fault != nil:
		b.line.fail(b.fault)
	case b.doc.State().Columns.HasSeries():
		b.line.say("A state is fitted to the column that it heads, and no parameter needs a starting value.", look.Faint)
	case b.doc.IsSample():
		b.line.say("Every name but x is a parameter. It needs no starting values, and no factor to make its area 1.", look.Faint)
	case b.doc.IsCurve():
		b.line.say("Every name but x is a parameter, and none needs a starting value.", look.Faint)
	default:
		b.line.say("A range such as markov:1-12 adds several.", look.Faint)
	}
}

func (b *Bar) showPreview() {
	preview := b.doc.Preview()
	if b.lane.Busy() || preview == nil {
		return
	}
	if preview.Fit == nil {
		b.line.say("It cannot be fitted: "+preview.Reason, theme.ColorNameWarning)
		return
	}
	next := "Enter adds it to the ranking"
	if b.editing != "" {
		next = "Enter replaces " + prose.Shorten(strings.Join(statements(b.editing), "; "), 40)
	}
	parts := []string{describeValues(preview.Fit), describeStanding(preview.Candidate, b.doc.Result()), next}
	if preview.Own != nil {
		parts[1] = "fitted to " + preview.Own.Data.YName
	}
	if len(b.matches) > 0 { // they take the room of the values
		parts[0] = ""
	}
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	b.line.say(strings.Join(parts, "   ·   "), theme.ColorNameForeground)
}

func (b *Bar) typedKey(key *fyne.KeyEvent) bool {
	if count := len(b.matches); count > 1 && (key.Name == fyne.KeyUp || key.Name == fyne.KeyDown) {
		b.match = (b.match + ui.Either(key.Name == fyne.KeyDown, 1, count-1)) % count
		b.check()
		return true
	}
	switch key.Name {
	case fyne.KeyReturn, fyne.KeyEnter:
		if b.Entry.Shifted() && mechanism.Is(b.Entry.Text) {
			b.Entry.BreakLine()
		} else {
			b.submit()
		}
	case fyne.KeyUp, fyne.KeyDown, fyne.KeyPageUp, fyne.KeyPageDown:
		if b.lines() > 1 {
			return false
		}
		b.canvas.OnTypedKey()(key)
	case fyne.KeyEscape:
		if b.Entry.Text == "" {
			b.canvas.OnTypedKey()(key)
		}
		b.editing = ""
		b.Entry.SetText("")
		b.check()
		b.canvas.Unfocus()
	default:
		return false
	}
	return true
}

// submit adds the formula or, if it is at fault, puts the cursor there.
func (b *Bar) submit() {
	b.canvas.Focus(b.Entry)
	if fault, ok := errors.AsType[*formula.Error](b.fault); ok {
		b.moveTo(fault.From)
	}
	if b.id == "" {
		return
	}
	b.doc.AddModel(inOneLine(b.model()), b.id, b.editing)
	b.editing = ""
	b.Entry.SetText("")
	b.added()
}

// Edit puts a typed or found formula in the bar, for Enter to replace.
func (b *Bar) Edit(model string) {
	b.editing = model
	b.Entry.Fill(inLines(b.doc.Editable(model)))
	b.check()
	b.canvas.Focus(b.Entry)
}
