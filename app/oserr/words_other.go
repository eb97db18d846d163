//go:build !windows

package oserr

import "syscall"

// plainWords leaves out the faults whose words are plain already, such as "permission denied".
var plainWords = map[syscall.Errno]string{
	syscall.ENOSPC:  "the disk is full",
	syscall.EROFS:   "the disk is read-only",
	syscall.ENOTDIR: "a part of its path is not a folder",
}
