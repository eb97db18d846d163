package table

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"

	"golang.org/x/sync/errgroup"

	"github.com/pithfit/pith/app/table/grid"
)

// The limits on a source.
const (
	MaxBytes = 1 << 30
	MaxRows  = grid.MaxRows

	maxLine = 64 << 20

	// trusted is the size up to which a source is loaded before it is checked against the limits.
	trusted = 64 << 20
)

var errTooLarge = &grid.LimitError{Limit: "1 GiB a file"}

func loadFile(ctx context.Context, path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errors.New("it is a folder, not a file")
	case !info.Mode().IsRegular() || info.Size() == 0:
		return loadStream(ctx, file)
	case info.Size() > MaxBytes:
		return nil, errTooLarge
	case info.Size() > trusted:
		if _, err := io.Copy(&gauge{ctx: ctx}, file); err != nil {
			return nil, err
		}
	}
	return loadWhole(file, int(info.Size()))
}

// loadWhole reads in parallel, since most of the cost is in touching new pages.
func loadWhole(file io.ReaderAt, size int) ([]byte, error) {
	raw := make([]byte, size)
	step := max(1<<20, size/4+1)
	var group errgroup.Group
	for at := 0; at < size; at += step {
		group.Go(func() error {
			_, err := file.ReadAt(raw[at:min(size, at+step)], int64(at))
			return err
		})
	}
	return raw, group.Wait()
}

// loadStream keeps a long stream on disk until it ends, so that an endless one is refused in little memory.
func loadStream(ctx context.Context, source io.Reader) ([]byte, error) {
	source = io.TeeReader(source, &gauge{ctx: ctx})
	head, err := io.ReadAll(io.LimitReader(source, trusted))
	if err != nil || len(head) < trusted {
		return head, err
	}
	return Spool(io.MultiReader(bytes.NewReader(head), source), func(file *io.SectionReader) ([]byte, error) {
		return loadWhole(file, int(file.Size()))
	})
}

// Spool copies a stream to a temporary file, and calls use on that. It stops one byte past MaxBytes.
func Spool[T any](stream io.Reader, use func(*io.SectionReader) (T, error)) (none T, err error) {
	spool, err := os.CreateTemp("", "pith-input-")
	if err != nil {
		return none, err
	}
	if os.Remove(spool.Name()) != nil { // Windows removes no open file
		defer os.Remove(spool.Name())
	}
	defer spool.Close()
	size, err := io.Copy(spool, io.LimitReader(stream, MaxBytes+1))
	if err != nil {
		return none, err
	}
	return use(io.NewSectionReader(spool, 0, size))
}

// gauge is a writer that fails as soon as what has passed through it is past a limit.
type gauge struct {
	ctx          context.Context
	bytes, lines int
	breaks       int // line endings, those of blank lines included
	lineStart    int
	filled       bool // the current line is not blank
}

func (g *gauge) Write(p []byte) (int, error) {
	for i, b := range p {
		if b > ' ' {
			g.filled = true
		} else if b == '\n' || b == '\r' {
			g.endLine(g.bytes + i)
		}
	}
	switch g.bytes += len(p); {
	case g.bytes > MaxBytes:
		return 0, errTooLarge
	case g.lines > grid.MaxLines, g.breaks > 8*MaxRows:
		return 0, grid.ErrTooLong
	case g.bytes-g.lineStart > maxLine:
		return 0, &grid.LimitError{Limit: "64 MiB a line"}
	}
	return len(p), g.ctx.Err()
}

func (g *gauge) endLine(at int) {
	if g.filled {
		g.lines++
	}
	g.breaks++
	g.lineStart = at
	g.filled = false
}
