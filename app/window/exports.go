package window

import (
	"context"
	"io"
	"slices"
	"strings"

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
		{"Report…", w.isOpen, w.askReport},
		{"Plot…", w.isOpen, w.askPlot},
		{"Fitted values…", w.hasCurve, w.askValues},
		{"Formula as code…", w.hasCurve, w.askCode},
		{"Summary of the groups…", func() bool { return w.isOpen() && w.data.hasGroups() }, w.askSummary},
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

// guarded lists the files that no export may replace.
func (d *document) guarded() []string { return append(d.inputs(), d.path, d.origin) }

// guarded completes a request for an export with a name to offer, and the refusal to replace an input.
func (w *Window) guarded(request fileRequest, suffix string) fileRequest {
	d, check := w.doc, request.check
	request.verb, request.name = "Export", d.stem()+suffix+request.types[0].extension
	request.check = func(path string) error {
		if check != nil {
			if err := check(path); err != nil {
				return err
			}
		}
		return safefile.Check(path, d.guarded())
	}
	return request
}

// askExport asks for a file. When the ranking has ended, prepare says what goes in it.
func (w *Window) askExport(request fileRequest, suffix string, prepare func(path string, result *analysis.Result) writer) {
	d := w.doc
	request.chosen = func(path string) {
		w.whenRanked(func() { w.write(path, d.guarded(), prepare(path, d.result), nil) })
	}
	w.chooseFile(w.guarded(request, suffix))
}

func typesOf[T ~string](options []export.Option[T]) (types []fileType) {
	for _, option := range options {
		types = append(types, fileType{option.Title, option.Extensions[0]})
	}
	return types
}

// tableTypes puts CSV first, as the default.
func tableTypes() []fileType {
	types := typesOf(export.Formats())
	slices.SortStableFunc(types, func(a, b fileType) int {
		return either(a.extension == ".csv", 0, 1) - either(b.extension == ".csv", 0, 1)
	})
	return types
}

// inFormat is a writer in the format that a path's extension names.
func inFormat[F any](path string, formatOf func(string) (F, error), write func(context.Context, io.Writer, F) error) writer {
	return func(ctx context.Context, file io.Writer) error {
		format, err := formatOf(path)
		if err != nil {
			return err
		}
		return write(ctx, file, format)
	}
}

func rankingWriter(path string, result *analysis.Result) writer {
	return inFormat(path, export.FormatOf, func(_ context.Context, file io.Writer, format export.Format) error {
		return export.Ranking(file, format, result)
	})
}

func (w *Window) askRanking() {
	w.askExport(fileRequest{title: "Export the ranking", types: tableTypes()}, "-ranking", rankingWriter)
}

func (w *Window) askReport() {
	w.askExport(fileRequest{title: "Export a report", types: []fileType{{"Web page", ".html"}}}, "-report", rankingWriter)
}

// chosenName completes the title of a dialog that exports the selected row.
func (w *Window) chosenName() string {
	if w.doc.selected == "" || w.doc.chosen() == nil {
		return "the winner"
	}
	return analysis.Label(w.doc.chosen().Info)
}

func (w *Window) askValues() {
	var x *field
	var at [][]float64
	selected := w.doc.selected
	w.askExport(fileRequest{
		title: "Export the fitted values of " + w.chosenName(), types: tableTypes(),
		options: func(d *dialog) fyne.CanvasObject {
			if len(w.doc.setup().Columns.X) > 1 {
				x = d.field("", "Empty for the data's own rows, or such as  1; 20 | 2; 30")
			} else {
				x = d.field("", "Empty for the data's own x, or such as  1; 2.5; 7  or  0 to 10 in 101")
			}
			return labelled("At these x", x)
		},
		check: func(string) (err error) {
			at, err = parseColumns(x.Text, w.doc.setup())
			return err
		},
	}, "-values", func(path string, result *analysis.Result) writer {
		return inFormat(path, export.FormatOf, func(ctx context.Context, file io.Writer, format export.Format) error {
			return export.Values(ctx, file, format, result, result.Candidate(selected), at)
		})
	})
}

func (w *Window) askCode() {
	selected := w.doc.selected
	w.askExport(fileRequest{title: "Export the formula of " + w.chosenName(), types: typesOf(export.Languages())}, "-model", func(path string, result *analysis.Result) writer {
		return inFormat(path, export.LanguageOf, func(_ context.Context, file io.Writer, language export.Language) error {
			return export.Code(file, language, result, result.Candidate(selected))
		})
	})
}

// askSummary ranks every group as the one in view is ranked, and goes on past one that fails.
func (w *Window) askSummary() {
	groups, setup, reg := w.data.groups, w.doc.setup(), w.registry
	d := w.doc
	w.chooseFile(w.guarded(fileRequest{title: "Export a summary of " + analysis.Count(len(groups), "group"), types: tableTypes(), chosen: func(path string) {
		w.write(path, d.guarded(), inFormat(path, export.FormatOf, func(ctx context.Context, file io.Writer, format export.Format) error {
			var summaries []analysis.Summary
			for i := range groups {
				setup.Group = &groups[i]
				switch result, err := analysis.Rank(ctx, reg, setup, nil, nil); {
				case ctx.Err() != nil:
					return ctx.Err()
				case err != nil:
					summaries = append(summaries, analysis.Summary{Source: setup.Table.Name, Group: groups[i].Name, Grouped: true, Error: err.Error()})
				default:
					summaries = append(summaries, result.Summary())
				}
			}
			return export.Summary(file, format, summaries)
		}), nil)
	}}, "-groups"))
}

// askPlot exports the plot as it is shown, zoom and pins included.
func (w *Window) askPlot() {
	types := []fileType{{"Image", ".png"}, {"Vector drawing", ".svg"}, {"Document", ".pdf"}}
	w.askExport(fileRequest{title: "Export the plot", types: types}, "-plot", func(path string, result *analysis.Result) writer {
		subject, view := w.plot.subject(), w.plot.view.view
		return inFormat(path, chart.FormatOf, func(_ context.Context, file io.Writer, format chart.Format) error {
			return subject.figure(result).Write(file, format, view)
		})
	})
}

func (w *Window) copyDetails() {
	if w.doc != nil && w.details.candidate != nil {
		w.copy(w.details.text())
	}
}

func (w *Window) copyItems() []*fyne.MenuItem {
	items := []*fyne.MenuItem{fyne.NewMenuItem("Copy all the details", w.copyDetails)}
	result, candidate := w.details.result, w.details.candidate
	if candidate.Fit == nil || candidate.Fit.Curve == nil {
		return items
	}
	items = append(items, fyne.NewMenuItemSeparator())
	for _, language := range export.Languages() {
		items = append(items, fyne.NewMenuItem("Copy as "+language.Title, func() {
			var code strings.Builder
			if err := export.Code(&code, language.ID, result, candidate); err != nil {
				w.banner.fail(err)
				return
			}
			w.copy(code.String())
		}))
	}
	return items
}
