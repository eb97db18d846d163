package export

import (
	"crypto/rand"
	"os"
	"path/filepath"
)

// spill is the folder in which excelize keeps a large sheet. It would remove its files only when the book
// is closed, which a process that is killed never reaches. So each loses its name as soon as it appears,
// and lives on only while it is open. Windows does not allow that, and there closing the book removes it.
type spill string

// rowsPerSweep is how often the folder is looked at. A sheet of fewer rows stays in memory.
const rowsPerSweep = 1024

func newSpill() spill { return spill(filepath.Join(os.TempDir(), "pith-sheet-"+rand.Text())) }

// sweep makes the folder if need be, and unlinks what is in it. Where it fails, the sheet stays in memory.
func (s spill) sweep() {
	_ = os.Mkdir(string(s), 0o700)
	files, _ := os.ReadDir(string(s))
	for _, file := range files {
		_ = os.Remove(filepath.Join(string(s), file.Name()))
	}
}

func (s spill) remove() { _ = os.RemoveAll(string(s)) }
