package table

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/sync/errgroup"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ReadFile reads the table in a text file or an .xlsx workbook, whatever its extension.
// Every error names the file.
func ReadFile(ctx context.Context, path string, options Options) (*Table, error) {
	return read(ctx, path, options, func() ([]byte, error) {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		return loadFile(ctx, file)
	})
}

// Read reads the table in a stream such as standard input. The name is for messages.
func Read(ctx context.Context, source io.Reader, name string, options Options) (*Table, error) {
	return read(ctx, name, options, func() ([]byte, error) { return loadStream(ctx, source) })
}

// ReadText reads the table in pasted text. The name is for messages.
func ReadText(ctx context.Context, text, name string, options Options) (*Table, error) {
	return read(ctx, name, options, func() ([]byte, error) {
		if len(text) > MaxBytes {
			return nil, tooLarge()
		}
		return []byte(text), nil
	})
}

func read(ctx context.Context, name string, options Options, load func() ([]byte, error)) (*Table, error) {
	if err := options.Validate(); err != nil {
		return nil, err
	}
	var t *Table
	raw, err := load()
	if err == nil {
		t, err = parseBytes(ctx, raw, options)
	}
	if onPath, ok := errors.AsType[*fs.PathError](err); ok && onPath.Path == name {
		err = onPath.Err
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	t.Name = name
	t.noteUnread()
	return t, nil
}

// trusted is the size up to which a source is loaded before it is checked against the limits.
const trusted = 64 << 20

func loadFile(ctx context.Context, file *os.File) ([]byte, error) {
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errors.New("it is a folder, not a file")
	case !info.Mode().IsRegular() || info.Size() == 0:
		return loadStream(ctx, file)
	case info.Size() > MaxBytes:
		return nil, tooLarge()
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

// spareLines is how many lines of titles and footers a file of MaxRows rows may have.
const spareLines = 10_000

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
			if g.filled {
				g.lines++
			}
			g.breaks, g.lineStart, g.filled = g.breaks+1, g.bytes+i, false
		}
	}
	switch g.bytes += len(p); {
	case g.bytes > MaxBytes:
		return 0, tooLarge()
	case g.lines > MaxRows+spareLines, g.breaks > 8*MaxRows:
		return 0, tooLong()
	case g.bytes-g.lineStart > maxLine:
		return 0, &LimitError{"64 MiB a line"}
	}
	return len(p), g.ctx.Err()
}

// parseBytes reads the table in raw, which it may change.
func parseBytes(ctx context.Context, raw []byte, options Options) (*Table, error) {
	if bytes.HasPrefix(raw, []byte("PK\x03\x04")) {
		return parseWorkbook(ctx, raw, options)
	}
	if bytes.HasPrefix(raw, []byte("\xd0\xcf\x11\xe0")) {
		return nil, errors.New("it is an old .xls workbook or has a password; save it as plain .xlsx or CSV")
	}
	if !utf8.Valid(raw) {
		var err error
		if raw, _, err = transform.Bytes(unicode.BOMOverride(charmap.Windows1252.NewDecoder()), raw); err != nil {
			return nil, err
		}
	}
	// Loggers pad files with NUL, and DOS ends them with Ctrl-Z.
	raw = bytes.TrimRight(bytes.TrimPrefix(raw, []byte(byteOrderMark)), "\x00\x1a")
	if isBinary(raw[:min(len(raw), 1024)]) {
		return nil, errors.New("it is not an .xlsx workbook, nor text in UTF-8, Windows-1252 or UTF-16 with a byte-order mark")
	}
	raw = mendLines(raw)
	// Nothing changes raw from here on, and the table keeps no part of it.
	return parseText(ctx, unsafe.String(unsafe.SliceData(raw), len(raw)), options)
}

// isBinary reports whether there are more control characters than a few strays.
func isBinary(head []byte) bool {
	count := 0
	for _, b := range head {
		if b < '\t' || b > '\r' && b < ' ' {
			count++
		}
	}
	return count > 2 && 20*count > len(head)
}

const byteOrderMark = "\ufeff"
