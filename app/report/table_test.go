package report

import (
	"fmt"
	"math"
	"testing"
)

func TestATableHasEveryColumnThatARowNames(t *testing.T) {
	table := tableOf("Fits", [][]Cell{
		{textCell("file", "bad"), textCell("note", "failed")},
		{textCell("file", "line"), exactCell("a", 1), exactCell("b", 2.5), textCell("note", "")},
		{textCell("file", "decay"), exactCell("b", 3), exactCell("note", 4), exactCell("a", 5), textCell("note", "")},
	})
	want := "[[file note_ a b note] [bad    failed] [line  1 2.5 ] [decay 4 5 3 ]]"
	if got := fmt.Sprint(table.Texts()); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestCellsKeepTheirNumbers(t *testing.T) {
	table := tableOf("Fit", [][]Cell{{numberCell("third", 1.0/3, decimals(2)), numberCell("none", math.NaN(), decimals(2)),
		textCell("kept", "")}})
	for row := range table.trimmed("kept").Rows {
		if len(row) != 2 || row[0].Value != 1.0/3 || row[0].String() != "0.33" || row[1].Heading != "kept" {
			t.Errorf("got %v", row)
		}
	}
}
