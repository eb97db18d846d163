package window

import (
	"context"
	"io"

	"fyne.io/fyne/v2"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/chart"
	"github.com/pithfit/pith/app/export"
	"github.com/pithfit/pith/app/safefile"
)

// exportChoice is an entry of the Export menu.
type exportChoice struct {
	label   string
	allowed func() bool
	ask     func()
}

func (w *Window) exports() []exportChoice {
	return []exportChoice{
		{"Ranking…", w.isOpen, w.askRanking},
		{"Plot…", w.isOpen, w.askPlot},
	}
}

func (w *Window) exportItems() (items []*fyne.MenuItem) {
	for _, e := range w.exports() {
		if e.allowed() {
			items = append(items, fyne.NewMenuItem(e.label, e.ask))
		}
	}
	return items
}

// writer makes the content of a file, off the UI goroutine.
type writer func(context.Context, io.Writer) error

// askExport completes a request for a file. When the ranking has ended, prepare says what goes in it.
func (w *Window) askExport(request fileRequest, suffix string, prepare func(path string, result *analysis.Result) writer) {
	d, check := w.doc, request.check
	guarded := func() []string { return append(d.inputs(), d.path, d.origin) }
	request.verb, request.name = "Export", d.stem()+suffix+request.types[0].extension
	request.check = func(path string) error {
		if check != nil {
			if err := check(path); err != nil {
				return err
			}
		}
		return safefile.Check(path, guarded())
	}
	request.chosen = func(path string) {
		w.whenRanked(func() { w.write(path, guarded(), prepare(path, d.result), nil) })
	}
	w.chooseFile(request)
}

func (w *Window) askRanking() {
	w.askExport(fileRequest{title: "Export the ranking", types: []fileType{{"JSON", ".json"}}}, "-ranking", func(_ string, result *analysis.Result) writer {
		return func(_ context.Context, file io.Writer) error { return export.JSON(file, result) }
	})
}

// askPlot exports the plot as it is shown, zoom and pins included.
func (w *Window) askPlot() {
	types := []fileType{{"Image", ".png"}, {"Vector drawing", ".svg"}, {"Document", ".pdf"}}
	w.askExport(fileRequest{title: "Export the plot", types: types}, "-plot", func(path string, result *analysis.Result) writer {
		subject, view := w.plot.subject(), w.plot.view.view
		return func(_ context.Context, file io.Writer) error {
			format, err := chart.FormatOf(path)
			if err != nil {
				return err
			}
			return subject.figure(result).Write(file, format, view)
		}
	})
}

func (w *Window) copyDetails() {
	if w.doc != nil && w.details.candidate != nil {
		w.copy(w.details.text())
	}
}

func (w *Window) copyItems() []*fyne.MenuItem {
	return []*fyne.MenuItem{fyne.NewMenuItem("Copy all the details", w.copyDetails)}
}
