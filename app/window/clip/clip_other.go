//go:build !windows

package clip

import (
	"errors"

	"golang.design/x/clipboard"
)

// put hands over the file as it is.
func put(png []byte) error {
	if clipboard.Init() != nil {
		return errors.New("copying a picture needs X11 or XWayland, and libX11.so, which is in the package libx11-dev; Export needs nothing")
	}
	if clipboard.Write(clipboard.FmtImage, png) == nil {
		return errors.New("the clipboard did not take the picture")
	}
	return nil
}
