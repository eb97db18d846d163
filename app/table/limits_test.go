package table

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pithfit/pith/registry/censor"
)

func TestLimitsAreRows(t *testing.T) {
	const rows = "x,y\n1,8\n2,4\n3,2\n"
	for _, c := range []struct {
		name, text string
		options    Options
		choice     Choice
		want       string
	}{
		{name: "signs and words", text: rows + "4,<1\n5,BLQ\n6,OVER\n", want: "8 4 2 <1 ≤2 ≥8"},
		{name: "a mark for missing", text: rows + "4,BLQ\n", options: Options{Missing: []string{"blq"}}, want: "8 4 2"},
		{name: "decimal commas", text: "x;y\n1;8,5\n2;4,5\n3;<1,500\n", want: "8.5 4.5 <1.5"},
		{name: "another unit", text: "x,y (mg)\n1,8\n2,4\n3,<2 mg\n4,<2 kg\n", want: "8 4 <2"},
		{name: "mostly limits", text: "t,c,w\n1,2.5,20.5\n2,3.5,21.1\n3,4.5,19.2\n4,BLQ,20\n5,BLQ,22\n6,BLQ,18\n7,BLQ,20.2\n", want: "2.5 3.5 4.5 ≤2.5 ≤2.5 ≤2.5 ≤2.5"},
		{name: "replicates", text: "x,a,b\n1,8,<9\n2,,4\n3,BLQ,<5\n", choice: xy("x", "a", "b"), want: "8 <9 4 ≤4 <5"},
		{name: "a falling transform", text: rows + "4,<1\n5,BLQ\n", choice: xy("x", "8/y"), want: "1 2 4 >8 ≥4"},
		{name: "a transform that turns", text: rows + "4,<2\n", choice: xy("x", "(y-1)^2"), want: "49 9 1"},
		{name: "no error bar", text: "x,y,s\n1,8,1\n2,4,1\n3,<2,\n", choice: xy("x", "2*y").With(Sigma, "s"), want: "16 8 <4"},
		{name: "events", text: "x,y,e\n1,8,yes\n2,4,no\n3,2,yes\n4,<1,no\n", choice: xy("x", "y").With(Event, "e"), want: "8 >4 2 <1"},
		{name: "two outcomes", text: "x,y\n1,<=50\n3,>50\n4,<=50\n7,>50\n", choice: xy("x", "y"), want: "0 1 0 1"},
		{name: "bad events", text: "x,y,e\n1,8,1\n2,4,2\n", choice: xy("x", "y").With(Event, "e"), want: "line 3 has an event of 2"},
		{name: "all limits", text: "x,y\n1,<3\n2,BLQ\n3,<3\n4,BLQ\n", choice: xy("x", "y"), want: "4 of the 4 values of y are only limits"},
		{name: "all limits, guessed", text: "x,y\n1,<3\n2,BLQ\n3,<3\n4,BLQ\n", want: `"y" has only limits`},
	} {
		got, err := readingsOf(t, c.text, c.options, c.choice)
		if err == nil && got != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, c.want)
		}
	}
}

func readingsOf(t *testing.T, text string, options Options, choice Choice) (string, error) {
	table, err := ReadText(t.Context(), text, "test", options)
	if err != nil {
		return "", err
	}
	table, s, err := table.Choose(choice)
	if err != nil {
		return "", err
	}
	e, err := table.Extract(s)
	if err != nil {
		return "", err
	}
	var cells []string
	for row, y := range e.Data.Y {
		cells = append(cells, fmt.Sprint(censor.At(e.Data, row).String(), y))
	}
	return strings.Join(cells, " "), nil
}
