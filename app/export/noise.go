package export

import (
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/registry"
)

// noiseID is that of the noise that a result is under. A sequence has none.
func noiseID(r *analysis.Result) string {
	if r.Data.Kind() != registry.KindCurve {
		return ""
	}
	return r.Noise.Noise
}

// fittingMethod says how the curves of a result were fitted, and what their errors and bands rest on.
func fittingMethod(r *analysis.Result) []string {
	info := r.NoiseInfo()
	fitting := "Each curve was fitted by least squares, with the noise taken as independent and Gaussian, "
	switch {
	case info.ID != registry.ConstantNoise:
		fitting = "Each curve was fitted together with its noise, under the noise model “" + info.Name + "”. " + info.About
	case r.Data.Sigma != nil:
		fitting += "in proportion to the error bars, with one unknown scale."
	default:
		fitting += "of one unknown variance."
	}
	choice := "That noise model was chosen by the same bits as the curve, with its name and its parameters paid for."
	if r.Noise.Named {
		choice = "That noise model was given, and no other was tried."
	}
	errors := "Standard errors and bands come from the curve's linear approximation at the best fit, under that noise. " +
		"The 95% intervals of parameters and quantities are from the profile likelihood, and take the model as given. " +
		"The bands are pointwise. Beyond the data, the winner's widen to take in the other leading curves."
	if info.ID != registry.ConstantNoise {
		errors += " AICc and BIC use that noise's likelihood. " +
			"R² and RMSE do not, so a curve that ranks lower may do better by them."
	}
	return []string{fitting + " " + choice, errors}
}

// noiseRemark names a fit's noise for someone who has only its curve. Under constant noise it is empty.
func noiseRemark(fit *registry.Fit) string {
	if fit.Scatter == nil {
		return ""
	}
	remark := "The noise " + fit.Scatter.Noise.Describe(fit.Scatter.Values) + "."
	if fit.Scatter.Model.Info().Logarithmic {
		remark += " The curve is the median of y, not its mean."
	}
	return remark
}

// termList writes the parts of a code length, the charges for names and for the noise among them.
func termList(score registry.Score) string {
	var items []string
	for _, term := range score.Terms {
		items = append(items, term.Name+"="+exact(term.Bits))
	}
	return strings.Join(items, "; ")
}

// noiseRows are the lines on the noise in a table of items and their text.
func noiseRows(noise analysis.NoiseVerdict) [][]string {
	if noise.ID == "" {
		return nil
	}
	rows := [][]string{{"Noise", noise.Name}}
	if len(noise.Parameters) > 0 {
		rows = append(rows, []string{"Parameters of the noise", parameterList(noise.Parameters, exactValue)})
	}
	if len(noise.Outliers) > 0 {
		var lines []string
		for _, line := range noise.Outliers {
			lines = append(lines, exact(float64(line)))
		}
		rows = append(rows, []string{"Lines that are outliers", strings.Join(lines, ", ")})
	}
	return rows
}
