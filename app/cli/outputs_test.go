package cli_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/pithfit/pith/app/cli"
)

func TestAFlagThatTakesOneValueRefusesASecond(t *testing.T) {
	s := newShell(t)
	for _, line := range []string{
		"rank line.csv --sigma 1 --sigma 2", "rank line.csv --plot a.png --plot b.png", "rank line.csv --degree 2 --degree 3",
		"models --format text --format json", "simulate -m fair -m bernoulli", "simulate -m poly:0 --set c0=1 --set c0=2",
	} {
		if _, stderr, status := s.try(line); status != cli.StatusBadCall || !strings.Contains(stderr, "value") {
			t.Errorf("pith %s: status %d, %s", line, status, stderr)
		}
	}
	s.run("rank line.csv -m poly:0 -m poly:1 --format csv --format csv --all --all")
}

func TestAQuantityIsToldBesideEveryOtherOutput(t *testing.T) {
	s := newShell(t)
	for flags, isPrinted := range map[string]bool{
		"--x-at 5": true, "--at 2": true, "--code python": true, "--fitted -": true, "--x-at 5 line.csv": true,
		"--at 2 --format csv": false, "--code spreadsheet": false, "-o out.pith": false,
	} {
		stdout, stderr := s.run("rank line.csv -m poly:1 --derive twice=2*c1 " + flags)
		if strings.Contains(stdout, "twice = ") != isPrinted || strings.Contains(stderr, "twice = ") == isPrinted {
			t.Errorf("with %s, it prints\n%s\nand says\n%s", flags, stdout, stderr)
		}
	}
}

func TestNoReportHasTheFoldersOfARelativePath(t *testing.T) {
	s := newShell(t)
	s.write(filepath.Join("patients", "one.csv"), lineFile)
	s.write(filepath.Join("patients", "far.csv"), "x,y\n1000,1\n2000,2\n3000,3\n")
	for _, flags := range []string{
		"--format markdown", "--format html --reference patients/far.csv", "--code r", "--table - --format latex",
		"patients/far.csv patients/none.csv --format html",
	} {
		if stdout, _ := s.run("rank patients/one.csv -m poly:1 " + flags); strings.Contains(stdout, "patients") || !strings.Contains(stdout, "one.csv") {
			t.Errorf("with %s, it prints\n%.600s", flags, stdout)
		}
	}
}

func TestExtremeExtraVariationIsRefusedAndItsLimitsWork(t *testing.T) {
	s := newShell(t)
	const shares, counts = "simulate -m x/10 --n 2000 --out-of 20 --noise-model binomial+extra --noise ", "simulate -m 9.9^x --n 2000 --noise-model counts+extra --noise "
	for _, line := range []string{shares + "1e-320", shares + "0.9999", counts + "1e-200", counts + "1e200"} {
		if _, stderr, status := s.try(line); status != cli.StatusBadCall || !strings.Contains(stderr, "a size from") {
			t.Errorf("pith %s: status %d, %s", line, status, stderr)
		}
	}
	for _, line := range []string{shares + "1e-6", shares + "0.95", counts + "1e-6", counts + "100"} {
		s.run(line)
	}
}
