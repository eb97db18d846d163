package analysis_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/table"
)

func derive(setup analysis.Setup, text string) *analysis.Answers {
	setup.Questions.Derive = []string{text}
	r := rank(builtIn(), setup).WithWinnerAnswered()
	return r.Answers(r.Standings.Rows[0].Candidate)
}

// counting has a y that is the number in each row's x.
func counting(format string, x ...string) analysis.Setup {
	text := "when,other,y\n"
	for i := 1; i <= 20; i++ {
		text += fmt.Sprintf(format+",%d,%d\n", i, i*i%7, i)
	}
	read := must(table.ReadText(context.Background(), text, "diary", table.Options{}))
	setup := must(analysis.NewSetup(read, table.Choice{X: x, Y: "y"}))
	setup.Candidates = only("surface:1")
	if len(x) == 1 {
		setup.Candidates = only("poly:1")
	}
	return setup
}

func TestADateInAQuantityIsOnTheAxis(t *testing.T) {
	days, hours := counting("2024-02-%02d", "when"), counting("%02d:00:00", "when")
	for _, c := range []struct {
		setup analysis.Setup
		text  string
		want  float64
	}{
		{days, "y_at(2024-02-25)", 25},
		{days, `y_at("25 Feb 2024")`, 25},
		{days, "y_at(25/02/2024 + 2)", 27},
		{days, "y_at(2024-01-30T12:00)", -0.5},
		{days, "area(Feb 2, 2024, 2024-02-04)", 6},
		{days, "x_at(10) - 2024-02-03", 7},
		{days, "y_at(10 - 2 - 1)", 8},
		{hours, "y_at(14:30)", 14.5},
		{counting("2024-02-%02d", "other", "when"), "y_at(3, 2024-02-25)", 25},
	} {
		a := derive(c.setup, c.text)
		if a.Fault != "" || a.Derived[0].Name != c.text {
			t.Fatalf("%s gives %+v", c.text, a)
		}
		near(t, c.text, a.Derived[0].Value, c.want, 1e-6)
	}
	for _, text := range []string{"y_at(2024-02-30)", "y_at(03/04/2024)", "y_at(12:30)"} {
		if a := derive(days, text); !strings.Contains(a.Fault, "is not a date") {
			t.Errorf("%s gives %+v", text, a)
		}
	}
	if a := derive(counting("%d", "when"), "y_at(2024-02-25)"); !strings.Contains(a.Fault, "x is plain numbers") {
		t.Errorf("a date on plain numbers gives %+v", a)
	}
}
