package export

import (
	"io"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/pithfit/pith/app/report"
)

func TestALargeSheetHasNoNameOnDisk(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows removes no open file")
	}
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	left := func(pattern string) []string {
		paths, _ := filepath.Glob(filepath.Join(folder, pattern))
		return paths
	}
	row := []report.Cell{{Text: strings.Repeat("a", 4096)}}
	large := &report.Table{Name: "Large", Columns: []report.Column{{Heading: "text"}}, Rows: func(yield func([]report.Cell) bool) {
		for range excelize.StreamChunkSize/len(row[0].Text) + 2*rowsPerSweep {
			if !yield(row) {
				return
			}
		}
		if paths := append(left("excelize-*"), left("*/*")...); len(paths) > 0 {
			t.Errorf("a process killed now would leave %s", paths)
		}
	}}
	if err := writeWorkbook(t.Context(), io.Discard, []*report.Table{large}); err != nil || len(left("*")) > 0 {
		t.Errorf("got %v, and %s are left", err, left("*"))
	}
}
