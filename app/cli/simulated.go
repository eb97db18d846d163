package cli

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pithfit/pith/app/simulation"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models/formula/tree"
)

// writeData writes simulated data as Pith reads them: a string of symbols, or CSV at full precision.
func writeData(w io.Writer, data *table.Table) error {
	if sequence := data.Sequence; sequence != nil {
		text := make([]byte, 0, len(sequence.Bits)+1)
		for _, code := range sequence.Bits {
			text = append(text, sequence.Symbols[code]...)
		}
		_, err := w.Write(append(text, '\n'))
		return err
	}
	out, record := csv.NewWriter(w), make([]string, len(data.Columns))
	for j := range record {
		record[j] = data.Columns[j].Name
	}
	err := out.Write(record)
	for i := 0; i < len(data.Columns[0].Values) && err == nil; i++ {
		for j := range record {
			record[j] = tree.Decimal(data.Columns[j].Values[i])
		}
		err = out.Write(record)
	}
	out.Flush()
	return out.Error()
}

// wroteSimulated knows what only pith simulate writes: trials as JSON, a lone string of symbols, or points. Data
// carry no stamp, so that any program can read them.
func wroteSimulated(_ string, head []byte) bool {
	var trials struct{ Results []simulation.Outcome }
	if json.Unmarshal(head, &trials) == nil && len(trials.Results) > 0 && trials.Results[0].Identified != nil {
		return true
	}
	symbols, ended := bytes.CutSuffix(head, []byte("\n"))
	return (ended || len(head) == headSize) && alphabetPattern().Match(symbols) || areSimulatedPoints(string(head))
}

// areSimulatedPoints looks for what no instrument or typist gives: evenly spaced x, and numbers in Go's own
// spelling, some of them with every digit of a float64.
func areSimulatedPoints(head string) bool {
	const mostJudged, fullLength = 200, 16
	lines := strings.SplitN(head, "\n", mostJudged)
	if len(lines) < 4 || !slices.Contains([]string{"x,y", "x,y,sigma", "x,y,total"}, lines[0]) {
		return false
	}
	var xs []float64
	longest := 0
	for _, line := range lines[1 : len(lines)-1] { // the last is empty, or all the rest
		for i, cell := range strings.Split(line, ",") {
			value, err := strconv.ParseFloat(cell, 64)
			if err != nil || tree.Decimal(value) != cell {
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
