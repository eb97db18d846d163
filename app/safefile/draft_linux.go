package safefile

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// createDraft makes a file that is to be called path. It has no name until name is called, so however the
// process ends before that, nothing is left. Not every file system can do this.
func createDraft(path string, mode fs.FileMode) (file *os.File, name func() error, err error) {
	if file, err = os.OpenFile(filepath.Dir(path), os.O_WRONLY|unix.O_TMPFILE, mode); err != nil {
		return createNamed(path, mode)
	}
	descriptor := fmt.Sprint("/proc/self/fd/", file.Fd())
	if _, err := os.Stat(descriptor); err != nil { // /proc is not mounted
		file.Close()
		return createNamed(path, mode)
	}
	return file, func() error {
		return unix.Linkat(unix.AT_FDCWD, descriptor, unix.AT_FDCWD, path, unix.AT_SYMLINK_FOLLOW)
	}, nil
}
