package oserr

import (
	"syscall"

	"golang.org/x/sys/windows"
)

const (
	inUse     = "it is open in another program; close it there, and try again"
	diskFull  = "the disk is full"
	noNetwork = "its network folder cannot be reached"
)

var plainWords = map[syscall.Errno]string{
	windows.ERROR_SHARING_VIOLATION:    inUse,
	windows.ERROR_LOCK_VIOLATION:       inUse,
	windows.ERROR_USER_MAPPED_FILE:     inUse,
	windows.ERROR_INVALID_NAME:         `Windows does not allow that name; a name cannot have any of < > : " | ? *`,
	windows.ERROR_FILENAME_EXCED_RANGE: "its name is too long",
	windows.ERROR_FILE_NOT_FOUND:       "there is no such file",
	windows.ERROR_PATH_NOT_FOUND:       "there is no such folder",
	windows.ERROR_DIRECTORY:            "it is not a folder",
	// Replacing a file that another program has open gives this too.
	windows.ERROR_ACCESS_DENIED:    "permission denied; it may be read-only, in a protected folder, or open in another program",
	windows.ERROR_DISK_FULL:        diskFull,
	windows.ERROR_HANDLE_DISK_FULL: diskFull,
	windows.ERROR_WRITE_PROTECT:    "the disk is read-only",
	windows.ERROR_INVALID_DRIVE:    "there is no such drive",
	windows.ERROR_NOT_READY:        "its drive is not ready; it may have been taken out",
	windows.ERROR_BAD_NETPATH:      noNetwork,
	windows.ERROR_BAD_NET_NAME:     noNetwork,
	windows.ERROR_NETNAME_DELETED:  noNetwork,
}
