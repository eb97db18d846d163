// Package help has the dialogs that explain Pith.
package help

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/pithfit/pith/app/window/dialog"
	"github.com/pithfit/pith/app/window/ui"
	"github.com/pithfit/pith/models/answer/quantity"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/registry"
)

func show(dialogs *dialog.Stack, title string, parts ...fyne.CanvasObject) {
	d := dialogs.New(title)
	d.Show(720, 580, container.NewVScroll(ui.Column(2, parts...)), d.Done())
}

// Functions lists what a formula may hold.
func Functions(dialogs *dialog.Stack) {
	functions := [][]string{{"Function", "Meaning"}}
	for _, f := range formula.Functions() {
		functions = append(functions, []string{f.Usage, f.About})
	}
	quantities := [][]string{{"In a new quantity", "Of the fitted curve or distribution"}}
	for _, f := range quantity.Functions() {
		quantities = append(quantities, []string{f.Usage, f.About})
	}
	show(dialogs, "Formulas and functions", ui.NewSheet([][]string{
		{"Type", "For"},
		{"+ - * / ^ ( ) pi", "Arithmetic. 2x and a(x+1) multiply too."},
		{"x", "The x column, which may also go by its own name. Several are x1, x2 and so on."},
		{"a, tau, V0", "Any other name is a parameter, which Pith fits."},
		{"…; b>0; 0<a<10", "Bounds on parameters."},
		{"…; c=0", "A fixed value."},
		{"…; a~5", "A hint of where to look, which is seldom needed."},
		{"x^a*exp(-x/b); x>0", "For a sample: a density, up to a factor, and where it lies."},
		{"poly:12, poly:0-15", "Polynomials. The id of any model in the catalogue works too."},
	}), ui.NewSheet([][]string{
		{"In a mechanism", "For"},
		{"A' = -k*A", "A differential equation in t. dA/dt and y'' work too. A column headed A is fitted."},
		{"2 A -> B; B <-> C", "Reactions, by mass action. Name their constants after a colon: A -> B: k."},
		{"A(0) = 10", "A starting value. A name in its place is fitted, or read from a column."},
		{"signal = e*B + c", "A helper, or what a column measures."},
		{"A += 5 at 0, 12", "Doses. Add every 12 until 72 to repeat them, or over 2 for an infusion."},
	}), ui.NewSheet(functions), ui.NewSheet(quantities))
}

// Guide says how to read the ranking.
func Guide(dialogs *dialog.Stack, reg *registry.Registry) {
	codes := [][]string{{"Criterion", "How it counts"}}
	for _, scorer := range reg.Scorers() {
		codes = append(codes, []string{scorer.Info().Name, scorer.Info().About})
	}
	noises := [][]string{{"Noise", "How y scatters about the curve"}}
	for _, model := range reg.NoiseModels() {
		noises = append(noises, []string{model.Info().Name, model.Info().About})
	}
	show(dialogs, "Reading the ranking",
		ui.Paragraph("Pith asks how many bits it would take to send your data with each formula's help. "+
			"A formula that fits closely saves bits on the data, and one with more parameters costs bits "+
			"for the model. The shortest total wins."),
		ui.NewSheet([][]string{
			{"In the table", "Meaning"},
			{"Bits behind", "Each bit halves the odds. Under 3 is a tie, and 7 or more is decisive."},
			{"Par.", "The number of fitted parameters."},
			{"R²", "The share of y's variation that the curve explains. It rewards more parameters."},
			{"Weight", "The candidate's share of the evidence, among those listed."},
			{"The bar", "Bits for the model, then bits for the data beyond the fewest that any row needs."},
			{"The circle", "Pins the curve to the plot, to compare it with others."},
			{"An amber !", "The fit has a warning, which its details give."},
		}), ui.NewSheet(codes), ui.NewSheet(noises))
}

// About says what Pith is.
func About(dialogs *dialog.Stack, version string) {
	d := dialogs.New("Pith " + version)
	const about = "Ranks formulas for a data set by minimum description length. Free software, under the MIT licence."
	d.Show(420, 0, ui.Paragraph(about), d.Done())
}
