package export

import (
	"slices"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/report"
	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/models/peaks"
	"github.com/pithfit/pith/registry"
)

// jsonFit is what a row of a ranking and the winner of a batch have in common.
type jsonFit struct {
	ID          string          `json:"id"`
	Name        string          `json:"name"`
	Family      string          `json:"family,omitempty"`
	Formula     string          `json:"formula"`
	Parameters  []jsonParameter `json:"parameters"`
	Derived     []jsonEstimate  `json:"derived,omitempty"`
	Unknowns    []jsonUnknown   `json:"x_at,omitempty"`
	Free        int             `json:"free_parameters"`
	RSS         *float64        `json:"rss"`
	RMSE        *float64        `json:"rmse"`
	R2          *float64        `json:"r2"`
	ReducedChi2 *float64        `json:"reduced_chi2"`
	AICc        *float64        `json:"aicc"`
	BIC         *float64        `json:"bic"`
	Reference   *float64        `json:"reference_rms"`
	Warnings    []string        `json:"warnings,omitempty"`
	Notes       []string        `json:"notes,omitempty"`
}

type jsonParameter struct {
	Name   string   `json:"name"`
	Value  *float64 `json:"value"`
	StdErr *float64 `json:"stderr"`
	Fixed  bool     `json:"fixed,omitempty"`
	*jsonInterval
}

func newJSONFit(info registry.Info, fit *registry.Fit, s analysis.Statistics) jsonFit {
	parameters := make([]jsonParameter, len(fit.Parameters))
	for i, p := range fit.Parameters {
		parameters[i] = jsonParameter{p.Name, orNull(p.Value), orNull(p.StdErr), p.Fixed, nil}
	}
	return jsonFit{
		ID: info.ID, Name: analysis.Label(info), Family: info.Family, Formula: fit.Formula, Parameters: parameters, Free: s.FreeParameters,
		RSS: orNull(s.RSS), RMSE: orNull(s.RMSE), R2: orNull(s.R2), ReducedChi2: orNull(s.ReducedChi2),
		AICc: orNull(s.AICc), BIC: orNull(s.BIC), Reference: orNull(s.Reference), Warnings: fit.Warnings, Notes: fit.Notes,
	}
}

type jsonRow struct {
	Rank int `json:"rank"`
	jsonFit
	TableRow      int                 `json:"table_row"`
	SameAs        string              `json:"same_as,omitempty"`
	Weight        float64             `json:"weight"`
	Behind        float64             `json:"behind"`
	Bits          map[string]*float64 `json:"bits"`
	DataBits      map[string]*float64 `json:"data_bits"`
	ParameterBits map[string]*float64 `json:"parameter_bits"`
	Terms         []jsonTerm          `json:"terms,omitempty"`
	Sharing       []jsonSharing       `json:"sharing,omitempty"`
	*jsonSpectrum
	Correlations [][]*float64 `json:"correlations,omitempty"`
}

// jsonTerm is a part of a code length.
type jsonTerm struct {
	Name string   `json:"name"`
	Bits *float64 `json:"bits"`
}

func newJSONRow(r *analysis.Result, codes []registry.ScorerInfo, row registry.Row) jsonRow {
	out := jsonRow{
		TableRow: row.Rank, jsonFit: newJSONFit(row.Info, row.Fit, r.Statistics(row.Fit)), Weight: row.Weight, Behind: row.Behind,
		Bits: map[string]*float64{}, DataBits: map[string]*float64{}, ParameterBits: map[string]*float64{},
	}
	for _, code := range codes {
		id := code.ID
		out.Bits[id], out.DataBits[id], out.ParameterBits[id] = nil, nil, nil
		if score, ok := row.Scores[id]; ok {
			out.Bits[id], out.DataBits[id], out.ParameterBits[id] = orNull(score.Bits), orNull(score.Data), orNull(score.Parameters)
		}
	}
	for _, term := range row.Scores[r.Standings.Score].Terms {
		out.Terms = append(out.Terms, jsonTerm{term.Name, orNull(term.Bits)})
	}
	out.addAnswers(r.Answers(row.Candidate))
	out.Sharing = convert.Each(row.Fit.Sharing, func(s registry.Sharing) jsonSharing { return jsonSharing{s.Name, s.Shared, orNull(s.Lead)} })
	out.jsonSpectrum = newJSONSpectrum(peaks.Of(row.Fit))
	out.Correlations = convert.Each(answer.Correlations(row.Fit), func(line []float64) []*float64 { return convert.Each(line, orNull) })
	return out
}

// jsonInterval has null for a side that is open.
type jsonInterval struct {
	Low  *float64 `json:"low"`
	High *float64 `json:"high"`
	Note string   `json:"note,omitempty"`
}

func newJSONInterval(e answer.Estimate) *jsonInterval {
	return &jsonInterval{orNull(e.Low), orNull(e.High), e.Note}
}

type jsonEstimate struct {
	Name   string   `json:"name"`
	Group  *string  `json:"group,omitempty"`
	Value  *float64 `json:"value"`
	StdErr *float64 `json:"stderr"`
	*jsonInterval
	Error string `json:"error,omitempty"`
}

func newJSONEstimate(e answer.Estimate) jsonEstimate {
	out := jsonEstimate{Name: e.Name, Value: orNull(e.Value), StdErr: orNull(e.StdErr), jsonInterval: newJSONInterval(e), Error: e.Fault}
	if e.InGroup {
		out.Group = &e.Group
	}
	return out
}

type jsonUnknown struct {
	jsonEstimate
	Y          *float64 `json:"y"`
	Replicates int      `json:"replicates"`
	Solutions  int      `json:"solutions"`
	Outside    bool     `json:"outside_data"`
}

// addAnswers does nothing if they are nil.
func (f *jsonFit) addAnswers(answers *analysis.Answers) {
	if answers == nil {
		return
	}
	for i, e := range answers.Parameters {
		f.Parameters[i].jsonInterval = newJSONInterval(e)
	}
	for _, e := range answers.Derived {
		f.Derived = append(f.Derived, newJSONEstimate(e))
	}
	for _, u := range answers.Unknowns {
		f.Unknowns = append(f.Unknowns, jsonUnknown{newJSONEstimate(u.Estimate), orNull(u.Y), u.Count, u.Solutions, u.Outside})
	}
	f.Notes = slices.Concat(f.Notes, prose.Present(report.Unanswered(answers)))
}

type jsonSharing struct {
	Name   string   `json:"name"`
	Shared bool     `json:"shared"`
	Lead   *float64 `json:"lead"`
}

// jsonSpectrum is what a row of peaks adds.
type jsonSpectrum struct {
	Shape    peaks.Shape    `json:"peak_shape"`
	Baseline peaks.Baseline `json:"baseline"`
	Peaks    []jsonPeak     `json:"peaks"`
}

type jsonPeak struct {
	Centre jsonMeasure `json:"centre"`
	Height jsonMeasure `json:"height"`
	FWHM   jsonMeasure `json:"fwhm"`
	Area   jsonMeasure `json:"area"`
}

type jsonMeasure struct {
	Value  *float64 `json:"value"`
	StdErr *float64 `json:"stderr"`
}

func newJSONSpectrum(table *peaks.Table) *jsonSpectrum {
	if table == nil {
		return nil
	}
	measure := func(m peaks.Measure) jsonMeasure { return jsonMeasure{orNull(m.Value), orNull(m.StdErr)} }
	spectrum := &jsonSpectrum{table.Shape, table.Baseline, []jsonPeak{}}
	for _, p := range table.Peaks {
		spectrum.Peaks = append(spectrum.Peaks, jsonPeak{measure(p.Centre), measure(p.Height), measure(p.FWHM), measure(p.Area)})
	}
	return spectrum
}
