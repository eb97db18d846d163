package syntax

import (
	"slices"
	"strings"

	"github.com/pithfit/pith/models/formula/tree"
)

// argument is a value in a call, and the name that it was given, as in sd = 2.
type argument struct {
	label token
	value *tree.Node
}

// signature is a function as some language spells it.
type signature struct {
	// places names the values in order, each with its other names after slashes. Those in brackets may be left out.
	// If the last is "…", there may be any number more.
	places string
	build  builder
}

// builder makes a tree of a value for each place, which is nil if it was left out.
type builder func(t token, values []*tree.Node) (*tree.Node, *Error)

// call puts the named arguments in their places and the others in those that are left, as R does.
func (s *signature) call(t token, arguments []argument) (*tree.Node, *Error) {
	places := strings.Fields(s.places)
	if last := len(places) - 1; places[last] == "…" {
		places = append(places[:last], slices.Repeat([]string{"…"}, max(0, len(arguments)-last))...)
	}
	values := make([]*tree.Node, len(places))
	for _, a := range arguments {
		if a.label.text == "" {
			continue
		}
		at := slices.IndexFunc(places, func(place string) bool {
			return slices.Contains(strings.Split(strings.Trim(place, "[]"), "/"), a.label.text)
		})
		if at < 0 || values[at] != nil {
			return nil, fault(a.label, "%s has no place for %s; write %s", t.text, a.label.text, s.usage(t))
		}
		values[at] = a.value
	}
	for _, a := range arguments {
		at := slices.Index(values, nil)
		switch {
		case a.label.text != "":
		case at < 0:
			return nil, fault(t, "%s has too many values; write %s, and a decimal with a point", t.text, s.usage(t))
		default:
			values[at] = a.value
		}
	}
	for i, place := range places {
		if values[i] == nil && place[0] != '[' {
			return nil, fault(t, "%s has too few values; write %s", t.text, s.usage(t))
		}
	}
	return s.build(t, values)
}

func (s *signature) usage(t token) string {
	var names []string
	for _, place := range strings.Fields(s.places) {
		name, _, _ := strings.Cut(strings.Trim(place, "[]"), "/")
		names = append(names, name)
	}
	return t.text + "(" + strings.Join(names, ", ") + ")"
}

// defined is a function that is a formula in the names of its places.
func defined(places, formula string) *signature {
	return composed(places, func(values []*tree.Node) *tree.Node {
		definition, err := ParseFitted(formula, strings.Fields(places), 1)
		if err != nil {
			panic(err) // the formula is this package's own
		}
		return definition.Root.Replace(func(n *tree.Node) *tree.Node {
			if n.Op == tree.Parameter {
				return values[n.Index]
			}
			return nil
		})
	})
}

// flag reads a value that switches something on or off.
func flag(t token, value *tree.Node, usual bool) (bool, *Error) {
	switch {
	case value == nil:
		return usual, nil
	case value.Is(0) || value.Is(1):
		return value.Is(1), nil
	}
	return false, fault(t, "%s has too many values, or an option that is not TRUE, FALSE, 1 or 0", t.text)
}
