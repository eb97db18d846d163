package scoring_test

import (
	"context"
	"flag"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/pithfit/pith/models/polynomial"
	"github.com/pithfit/pith/models/sequence"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/scoring"
)

var codes = []registry.Scorer{scoring.TwoPart{}, scoring.Mixture{}, scoring.NML{}, scoring.FMS{}}

func summarise(class registry.Class, symbols string) registry.Summary {
	data := &registry.Data{}
	for _, symbol := range symbols {
		data.Bits = append(data.Bits, byte(symbol-'0'))
	}
	fit, _ := class.Fit(context.Background(), data)
	return fit.Summary
}

func bits(t *testing.T, code registry.Scorer, summary registry.Summary) float64 {
	t.Helper()
	score, err := code.Score(summary)
	if err != nil {
		t.Fatal(err)
	}
	return score.Bits
}

func must(class registry.Class, _ error) registry.Class { return class }

func Example() {
	summary := summarise(sequence.Bernoulli(), "001000100000001")
	for _, code := range codes {
		score, _ := code.Score(summary)
		fmt.Printf("%-8s %.2f bits\n", code.Info().ID, score.Bits)
	}
	axis := scoring.Box(summary)[0]
	word := axis.Encode()
	decoded, _ := scoring.Decode(axis.Interval, word)
	fmt.Printf("box %.3f holds %v, which is %s\n", axis.Box, decoded, word)
	// Output:
	// two-part 12.78 bits
	// mixture  13.14 bits
	// nml      13.30 bits
	// fms      13.15 bits
	// box {0.034 0.404} holds {0.125 0.25}, which is 110
}

func TestWorkedSequence(t *testing.T) {
	for class, want := range map[registry.Class][]float64{
		must(sequence.Grid(11)):  {14.29, 12.96, 0, 13.146},
		sequence.Bernoulli():     {12.782, 13.141, 13.30, 13.146},
		must(sequence.Markov(1)): {14.642, 14.305, 14.390, 0},
		must(sequence.Markov(3)): {24.137, 14.438, 14.392, 0},
		sequence.Fair{}:          {15, 15, 15, 15},
	} {
		for i, code := range codes {
			if got := bits(t, code, summarise(class, "001000100000001")); want[i] != 0 && math.Abs(got-want[i]) > 0.005 {
				t.Errorf("%s under %s: %.4f bits, want %v", class.Info().ID, code.Info().ID, got, want[i])
			}
		}
	}
}

func counts(n, ones, grid int) registry.Summary {
	return registry.Summary{Sequence: &registry.SequenceSummary{N: n, Contexts: []registry.Counts{{N: n, Ones: ones}}, Grid: grid}}
}

func TestBernoulliComplexity(t *testing.T) {
	for n, want := range map[int]float64{15: 5.545807285147, 100: 13.209960630216, 1000: 40.303212926178, 1e6: 1253.980908395386} {
		if got := math.Exp2(bits(t, scoring.NML{}, counts(n, 0, 0))); math.Abs(got/want-1) > 1e-10 {
			t.Errorf("C(%d) = %.12f, want %.12f", n, got, want)
		}
	}
}

func TestKraftSums(t *testing.T) {
	for _, class := range []registry.Class{sequence.Fair{}, sequence.Bernoulli(), must(sequence.Grid(11)), must(sequence.Markov(1)), must(sequence.Markov(2))} {
		for _, n := range []int{3, 7, 11} {
			sums := make([]float64, len(codes))
			for pattern := range 1 << n {
				summary := summarise(class, fmt.Sprintf("%0*b", n, pattern))
				for i, code := range codes {
					sums[i] += math.Exp2(-bits(t, code, summary))
				}
			}
			id := class.Info().ID
			if math.Abs(sums[1]-1) > 1e-12 || sums[3] > 1+1e-12 || id == "bernoulli:11" && sums[0] > 1 || !strings.HasPrefix(id, "markov") && math.Abs(sums[2]-1) > 1e-12 {
				t.Errorf("%s on %d symbols: the sums are %v", id, n, sums)
			}
		}
	}
}

func TestCodesCompared(t *testing.T) {
	for ones := range 16 {
		mixture := bits(t, scoring.Mixture{}, counts(15, ones, 11))
		if mixture > bits(t, scoring.TwoPart{}, counts(15, ones, 11)) {
			t.Errorf("%d ones: the grid's mixture is longer than its two-part code", ones)
		}
		if wins := bits(t, scoring.NML{}, counts(15, ones, 0)) < mixture; wins != (ones <= 1 || ones >= 14) {
			t.Errorf("%d ones: NML wins is %v", ones, wins)
		}
	}
	if _, err := (scoring.NML{}).Score(counts(5, 2, 2)); err == nil {
		t.Error("a grid of 0 and 1 cannot produce a mixed sequence")
	}
}

// numbers reads a file of testdata, skipping whatever is not a number.
func numbers(t *testing.T, name string) (rows [][]float64) {
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		var row []float64
		for field := range strings.FieldsSeq(line) {
			if v, err := strconv.ParseFloat(field, 64); err == nil {
				row = append(row, v)
			}
		}
		if row != nil {
			rows = append(rows, row)
		}
	}
	return rows
}

// The data are synthetic, built to have a course's published sum of squares at every degree.
func TestWorkedCurve(t *testing.T) {
	data := &registry.Data{X: make([][]float64, 1)}
	for _, row := range numbers(t, "synthetic_50.txt") {
		data.X[0], data.Y = append(data.X[0], row[0]), append(data.Y, row[1])
	}
	var classes []registry.Class
	for degree := range 11 {
		classes = append(classes, must(polynomial.New(degree)))
	}
	ranking, err := registry.Rank(t.Context(), data, classes, codes, nil)
	if err != nil {
		t.Fatal(err)
	}
	for degree, want := range numbers(t, "synthetic_50_bits.tsv") {
		candidate := ranking.Candidates[degree]
		got := []float64{candidate.Fit.Summary.Curve.RSS}
		for _, code := range codes {
			got = append(got, candidate.Scores[code.Info().ID].Bits)
		}
		for i := range got {
			if math.Abs(got[i]-want[i]) > 1e-4 {
				t.Errorf("degree %d: got %.4f, want %.4f", degree, got, want)
			}
		}
		for _, axis := range scoring.Box(candidate.Fit.Summary) {
			checkWord(t, axis)
		}
	}
	for _, code := range codes {
		if best := ranking.By(code.Info().ID).Rows[0].Info.ID; best != "poly:6" {
			t.Errorf("%s chooses %s", code.Info().ID, best)
		}
	}
}

func checkWord(t rapid.TB, axis scoring.Axis) {
	word := axis.Encode()
	decoded, err := scoring.Decode(axis.Interval, word)
	if err != nil || !decoded.Within(axis.Box) || axis.Value < decoded.Low || axis.Value > decoded.High {
		t.Fatalf("%+v: %q decodes to %v, %v", axis, word, decoded, err)
	}
	if extra := float64(len(word)) - axis.Bits(); extra < -1e-9 || extra > 2+1e-9 {
		t.Fatalf("%+v: %q is %.2f bits longer than log(interval/box)", axis, word, extra)
	}
}

func TestBitBoxDecodesToInsideTheBox(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(4, 1e6).Draw(t, "n")
		unit := rapid.Float64Range(-1, 1)
		curve := &registry.CurveSummary{
			N: n, P: 3, RSS: math.Pow(10, 10*unit.Draw(t, "rss")), Constant: true, Q: 1, Total: 1e10, Reach: 1e6,
			Coordinates: []float64{1e6 * unit.Draw(t, "level"), 1e5 * unit.Draw(t, "slope")},
			Shapes:      []registry.Shape{{Length: 1e4 * math.Abs(unit.Draw(t, "length")), Position: math.Abs(unit.Draw(t, "position"))}},
		}
		for _, summary := range []registry.Summary{counts(n, rapid.IntRange(0, n).Draw(t, "ones"), 0), {Curve: curve}} {
			for _, axis := range scoring.Box(summary) {
				checkWord(t, axis)
			}
		}
	})
}
