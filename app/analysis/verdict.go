package analysis

import (
	"cmp"

	"github.com/pithfit/pith/app/residuals"
	"github.com/pithfit/pith/models/distribution"
	"github.com/pithfit/pith/models/population"
	"github.com/pithfit/pith/registry"
)

// Strength is how sure a verdict is of its winner.
type Strength string

// The strengths of a verdict. A lead of b bits is odds of 2^b to 1.
const (
	Decisive  Strength = "decisive"  // a lead of at least DecisiveBits
	Likely    Strength = "likely"    // a lead between the two, or a longer one by a winner that is in doubt
	Tie       Strength = "tie"       // a lead of less than TieBits
	Unopposed Strength = "unopposed" // no rival
)

// The leads at which the strength of a verdict changes: odds of 8 and of 128 to 1.
const (
	TieBits      = 3
	DecisiveBits = 7
)

// LeastBits is the smallest difference that is spoken of. A smaller one would be written as 0.0.
const LeastBits = 0.05

// Verdict is what a ranking comes to.
type Verdict struct {
	Winner   string   // its id; empty if nothing was ranked
	Strength Strength // empty if nothing was ranked
	RunnerUp string   // the id of its nearest rival, under any noise. An exact fit's have no more parameters than it.
	Margin   float64  // the bits by which it leads that rival
	Tied     []string // the ids of the rivals within TieBits of it
	Rivals   []Rival  // the nearest first
	Equal    string   // the id of a row that is behind a found winner mostly by its longer name, if that cost it Decisive
	Gain     float64  // the bits by which it beats a constant, or a fair coin
	// Shortfall is the bits by which a smooth curve that is not on the list beats it, if that is decisive, or else 0.
	Shortfall float64

	Dissent   map[string]string // for each code that has another winner, that winner's id
	NoPattern bool              // nothing beats a constant, or a fair coin, by TieBits
	Exact     bool              // the winner passes through every point
	Structure bool              // the winner's residuals follow x
	Growth    bool              // the winner's residuals grow with y
	Excess    bool              // the winner's residuals are larger than a noise of known size allows

	OffersSearch bool // [Discover] has not been tried, and may well find a better curve

	Noise NoiseVerdict
}

// Doubtful reports whether the winner, though the best on the list, is not a good model.
func (v Verdict) Doubtful() bool { return v.Structure || v.Growth || v.Excess }

// Verdict weighs the standings and examines the winner's residuals.
func (r *Result) Verdict() Verdict {
	if r.part != nil {
		return r.part.whole.Verdict()
	}
	rows := r.Standings.Rows
	if len(rows) == 0 {
		return Verdict{}
	}
	winner := rows[0]
	gain := r.gainOverPlainest(winner)
	v := Verdict{Winner: winner.Info.ID, Strength: Unopposed, Gain: gain, NoPattern: gain < TieBits, Exact: winner.Fit.Exact()}
	v.Noise = r.noiseVerdict(winner)
	if winner.Fit.Curve != nil && !v.Exact {
		found := r.diagnose(winner.Fit)
		if lead := r.benchmarkLead(winner); lead >= DecisiveBits {
			v.Shortfall = lead
		}
		v.Structure = found.Structure || r.Noise.Misfit || v.Shortfall > 0
		v.Growth, v.Excess = found.Growth, found.Excess
	}
	if model := distribution.Of(winner.Fit); model != nil {
		v.Structure = model.Edges != nil && len(rows) > 1 || distribution.Misfit(winner.Fit)
	}
	v.OffersSearch = r.offersSearch(v)
	v.Rivals = r.rivals(winner)
	for _, rival := range v.Rivals {
		if rival.Behind < TieBits {
			v.Tied = append(v.Tied, rival.Info.ID)
		}
	}
	if rivals := v.Rivals; len(rivals) > 0 {
		v.RunnerUp, v.Margin, v.Strength = rivals[0].Info.ID, rivals[0].Behind, StrengthOf(rivals[0].Behind)
	}
	if equal, found := r.equalOfWinner(); found && v.Strength == Decisive {
		v.Equal = equal.Info.ID
	}
	if v.Strength == Decisive && (v.Doubtful() || v.Equal != "") {
		v.Strength = Likely
	}
	v.Dissent = r.Dissent()
	return v
}

func (r *Result) diagnose(fit *registry.Fit) residuals.Diagnosis {
	// What a fit this close leaves is the rounding of the file's numbers, which does grow with y.
	const roundingShare = 1e-11
	if fit.Scatter == nil && fit.Summary.Curve.RSS <= roundingShare*spreadOf(r.Data).squares {
		return residuals.Diagnosis{}
	}
	return residuals.Diagnose(population.Within(r.Data, fit))
}

// StrengthOf is the strength that a lead of some bits has.
func StrengthOf(lead float64) Strength {
	switch {
	case lead >= DecisiveBits:
		return Decisive
	case lead >= TieBits:
		return Likely
	}
	return Tie
}

// Label is the name by which a class is shown.
func Label(info registry.Info) string { return cmp.Or(info.Name, info.ID) }

// Dissent gives the id of the first row under each code that does not put the winner there. There must be a winner.
func (r *Result) Dissent() map[string]string {
	winner, dissent := r.Standings.Rows[0], map[string]string{}
	for _, code := range r.Codes() {
		rows := r.Ranking.By(code.ID).Rows
		if own, ok := rowOf(rows, winner.Info.ID); ok && own.Behind >= LeastBits {
			dissent[code.ID] = rows[0].Info.ID
		}
	}
	return dissent
}
