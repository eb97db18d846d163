package clip

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/draw"
	"image/png"

	"golang.org/x/image/bmp"
)

// bitmapOf converts a PNG to a device-independent bitmap of the same resolution. It is laid on white, since
// programs disagree about a bitmap's transparency.
func bitmapOf(file []byte) ([]byte, error) {
	const fileHeader, resolutionAt = 14, 24
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	opaque := image.NewRGBA(picture.Bounds())
	draw.Draw(opaque, opaque.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(opaque, opaque.Rect, picture, opaque.Rect.Min, draw.Over)
	var encoded bytes.Buffer
	if err := bmp.Encode(&encoded, opaque); err != nil {
		return nil, err
	}
	bitmap := encoded.Bytes()[fileHeader:]
	across, down := pixelsPerMetre(file)
	binary.LittleEndian.PutUint32(bitmap[resolutionAt:], across)
	binary.LittleEndian.PutUint32(bitmap[resolutionAt+4:], down)
	return bitmap, nil
}

// pixelsPerMetre reads the pHYs chunk of a valid PNG, which image/png passes over. It gives 0 if there is none.
func pixelsPerMetre(file []byte) (across, down uint32) {
	const signature, framing, inMetres = 8, 12, 1
	for rest := file[signature:]; string(rest[4:8]) != "IEND"; {
		length := binary.BigEndian.Uint32(rest)
		if data := rest[8:]; string(rest[4:8]) == "pHYs" && length == 9 && data[8] == inMetres {
			return binary.BigEndian.Uint32(data), binary.BigEndian.Uint32(data[4:])
		}
		rest = rest[framing+length:]
	}
	return 0, 0
}
