// Package clip puts a picture on the clipboard. Fyne's holds only text.
package clip

// Image copies a PNG with its resolution, so that it is pasted at the size that it was drawn for.
func Image(png []byte) error { return put(png) }
