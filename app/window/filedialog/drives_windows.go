package filedialog

import (
	"golang.org/x/sys/windows"
)

func driveMask() uint32 {
	mask, _ := windows.GetLogicalDrives() // with none, a drive can still be typed
	return mask
}
