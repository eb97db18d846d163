package chart

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"io"
	"slices"

	"github.com/pithfit/pith/app/safefile"
)

// WriteStamped is [Figure.Write] for a file, with a [safefile.Stamp] where its format allows a comment.
func (f *Figure) WriteStamped(w io.Writer, format Format, view View) error {
	var file bytes.Buffer
	if err := f.Write(&file, format, view); err != nil {
		return err
	}
	_, err := w.Write(stamped(file.Bytes(), format))
	return err
}

func stamped(file []byte, format Format) []byte {
	insert := func(at int, opening []byte, following int) []byte {
		head := slices.Concat(file[:at], opening)
		return append(head, safefile.Stamp(crc32.ChecksumIEEE(head), following+len(file)-at)...)
	}
	const wordSize, lastChunk = 4, 12 // of a PNG
	switch format {
	case PNG:
		const kind, keyword = "tEXt", "Comment\x00"
		at := len(file) - lastChunk
		length := binary.BigEndian.AppendUint32(nil, uint32(len(keyword)+safefile.StampLength))
		head := insert(at, append(length, kind+keyword...), wordSize)
		return append(binary.BigEndian.AppendUint32(head, crc32.ChecksumIEEE(head[at+wordSize:])), file[at:]...)
	case PDF:
		at := bytes.LastIndex(file, []byte("\nstartxref"))
		return append(insert(at, []byte("\n% "), 0), file[at:]...)
	}
	const closing = " -->\n"
	return append(insert(len(file), []byte("<!-- "), len(closing)), closing...)
}
