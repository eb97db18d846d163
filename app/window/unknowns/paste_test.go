package unknowns

import (
	"fmt"
	"testing"

	"fyne.io/fyne/v2/test"

	"github.com/pithfit/pith/app/sheet"
	"github.com/pithfit/pith/app/window/grid"
)

func TestARowOfTheTableNeedsNoHeadingsToBePastedBack(t *testing.T) {
	test.NewTempApp(t)
	c := &cells{}
	c.put(sheet.Place{}, [][]string{{"A", "10", "6.9", "7.1"}})
	c.grid = grid.New(c, test.NewCanvas())
	c.Paste(sheet.Place{Row: 1}, c.Copy(sheet.Block{Last: c.Last()}))
	if got := fmt.Sprint(c.lines); got != "[[A 10 6.9 7.1] [A 10 6.9 7.1]]" {
		t.Error(got)
	}
}
