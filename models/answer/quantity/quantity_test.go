package quantity_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/pithfit/pith/models/answer/quantity"
)

// operands writes out those that an expression uses, each with its arguments and its group.
func operands(e *quantity.Expression) string {
	var written []string
	for j := range e.Root.Uses.All() {
		o := e.Operands[j]
		for _, argument := range o.Arguments {
			o.Name += fmt.Sprintf("<%s>", argument.Text)
		}
		if o.InGroup {
			o.Name += "@" + o.Group
		}
		written = append(written, o.Name)
	}
	return strings.Join(written, " ")
}

func TestAQuantityIsArithmeticOnItsOperands(t *testing.T) {
	for _, c := range []struct {
		text, name, operands string
		want                 float64 // with the operands at 2, 3, 4, …
	}{
		{"half_life = log(2)/k", "half_life", "k", math.Ln2 / 2},
		{" a/b ", "a/b", "a b", 2.0 / 3},
		{"1e3*a + a", "1e3*a + a", "a", 2002},
		{"τ₂ = 2*π/w", "τ₂", "w", math.Pi},
		{"AREA(0, inf)/y_max", "AREA(0, inf)/y_max", "area<0><inf> y_max", 2.0 / 3},
		{"x_at(max(a, b)/2)", "x_at(max(a, b)/2)", "x_at<max(a, b)/2>", 2},
		{"r = v[wild type (2]/v[B;1]", "r", "v@wild type (2 v@B;1", 2.0 / 3},
		{"slope(1)[A] - 1", "slope(1)[A] - 1", "slope<1>@A", 1},
	} {
		q, err := quantity.Parse(c.text)
		if err != nil {
			t.Error(err)
			continue
		}
		values, next := make([]float64, len(q.Value.Operands)), 2.0
		for j := range q.Value.Root.Uses.All() {
			values[j] = next
			next++
		}
		got := q.Value.Root.At(values, nil, 0)
		if q.Name != c.name || operands(q.Value) != c.operands || math.Abs(got-c.want) > 1e-12 {
			t.Errorf("%q is called %q, uses %q and comes to %g", c.text, q.Name, operands(q.Value), got)
		}
	}
}

func TestAConditionMayFollow(t *testing.T) {
	q, err := quantity.Parse("doubling = log(2)/k; k>0")
	if err != nil {
		t.Fatal(err)
	}
	for k, want := range map[float64]float64{0.5: 1, -0.5: 0} {
		if got := q.Condition.Root.At([]float64{k}, nil, 0); got != want {
			t.Errorf("at k = %g the condition is %g", k, got)
		}
	}
}

func TestATextThatIsNoQuantitySaysWhy(t *testing.T) {
	for text, want := range map[string]string{
		"a = ":        "missing",
		"a == b":      "comparison",
		"a; b":        "only a condition",
		"a; a>0; b>0": "one condition",
		"area(1)":     "area(from, to)",
		"slope(1":     "never closed",
		"v[A":         "never closed",
		strings.Repeat("a+", quantity.MaxLength) + "a": "limit",
	} {
		if _, err := quantity.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q gives %v, want %q", text, err, want)
		}
	}
}

func TestSplitLeavesBracketsWhole(t *testing.T) {
	if got, want := quantity.Split("f(a,(b,c)),v[x,)],d", ','), []string{"f(a,(b,c))", "v[x,)]", "d"}; !slices.Equal(got, want) {
		t.Errorf("the pieces are %q", got)
	}
}

func TestAClassMayDeclareOnlyWhatItsNamesCanGive(t *testing.T) {
	for texts, want := range map[string]string{
		"tau = 1/k | half = tau*log(2) | all = area(0, inf)": "",
		"1/k":                           "needs a name",
		"k = 2*a":                       "name of a parameter",
		"half = tau*log(2) | tau = 1/k": "uses tau",
		"top = y_at(peak)":              "uses peak",
		"tau = 1/k; rate>0":             "uses rate",
	} {
		err := quantity.CheckDeclared(strings.Split(texts, "|"), []string{"a", "k"})
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", texts, err, want)
		}
	}
}
