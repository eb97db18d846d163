package workbook

import (
	"encoding/binary"
	"errors"
	"iter"
	"unicode/utf16"

	"golang.org/x/text/encoding/charmap"
)

// The types of record that are read, under their names in Microsoft's specification, [MS-XLS].
const (
	recordFormula    = 0x0006
	recordEOF        = 0x000A
	recordDate1904   = 0x0022
	recordFilePass   = 0x002F
	recordContinue   = 0x003C
	recordCodePage   = 0x0042
	recordColInfo    = 0x007D
	recordBoundSheet = 0x0085
	recordMulRK      = 0x00BD
	recordRString    = 0x00D6
	recordXF         = 0x00E0
	recordMergeCells = 0x00E5
	recordSST        = 0x00FC
	recordLabelSST   = 0x00FD
	recordNumber     = 0x0203
	recordLabel      = 0x0204
	recordBoolErr    = 0x0205
	recordString     = 0x0207
	recordRow        = 0x0208
	recordRK         = 0x027E
	recordFormat     = 0x041E
	recordBOF        = 0x0809
)

var errCutShort = errors.New("a record is cut short")

// record is one record of an .xls file, to be read from its start. Reading past its end gives zeros, and sets short.
type record struct {
	kind  uint16
	data  []byte // what is left of it
	after []byte // the stream from its end, where Continue records may carry it on
	short bool
}

// cutRecord takes the first record of a stream, if that is whole.
func cutRecord(stream []byte) (_ record, ok bool) {
	const head = 4
	if len(stream) < head {
		return record{}, false
	}
	end := head + int(binary.LittleEndian.Uint16(stream[2:]))
	if end > len(stream) {
		return record{}, false
	}
	return record{kind: binary.LittleEndian.Uint16(stream), data: stream[head:end], after: stream[end:]}, true
}

// substream gives the records between a BOF and its EOF, less those of the charts within. It ends with an error if
// there is no EOF, or if a record was read past its end.
func substream(stream []byte) iter.Seq2[*record, error] {
	return func(yield func(*record, error) bool) {
		var r record
		for depth := 0; ; stream = r.after {
			var ok bool
			if r, ok = cutRecord(stream); !ok || depth == 0 && r.kind != recordBOF {
				break
			}
			switch {
			case r.kind == recordBOF:
				depth++
			case r.kind == recordEOF:
				depth--
			case depth == 1 && !yield(&r, nil):
				return
			}
			if r.short {
				break
			}
			if depth == 0 {
				return
			}
		}
		yield(nil, damaged(errCutShort))
	}
}

// carryOn moves to the Continue record that follows, or sets short.
func (r *record) carryOn() {
	next, ok := cutRecord(r.after)
	if !ok || next.kind != recordContinue {
		r.short = true
		return
	}
	r.data, r.after = next.data, next.after
}

func (r *record) skip(size int) {
	for size > len(r.data) && !r.short {
		size -= len(r.data)
		r.data = nil
		r.carryOn()
	}
	r.data = r.data[min(size, len(r.data)):]
}

// unsigned reads a whole number of so many bytes.
func (r *record) unsigned(size int) (n uint64) {
	for i := range size {
		for len(r.data) == 0 && !r.short {
			r.carryOn()
		}
		if r.short {
			return 0
		}
		n |= uint64(r.data[0]) << (8 * i)
		r.data = r.data[1:]
	}
	return n
}

func (r *record) word() int32 { return int32(r.unsigned(2)) }

// text reads a string whose length takes so many bytes. Before Excel 97, it is in a code page.
func (r *record) text(lengthSize int, page *charmap.Charmap) string {
	length := int(r.unsigned(lengthSize))
	if page == nil {
		return r.unicodeText(length)
	}
	var letters []rune
	for len(letters) < length && !r.short {
		letters = append(letters, page.DecodeByte(byte(r.unsigned(1))))
	}
	return string(letters)
}

func (r *record) unicodeText(length int) string {
	const wide, phonetic, rich = 1, 4, 8
	if length == 0 && len(r.data) == 0 { // some programs write no flags for an empty string
		return ""
	}
	flags := r.unsigned(1)
	trailer := uint64(0)
	if flags&rich != 0 {
		trailer += 4 * r.unsigned(2)
	}
	if flags&phonetic != 0 {
		trailer += r.unsigned(4)
	}
	var units []uint16
	for len(units) < length && !r.short {
		if len(r.data) == 0 { // each Continue record says afresh how wide its characters are
			flags = r.unsigned(1)
		}
		units = append(units, uint16(r.unsigned(1+int(flags&wide))))
	}
	r.skip(int(min(trailer, MaxUnpacked)))
	return string(utf16.Decode(units))
}
