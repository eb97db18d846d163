package analysis

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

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

	Winner   string   // its id; empty if nothing was ranked
	Strength Strength // empty if nothing was ranked
	RunnerUp string   // the id of its nearest rival, if any. An exact fit's rivals have no more parameters than it.
	Margin   float64  // the bits by which it leads that rival
	Tied     []string // the ids of the rivals within TieBits of it

	Dissent   map[string]string // for each code that has another winner, that winner's id
	NoPattern bool              // nothing beats a constant, or a fair coin, by TieBits
	Exact     bool              // the winner passes through every point
	Structure bool              // the winner's residuals follow x
	Growth    bool              // the winner's residuals grow with y
}

// Doubtful reports whether the winner, though the best on the list, is not a good model.
func (v Verdict) Doubtful() bool { return v.Structure || v.Growth }

// Verdict weighs the standings and examines the winner's residuals.
func (r *Result) Verdict() Verdict {
	rows := r.Standings.Rows
	if len(rows) == 0 && r.Pending > 0 {
		return Verdict{Text: "No candidate has been fitted yet."}
	} else if len(rows) == 0 {
		return Verdict{Text: "No candidate could be fitted."}
	}
	winner := rows[0]
	gain := r.gainOverPlainest(winner)
	v := Verdict{Winner: winner.Info.ID, Strength: Unopposed, NoPattern: gain < TieBits}
	if curve := winner.Fit.Summary.Curve; curve != nil {
		if v.Exact = curve.RSS < curve.ScoredRSS(); !v.Exact {
			found := diagnose(r.Data, winner.Fit)
			v.Structure, v.Growth = found.structure, found.growth
		}
	}
	// Nothing is left for more parameters to explain once a fit is exact, so a class that has more is no rival.
	rivals := slices.DeleteFunc(slices.Clone(rows[1:]), func(row registry.Row) bool {
		return v.Exact && row.Fit.Summary.FreeParameters() > winner.Fit.Summary.FreeParameters()
	})
	var tied []string
	for _, row := range rivals {
		if row.Behind < TieBits {
			v.Tied, tied = append(v.Tied, row.Info.ID), append(tied, Label(row.Info))
		}
	}
	runnerUp := ""
	if len(rivals) > 0 {
		v.RunnerUp, runnerUp = rivals[0].Info.ID, Label(rivals[0].Info)
		switch v.Margin = rivals[0].Behind; {
		case v.Margin >= DecisiveBits:
			v.Strength = Decisive
		case v.Margin >= TieBits:
			v.Strength = Likely
		default:
			v.Strength = Tie
		}
	}
	var dissent string
	v.Dissent, dissent = r.dissent(winner)
	v.Text = r.noPattern(v, gain) + r.opening(v, runnerUp, tied) + dissent + r.doubts(v)
	if warnings := winner.Fit.Warnings; len(warnings) > 0 {
		v.Text += " The winning fit has a warning: " + warnings[0]
	}
	return v
}

// Label is the name by which a class is shown.
func Label(info registry.Info) string { return cmp.Or(info.Name, info.ID) }

// gainOverPlainest is the bits by which the winner beats a constant or a fair coin, which need not have
// competed. It is NaN if the code cannot say.
func (r *Result) gainOverPlainest(winner registry.Row) float64 {
	plainest := registry.Uniform(r.Data)
	if curve := winner.Fit.Summary.Curve; curve != nil {
		squares := spreadOf(r.Data).squares
		plainest = registry.Summary{Curve: &registry.CurveSummary{N: curve.N, P: 1, RSS: squares, Constant: true, Total: squares, Reach: curve.Reach}}
	}
	for _, scorer := range r.scorers {
		if scorer.Info().ID == r.Standings.Score {
			if score, err := registry.ScoreWith(scorer, plainest); err == nil {
				return score.Bits - winner.Bits
			}
		}
	}
	return math.NaN()
}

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

func (r *Result) opening(v Verdict, runnerUp string, tied []string) string {
	rows := r.Standings.Rows
	subject := Label(rows[0].Info)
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
	case v.Margin < leastBits:
		return fmt.Sprintf("%s ties for first place with %s.", subject, list(tied, 3))
	case v.Strength == Tie:
		return fmt.Sprintf("%s comes first, but by only %s: a tie with %s.", subject, bitsInWords(v.Margin), list(tied, 3))
	case v.Strength == Likely:
		return fmt.Sprintf("%s leads %s by %s, which is good evidence but not decisive.", subject, runnerUp, bitsInWords(v.Margin))
	}
	return fmt.Sprintf("%s wins decisively, %s ahead of %s.", subject, bitsInWords(v.Margin), runnerUp)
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
		rival := Label(rows[0].Info)
		if backers[rival] == nil {
			rivals = append(rivals, rival)
		}
		backers[rival] = append(backers[rival], scorer.Name)
	}
	if len(rivals) == 0 {
		return nil, ""
	}
	clauses := make([]string, len(rivals))
	for i, rival := range rivals {
		verb := " prefers "
		if len(backers[rival]) > 1 {
			verb = " prefer "
		}
		clauses[i] = list(backers[rival], len(r.scorers)) + verb + rival
	}
	return dissent, " The codes disagree: " + strings.Join(clauses, "; ") + "."
}

func (r *Result) doubts(v Verdict) string {
	residuals := " The winner's residuals "
	if v.Strength == Unopposed {
		residuals = " Its residuals "
	}
	switch {
	case v.Structure && v.Strength == Unopposed && !v.Growth:
		return residuals + "still show structure, so it is not a good model."
	case v.Structure && v.Growth:
		return residuals + "still show structure and grow with y, so it is not a good model."
	case v.Structure:
		return residuals + "still show structure, so the best on the list is not a good model."
	case v.Growth && r.Data.Sigma != nil:
		return residuals + "grow with y faster than the error bars do, so it is not a good model of the noise."
	case v.Growth:
		return residuals + "grow with y, so it is not a good model of the noise; error bars would allow for that."
	}
	return ""
}

func bitsInWords(bits float64) string {
	if bits >= 100 {
		return Count(int(bits+0.5), "bit")
	}
	return fmt.Sprintf("%.1f bits", bits)
}

// list joins names as prose does, counting those past the first few.
func list(names []string, most int) string {
	if len(names) > most {
		names = append(names[:most-1:most-1], Count(len(names)-most+1, "other"))
	}
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	if last > 1 && slices.ContainsFunc(names, func(name string) bool { return strings.Contains(name, ", ") }) {
		return strings.Join(names[:last], "; ") + "; and " + names[last]
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}
