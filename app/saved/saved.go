// Package saved reads and writes .pith files.
//
// The format is plain types that share nothing with the program's own, so that no change to the program can alter
// a file's meaning. [Read] gives a file of any version as the newest, which is all that the rest of Pith sees.
package saved

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/pithfit/pith/app/saved/version3"
)

// Extension ends the name of a saved analysis.
const Extension = ".pith"

// Version is the version that [Write] writes, and the newest that [Read] reads.
const Version = 3

// MaxBytes is the limit on the size of a file.
const MaxBytes = 1 << 30

const largeFile = 4 << 20

// A saved analysis is one line of JSON. Every version begins with the signature and its number, so that an
// older Pith can tell a newer file from a damaged one. The checksum is of all that comes before its comma.
const (
	signature     = `{"format":"pith-analysis","version":`
	versionDigits = 10
	checksumField = `,"crc32":"%08x"}`
	checksumSize  = len(`,"crc32":"00000000"}`)
)

var errTooLarge = errors.New("it is past the limit of 1 GiB a file")

// UnknownPart is the error for a file that has a part which this Pith does not know. Without that part the
// results could be wrong, so the file is not opened.
type UnknownPart string

func (part UnknownPart) Error() string {
	return fmt.Sprintf("it was saved by a newer Pith, and has a part that this one does not know (%.60s); "+
		"update Pith to open it", string(part))
}

// Damaged is the error for a file whose contents make no sense, unless the cause is an [UnknownPart].
func Damaged(cause error) error {
	if part, unknown := errors.AsType[UnknownPart](cause); unknown {
		return part
	}
	return fmt.Errorf("this saved analysis is damaged: %.200s", cause.Error())
}

// Is reports whether the file at path is meant as a saved analysis, by its name or by how it begins.
func Is(path string) bool {
	if strings.EqualFold(filepath.Ext(path), Extension) {
		return true
	}
	// What is read of a pipe is gone. A file that is only irregular is one that a cloud drive keeps.
	if info, err := os.Stat(path); err != nil || info.Mode().Type()&^os.ModeIrregular != 0 {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	return Begins(bufio.NewReaderSize(file, len(signature)))
}

// Begins reports whether a stream begins as a saved analysis does, without using any of it up.
func Begins(stream *bufio.Reader) bool {
	head, _ := stream.Peek(len(signature)) // a stream that is shorter, or fails, is not one
	return string(head) == signature
}

// Write writes a project in the newest version. After an error, what was written is of no use.
func Write(w io.Writer, project *version3.Project) error {
	body := &summed{to: w}
	if _, err := fmt.Fprintf(body, `%s%d,"project":`, signature, Version); err != nil {
		return err
	}
	if err := json.NewEncoder(body).Encode(project); err != nil {
		return err
	}
	_, err := fmt.Fprintf(w, checksumField+"\n", body.sum)
	return err
}

// summed passes on all that comes before the checksum, without a copy and without the encoder's line ending.
type summed struct {
	to   io.Writer
	sum  uint32
	size int
}

func (s *summed) Write(text []byte) (int, error) {
	line := bytes.TrimSuffix(text, []byte("\n"))
	s.sum, s.size = crc32.Update(s.sum, crc32.IEEETable, line), s.size+len(line)
	if s.size+checksumSize+len("\n") > MaxBytes {
		return 0, fmt.Errorf("the analysis could not be reopened, since %w", errTooLarge)
	}
	if n, err := s.to.Write(line); err != nil {
		return n, err
	}
	return len(text), nil
}

// Read reads a file of any version up to the newest. It holds none of the file in memory until the
// version, the size and the checksum have passed.
func Read(file *io.SectionReader) (*version3.Project, error) {
	version, err := versionOf(file)
	if err != nil {
		return nil, err
	}
	if file.Size() > MaxBytes {
		return nil, errTooLarge
	}
	if err := verifyChecksum(file); err != nil {
		return nil, err
	}
	project, err := decode(version, file)
	if err != nil {
		return nil, Damaged(err)
	}
	if file.Size() > largeFile {
		runtime.GC() // or the heap may grow to twice the decoder's buffer, which is now garbage
	}
	return project, nil
}

func decode(version int, file io.Reader) (*version3.Project, error) {
	var document struct {
		Format, CRC32 string
		Version       int
		Project       version3.Project
		Analysis      oldAnalysis
	}
	decoder := json.NewDecoder(file)
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&document); err != nil {
		if name, unknown := strings.CutPrefix(err.Error(), "json: unknown field "); unknown {
			return nil, UnknownPart(name)
		}
		return nil, err
	}
	if version < 3 {
		return document.Analysis.project(version)
	}
	return &document.Project, nil
}

func versionOf(file io.ReaderAt) (int, error) {
	var version int
	head := io.NewSectionReader(file, 0, int64(len(signature))+versionDigits)
	if _, err := fmt.Fscanf(head, signature+"%d", &version); err != nil || version < 1 {
		return 0, errors.New("it is not a saved Pith analysis, or its beginning is damaged")
	}
	if version > Version {
		return 0, fmt.Errorf("it was saved by a newer Pith (file version %d, and this one reads up to %d); "+
			"update Pith to open it", version, Version)
	}
	return version, nil
}

func verifyChecksum(file *io.SectionReader) error {
	tail := make([]byte, checksumSize+len("\r\n"))
	if _, err := file.ReadAt(tail, file.Size()-int64(len(tail))); err != nil {
		return err
	}
	trimmed := bytes.TrimRight(tail, "\r\n") // version control and mail may change the line ending
	lineEnding := len(tail) - len(trimmed)
	sum := crc32.NewIEEE()
	if _, err := io.Copy(sum, io.NewSectionReader(file, 0, file.Size()-int64(checksumSize+lineEnding))); err != nil {
		return err
	}
	if !bytes.HasSuffix(trimmed, fmt.Appendf(nil, checksumField, sum.Sum32())) {
		return Damaged(errors.New("it has been cut short or changed since it was saved"))
	}
	return nil
}
