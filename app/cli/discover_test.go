package cli_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pithfit/pith/app/cli"
)

func TestDiscoverWritesTheLawInTheColumnsNames(t *testing.T) {
	s, file := newShell(t), "mass,speed,energy\n"
	for i := range 40 {
		mass, speed := float64(1+i%7), float64(2+i%11)
		file += fmt.Sprintf("%g,%g,%g\n", mass, speed, mass*speed*speed/2)
	}
	s.write("motion.csv", file)
	s.run("rank motion.csv --x mass --x speed --y energy --discover -o motion.pith")
	if text, _ := s.run("rank motion.pith"); !strings.Contains(text, "  y = mass*speed^2/2\n") {
		t.Errorf("got\n%s", text)
	}
	if text, _ := s.run("rank motion.pith --format json"); !strings.Contains(text, `"winner": "x1*x2^2/2"`) {
		t.Errorf("got\n%s", text)
	}
	for _, flags := range []string{"--effort 2", "--discover --effort 0", "--discover --effort 101", "--discover --effort NaN"} {
		_, message, status := s.try("rank motion.csv " + flags)
		if status != cli.StatusBadCall || !strings.Contains(message, "--effort") {
			t.Errorf("%s: status %d: %s", flags, status, message)
		}
	}
}
