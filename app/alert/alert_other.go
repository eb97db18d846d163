//go:build !windows && !darwin

package alert

// Needed is false: there is no box that every desktop has, and a desktop keeps standard error in its journal.
func Needed() bool { return false }

func show(string) {}
