package cli_test

import (
	"strings"
	"testing"

	"github.com/pithfit/pith/app/project"
	"github.com/pithfit/pith/app/table"
)

func TestASavedTableWithNoAnalysisIsRanked(t *testing.T) {
	doses := table.FromColumns("doses", []string{"x", "a", "b"}, []float64{1, 2, 3, 4}, []float64{2, 4, 7, 8}, []float64{9, 7, 4, 3})
	var file strings.Builder
	if err := (project.Project{Tables: []*table.Table{doses, table.FromColumns("spare", nil, []float64{1})}}).Save(&file); err != nil {
		t.Fatal(err)
	}
	s := newShell(t)
	s.write("tables.pith", file.String())
	s.prints("rank tables.pith -x x -y b -m poly:1", "b against x, 4 rows", "Only its first is shown")
}
