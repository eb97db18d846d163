// Package safefile is the one way in which Pith writes a file: all of it or none of it, and never over
// a file that it was asked to read.
package safefile

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"
)

// ErrIsInput is the cause given when the file to be written is one of the inputs.
var ErrIsInput = errors.New("it is an input, and writing would replace it; choose another name")

// Write puts what write produces at path. If write fails, ctx ends or the process dies, the file that
// was there is untouched.
//
// A file that exists keeps its permissions, and a new one gets what the umask allows. A symbolic link is
// followed, not replaced. A device, a pipe or an open descriptor such as /dev/stdout is written directly.
// Write refuses a path that is the same file as one of inputs, under whatever name.
func Write(ctx context.Context, path string, inputs []string, write func(io.Writer) error) error {
	to, err := locate(path, inputs)
	switch {
	case err != nil:
	case to.stream:
		err = to.pour(ctx, write)
	default:
		err = to.replace(ctx, write)
	}
	return explain(path, err)
}

// Check gives, without writing, the refusals that Write can foresee, so that they can come before slow work.
func Check(path string, inputs []string) error {
	_, err := locate(path, inputs)
	return explain(path, err)
}

// explain names the file that the user chose, in place of the temporary one that the system names.
func explain(path string, err error) error {
	if err == nil {
		return nil
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	} else if linkError, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkError.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

type destination struct {
	path   string
	old    fs.FileInfo // nil if there is no file yet
	stream bool
}

func locate(path string, inputs []string) (destination, error) {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return follow(path, nil)
	case err != nil:
		return destination{}, err
	case old.IsDir():
		return destination{}, errors.New("it is a folder")
	case !old.Mode().IsRegular():
		return destination{path: path, old: old, stream: true}, nil
	}
	for _, input := range inputs {
		if info, err := os.Stat(input); err == nil && os.SameFile(info, old) {
			return destination{}, ErrIsInput
		}
	}
	// A rename asks only the folder's leave, and would replace a file that its owner made read-only.
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return destination{}, err
	}
	file.Close()
	return follow(path, old)
}

// maxLinks is the longest chain of symbolic links that Linux follows.
const maxLinks = 40

// follow finds where path leads. Unlike filepath.EvalSymlinks, it allows the last link to dangle.
func follow(path string, old fs.FileInfo) (destination, error) {
	for range maxLinks {
		folder, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(folder + ".")
		if errors.Is(err, fs.ErrNotExist) {
			return destination{}, errors.New("its folder does not exist")
		} else if err != nil {
			return destination{}, err
		}
		path = filepath.Join(folder, name)
		if folder == "/dev/fd" || strings.HasPrefix(folder, "/proc/") && filepath.Base(folder) == "fd" {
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

// pour writes to something that cannot be replaced. The process's own streams are used as they are, so
// that this output and the rest keep their order.
func (to destination) pour(ctx context.Context, write func(io.Writer) error) error {
	for _, own := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := own.Stat(); err == nil && os.SameFile(info, to.old) {
			return fill(ctx, own, write)
		}
	}
	file, err := os.OpenFile(to.path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := fill(ctx, file, write); err != nil {
		return err
	}
	return file.Close()
}

func (to destination) replace(ctx context.Context, write func(io.Writer) error) error {
	mode := fs.FileMode(0o666)
	if to.old != nil {
		mode = 0o600 // private until it has the old file's owner and mode
	}
	draft := filepath.Join(filepath.Dir(to.path), ".pith-"+rand.Text()[:12]+".tmp")
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer os.Remove(draft)
	// An interrupted process may exit before write returns.
	defer context.AfterFunc(ctx, func() { os.Remove(draft) })()
	defer file.Close()
	if to.old != nil {
		keepOwner(file, to.old)
		_ = file.Chmod(to.old.Mode().Perm()) // FAT and some network drives have no modes to set
	}
	if err := fill(ctx, file, write); err != nil {
		return err
	}
	if err := errors.Join(file.Sync(), file.Close(), ctx.Err()); err != nil {
		return err
	}
	return atomic.ReplaceFile(draft, to.path)
}

func fill(ctx context.Context, file *os.File, write func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(stoppable{ctx, file}, 1<<16)
	if err := write(buffered); err != nil {
		return err
	}
	return buffered.Flush()
}

// stoppable is a writer that fails once its context has ended.
type stoppable struct {
	ctx context.Context
	to  io.Writer
}

func (s stoppable) Write(p []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.to.Write(p)
}
