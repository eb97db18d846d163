package analysis

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/residuals"
	"github.com/pithfit/pith/registry"
)

// Strength is how sure a verdict is of its winner.
type Strength string

// The strengths of a verdict. A lead of b bits is odds of 2^b to 1.
const (
	Decisive  Strength = "decisive"  // a lead of at least DecisiveBits
	Likely    Strength = "likely"    // a lead between the two
	Tie       Strength = "tie"       // a lead of less than TieBits
	Unopposed Strength = "unopposed" // no rival
)

// The leads at which the strength of a verdict changes: odds of 8 and of 128 to 1.
const (
	TieBits      = 3
	DecisiveBits = 7
)

// leastBits is the smallest difference that is spoken of. A smaller one would be written as 0.0.
const leastBits = 0.05

// Verdict is what a ranking comes to.
type Verdict struct {
	Text string // all of the rest, in plain words
	// Parts is Text by subject: the curve, the noise and any doubt. It leaves the winner's warning to its details.
	Parts []string

	Winner   string   // its id; empty if nothing was ranked
	Strength Strength // empty if nothing was ranked
	RunnerUp string   // the id of its nearest rival, under any noise. An exact fit's have no more parameters than it.
	Margin   float64  // the bits by which it leads that rival
	Tied     []string // the ids of the rivals within TieBits of it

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
	if len(rows) == 0 && r.Pending > 0 {
		return Verdict{Text: "No candidate has been fitted yet."}
	} else if len(rows) == 0 {
		return Verdict{Text: "No candidate could be fitted."}
	}
	winner := rows[0]
	gain := r.gainOverPlainest(winner)
	v := Verdict{Winner: winner.Info.ID, Strength: Unopposed, NoPattern: gain < TieBits, Exact: winner.Fit.Exact()}
	v.Noise = r.noiseVerdict(winner)
	if winner.Fit.Curve != nil && !v.Exact {
		found := r.diagnose(winner.Fit)
		v.Structure = found.Structure || r.Noise.Misfit || r.benchmarkLead(winner) >= DecisiveBits
		v.Growth, v.Excess = found.Growth, found.Excess
	}
	v.OffersSearch = r.offersSearch(v)
	rivals := r.rivals(winner)
	for _, rival := range rivals {
		if rival.behind < TieBits {
			v.Tied = append(v.Tied, rival.id)
		}
	}
	if len(rivals) > 0 {
		v.RunnerUp, v.Margin, v.Strength = rivals[0].id, rivals[0].behind, strengthOf(rivals[0].behind)
	}
	var dissent string
	v.Dissent, dissent = r.dissent(winner)
	v.Parts = prose.Present(r.noPattern(v, gain)+r.opening(v, rivals)+dissent, sharingInWords(winner.Fit), peaksInWords(winner.Fit),
		v.Noise.Text, strings.TrimSpace(r.doubts(v)))
	v.Text = strings.Join(v.Parts, " ")
	if warnings := winner.Fit.Warnings; len(warnings) > 0 {
		v.Text += " The winning fit has a warning: " + warnings[0]
	}
	return v
}

func (r *Result) diagnose(fit *registry.Fit) residuals.Diagnosis {
	// What a fit this close leaves is the rounding of the file's numbers, which does grow with y.
	const roundingShare = 1e-11
	if fit.Scatter == nil && fit.Summary.Curve.RSS <= roundingShare*spreadOf(r.Data).squares {
		return residuals.Diagnosis{}
	}
	return residuals.Diagnose(r.Data, fit)
}

func strengthOf(lead float64) Strength {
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

func (r *Result) noPattern(v Verdict, gain float64) string {
	if !v.NoPattern || v.Strength == Unopposed && (v.Winner == "poly:0" || v.Winner == "fair") {
		return ""
	}
	beats := "beats"
	if gain > leastBits {
		beats = "clearly beats"
	}
	if r.Data.Symbols != nil {
		return "Nothing on the list " + beats + " pure chance. "
	}
	if r.Data.Kind() == registry.KindSequence {
		return "Nothing on the list " + beats + " a fair coin. "
	}
	return "No curve on the list " + beats + " a constant. "
}

func (r *Result) opening(v Verdict, rivals []rival) string {
	rows := r.Standings.Rows
	tied := convert.Each(rivals[:len(v.Tied)], func(other rival) string { return other.label })
	subject := r.mention(rows[0].Info)
	if v.Exact {
		subject += " fits exactly and"
	}
	switch {
	case v.Strength == Unopposed && len(rows) > 1:
		return subject + " has no rival: every other candidate has more parameters."
	case v.Strength == Unopposed && len(rows[0].Same) > 0:
		return subject + " has no rival: every candidate ranked gives the same fit."
	case v.Strength == Unopposed:
		return subject + " is the only candidate ranked."
	case len(rows[0].Alike) > 0:
		return fmt.Sprintf("%s is the plainest of the curves that agree at the data but differ between or near them: "+
			"a tie with %s.", subject, prose.List(tied, 3))
	case v.Margin < leastBits:
		return fmt.Sprintf("%s ties for first place with %s.", subject, prose.List(tied, 3))
	case v.Strength == Tie:
		return fmt.Sprintf("%s comes first, but by only %s: a tie with %s.", subject, bitsInWords(v.Margin), prose.List(tied, 3))
	case v.Strength == Likely:
		return fmt.Sprintf("%s leads %s by %s, which is good evidence but not decisive.", subject, rivals[0].label, bitsInWords(v.Margin))
	case v.Structure:
		return fmt.Sprintf("%s is the best on the list, %s ahead of %s.", subject, bitsInWords(v.Margin), rivals[0].label)
	}
	return fmt.Sprintf("%s wins decisively, %s ahead of %s.", subject, bitsInWords(v.Margin), rivals[0].label)
}

// dissent finds the codes under which the winner's row is not first.
func (r *Result) dissent(winner registry.Row) (map[string]string, string) {
	dissent := map[string]string{}
	var rivals []string
	backers := map[string][]string{}
	for _, scorer := range r.Codes() {
		rows := r.Ranking.By(scorer.ID).Rows
		if own, ok := rowOf(rows, winner.Info.ID); !ok || own.Behind < leastBits {
			continue
		}
		dissent[scorer.ID] = rows[0].Info.ID
		// On few rows some codes run to the largest class. That is their known failing, and no news about the data.
		if backed, _ := r.Row(rows[0].Info.ID); backed.Behind >= DecisiveBits && r.isOversized(rows[0].Fit) {
			continue
		}
		rival := r.mention(rows[0].Info)
		if backers[rival] == nil {
			rivals = append(rivals, rival)
		}
		backers[rival] = append(backers[rival], scorer.Name)
	}
	if len(rivals) == 0 {
		return dissent, ""
	}
	clauses := make([]string, len(rivals))
	for i, rival := range rivals {
		verb := " prefers "
		if len(backers[rival]) > 1 {
			verb = " prefer "
		}
		clauses[i] = prose.List(backers[rival], len(r.scorers)) + verb + rival
	}
	return dissent, " The codes disagree: " + strings.Join(clauses, "; ") + "."
}

// isOversized reports whether a fit has fewer than three rows for each parameter.
func (r *Result) isOversized(fit *registry.Fit) bool {
	return r.Data.Len() < 3*fit.Summary.FreeParameters()
}

func (r *Result) doubts(v Verdict) string {
	whose := " The winner's residuals "
	if v.Strength == Unopposed {
		whose = " Its residuals "
	}
	switch {
	case v.Structure && v.Growth:
		return whose + "still show structure and grow with y, so it is not a good model."
	case v.Structure:
		return whose + "still show structure, so it is not a good model."
	case v.Growth && r.Data.Sigma != nil:
		return whose + "grow with y faster than the error bars do, so it is not a good model of the noise."
	case v.Growth:
		return whose + "grow with y more than this noise allows, so its errors and bands are not to be trusted."
	case v.Excess:
		return whose + "are larger than this noise allows, so its errors and bands are too narrow."
	}
	return ""
}

func bitsInWords(bits float64) string {
	if bits >= 100 {
		return prose.Count(int(bits+0.5), "bit")
	}
	return fmt.Sprintf("%.1f bits", bits)
}
