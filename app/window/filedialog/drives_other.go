//go:build !windows

package filedialog

func driveMask() uint32 { return 0 }
