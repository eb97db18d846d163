package formula

import (
	"fmt"

	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/registry"
)

// checkFactors refuses arithmetic on a factor's codes, which would give its labels an order and a spacing. Two labels
// are 0 and 1 with no such harm.
func (f *Formula) checkFactors(data *registry.Data) error {
	for _, column := range data.XAxes.Factors() {
		labels, uses := data.XAxes[column].Labels, 0
		is := func(n *Node) bool { return n.Op == tree.Variable && n.Index == column }
		for n := range f.parsed.Root.Walk() {
			if is(n) {
				uses++
			} else if n.Calls(tree.Equal, tree.NotEqual) && (is(n.A) && n.B.Fixed() || is(n.B) && n.A.Fixed()) {
				uses--
			}
		}
		if uses > 0 && len(labels) > 2 {
			name := syntax.VariableName(column, f.parsed.Columns)
			const problem = "%s holds %d labels, which have no size. Make that column the groups, to give each label its own parameters, " +
				"or pick out a label, as in (%[1]s == %[3]q)"
			return fmt.Errorf(problem, name, len(labels), labels[1])
		}
	}
	return nil
}
