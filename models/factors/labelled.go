package factors

import (
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/registry"
)

// labelled is a formula in one column, of which some parameters have a value for each group of labels.
type labelled struct {
	*formula.Model
	labelledState
	plain *tree.Node // the formula in x
}

// labelledState is all that is saved of it.
type labelledState struct {
	grouping
	Formula  string            `json:"formula"`
	General  string            `json:"general"` // whose clauses give the bounds
	Plain    []string          `json:"parameters"`
	Typical  []float64         `json:"typical"` // values within those bounds
	Differ   []bool            `json:"differ"`
	Meanings map[string]string `json:"meanings,omitempty"`
}

func newLabelled(g grouping, grouped *registry.Fit, law registry.Info) (*labelled, error) {
	state := labelledState{grouping: g, Formula: grouped.Formula, General: law.Formula, Typical: grouped.Group(0).Theta(), Meanings: law.Meanings}
	for _, stands := range grouped.Sharing {
		state.Plain, state.Differ = append(state.Plain, stands.Name), append(state.Differ, !stands.Shared)
	}
	return state.model()
}

func restoreLabelled(saved json.RawMessage, data *registry.Data) (registry.Model, error) {
	var s labelledState
	if err := json.Unmarshal(saved, &s); err != nil {
		return nil, err
	}
	outside := func(column int) bool { return column < 0 || column >= s.Columns }
	ragged := slices.ContainsFunc(s.Cells, func(cell []float64) bool { return len(cell) != len(s.Factors) })
	if s.Columns != len(data.X) || outside(s.Column) || slices.ContainsFunc(s.Factors, outside) || ragged ||
		len(s.Cells) == 0 || len(s.Names) != len(s.Cells) || len(s.Differ) != len(s.Plain) || len(s.Typical) != len(s.Plain) {
		return nil, errors.New("its labels do not match the data")
	}
	model, err := s.model()
	if err != nil {
		return nil, err
	}
	return model, nil
}

// model writes a parameter that differs as a sum such as vmax[a]*(x2 == 0) + vmax[b]*(x2 == 1).
func (s labelledState) model() (*labelled, error) {
	one := &registry.Fit{Formula: s.Formula}
	for j, name := range s.Plain {
		one.Parameters = append(one.Parameters, registry.Parameter{Name: name, Value: s.Typical[j]})
	}
	plain, err := formula.Read(one, s.General, 1)
	if err != nil {
		return nil, err
	}
	var parameters []formula.Parameter
	written := make([]*tree.Node, len(s.Plain))
	for j, p := range plain.Parameters() {
		add := func(name string) *tree.Node {
			parameters = append(parameters, formula.Parameter{Name: name, Low: p.Bounds.Low, High: p.Bounds.High})
			return tree.Param(len(parameters)-1, name)
		}
		if !s.Differ[j] {
			written[j] = add(p.Name)
			continue
		}
		written[j] = tree.Num(0)
		for group, name := range s.Names {
			written[j] = tree.Plus(written[j], s.within(group, add(registry.InGroup(p.Name, name))))
		}
	}
	if len(parameters) > tree.MaxSet {
		return nil, errors.New("has too many parameters for one formula")
	}
	root := substituted(plain.Tree(nil), written, s.variable(s.Column))
	return &labelled{formula.NewModel(root, parameters), s, plain.Tree(nil)}, nil
}

func (g grouping) variable(column int) *tree.Node {
	return tree.Var(column, syntax.VariableName(column, g.Columns))
}

// within is a value in one group, and 0 in the others.
func (g grouping) within(group int, value *tree.Node) *tree.Node {
	for i, factor := range g.Factors {
		value = tree.Times(value, tree.Apply2(tree.Equal, g.variable(factor), tree.Num(g.Cells[group][i])))
	}
	return value
}

func substituted(root *tree.Node, parameters []*tree.Node, x *tree.Node) *tree.Node {
	return root.Replace(func(n *tree.Node) *tree.Node {
		switch n.Op {
		case tree.Parameter:
			return parameters[n.Index]
		case tree.Variable:
			return x
		}
		return nil
	})
}

// Bind gives no value to labels that never met, for which each sum in the formula would be 0.
func (m *labelled) Bind(x [][]float64) registry.Evaluator {
	evaluate := m.Model.Bind(x)
	var unmet []int
	for row := range x[0] {
		if m.place(x, row) < 0 {
			unmet = append(unmet, row)
		}
	}
	return func(theta []float64, from int, y []float64, slopes [][]float64) {
		evaluate(theta, from, y, slopes)
		for _, row := range unmet {
			if from <= row && row < from+len(y) {
				y[row-from] = math.NaN()
			}
		}
	}
}

func (m *labelled) Save() json.RawMessage {
	state, _ := json.Marshal(m.labelledState) // every number in it is finite
	return state
}

// Equation marks the parameters that differ: vmax[…]*conc/(km + conc).
func (m *labelled) Equation() string {
	var names []*tree.Node
	for j, name := range m.Plain {
		if m.Differ[j] {
			name = registry.InGroup(name, "…")
		}
		names = append(names, tree.Param(j, name))
	}
	return substituted(m.plain, names, tree.Var(0, m.X)).String()
}

// Meaning is the law's own, without what it is in the law's field.
func (m *labelled) Meaning(parameter string) string {
	plain, _, _ := strings.Cut(parameter, "[")
	anywhere, _, _ := strings.Cut(m.Meanings[plain], "; in ")
	return anywhere
}
