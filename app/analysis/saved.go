package analysis

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/pithfit/pith/app/saved"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/registry"
)

// Save writes the result with its whole table, its settings and the definitions of its candidates. Of the
// files that it was read from, only the names are kept, without their folders.
func (r *Result) Save(w io.Writer) error { return saved.Write(w, recordResult(r)) }

// Open reopens a saved analysis. Nothing is fitted again, and neither its source nor the packs that it used
// are needed: a class that reg lacks, or defines otherwise, is put in the setup's Candidates.Packs.
// Every error names the file.
func Open(ctx context.Context, reg *registry.Registry, path string) (*Result, error) {
	result, err := open(ctx, reg, path)
	if onPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = onPath.Err
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	result.Setup.Inputs = []string{path}
	return result, nil
}

func open(ctx context.Context, reg *registry.Registry, path string) (*Result, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return readStream(ctx, reg, file)
	}
	return read(ctx, reg, io.NewSectionReader(file, 0, info.Size()))
}

// Read is [Open] for a stream such as standard input. The name is for messages.
func Read(ctx context.Context, reg *registry.Registry, stream io.Reader, name string) (*Result, error) {
	result, err := readStream(ctx, reg, stream)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return result, nil
}

// readStream keeps the stream on disk until it ends, so that an endless one is refused in little memory.
func readStream(ctx context.Context, reg *registry.Registry, stream io.Reader) (*Result, error) {
	return table.Spool(stream, func(file *io.SectionReader) (*Result, error) { return read(ctx, reg, file) })
}

func read(ctx context.Context, reg *registry.Registry, file *io.SectionReader) (*Result, error) {
	record, err := saved.Read(file)
	if err != nil {
		return nil, err
	}
	result, err := restoreResult(reg, record)
	if err != nil {
		return nil, saved.Damaged(err)
	}
	return result, ctx.Err()
}
