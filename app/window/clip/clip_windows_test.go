package clip

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"os"
	"slices"
	"testing"
	"unsafe"

	"github.com/TheTitanrain/w32"
)

// picture is 4 by 1 pixels at 300 dpi. The first is red and the rest are clear.
func picture(t *testing.T) []byte {
	pixels := image.NewNRGBA(image.Rect(0, 0, 4, 1))
	pixels.Set(0, 0, color.NRGBA{R: 255, A: 255})
	var file bytes.Buffer
	if err := png.Encode(&file, pixels); err != nil {
		t.Fatal(err)
	}
	const headerEnd = 33
	chunk := []byte("\x00\x00\x00\x09pHYs\x00\x00\x2e\x23\x00\x00\x2e\x23\x01")
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
	return slices.Insert(file.Bytes(), headerEnd, chunk...)
}

func pasted(t *testing.T, format uint, size int) (data []byte) {
	err := withClipboard(func() error {
		if memory := w32.HGLOBAL(w32.GetClipboardData(format)); memory != 0 {
			data = slices.Clone(unsafe.Slice((*byte)(w32.GlobalLock(memory)), size))
			w32.GlobalUnlock(memory)
		}
		return nil
	})
	if err != nil || data == nil {
		t.Fatalf("the clipboard has no format %d (%v)", format, err)
	}
	return data
}

func TestACopyKeepsItsSizeAndResolution(t *testing.T) {
	if os.Getenv("CI") == "" {
		t.Skip("it replaces what is on the clipboard; set CI to run it")
	}
	file := picture(t)
	if err := Image(file); err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(pasted(t, pngFormat(), len(file)), file) {
		t.Error("the PNG has changed")
	}
	bitmap := pasted(t, w32.CF_DIB, 40+4*3)
	field := func(at int) uint32 { return binary.LittleEndian.Uint32(bitmap[at:]) }
	if got := [4]uint32{field(4), field(8), field(24), field(28)}; got != [4]uint32{4, 1, 11811, 11811} {
		t.Errorf("the bitmap's size and pixels per metre are %v", got)
	}
	if got := bitmap[40:46]; !bytes.Equal(got, []byte{0, 0, 255, 255, 255, 255}) {
		t.Errorf("the first pixels are %v, want red and white", got)
	}
}
