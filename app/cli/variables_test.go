package cli_test

import (
	"testing"

	"github.com/pithfit/pith/app/cli"
)

func TestAColumnIsNotTheXThatWasCalculatedFromIt(t *testing.T) {
	s := newShell(t)
	s.run("rank line.csv -x time/60 -y volts -m poly:1 -o minutes.pith")
	for _, line := range []string{
		"rank line.csv -x time/60 -y volts -m a*time+b",
		"rank line.csv -x time/error -y volts -m a*time+b",
		"rank line.csv -x 1/time -y volts -m a/time+b",
		"rank minutes.pith -m a*time+b",
	} {
		_, stderr, status := s.try(line)
		if s.has(stderr, "x was calculated from the column time"); status != cli.StatusBadCall {
			t.Errorf("pith %s: status %d", line, status)
		}
	}
	s.prints("rank line.csv -x time/60 -y volts -m a*x+b", "y = 120.")
	s.prints("rank line.csv -x time/60 -y volts -m f(time)=a*time+b", "y = 120.")
	s.write("unit.csv", "T/K,v\n1,2\n2,4.1\n3,5.9\n4,8\n")
	s.prints("rank unit.csv -m a*T", "y = a*x")
}

func TestDeclaredVariablesFindTheirHeadings(t *testing.T) {
	s := newShell(t)
	s.write("plane.csv", "y,x,z\n0,1,7\n1,0,2\n1,1,9\n2,1,11\n1,3,23\n")
	s.prints("rank plane.csv -x y -x x -y z -m f(x,y)=a*x+b*y", "y = a*x2 + b*x1")
	s.prints("rank plane.csv -x y -x x -y z -m f(u,v)=a*u+b*v", "y = a*x1 + b*x2")
}

func TestASavedTableCanBeGroupedByAnyColumn(t *testing.T) {
	s := newShell(t)
	s.write("plots.csv", "g,x,y\n1.1,1,2\n1.1,2,3.5\n1.1,3,4\n1.10,1,5\n1.10,2,7.5\n1.10,3,9\n")
	s.run("rank plots.csv -m poly:0 -o plots.pith")
	s.prints("rank plots.pith -m poly:0 --group g --format csv", ",1.1,", ",1.10,")
}
