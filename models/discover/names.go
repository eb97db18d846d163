package discover

import (
	"slices"
	"strings"
	"unicode"

	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/registry"
)

// ColumnNames gives the name by which a formula can call each x column: its heading, less any unit in brackets, if
// the formula language would read that as the column. Otherwise it is x, or x1, x2, …, or what
// [syntax.InHeadings] puts for those.
func ColumnNames(data *registry.Data) []string {
	headings, names := make([]string, len(data.X)), make([]string, len(data.X))
	copy(headings, data.XNames)
	for j, heading := range headings {
		if at := strings.IndexAny(heading, "([/"); at >= 0 {
			heading = heading[:at]
		}
		heading = strings.ReplaceAll(strings.TrimSpace(heading), " ", "_")
		names[j] = syntax.InHeadings(syntax.VariableName(j, len(names)), headings)
		if strings.ContainsFunc(heading, isMark) || isMadeUp(heading) || strings.EqualFold(heading, "pi") {
			continue
		}
		parsed, err := formula.Parse(heading, headings)
		if err == nil && parsed.Tree().Op == tree.Variable && parsed.Tree().Index == j {
			names[j] = heading
		}
	}
	return names
}

func isMark(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }

// isMadeUp reports whether a heading only gives the place of a column that has none.
func isMadeUp(heading string) bool {
	return strings.EqualFold(strings.TrimRight(heading, "0123456789"), "column_")
}

// InNames returns a formula with the columns called by some names, unless a parameter has taken one.
func InNames(root *tree.Node, names []string) *tree.Node {
	for node := range root.Walk() {
		if node.Op == tree.Parameter && slices.Contains(names, node.Name) {
			return root
		}
	}
	return root.Replace(func(n *tree.Node) *tree.Node {
		if n.Op != tree.Variable {
			return nil
		}
		return tree.Var(n.Index, names[n.Index])
	})
}
