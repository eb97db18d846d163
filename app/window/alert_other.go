//go:build cgo && !windows

package window

// alert leaves an error to standard error, where the caller writes it.
func alert(error) {}
