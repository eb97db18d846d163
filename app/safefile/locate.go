package safefile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// system is how paths are looked up. Tests put one that behaves as Windows does in its place.
type system struct {
	stat         func(path string) (fs.FileInfo, error)
	sameFile     func(a, b fs.FileInfo) bool
	evalSymlinks func(path string) (string, error)
	ignoresCase  bool
}

func host() system {
	return system{
		stat:         os.Stat,
		sameFile:     os.SameFile,
		evalSymlinks: filepath.EvalSymlinks,
		ignoresCase:  runtime.GOOS == "windows" || runtime.GOOS == "darwin",
	}
}

// destination is where a path leads.
type destination struct {
	path   string
	old    fs.FileInfo // nil if there is no file yet
	stream bool
}

// isStream reports whether a file can only be written in order, and not replaced. It is not the opposite of
// IsRegular: on Windows a file that a cloud drive keeps is irregular, and yet a file like any other.
func isStream(mode fs.FileMode) bool {
	return mode&(fs.ModeDevice|fs.ModeCharDevice|fs.ModeNamedPipe|fs.ModeSocket) != 0
}

func (s system) locate(path string, inputs []string) (destination, error) {
	old, err := s.stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return s.follow(path, nil)
	case err != nil:
		return destination{}, err
	case old.IsDir():
		return destination{}, errors.New("it is a folder")
	case isStream(old.Mode()):
		return destination{path: path, old: old, stream: true}, nil
	}
	for _, input := range inputs {
		if info, err := s.stat(input); err == nil && s.sameFile(info, old) {
			return destination{}, ErrIsInput
		}
	}
	// A rename asks only the folder's leave, and would replace a file that its owner made read-only.
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return destination{}, err
	}
	file.Close()
	return s.follow(path, old)
}

// maxLinks is the longest chain of symbolic links that Linux follows.
const maxLinks = 40

// follow finds where path leads. Unlike filepath.EvalSymlinks, it allows the last link to dangle.
func (s system) follow(path string, old fs.FileInfo) (destination, error) {
	for range maxLinks {
		folder, name := filepath.Split(path)
		folder, err := s.resolveFolder(folder + ".")
		if err != nil {
			return destination{}, err
		}
		path = filepath.Join(folder, name)
		if holdsDescriptors(folder) {
			return destination{path: path, old: old, stream: true}, nil
		}
		next, _ := os.Readlink(path) // empty unless path is a link
		if next == "" {
			return destination{path: path, old: old}, nil
		}
		if !filepath.IsAbs(next) {
			next = folder + string(filepath.Separator) + next // Join would settle ".." without looking at links
		}
		path = next
	}
	return destination{}, errors.New("it is a loop of symbolic links")
}

// resolveFolder takes the links out of a folder's path where it can. On Windows it cannot pass a junction
// or some mounted volumes, but the system itself does, so there the path serves as it is.
func (s system) resolveFolder(folder string) (string, error) {
	if _, err := s.stat(folder); errors.Is(err, fs.ErrNotExist) {
		return "", errors.New("its folder does not exist")
	} else if err != nil {
		return "", err
	}
	if resolved, err := s.evalSymlinks(folder); err == nil {
		return resolved, nil
	}
	return folder, nil
}

func holdsDescriptors(folder string) bool {
	return folder == "/dev/fd" || strings.HasPrefix(folder, "/proc/") && filepath.Base(folder) == "fd"
}

// same compares two files that exist by identity, and others by their folders and names.
func (s system) same(a, b destination) bool {
	if a.old != nil && b.old != nil {
		return s.sameFile(a.old, b.old)
	}
	nameA, nameB := filepath.Base(a.path), filepath.Base(b.path)
	if s.ignoresCase {
		nameA, nameB = strings.ToLower(nameA), strings.ToLower(nameB)
	}
	folderA, errA := s.stat(filepath.Dir(a.path))
	folderB, errB := s.stat(filepath.Dir(b.path))
	return nameA == nameB && errA == nil && errB == nil && s.sameFile(folderA, folderB)
}
