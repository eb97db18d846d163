package window

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/window/grid"
	"github.com/pithfit/pith/app/window/plot"
	"github.com/pithfit/pith/app/window/ui"
)

var walks = flag.Uint64("walks", 2, "the number of seeds for TestWanderingUserBreaksNothing")

// The user clicks, picks and types at random, often before the last result has arrived.
func TestWanderingUserBreaksNothing(t *testing.T) {
	for seed := range *walks {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			u, random := newUser(t), rand.New(rand.NewPCG(seed, 1))
			t.Chdir(u.folder)
			files := []string{
				u.file("wave.csv", wave()), u.file("bits.txt", "0010001"),
				u.file("mixed.csv", "day,a,b,c,toss\n01/02/2024,1,5,2,H\n02/02/2024,2.5,NA,1,T\n"+
					"03/02/2024,4,3,0,H\n04/02/2024,7,2,4,T\n05/02/2024,9,2,8,H\n"),
			}
			files = append(files, u.file("enzymes.csv", enzymes()))
			u.desk.OpenFile(files[3*seed%4])
			for range 150 {
				u.wander(random, files)
				for len(u.queue) > 0 && random.IntN(4) > 0 {
					(<-u.queue)()
				}
				if random.IntN(3) == 0 {
					u.settle()
				}
			}
			u.settle()
			u.lacks("unexpectedly")
			if d := u.doc(); d != nil && d.Result() != nil && !d.Stopped() {
				describe := func(s analysis.Setup) string {
					return fmt.Sprint(s.Columns, s.Excluded, s.Candidates.Models)
				}
				same(t, "what is ranked", describe(d.Result().Setup), describe(d.Setup()))
			}
		})
	}
}

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func (u *user) wander(random *rand.Rand, files []string) {
	var taps []fyne.Tappable
	var pickers []*widget.Select
	var fields []fyne.Focusable
	for _, object := range u.visible() {
		switch o := object.(type) {
		case *widget.Select:
			if len(o.Options) > 0 && !o.Disabled() {
				pickers = append(pickers, o)
			}
		case *ui.Field:
			if u.dialogs.Top() == nil { // a dialog's could name a file outside the test's folder
				fields = append(fields, o)
			}
		case *grid.Grid:
			fields = append(fields, o)
		case *ui.Tile, *widget.Check, *plot.View:
			taps = append(taps, o.(fyne.Tappable))
		case *widget.Button:
			if o.Text != "" {
				taps = append(taps, o)
			}
		case fyne.Tappable:
			if isRankingRow(object) {
				taps = append(taps, o)
			}
		}
	}
	switch roll := random.IntN(20); {
	case u.covered() && u.dialogs.Top() == nil && roll < 14 && len(all[*widget.PopUpMenu](u)) > 0:
		menu := all[*widget.PopUpMenu](u)[0]
		for range 1 + random.IntN(7) {
			menu.ActivateNext()
		}
		menu.TriggerLast()
	case u.covered() && u.dialogs.Top() == nil:
		u.Canvas().Overlays().Top().Hide()
	case roll < 7 && len(taps) > 0:
		test.TapAt(oneOf(random, taps...), fyne.NewPos(random.Float32()*60, 5))
	case roll < 10 && len(pickers) > 0:
		picker := oneOf(random, pickers...)
		picker.SetSelectedIndex(random.IntN(min(8, len(picker.Options))))
	case roll < 13 && len(fields) > 0:
		u.Canvas().Focus(oneOf(random, fields...))
		text := oneOf(random, "2", "a*x", "a*x1+b*x2", "markov:2", "poly:1-2", "log(", "2024-02-03")
		u.strike(text, oneOf(random, fyne.KeyReturn, fyne.KeyReturn, fyne.KeyEnd))
	case roll < 16:
		u.strike("", oneOf(random, fyne.KeyDown, fyne.KeyEnd, fyne.KeySpace, fyne.KeyDelete, fyne.KeyEscape))
	case roll == 16 && !u.covered():
		u.desk.OpenFile(oneOf(random, files...))
	default:
		item := oneOf(random, oneOf(random, u.MainMenu().Items[:3]...).Items...)
		if item.ChildMenu != nil && len(item.ChildMenu.Items) > 0 {
			item = oneOf(random, item.ChildMenu.Items...)
		}
		if item.Action != nil && !item.IsQuit {
			item.Action()
		}
	}
}
