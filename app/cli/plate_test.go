package cli_test

import (
	"strings"
	"testing"
)

func TestAPlateIsFittedAsItsLayoutSays(t *testing.T) {
	s := newShell(t)
	plate := ",1,2,3,4,5,6,7,8,9,10,11,12\n"
	for _, row := range "ABCDEFGH" {
		plate += string(row) + ",0.1,1.101,2.099,3.1,4.101,2.6" + strings.Repeat(",0", 6) + "\n"
	}
	s.write("plate.csv", plate)
	s.write("twice.csv", plate+"\n"+plate)
	s.write("layout.csv", "well,role,name,concentration (nM),dilution\nA1,blank\nA2,series,s,1\nA3,series,s,2\nA4,series,s,3\nA5,series,s,4\nA6:B6,sample,serum,,100\n")
	s.prints("rank plate.csv --layout layout.csv -m poly:1 --x-at rows", "serum", "2.5 (mean of 2)", "1:100", "249.98")
	s.prints("rank twice.csv --layout layout.csv --grid all --group Day -m poly:1 --x-at rows", "serum (Day 2)", "249.98")
	s.prints("rank plate.csv --layout layout.csv -m poly:1 --y Reading", "Reading against Concentration (nM)")
	for line, want := range map[string]string{
		"rank plate.csv":                                           "--layout",
		"rank twice.csv --layout layout.csv":                       "2 sets of readings",
		"rank plate.csv --layout plate.csv":                        "not a plate's layout",
		"rank plate.csv --layout layout.csv -o layout.csv --force": "input",
	} {
		if _, stderr, status := s.try(line); status == 0 || !strings.Contains(stderr, want) {
			t.Errorf("%s: status %d, %s", line, status, stderr)
		}
	}
}
