package filedialog

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/window/ui"
)

type folderEntry struct {
	name     string
	isFolder bool
}

// listFolder puts folders first, and leaves out hidden files.
func listFolder(folder string) (entries []folderEntry, _ error) {
	found, err := os.ReadDir(folder)
	for _, entry := range found {
		if strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		isFolder := entry.IsDir()
		if entry.Type()&(fs.ModeSymlink|fs.ModeIrregular) != 0 { // a junction on Windows is irregular
			target, err := os.Stat(filepath.Join(folder, entry.Name()))
			isFolder = err == nil && target.IsDir()
		}
		entries = append(entries, folderEntry{entry.Name(), isFolder})
	}
	slices.SortFunc(entries, func(a, b folderEntry) int {
		if a.isFolder != b.isFolder {
			return ui.Either(a.isFolder, -1, 1)
		}
		return cmp.Compare(strings.ToLower(a.name), strings.ToLower(b.name))
	})
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("%s: %w", folder, cause.Err)
	}
	return entries, err
}
