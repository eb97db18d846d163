package sheet_test

import (
	"strings"
	"testing"

	"github.com/pithfit/pith/app/sheet"
	"github.com/pithfit/pith/app/table"
)

func TestAppendGoesByHeadingsAndNumbersTheDays(t *testing.T) {
	of := func(text string) sheet.Sheet {
		read, err := table.ReadText(t.Context(), text, "t", table.Options{})
		if err != nil {
			t.Fatal(err)
		}
		return sheet.Of(read)
	}
	for _, c := range []struct{ first, second, want string }{
		{"x,y\n1,2\n2,3\n", "Y,note,X\n5,a,1\n<1,b,2\n", "x y Day note|1 2 Day 1 |2 3 Day 1 |1 5 Day 2 a|2 <1 Day 2 b"},
		{"x (nM),y\n1,2\n2,3\n", "x (uM),y\n1,4\n2,5\n", "x (nM) y Day x (uM)|1 2 Day 1 |2 3 Day 1 | 4 Day 2 1| 5 Day 2 2"},
		{"day,y\n1,2\n2,3\n", "day,y\n1,4\n2,5\n", "day y Experiment|1 2 Day 1|2 3 Day 1|1 4 Day 2|2 5 Day 2"},
		{"x,y\n1,2\n2,3\n", "x,y,Day\n1,4,Day 1\n2,5,Day 2\n", "x y Day|1 2 Day 1|2 3 Day 1|1 4 Day 2|2 5 Day 3"},
		{"t,y\n2024-01-01,2\n2024-01-02,3\n", "t,y\n2024-03-01,4\n2024-03-02,5\n", "t y Day|2024-01-01 2 Day 1|2024-01-02 3 Day 1|2024-03-01 4 Day 2|2024-03-02 5 Day 2"},
	} {
		first := of(c.first)
		both, err := first.Append(of(c.second))
		if err != nil {
			t.Fatal(err)
		}
		all := both.Copy(sheet.Block{First: sheet.Place{Row: sheet.Heading}, Last: sheet.Place{Row: 9, Column: 9}})
		if got := strings.NewReplacer("\t", " ", "\n", "|").Replace(strings.TrimSuffix(all, "\n")); got != c.want || first.Table.Len() != 2 {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
