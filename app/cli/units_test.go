package cli_test

import (
	"fmt"
	"math"
	"regexp"
	"testing"
)

func TestNumbersCarryTheUnitsOfTheirHeadings(t *testing.T) {
	s, text := newShell(t), "Dose (nM),Rate (µM/min)\n"
	for i := range 30 {
		dose := math.Pow(1.3, float64(i))
		text += fmt.Sprintf("%.4g,%.3f\n", dose, 5+80/(1+dose/20)+math.Sin(float64(i*i)))
	}
	s.write("doses.csv", text)
	for flags, lines := range map[string][]string{
		"-m 4pl --derive top/ec50 --derive x_at(40)": {
			`top +\S+ ± \S+ µM/min `, `ec50 \(IC50\) +\S+ ± \S+ nM `, `n +\S+ ± \S+  `, `top/ec50 +\S+ ± \S+ \(µM/min\)/nM `, `x_at\(40\) +\S+ ± \S+ nM `,
		},
		"-m a*exp(-k*x)+c --derive h=log(2)/k --derive u=h/1000": {`k +\S+ ± \S+ /nM `, `h +\S+ ± \S+ nM `, `u +\S+ ± \S+  `},
		"-m a*exp(-k*x/60)+c":                            {`k +\S+ ± \S+  `},
		"-m a*exp(-k*x)+c -x Dose/1000":                  {`k +\S+ ± \S+  `},
		"-m poly:1 --derive rise=c1*5 --derive fall=-c1": {`rise +\S+ ± \S+  `, `fall +\S+ ± \S+ \(µM/min\)/nM `},
		"-m a*x^p":       {`a +\S+ ± \S+  `}, // its unit has a power that was fitted
		"-m 5+a/(1+x/b)": {`b +\S+ ± \S+  `}, // the 5 has a unit that nothing says
	} {
		out, _ := s.run("rank doses.csv --noise-model constant " + flags)
		for _, line := range lines {
			if !regexp.MustCompile(`\n  `+line).MatchString(out) || regexp.MustCompile(`\n  ic50`).MatchString(out) {
				t.Errorf("no %s in:\n%s", line, out)
			}
		}
	}
}

func TestWhatIsInBracketsMayBeNoUnit(t *testing.T) {
	s := newShell(t)
	for _, headings := range []string{"t,Absorbance (595 nm)", "t,OD (blanked)", "1/T (K),ln k (s)"} {
		s.write("line.csv", headings+"\n1,1.1\n2,1.9\n3,3.05\n4,4\n5,4.9\n")
		if out, _ := s.run("rank line.csv -x 1 -y 2 -m poly:1"); len(regexp.MustCompile(`\n  c\d +\S+ ± \S+  `).FindAllString(out, -1)) != 2 {
			t.Errorf("%s gives:\n%s", headings, out)
		}
	}
}
