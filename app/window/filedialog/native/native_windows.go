package native

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"unicode/utf16"
	"unsafe"

	"github.com/TheTitanrain/w32"
	"golang.org/x/sys/windows"
)

// ListsFilters says that the user can choose among the filters.
const ListsFilters = true

// Available reports whether there is a dialog to ask.
func Available() bool { return true }

// Ask shows a dialog, which disables its owner, and waits for it. The owner's thread must go on taking messages.
//
// It fills in the structure itself, since sqweek/dialog sets no owner and no default extension, and does not
// say which filter was chosen.
func Ask(_ context.Context, q Question) (Answer, error) {
	// The dialog hosts Explorer's extensions, which need a thread that is a COM apartment.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if windows.CoInitializeEx(0, windows.COINIT_APARTMENTTHREADED|windows.COINIT_DISABLE_OLE1DDE) == nil {
		defer windows.CoUninitialize()
	}

	path := make([]uint16, windows.MAX_LONG_PATH)
	copy(path[:len(path)-1], utf16.Encode([]rune(q.Name)))
	dialog := w32.OPENFILENAME{
		Owner: w32.HWND(q.Owner), Title: wide(q.Title), InitialDir: wide(q.Folder),
		Filter: wide(filterList(q.Filters)), FilterIndex: 1,
		File: &path[0], MaxFile: uint32(len(path)),
		Flags: w32.OFN_EXPLORER | w32.OFN_NOCHANGEDIR | w32.OFN_HIDEREADONLY | w32.OFN_PATHMUSTEXIST,
	}
	dialog.StructSize = uint32(unsafe.Sizeof(dialog))
	show := w32.GetOpenFileName
	if q.Saving {
		show = w32.GetSaveFileName
		dialog.Flags |= w32.OFN_OVERWRITEPROMPT
		// Given any default, the dialog adds the extension of the chosen filter.
		dialog.DefExt = wide(strings.TrimPrefix(q.Filters[0].Extensions[0], "."))
	} else {
		dialog.Flags |= w32.OFN_FILEMUSTEXIST
	}
	if show(&dialog) {
		return Answer{Path: windows.UTF16ToString(path), Filter: max(int(dialog.FilterIndex)-1, 0)}, nil
	}
	if code := w32.CommDlgExtendedError(); code != 0 {
		return Answer{}, fmt.Errorf("the file dialog failed with code %#x", code)
	}
	return Answer{}, nil
}

// filterList ends each name and each set of patterns with a NUL.
func filterList(filters []Filter) string {
	var list strings.Builder
	for _, f := range filters {
		list.WriteString(f.Name + "\x00" + strings.Join(f.patterns(), ";") + "\x00")
	}
	return list.String()
}

// wide differs from windows.UTF16PtrFromString in allowing NULs within the text.
func wide(text string) *uint16 { return &utf16.Encode([]rune(text + "\x00"))[0] }
