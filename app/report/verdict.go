package report

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/models/mechanism"
	"github.com/pithfit/pith/registry"
)

// Verdict is what a ranking comes to, with its words.
type Verdict struct {
	analysis.Verdict
	Text string
	// Brief is the one sentence that matters most: any doubt, or else how the winner stands.
	Brief string

	// Parts is Text by subject: the curve, the noise and any doubt. It leaves the winner's warning to its details.
	Parts []string
}

// VerdictOf weighs a result, and puts that into words.
func VerdictOf(r *analysis.Result) Verdict {
	if len(r.Standings.Rows) == 0 && r.Pending > 0 {
		return Verdict{Text: "No candidate has been fitted yet."}
	} else if len(r.Standings.Rows) == 0 {
		return Verdict{Text: "No candidate could be fitted."}
	}
	v, fit := r.Verdict(), r.Standings.Rows[0].Fit
	parts := prose.Present(
		orderSentence(r),
		noPattern(r, v)+opening(r, v)+leadInTable(r, v),
		strings.Join(prose.Present(sharingSentences(fit)), " "),
		stepSentences(r),
		peaksInWords(fit),
		subjectSentences(r, fit),
		noiseSentences(r, v.Noise, fit),
		doubts(r, v)+shortfall(v))
	text := strings.Join(parts, " ")
	if len(fit.Warnings) > 0 {
		text += " The winning fit has a warning: " + fit.Warnings[0]
	}
	brief := opening(r, v)
	if v.Strength == analysis.Unopposed { // that says little
		brief = cmp.Or(cmp.Or(prose.Present(sharingSentences(fit))...), peaksInWords(fit), brief)
	}
	return Verdict{v, text, cmp.Or(doubts(r, v), strings.TrimSpace(noPattern(r, v)), brief), parts}
}

// Lead is the winner's margin in bits, or NaN if it has no rival.
func (v Verdict) Lead() float64 {
	if v.Strength == analysis.Unopposed {
		return math.NaN()
	}
	return v.Margin
}

// Badge is the verdict in a word or two, and whether they are a caution.
func (v Verdict) Badge() (strength string, doubtful bool) {
	switch {
	case v.NoPattern:
		return "No pattern", true
	case v.Doubtful():
		return "Best, but not good", true
	case v.Strength == analysis.Tie:
		return "Tied", true
	case v.Strength == analysis.Decisive:
		return "Decisive", false
	case v.Strength == analysis.Likely:
		return "Likely", false
	}
	return "", false
}

func noPattern(r *analysis.Result, v analysis.Verdict) string {
	if !v.NoPattern || v.Strength == analysis.Unopposed && (v.Winner == "poly:0" || v.Winner == "fair") {
		return ""
	}
	beats := "beats"
	if v.Gain > analysis.LeastBits {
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

func opening(r *analysis.Result, v analysis.Verdict) string {
	rows := r.Standings.Rows
	rivals := convert.Each(v.Rivals, func(rival analysis.Rival) string { return rivalName(r, rival) })
	tied := rivals[:len(v.Tied)]
	subject := mention(r, rows[0].Info)
	if v.Exact {
		subject += " fits exactly and"
	}
	switch {
	case v.Strength == analysis.Unopposed && len(rows) > 1:
		return subject + " has no rival: every other candidate has more parameters."
	case v.Strength == analysis.Unopposed && len(rows[0].Same) > 0:
		return subject + " has no rival: every candidate ranked gives the same fit."
	case v.Strength == analysis.Unopposed:
		return subject + " is the only candidate ranked."
	case len(rows[0].Alike) > 0:
		return fmt.Sprintf("%s is the plainest of the curves that agree at the data but differ between or near them: "+
			"a tie with %s.", subject, prose.List(tied, 3))
	case v.Margin < analysis.LeastBits:
		return fmt.Sprintf("%s ties for first place with %s.", subject, prose.List(tied, 3))
	case v.Strength == analysis.Tie:
		return fmt.Sprintf("%s comes first, but by only %s: a tie with %s.", subject, bitsInWords(v.Margin), prose.List(tied, 3))
	case v.Doubtful() && v.Margin >= analysis.DecisiveBits:
		return fmt.Sprintf("%s is the best on the list, %s ahead of %s.", subject, bitsInWords(v.Margin), rivals[0])
	case v.Equal != "":
		equal, _ := r.Row(v.Equal)
		return fmt.Sprintf("%s leads by %s, but that is not decisive: %s fits about as well, and is only longer to write.",
			subject, bitsInWords(v.Margin), mention(r, equal.Info))
	case v.Strength == analysis.Likely:
		return fmt.Sprintf("%s leads %s by %s, which is good evidence but not decisive.", subject, rivals[0], bitsInWords(v.Margin))
	}
	return fmt.Sprintf("%s wins decisively, %s ahead of %s.", subject, bitsInWords(v.Margin), rivals[0])
}

// isOversized reports whether a fit has fewer than three rows for each parameter.
func isOversized(r *analysis.Result, fit *registry.Fit) bool {
	return r.Size() < 3*fit.Summary.FreeParameters()
}

func doubts(r *analysis.Result, v analysis.Verdict) string {
	if r.IsSample() {
		return sampleDoubts(v)
	}
	whose := "The winner's residuals "
	if v.Strength == analysis.Unopposed {
		whose = "Its residuals "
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

func shortfall(v analysis.Verdict) string {
	if v.Shortfall == 0 {
		return ""
	}
	return fmt.Sprintf(" A smooth curve that is not on the list would save %s.", bitsInWords(v.Shortfall))
}

func bitsInWords(bits float64) string {
	if bits >= 100 {
		return prose.Count(int(bits+0.5), "bit")
	}
	return fmt.Sprintf("%.1f bits", bits)
}

// mention is what a verdict calls a class. A found formula that is too long for a sentence goes by its row.
func mention(r *analysis.Result, info registry.Info) string {
	const longest = 44
	row, ranked := r.Row(info.ID)
	if typed := mechanism.Typed(info); typed != nil && ranked && utf8.RuneCountInString(info.Name) > longest {
		return mentionMechanism(r, typed, row, longest)
	}
	switch {
	case info.Family != analysis.FoundFamily || utf8.RuneCountInString(info.Name) <= longest || !ranked:
		return analysis.Label(info)
	case info.ID == r.Standings.Rows[0].Info.ID:
		return "A found formula"
	}
	return fmt.Sprintf("the formula in row %d", row.Rank)
}

func noiseInWords(r *analysis.Result, v analysis.NoiseVerdict, fit *registry.Fit) string {
	if fit.Scatter == nil {
		is := "is constant"
		if r.Data.Sigma != nil {
			is = fmt.Sprintf("is %s times the size that the error bars say", prose.Number(fit.Summary.Curve.Sigma(), 2))
		}
		switch {
		case v.Named:
			return ""
		case v.Margin >= analysis.LeastBits:
			return fmt.Sprintf("The noise %s, by %s over any other kind.", is, bitsInWords(v.Margin))
		}
		return fmt.Sprintf("The noise %s.", is)
	}
	is := fit.Scatter.Noise.Describe(fit.Scatter.Values)
	switch {
	case v.Named:
		return fmt.Sprintf("As asked, the noise %s.", is)
	case v.Saving >= analysis.LeastBits && r.Data.Sigma != nil:
		return fmt.Sprintf("The noise %s, which saves %s over rescaling the error bars.", is, bitsInWords(v.Saving))
	case v.Saving >= analysis.LeastBits:
		return fmt.Sprintf("The noise %s, which saves %s over constant noise.", is, bitsInWords(v.Saving))
	}
	return fmt.Sprintf("The noise %s.", is)
}

func rivalName(r *analysis.Result, rival analysis.Rival) string {
	if rival.Noise == "" {
		return mention(r, rival.Info)
	}
	return fmt.Sprintf("%s (noise: %s)", mention(r, rival.Info), strings.ToLower(rival.Noise))
}

// leadInTable says why the lead is not that over the second row, if it is not.
func leadInTable(r *analysis.Result, v analysis.Verdict) string {
	rows := r.Standings.Rows
	switch {
	case len(v.Rivals) == 0 || len(rows) < 2 || len(rows[0].Alike) > 0 || math.Abs(rows[1].Behind-v.Margin) < analysis.LeastBits:
		return ""
	case v.Exact:
		return " The rows in between have more parameters."
	}
	return fmt.Sprintf(" Under the winner's own noise, which the table has, the lead is %s.", bitsInWords(rows[1].Behind))
}

// dissent says which codes have another winner, or is empty.
func dissent(r *analysis.Result) string {
	var rivals []string
	backers, winners := map[string][]string{}, r.Dissent()
	for _, code := range r.Codes() {
		backed := r.Candidate(winners[code.ID])
		if backed == nil {
			continue
		}
		// On few rows some codes run to the largest class. That is their known failing, and no news about the data.
		if row, _ := r.Row(backed.Info.ID); row.Behind >= analysis.DecisiveBits && isOversized(r, backed.Fit) {
			continue
		}
		rival := mention(r, backed.Info)
		rivals, backers[rival] = withOnce(rivals, rival), append(backers[rival], code.Name)
	}
	if rivals == nil {
		return ""
	}
	clauses := convert.Each(rivals, func(rival string) string {
		if codes := backers[rival]; len(codes) > 1 {
			return prose.List(codes, len(codes)) + " prefer " + rival
		}
		return backers[rival][0] + " prefers " + rival
	})
	return "The criteria disagree: " + strings.Join(clauses, "; ") + "."
}

func noiseSentences(r *analysis.Result, v analysis.NoiseVerdict, fit *registry.Fit) string {
	switch {
	case r.Pending > 0 || fit.Curve == nil:
		return ""
	case fit.Exact():
		return outliersInWords(v.Outliers)
	}
	return strings.TrimSpace(noiseInWords(r, v, fit) + " " + outliersInWords(v.Outliers))
}

// outliersInWords is the sentence that lists the outliers, or is empty if there are none.
func outliersInWords(lines []int) string {
	const mostListed = 8
	switch len(lines) {
	case 0:
		return ""
	case 1:
		return fmt.Sprintf("Line %d is an outlier: it is kept, and counts for little.", lines[0])
	}
	listed := prose.List(convert.Each(lines, strconv.Itoa), mostListed)
	return fmt.Sprintf("Lines %s are outliers: they are kept, and count for little.", listed)
}
