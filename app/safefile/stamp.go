package safefile

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"io"
	"strings"
)

const stampWords = "Written by Pith, checksum "

// StampLength is that of every [Stamp], in bytes.
const StampLength = len(stampWords) + 8

// Stamp is the words by which [Stamped] knows a file for Pith's own. They go near its end: after bytes whose CRC-32
// is checksum, and before so many more. Any edit breaks them, so a file that someone has worked on is theirs.
func Stamp(checksum uint32, following int) string {
	return fmt.Sprintf("%s%08x", stampWords, checksum+uint32(following))
}

// WithStamp ends what write produces with a stamp, on a line that has it in place of the %s in comment. A format
// that has no comments has an empty one, and gets no stamp.
func WithStamp(comment string, write func(io.Writer) error) func(io.Writer) error {
	if comment == "" {
		return write
	}
	opening, closing, _ := strings.Cut(comment+"\n", "%s")
	return func(w io.Writer) error {
		sum := crc32.NewIEEE()
		if err := write(io.MultiWriter(w, sum)); err != nil {
			return err
		}
		_, err := io.WriteString(w, opening+Stamp(crc32.Update(sum.Sum32(), crc32.IEEETable, []byte(opening)), len(closing))+closing)
		return err
	}
}

// Stamped reports whether a file has a stamp, and is as it was when it got it.
func Stamped(file *io.SectionReader) bool {
	const window = 128
	start := max(0, file.Size()-window)
	tail, err := io.ReadAll(io.NewSectionReader(file, start, window))
	at := bytes.LastIndex(tail, []byte(stampWords))
	if err != nil || at < 0 {
		return false
	}
	sum := crc32.NewIEEE()
	_, err = io.Copy(sum, io.NewSectionReader(file, 0, start+int64(at)))
	return err == nil && bytes.HasPrefix(tail[at:], []byte(Stamp(sum.Sum32(), len(tail)-at-StampLength)))
}
