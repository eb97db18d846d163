package clip

import (
	"errors"
	"runtime"
	"time"
	"unsafe"

	"github.com/TheTitanrain/w32"
	"golang.org/x/sys/windows"
)

// put offers the file itself, and a bitmap for the programs that take no PNG. golang.design/x/clipboard offers
// only a bitmap, and leaves out its resolution.
func put(png []byte) error {
	bitmap, err := bitmapOf(png)
	if err != nil {
		return err
	}
	return withClipboard(func() error {
		if !w32.EmptyClipboard() || !offer(pngFormat(), png) || !offer(w32.CF_DIB, bitmap) {
			return errors.New("the clipboard did not take the picture")
		}
		return nil
	})
}

// withClipboard opens the clipboard, which belongs to one thread at a time. Programs that watch it hold it briefly.
func withClipboard(use func() error) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	for range 20 {
		if w32.OpenClipboard(0) {
			defer w32.CloseClipboard()
			return use()
		}
		time.Sleep(25 * time.Millisecond)
	}
	return errors.New("another program is using the clipboard; try again")
}

func pngFormat() uint {
	register := windows.NewLazySystemDLL("user32.dll").NewProc("RegisterClipboardFormatW")
	format, _, _ := register.Call(uintptr(unsafe.Pointer(windows.StringToUTF16Ptr("PNG"))))
	return uint(format)
}

// offer gives the clipboard a copy of data, which the system then owns.
func offer(format uint, data []byte) bool {
	allocate := windows.NewLazySystemDLL("kernel32.dll").NewProc("GlobalAlloc") // w32's panics if memory is short
	handle, _, _ := allocate.Call(w32.GMEM_MOVEABLE, uintptr(len(data)))
	if handle == 0 {
		return false
	}
	memory := w32.HGLOBAL(handle)
	copy(unsafe.Slice((*byte)(w32.GlobalLock(memory)), len(data)), data)
	w32.GlobalUnlock(memory)
	if w32.SetClipboardData(format, w32.HANDLE(memory)) == 0 {
		w32.GlobalFree(memory)
		return false
	}
	return true
}
