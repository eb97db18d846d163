package analysis

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/registry"
)

// Extension ends the name of a saved analysis.
const Extension = ".pith"

// FormatVersion is the version of the files that [Result.Save] writes, and the newest that [Open] reads.
const FormatVersion = 1

// A saved analysis is one line of JSON. Every version begins with the signature and its number, so that an
// older Pith can tell a newer file from a damaged one. The checksum is of all that comes before its comma.
const (
	signature     = `{"format":"pith-analysis","version":`
	checksumField = `,"crc32":"%08x"}`
	checksumSize  = len(`,"crc32":"00000000"}`)
)

var errTooLarge = errors.New("it is past the limit of 1 GiB a file")

// Save writes the result with its whole table, its settings and the definitions of its candidates. Of the
// files that it was read from, only the names are kept, without their folders.
func (r *Result) Save(w io.Writer) error {
	file := bytes.NewBufferString(fmt.Sprintf(`%s%d,"analysis":`, signature, FormatVersion))
	if err := json.NewEncoder(file).Encode(newRecord(r)); err != nil {
		return err
	}
	file.Truncate(file.Len() - len("\n"))
	fmt.Fprintf(file, checksumField+"\n", crc32.ChecksumIEEE(file.Bytes()))
	if file.Len() > table.MaxBytes {
		return fmt.Errorf("the analysis could not be reopened, since %w", errTooLarge)
	}
	_, err := file.WriteTo(w)
	return err
}

// IsSaved reports whether the file at path is meant as a saved analysis, by its name or by how it begins.
func IsSaved(path string) bool {
	if strings.EqualFold(filepath.Ext(path), Extension) {
		return true
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() { // what is read of a pipe is gone
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	return BeginsSaved(bufio.NewReaderSize(file, len(signature)))
}

// BeginsSaved reports whether a stream begins as a saved analysis does, without using any of it up.
func BeginsSaved(stream *bufio.Reader) bool {
	head, _ := stream.Peek(len(signature)) // a stream that is shorter, or fails, is not one
	return string(head) == signature
}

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
	if err := verify(file); err != nil {
		return nil, err
	}
	whole := make([]byte, file.Size())
	if _, err := file.ReadAt(whole, 0); err != nil {
		return nil, err
	}
	var document struct{ Analysis record }
	var result *Result
	err := json.Unmarshal(whole, &document)
	if err == nil {
		result, err = document.Analysis.result(reg)
	}
	if err != nil {
		return nil, fmt.Errorf("this saved analysis is damaged: %s", Shorten(err.Error(), 200))
	}
	return result, ctx.Err()
}

// verify checks the version, the size and the checksum, without holding the file in memory.
func verify(file *io.SectionReader) error {
	var version int
	if _, err := fmt.Fscanf(io.NewSectionReader(file, 0, int64(len(signature))+10), signature+"%d", &version); err != nil || version < 1 {
		return errors.New("it is not a saved Pith analysis, or its beginning is damaged")
	}
	if version > FormatVersion {
		return fmt.Errorf("it was saved by a newer Pith (file version %d, and this one reads up to %d); update Pith to open it", version, FormatVersion)
	}
	if file.Size() > table.MaxBytes {
		return errTooLarge
	}
	tail := make([]byte, checksumSize+len("\r\n"))
	if _, err := file.ReadAt(tail, file.Size()-int64(len(tail))); err != nil {
		return err
	}
	trimmed := bytes.TrimRight(tail, "\r\n") // version control and mail may change the line ending
	sum := crc32.NewIEEE()
	if _, err := io.Copy(sum, io.NewSectionReader(file, 0, file.Size()-int64(len(tail)-len(trimmed)+checksumSize))); err != nil {
		return err
	}
	if !bytes.HasSuffix(trimmed, fmt.Appendf(nil, checksumField, sum.Sum32())) {
		return errors.New("this saved analysis is damaged: it has been cut short or changed since it was saved")
	}
	return nil
}
