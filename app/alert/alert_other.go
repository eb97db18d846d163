//go:build !windows && !darwin

package alert

import "os"

// Absent is false: a program always has its standard streams.
func Absent(*os.File) bool { return false }

// needed is false: there is no box that every desktop has, and a desktop keeps standard error in its journal.
func needed() bool { return false }

func show(string) {}
