package export

import (
	"io"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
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
	row := []cell{{text: strings.Repeat("a", 4096)}}
	large := sheet{name: "Large", columns: []column{{heading: "text"}}, rows: func(yield func([]cell) bool) {
		for range excelize.StreamChunkSize/len(row[0].text) + 2*rowsPerSweep {
			if !yield(row) {
				return
			}
		}
		if paths := append(left("excelize-*"), left("*/*")...); len(paths) > 0 {
			t.Errorf("a process killed now would leave %s", paths)
		}
	}}
	if err := writeWorkbook(t.Context(), io.Discard, large); err != nil || len(left("*")) > 0 {
		t.Errorf("got %v, and %s are left", err, left("*"))
	}
}
