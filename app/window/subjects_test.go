package window

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

func TestSubjectsAreFoundAndASplitIsOffered(t *testing.T) {
	random, text := rand.New(rand.NewPCG(3, 19)), "mouse,strain,week,weight\n"
	for mouse := range 8 {
		level := 20 + 15*float64(mouse%2) + 2*random.NormFloat64()
		for week := range 6 {
			text += fmt.Sprintf("M%d,%s,%d,%.2f\n", mouse, []string{"wild", "mutant"}[mouse%2], week, level+2*float64(week)+0.3*random.NormFloat64())
		}
	}
	u := newUser(t)
	u.open("mice.csv", text)
	u.click("More")
	u.sees("The 8 subjects in mouse differ in c0")
	u.click("Group by strain")
	u.sees("2 groups, by strain", "The 8 subjects in mouse")
	u.lacks("Group by strain")
}
