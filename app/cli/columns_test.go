package cli_test

import "testing"

func TestTheChoiceOfColumnsIsToldAndSaved(t *testing.T) {
	s := newShell(t)
	s.write("a.csv", "lot,dose,n,a,b,fate\n1.1,1,10,1,2,alive\n1.1,10,10,4,,dead\n1.1,100,10,8,9,alive\n"+
		"1.10,1,10,2,1,alive\n1.10,10,10,5,6,dead\n1.10,100,10,9,8,dead\n#7,1,2,3,4,dead\n")
	// In order, since the last command changes the analysis that was saved last, and would keep its totals.
	for _, c := range []struct{ flags, want string }{
		{"--x log10(dose) --y a-b", "a-b against log10(dose), 5 rows"},
		{"--x dose --y a --y b", "a and b as replicates against dose, 11 values"},
		{"--x dose --y a --out-of n", "a out of n against dose, 6 rows"},
		{"--x dose --y fate", "fate (dead as 1, alive as 0) against dose, 6 rows"},
		{"--y a", `Pith guessed "dose" as x.`},
	} {
		s.prints("rank a.csv --model poly:0 -o - -o a.pith "+c.flags, c.want)
		s.prints("rank a.pith", c.want)
	}
	s.prints("rank a.pith --x dose --y a/n --group lot", "a/n against dose", "\n1.1 ", "\n1.10 ", "Skipped 1 line in no group: line 8")
}
