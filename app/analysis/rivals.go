package analysis

import (
	"math"
	"slices"

	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/models/sequence"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
)

// Rival is a curve other than the winner's.
type Rival struct {
	Info   registry.Info
	Noise  string // the name of the noise that it is under, if that is not the winner's
	Behind float64
}

// rivals lists what the winner has to beat, the nearest first: curves that the data cannot tell from it, the
// other rows, and the best other curve under any other noise.
func (r *Result) rivals(winner registry.Row) []Rival {
	var rivals []Rival
	for _, alike := range winner.Alike {
		rivals = append(rivals, Rival{Info: alike.Info})
	}
	for _, row := range r.Standings.Rows[1:] {
		// Nothing is left for more parameters to explain once a fit is exact.
		if !winner.Fit.Exact() || row.Fit.Summary.FreeParameters() <= winner.Fit.Summary.FreeParameters() {
			rivals = append(rivals, Rival{Info: row.Info, Behind: row.Behind})
		}
	}
	ids := append(convert.Each(winner.Same, func(c *registry.Candidate) string { return c.Info.ID }), winner.Info.ID)
	trial, bits := r.Noise.Rival(r.Standings.Score, ids)
	behind := max(0, bits-winner.Bits)
	if winner.Fit.Exact() || math.IsInf(bits, 1) || len(rivals) > 0 && behind >= rivals[0].Behind {
		return rivals
	}
	other := Rival{registry.Info{ID: trial.ID, Name: trial.Name}, r.noiseInfo(trial.Noise).Name, behind}
	if candidate := r.Candidate(trial.ID); candidate != nil {
		other.Info = candidate.Info
	}
	return append([]Rival{other}, slices.DeleteFunc(rivals, func(same Rival) bool { return same.Info.ID == trial.ID })...)
}

// benchmarkLead is the bits by which the best curve that competed out of sight beats the winner.
func (r *Result) benchmarkLead(winner registry.Row) float64 {
	isLarger := func(t contest.Trial) bool { return t.Benchmark && t.Parameters > winner.Fit.Summary.FreeParameters() }
	_, bits := r.Noise.Shortest(r.Standings.Score, isLarger)
	return winner.Bits - bits
}

// gainOverPlainest is the bits by which the winner beats a constant, or a fair coin. Neither need have
// competed. It is NaN if the code cannot say.
func (r *Result) gainOverPlainest(winner registry.Row) float64 {
	if r.IsSample() { // which has no plainest distribution
		return math.NaN()
	}
	// A noise that was not chosen has not been cleared of hiding a curve, and can stretch to cover any trend.
	isFair := func(t contest.Trial) bool {
		return t.ID == registry.ConstantID && (t.Noise == r.Noise.Noise || t.Noise == registry.ConstantNoise)
	}
	// A constant that was not entered pays for its name only if the winner did.
	price := min(contest.NamePrice(winner.Fit), contest.Price(registry.Basic))
	trial, bits := r.Noise.Shortest(r.Standings.Score, isFair)
	if trial.Benchmark {
		bits += price - contest.Price(registry.Basic)
	}
	if row, entered := r.Row(registry.ConstantID); entered {
		bits = min(bits, row.Bits)
	} else if winner.Fit.Scatter == nil {
		bits = min(bits, r.plainest(winner.Fit)+price)
	}
	return bits - winner.Bits
}

// plainest is the code length of a constant under constant noise, or of a fair coin, or else NaN.
func (r *Result) plainest(fit *registry.Fit) float64 {
	summary := sequence.Uniform(r.Data)
	if curve := fit.Summary.Curve; curve != nil {
		squares := spreadOf(r.Data).squares
		summary = registry.Summary{Curve: &registry.CurveSummary{
			N: curve.N, P: 1, RSS: squares, Constant: true, Total: squares, Reach: curve.Reach, Resolution: curve.Resolution,
		}}
	}
	for _, scorer := range r.scorers {
		if scorer.Info().ID == r.Standings.Score {
			if score, err := registry.ScoreWith(scorer, summary); err == nil {
				return score.Bits
			}
		}
	}
	return math.NaN()
}
