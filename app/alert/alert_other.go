//go:build !windows

package alert

// Show leaves an error to standard error, where the caller writes it.
func Show(error) {}
