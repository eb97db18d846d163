// Package exports has the dialogs that write a result to a file.
package exports

import (
	"context"
	"io"

	"fyne.io/fyne/v2"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/chart"
	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/export"
	"github.com/pithfit/pith/app/export/code"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/report"
	"github.com/pithfit/pith/app/safefile"
	"github.com/pithfit/pith/app/window/dialog"
	"github.com/pithfit/pith/app/window/filedialog"
	"github.com/pithfit/pith/app/window/ui"
)

// Choice is an entry of the Export menu.
type Choice struct {
	Label   string
	Allowed func(*document.Document) bool
	Ask     func(*document.Document, filedialog.Chooser)
}

// Choices lists every export, the most usual first.
func Choices() []Choice {
	always := func(*document.Document) bool { return true }
	grouped := func(d *document.Document) bool {
		_, ok := d.Grouping()
		return ok && d.State().Joint == nil
	}
	return []Choice{
		{"Ranking…", always, askRanking},
		{"Table of results…", (*document.Document).IsCurve, askResults},
		{"Report…", always, askReport},
		{"Figure…", always, AskFigure},
		{"Fitted values…", (*document.Document).IsCurve, askValues},
		{"Formula as a script…", (*document.Document).IsCurve, askCode},
		{"Summary of the groups…", grouped, askSummary},
	}
}

// requestFor asks for an export's file. It refuses to replace an input.
func requestFor(d *document.Document, title, stem string, types []filedialog.Type) filedialog.Request {
	name := stem + types[0].Extensions[0]
	return filedialog.Request{Title: title, Verb: "Export", Name: name, Types: types, Check: d.CheckExport}
}

// formats finds the format that a path names.
type formats[F any] func(path string) (F, error)

// content writes a result in some format, off the UI goroutine.
type content[F any] func(context.Context, io.Writer, F, *analysis.Result) error

// exporter writes content, once the ranking has ended, in the format that a path's extension names.
func exporter[F interface{ Comment() string }](d *document.Document, formatOf formats[F], write content[F]) func(path string) {
	stamped := func(ctx context.Context, file io.Writer, format F, r *analysis.Result) error {
		return safefile.WithStamp(format.Comment(), func(w io.Writer) error { return write(ctx, w, format, r) })(file)
	}
	return func(path string) {
		d.Export(path, func(result *analysis.Result) document.Writer { return writer(path, formatOf, stamped, result) })
	}
}

func writer[F any](path string, formatOf formats[F], write content[F], r *analysis.Result) document.Writer {
	return func(ctx context.Context, file io.Writer) error {
		format, err := formatOf(path)
		if err != nil {
			return err
		}
		return write(ctx, file, format, r)
	}
}

func typesOf[T ~string](options []export.Option[T]) (types []filedialog.Type) {
	for _, option := range options {
		types = append(types, filedialog.Type{Name: option.Title, Extensions: option.Extensions})
	}
	return types
}

func writeRanking(ctx context.Context, file io.Writer, format export.Format, result *analysis.Result) error {
	return export.Ranking(ctx, file, format, result, report.Options{})
}

func askRanking(d *document.Document, files filedialog.Chooser) {
	request := requestFor(d, "Export the ranking", d.GroupStem()+"-ranking", typesOf(export.Formats()))
	request.Chosen = exporter(d, export.FormatOf, writeRanking)
	files.Choose(request)
}

func askReport(d *document.Document, files filedialog.Chooser) {
	types := []filedialog.Type{{Name: "Web page", Extensions: []string{".html", ".htm"}}}
	request := requestFor(d, "Export a report", d.GroupStem()+"-report", types)
	request.Chosen = exporter(d, export.FormatOf, writeRanking)
	files.Choose(request)
}

// chosenName completes the title of a dialog that exports the selected row.
func chosenName(d *document.Document) string {
	if d.Selected() == "" || d.Chosen() == nil {
		return "the winner"
	}
	return analysis.Label(d.Chosen().Info)
}

func askResults(d *document.Document, files filedialog.Chooser) {
	selected := d.Selected()
	write := func(ctx context.Context, file io.Writer, format export.Format, result *analysis.Result) error {
		return export.Result(ctx, file, format, report.Results, result.WithBars(analysis.EachRow), report.Options{Shown: result.Candidate(selected)})
	}
	request := requestFor(d, "Export the results of "+chosenName(d), d.GroupStem()+"-results", typesOf(export.Formats()))
	request.Chosen = exporter(d, export.FormatOf, write)
	files.Choose(request)
}

func askValues(d *document.Document, files filedialog.Chooser) {
	var x *ui.Field
	var at [][]float64
	selected := d.Selected()
	request := requestFor(d, "Export the fitted values of "+chosenName(d), d.GroupStem()+"-values", typesOf(export.Formats()))
	request.Options = func(box *dialog.Dialog) fyne.CanvasObject {
		example := "Empty for the data's own x, or such as  1; 2.5; 7  or  0 to 10 in 101"
		if len(d.State().Columns.X) > 1 {
			example = "Empty for the data's own rows, or such as  1; 20 | 2; 30"
		}
		x = box.Field("", example)
		return ui.Labelled("At these x", x)
	}
	request.Check = func(path string) (err error) {
		if at, err = document.ParseColumns(x.Text, d.Setup()); err != nil {
			return err
		}
		return d.CheckExport(path)
	}
	write := func(ctx context.Context, file io.Writer, format export.Format, result *analysis.Result) error {
		return export.Result(ctx, file, format, report.Values, result, report.Options{Shown: result.Candidate(selected), At: at})
	}
	request.Chosen = exporter(d, export.FormatOf, write)
	files.Choose(request)
}

func askCode(d *document.Document, files filedialog.Chooser) {
	selected := d.Selected()
	write := func(_ context.Context, file io.Writer, language code.Language, result *analysis.Result) error {
		return code.Write(file, language, result, result.Candidate(selected))
	}
	title := "Export the formula of " + chosenName(d)
	request := requestFor(d, title, d.GroupStem()+"-model", typesOf(code.Languages()))
	request.Chosen = exporter(d, code.LanguageOf, write)
	files.Choose(request)
}

func askSummary(d *document.Document, files filedialog.Chooser) {
	grouping, _ := d.Grouping()
	title := "Export a summary of " + prose.Count(len(grouping.Groups), "group")
	request := requestFor(d, title, d.Stem()+"-groups", typesOf(export.Formats()))
	var models, names []string
	if chosen := d.Chosen(); chosen != nil {
		models, names = []string{chosen.Info.ID}, []string{analysis.Label(chosen.Info) + ", as in the window"}
	}
	models, names = append(models, ""), append(names, "Each group's own winner")
	model := ui.NewPicker(func(int) {})
	ui.Offer(model, names, 0)
	request.Options = func(*dialog.Dialog) fyne.CanvasObject { return ui.Labelled("Model", model) }
	request.Chosen = func(path string) { d.ExportGroups(path, models[model.SelectedIndex()]) }
	files.Choose(request)
}

// AskFigure exports the plot as it is shown, zoom and pins included.
func AskFigure(d *document.Document, files filedialog.Chooser) {
	stem := ui.Either(d.PaperSubject().Groups != nil, d.Stem(), d.GroupStem())
	request := requestFor(d, "Export the figure", stem+"-figure", []filedialog.Type{
		{Name: "Image", Extensions: []string{".png"}},
		{Name: "Image for a journal", Extensions: []string{".tif", ".tiff"}},
		{Name: "Vector drawing", Extensions: []string{".svg"}},
		{Name: "Document", Extensions: []string{".pdf"}},
	})
	request.Chosen = func(path string) {
		d.Export(path, func(result *analysis.Result) document.Writer {
			subject, view := d.PaperSubject(), d.Plot.View
			write := func(_ context.Context, file io.Writer, format chart.Format, result *analysis.Result) error {
				return subject.Figure(result).WriteStamped(file, format, view)
			}
			return writer(path, chart.FormatOf, write, result)
		})
	}
	files.Choose(request)
}
