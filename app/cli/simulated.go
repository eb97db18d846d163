package cli

import (
	"encoding/csv"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/pithfit/pith/registry"
)

// writeData writes simulated data as Pith reads them: a string of symbols, or CSV at full precision.
func writeData(w io.Writer, data *registry.Data) error {
	if data.Kind() == registry.KindSequence {
		codes, alphabet := data.Sequence()
		text := make([]byte, 0, len(codes)+1)
		for _, code := range codes {
			text = append(text, alphabet[code]...)
		}
		_, err := w.Write(append(text, '\n'))
		return err
	}
	out := csv.NewWriter(w)
	err := out.Write([]string{"x", "y"})
	for i := 0; i < len(data.Y) && err == nil; i++ {
		err = out.Write([]string{exact(data.X[0][i]), exact(data.Y[i])})
	}
	out.Flush()
	return out.Error()
}

func exact(v float64) string { return strconv.FormatFloat(v, 'g', -1, 64) }

// wroteSimulated reports whether a file begins as what pith simulate writes does: a table of trials, a lone
// string of symbols, or points. Data carry no mark, so that any program can read them.
func wroteSimulated(head []byte) bool {
	const trialsOrSymbols = `\A(How often each code puts |n,(noise,)?nml,|\{\n  "model": |[0-9A-Za-z]+\n?\z)`
	return regexp.MustCompile(trialsOrSymbols).Match(head) || areSimulatedPoints(string(head))
}

// areSimulatedPoints looks for what no instrument or typist gives: evenly spaced x, and numbers in Go's own
// spelling, some of them with every digit of a float64.
func areSimulatedPoints(head string) bool {
	const mostJudged, fullLength = 200, 16
	lines := strings.SplitN(head, "\n", mostJudged)
	if len(lines) < 4 || lines[0] != "x,y" {
		return false
	}
	var xs []float64
	longest := 0
	for _, line := range lines[1 : len(lines)-1] { // the last is empty, or all the rest
		for i, cell := range strings.Split(line, ",") {
			value, err := strconv.ParseFloat(cell, 64)
			if err != nil || exact(value) != cell {
				return false
			}
			if longest = max(longest, len(cell)); i == 0 {
				xs = append(xs, value)
			}
		}
	}
	step := xs[1] - xs[0]
	for i := 2; i < len(xs); i++ {
		if math.Abs(xs[i]-xs[i-1]-step) > 1e-4*step {
			return false
		}
	}
	return longest >= fullLength
}
