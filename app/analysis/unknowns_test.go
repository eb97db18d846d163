package analysis_test

import (
	"math"
	"testing"

	"github.com/pithfit/pith/app/analysis"
)

func TestNewRowsHaveTheirOwnBarsOrOnesThatSuitThem(t *testing.T) {
	x := []float64{1, 3, 10, 30, 100, 300, 1000, 3000, math.NaN()}
	y := []float64{1, 3.1, 9.8, 30.5, 99, 303, 990, 3010, 100}
	bars := []float64{0.05, 0.15, 0.5, 1.5, 5, 15, 50, 150, 40}
	setup := under("known", curve([][]float64{x, y, bars}, "b*x"))
	setup.Questions.XAt = []string{analysis.UnknownRows}
	r := rank(builtIn(), setup).WithWinnerAnswered()
	winner := r.Standings.Rows[0].Candidate
	near(t, "the error of the row's x", r.Answers(winner).Unknowns[0].StdErr, 40, 1)
	near(t, "the prediction band at 1000", r.Bands(winner.Fit, [][]float64{{1000}}).Prediction[0], 1.96*50*math.Sqrt(1+1.0/8), 3)
}
