package alert

import (
	"os"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Absent reports whether a standard stream leads nowhere, as a windowed program's do unless they are redirected.
// Stat cannot tell, since it may also fail on a file that is open only for writing.
func Absent(stream *os.File) bool {
	kind, _ := windows.GetFileType(windows.Handle(stream.Fd()))
	return kind == windows.FILE_TYPE_UNKNOWN
}

// needed reports whether nobody could read standard error: there is none, or its console will close with the program.
func needed() bool {
	if Absent(os.Stderr) {
		return true
	}
	var mode uint32
	if windows.GetConsoleMode(windows.Handle(os.Stderr.Fd()), &mode) != nil {
		return false
	}
	var first uint32
	list := windows.NewLazySystemDLL("kernel32.dll").NewProc("GetConsoleProcessList")
	processes, _, _ := list.Call(uintptr(unsafe.Pointer(&first)), 1)
	return processes <= 1
}

func show(message string) {
	text, err := windows.UTF16PtrFromString(message)
	if err == nil {
		_, _ = windows.MessageBox(0, text, windows.StringToUTF16Ptr("Pith"), windows.MB_ICONERROR|windows.MB_SETFOREGROUND)
	}
}
