package syntax

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/registry/axis"
)

// Columns are the data that a formula is read for.
type Columns struct {
	XNames []string // a heading, which may be empty, for each x column; nil means one column
	YName  string
	// X and Y are the values, from which a summary such as max(y) is taken. They may be nil.
	X [][]float64
	Y []float64
	// Axes has the labels of any factors.
	Axes axis.Axes
}

// statistic finds the summary of a column that a name stands for, or returns nil.
func statistic(t token) func(values []float64) float64 {
	ofNumPy := t.library == "np" || t.library == "numpy"
	variance := func(values []float64) float64 {
		if ofNumPy {
			return stat.PopVariance(values, nil)
		}
		return stat.Variance(values, nil)
	}
	switch strings.TrimPrefix(strings.ToLower(t.text), "nan") {
	case "max", "amax", "maximum":
		return slices.Max
	case "min", "amin", "minimum":
		return slices.Min
	case "mean", "average":
		return func(values []float64) float64 { return stat.Mean(values, nil) }
	case "median":
		return func(values []float64) float64 {
			slices.Sort(values)
			return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
		}
	case "sum":
		return floats.Sum
	case "var", "var.s":
		return variance
	case "sd", "std", "stdev", "stdev.s":
		return func(values []float64) float64 { return math.Sqrt(variance(values)) }
	case "length", "len", "count":
		return func(values []float64) float64 { return float64(len(values)) }
	}
	return nil
}

// summarised replaces each summary of a column, the innermost first, with its number.
func (f *Formula) summarised(tokens []token, columns Columns) ([]token, *Error) {
	for i := len(tokens) - 3; i >= 0; i-- {
		if tokens[i].kind != name || !tokens[i+1].is("(") {
			continue
		}
		end := closing(tokens, i+1)
		if end == len(tokens) {
			continue
		}
		callee, operand := summaryCall(tokens[i], tokens[i+2:end])
		summary := statistic(callee)
		if summary == nil || len(operand) == 0 {
			continue
		}
		whole := spanning(tokens[i : end+1])
		whole.text = string([]rune(f.text)[whole.from:whole.to])
		values, err := f.column(operand, whole, columns)
		if err != nil {
			return nil, err
		}
		whole.kind, whole.value = number, summary(values)
		if slices.ContainsFunc(values, math.IsNaN) || math.IsNaN(whole.value) || math.IsInf(whole.value, 0) {
			return nil, fault(whole, "%s has no finite value in these data", whole.text)
		}
		f.remark(fmt.Sprintf("%s is %.6g in these data, and counts as a given number.", whole.text, whole.value))
		tokens = slices.Concat(tokens[:i], []token{whole}, tokens[end+1:])
	}
	return tokens, nil
}

// summaryCall gives the function and the one value of max(y), R's max(y, na.rm=TRUE) or Python's y.max(). There is
// no value if the call has several.
func summaryCall(callee token, inside []token) (_ token, operand []token) {
	if dot := strings.LastIndex(callee.text, "."); dot > 0 && len(inside) == 0 {
		column, method := callee, callee
		column.text, method.text = callee.text[:dot], callee.text[dot+1:]
		if method.text == "std" || method.text == "var" { // NumPy divides by n, and pandas by n − 1
			return callee, nil
		}
		return method, []token{column}
	}
	arguments, _ := split(inside, ",")
	if len(arguments) == 1 || len(arguments) == 2 && len(arguments[1]) > 0 && arguments[1][0].text == "na.rm" {
		return callee, arguments[0]
	}
	return callee, nil
}

// column works out, for every row, the arithmetic on x and y of which a summary is taken.
func (f *Formula) column(operand []token, summary token, columns Columns) ([]float64, *Error) {
	operand, err := plainConditions(operand)
	if err != nil {
		return nil, err
	}
	written := namesIn(operand)
	variables, err := bindVariables(written, f.declaration, columns.XNames)
	if err != nil {
		return nil, err
	}
	yNames := []string{"y", "Y", f.declaration.left.text, written.forHeading(columns.YName)}
	root, err := expression(operand, func(at int) (*tree.Node, *Error) {
		t := operand[at]
		column, isX := variables[t.text]
		switch node := constantAt(operand, at, false); {
		case isX:
			return tree.Var(column, t.text), nil
		case node != nil:
			return node, nil
		case slices.Contains(yNames, t.text):
			return tree.Var(f.Columns, t.text), nil
		case columns.Y == nil: // it may be y's heading
			return nil, needsData(summary)
		}
		return nil, fault(t, "%s summarises x or y, and %s is neither", summary.text, t.text)
	})
	switch {
	case err != nil:
		return nil, err
	case !root.Varies:
		return nil, fault(summary, "%s summarises no column", summary.text)
	case len(columns.Y) == 0:
		return nil, needsData(summary)
	}
	all, values := append(slices.Clip(columns.X), columns.Y), make([]float64, len(columns.Y))
	for row := range values {
		values[row] = root.At(nil, all, row)
	}
	return values, nil
}

func needsData(summary token) *Error {
	err := fault(summary, "%s is taken from data, and there are none here; write its value", summary.text)
	err.NeedsData = true
	return err
}
