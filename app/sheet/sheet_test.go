package sheet_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/pithfit/pith/app/sheet"
	"github.com/pithfit/pith/app/table"
)

func at(row, column int) sheet.Place { return sheet.Place{Row: row, Column: column} }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// filled makes a sheet from lines with bars between the cells, the headings first.
func filled(lines ...string) sheet.Sheet {
	cells := sheet.Split(strings.ReplaceAll(strings.Join(lines, "\n"), "|", "\t"))
	return must(sheet.New("test").Set(at(sheet.Heading, 0), cells, ""))
}

func expect(t *testing.T, s sheet.Sheet, lines ...string) {
	t.Helper()
	got := strings.ReplaceAll(s.Copy(sheet.Between(at(sheet.Heading, 0), at(99, 99))), "\t", "|")
	if want := strings.Join(lines, "\n") + "\n"; got != want {
		t.Fatalf("got\n%swant\n%s", got, want)
	}
	if err := s.Validate(); err != nil {
		t.Fatal(err)
	}
}

func TestEditsLeaveTheEarlierSheetAlone(t *testing.T) {
	first := filled("x|y", "1|2", "3|oops", "5|6")
	grown := must(first.Set(at(1, 1), [][]string{{"4", "a"}, {"7"}, {}, {"9"}}, ""))
	expect(t, grown, "x|y|column 3", "1|2|", "3|4|a", "5|7|", "||", "|9|")
	expect(t, must(grown.Clear(sheet.Between(at(2, 1), at(9, 9)))), "x|y|column 3", "1|2|", "3|4|a", "5||")
	expect(t, must(first.SpliceRows(sheet.Splice{At: 1, Added: 1})), "x|y", "1|2", "|", "3|oops", "5|6")
	expect(t, must(first.SpliceRows(sheet.Splice{At: 0, Removed: 1})), "x|y", "3|oops", "5|6")
	expect(t, must(first.RemoveColumns(sheet.Splice{At: 0, Removed: 1})), "y", "2", "oops", "6")
	expect(t, first, "x|y", "1|2", "3|oops", "5|6")
}

func TestAnEmptyCellKeepsAPastedColumnInLine(t *testing.T) {
	s := must(filled("x", "1", "2", "3").Set(at(0, 1), sheet.Split("10\r\n\r\n30\r\n"), ""))
	expect(t, s, "x|column 2", "1|10", "2|", "3|30")
}

func TestDecimalMarkIsTakenFromTheCellsOrRefused(t *testing.T) {
	expect(t, filled("x", "1,5", "1,234"), "x", "1.5", "1.234")
	expect(t, filled("x", "1.5", "1,234"), "x", "1.5", "1234")
	_, err := sheet.New("test", "x").Set(at(0, 0), [][]string{{"1,234"}}, "")
	if err == nil || !strings.Contains(err.Error(), "1,234 may mark thousands") {
		t.Errorf("1,234 alone: %v", err)
	}
	expect(t, must(sheet.New("test", "x").Set(at(0, 0), [][]string{{"1,234"}}, table.DecimalComma)), "x", "1.234")
}

func TestLabelsKeepTheirText(t *testing.T) {
	s := filled("batch|y", "1.1|1", "1.10|2", "1.1|3")
	s = must(s.SpliceRows(sheet.Splice{At: 0, Added: 1}))
	s = must(s.Set(at(0, 0), [][]string{{"1.10", "0"}}, ""))
	if got := fmt.Sprint(s.Table.Groups(0)); got != "[{1.10 [0 2]} {1.1 [1 3]}]" {
		t.Errorf("the groups are %s", got)
	}
}

func TestCopiedTextStaysText(t *testing.T) {
	expect(t, filled("=1+1|y", "@cmd|-2"), "'=1+1|y", "'@cmd|-2")
}

func TestCalculatedColumnFollowsItsSources(t *testing.T) {
	s := must(filled("signal|blank", "5|1", "7|2").Calculate(2, "net", "signal - blank"))
	s = must(s.Set(at(1, 0), [][]string{{"9", "2"}, {"4", "1"}}, ""))
	expect(t, s, "signal|blank|net", "5|1|4", "9|2|7", "4|1|3")
	if _, err := s.Set(at(0, 2), [][]string{{"1"}}, ""); err == nil || !strings.Contains(err.Error(), "is calculated") {
		t.Errorf("typing over it: %v", err)
	}
	if _, err := s.RemoveColumns(sheet.Splice{At: 1, Removed: 1}); err == nil || !strings.Contains(err.Error(), `"net"`) {
		t.Errorf("removing its source: %v", err)
	}
}

func TestStackHasARowForEachValue(t *testing.T) {
	s := filled("dose|A1|A2|B1|B2", "1|10|11|20|21", "2|12|lost|22|23")
	s.Stack = []int{1, 2, 3, 4}
	stacked := must(s.Stacked())
	got := must(stacked.Extract(table.Selection{X: []int{0}, Y: s.Y()}))
	if text := fmt.Sprint(got.Data.X[0], got.Data.Y); text != "[1 1 1 1 2 2 2] [10 11 20 21 12 22 23]" {
		t.Errorf("the data are %s", text)
	}
	if text := fmt.Sprint(stacked.Groups(s.ByHeading())); text != "[{A [0 1 4 5]} {B [2 3 6 7]}]" {
		t.Errorf("the groups are %s", text)
	}
	if first, count := s.RowsOf(at(1, 3)); first != 6 || count != 1 || s.PlaceOf(6) != at(1, 3) {
		t.Errorf("B1 in the second row is %d rows from %d", count, first)
	}
}

func TestReplicatesAreRecognisedByTheirHeadings(t *testing.T) {
	for headings, want := range map[string]string{
		"x|A|A|B|B":                               "[A A B B]",
		"x|A||B|":                                 "[A A B B]",
		"x|Drug 1|Drug 1|Drug 2|Drug 2":           "[Drug 1 Drug 1 Drug 2 Drug 2]",
		"x|WT rep 1|WT rep 2|KO_1|KO_2":           "[WT WT KO KO]",
		"x|Cpd 7:Y1|Cpd 7:Y2|Cpd 8 (1)|Cpd 8 (2)": "[Cpd 7 Cpd 7 Cpd 8 Cpd 8]",
		"x|Y1|Y2|Y1|Y2":                           "[Set 1 Set 1 Set 2 Set 2]",
		"x|WT a|WT b|KO a|KO b":                   "[WT WT KO KO]",
		"x|5|5|10|10":                             "[5 5 10 10]",
		"x|OD1|OD2|OD3|mean":                      "[OD OD OD]",
		"time|mass|speed|heat|light":              "[]",
		"x1|x2|x3|x4|y":                           "[]",
		"||||":                                    "[]",
	} {
		s := filled(headings, "1|2|3|4|5")
		columns := s.Replicates(table.Selection{X: []int{0}, Y: 1})
		if got := fmt.Sprint(s.Headings(columns)); got != want {
			t.Errorf("%s: got %s, want %s", headings, got, want)
		}
	}
}

func TestMergedHeadingsAreFoundInCopiedCells(t *testing.T) {
	const rows = "0.5|9.1|9.3|9.2|4.1|4.4|4.2\n2|7.5|7.1|7.2|3.3|3.1|3.6\n8|5.2|5.5|5.1|1.9|2.2|2.1\n"
	for _, header := range []string{
		"dose|WT|||KO||\n",
		"|WT|||KO||\ndose|Y1|Y2|Y3|Y1|Y2|Y3\n",
		"|WT|||KO||\ndose|1|2|3|1|2|3\n",
		"dose|WT-1 (%)|WT-2 (%)|WT-3 (%)|KO-1 (%)|KO-2 (%)|KO-3 (%)\n",
	} {
		text := strings.ReplaceAll(header+rows, "|", "\t")
		s := sheet.Sheet{Table: must(table.ReadText(t.Context(), text, "pasted", table.Options{}))}
		columns := s.Replicates(must(s.Table.Select(table.Choice{})))
		if got := fmt.Sprint(s.Headings(columns)); got != "[WT WT WT KO KO KO]" {
			t.Errorf("%q: got %s", header, got)
		}
	}
}

func TestErrorBarsPassThroughCalculatedAndStackedColumns(t *testing.T) {
	s := sheet.Sheet{Table: table.FromColumns("data", []string{"x", "a", "sd", "b"},
		[]float64{1, 2}, []float64{3, 5}, []float64{0.5, 1}, []float64{7, 8})}
	s = must(must(s.Calculate(4, "net", "2*(a-1)")).Calculate(5, "logged", "ln(net)"))
	s.Stack = []int{3, 5}
	got := must(must(s.Stacked()).Extract(table.Selection{X: []int{0}, Y: s.Y()}.With(table.Sigma, 2))).Data.Sigma
	if want := []float64{0.5, 0.25, 1, 0.25}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
