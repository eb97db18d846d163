package alert

import (
	"os"
	"os/exec"
)

// Absent is false: a program always has its standard streams.
func Absent(*os.File) bool { return false }

// needed reports whether the program was started as Finder and the Dock start one: by launchd, with no standard error.
func needed() bool {
	own, ownErr := os.Stderr.Stat()
	null, nullErr := os.Stat(os.DevNull)
	return os.Getppid() == 1 && (ownErr != nil || nullErr == nil && os.SameFile(own, null))
}

// show passes the message as an argument, so that none of it is read as script.
func show(message string) {
	script := "on run argv\nactivate\ndisplay alert \"Pith\" message (item 1 of argv) as critical\nend run"
	_ = exec.Command("/usr/bin/osascript", "-e", script, "--", message).Run() // there is nowhere else to say it
}
