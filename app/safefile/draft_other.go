//go:build !linux

package safefile

import (
	"io/fs"
	"os"
)

// createDraft makes a file at path. Only Linux can put off giving it its name.
func createDraft(path string, mode fs.FileMode) (file *os.File, name func() error, err error) {
	return createNamed(path, mode)
}
