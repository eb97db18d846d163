package code

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/export"
	"github.com/pithfit/pith/app/report"
	"github.com/pithfit/pith/models/formula/tree"
)

// Code takes a factor as its labels, in the languages that would otherwise make some other number of one in silence.
// Go and gnuplot take its codes.

// takeLabels makes an x column a factor, and returns what the remark on that column must add.
func (c *curve) takeLabels(column int, labels []string, language Language) string {
	c.labels[column] = labels
	switch language {
	case Python, R:
		return ", given as its labels. Within the function it is " + report.Codes(labels)
	case LaTeX:
		return ", with labels"
	}
	return ": " + report.Codes(labels)
}

// quotedLabels is a list that both Python and R can read.
func quotedLabels(labels []string) string {
	return strings.Join(convert.Each(labels, strconv.Quote), ", ")
}

// comparedLabel finds the factor and the label in a test such as x2 == 1.
func (c *curve) comparedLabel(n *tree.Node) (column int, label string, found bool) {
	if !n.Calls(tree.Equal, tree.NotEqual) || n.A.Op != tree.Variable || n.B.Op != tree.Number {
		return 0, "", false
	}
	for place, label := range c.labels[n.A.Index] {
		if n.B.Value == float64(place) {
			return n.A.Index, label, true
		}
	}
	return 0, "", false
}

// mathLabel sets a label as text, or as a name if that would need more than amsmath.
func mathLabel(label string) string {
	text := export.LaTeXText(label)
	if strings.Contains(text, `\unicode`) || strings.Contains(text, `\textquotedbl`) {
		text = export.LaTeXText(identifier("p" + label)[1:])
	}
	return `\text{` + text + "}"
}

// keptSpace stands for a space within a label while the others are taken out of a cell's formula.
const keptSpace = "\x00"

// cellIs tests a cell for a label. Unlike =, EXACT tells a from A.
func cellIs(column int, label string) string {
	return fmt.Sprintf(`EXACT(%s,"%s")`, cellOf(column, nil), strings.NewReplacer(`"`, `""`, " ", keptSpace).Replace(label))
}

// cellCode is a factor's code.
func (c *curve) cellCode(column int) string {
	code := "0"
	for place, label := range c.labels[column][1:] {
		code += fmt.Sprintf("+IF(%s,%d,0)", cellIs(column, label), place+1)
	}
	return "(" + code + ")"
}

// onlyForLabels gives #N/A for a label that the data lacked, which would otherwise pass for the first.
func (c *curve) onlyForLabels(root *tree.Node, body string) string {
	var factors []int
	for n := range root.Walk() {
		if n.Op == tree.Variable && c.labels[n.Index] != nil && !slices.Contains(factors, n.Index) {
			factors = append(factors, n.Index)
		}
	}
	for _, column := range factors {
		tests := convert.Each(c.labels[column], func(label string) string { return cellIs(column, label) })
		body = "IF(OR(" + strings.Join(tests, ",") + ")," + body + ",NA())"
	}
	return body
}
