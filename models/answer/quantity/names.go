package quantity

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// Constant is the number that a name stands for, if no parameter or quantity has that name.
func Constant(name string) (value float64, ok bool) {
	switch strings.ToLower(name) {
	case "pi":
		return math.Pi, true
	case "e":
		return math.E, true
	case "inf", "infinity":
		return math.Inf(1), true
	}
	return 0, false
}

// CheckDeclared says what is wrong with the quantities that a class with some parameters declares, or returns nil.
func CheckDeclared(texts, parameters []string) error {
	known := slices.Clone(parameters)
	for _, text := range texts {
		q, err := Parse(text)
		switch {
		case err != nil:
			return err
		case !q.Named:
			return fmt.Errorf("the quantity %q needs a name, as in half_life = log(2)/k", text)
		case slices.Contains(known, q.Name):
			return fmt.Errorf("the quantity %s has the name of a parameter or of an earlier quantity", q.Name)
		}
		for _, e := range []*Expression{q.Value, q.Condition} {
			if name := e.stranger(known); name != "" {
				return fmt.Errorf("the quantity %s uses %s, which is none of %s", q.Name, name, strings.Join(known, ", "))
			}
		}
		known = append(known, q.Name)
	}
	return nil
}

// stranger finds a name in e, which may be nil, that means nothing, or returns "".
func (e *Expression) stranger(known []string) string {
	if e == nil {
		return ""
	}
	for j := range e.Root.Uses.All() {
		o := e.Operands[j]
		_, isConstant := Constant(o.Name)
		if f, isFunction := FunctionNamed(o.Name); !isConstant && (!isFunction || f.OfSample) && !slices.Contains(known, o.Name) {
			return o.Name
		}
		for _, argument := range o.Arguments {
			if name := argument.stranger(known); name != "" {
				return name
			}
		}
	}
	return ""
}
