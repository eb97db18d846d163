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
	return host().write(ctx, path, inputs, write)
}

func (s system) write(ctx context.Context, path string, inputs []string, write func(io.Writer) error) error {
	to, err := s.locate(path, inputs)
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
func Check(path string, inputs []string) error { return CheckAll([]string{path}, inputs) }

// CheckAll is [Check] for the outputs of one run. It also refuses two that lead to one file.
func CheckAll(paths, inputs []string) error {
	s := host()
	places := make([]destination, len(paths))
	for i, path := range paths {
		var err error
		if places[i], err = s.locate(path, inputs); err != nil {
			return explain(path, err)
		}
		for j, other := range paths[:i] {
			switch {
			case other == path:
				return fmt.Errorf("%s is named for two outputs, and one would replace the other", path)
			case places[j].stream && places[i].stream: // both are added to
			case s.same(places[j], places[i]):
				return fmt.Errorf("%s and %s are one file, so one output would replace the other", other, path)
			}
		}
	}
	return nil
}

// Replaces reports whether [Write] would put a new file in the place of one that is at path.
func Replaces(path string) bool {
	to, err := host().locate(path, nil)
	return err == nil && to.old != nil && !to.stream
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
	file, name, err := createDraft(draft, mode)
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
	if err := errors.Join(file.Sync(), ctx.Err()); err != nil {
		return err
	}
	if err := errors.Join(name(), file.Close()); err != nil {
		return err
	}
	return atomic.ReplaceFile(draft, to.path)
}

// createNamed is createDraft for a file that has its name from the start.
func createNamed(path string, mode fs.FileMode) (file *os.File, name func() error, err error) {
	file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	return file, func() error { return nil }, err
}

func fill(ctx context.Context, file *os.File, write func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(Stoppable(ctx, file), 1<<16)
	if err := write(buffered); err != nil {
		return err
	}
	return buffered.Flush()
}

// Stoppable returns a writer that fails once ctx has ended.
func Stoppable(ctx context.Context, to io.Writer) io.Writer { return stoppable{ctx, to} }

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
