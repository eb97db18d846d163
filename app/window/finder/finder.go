// Package finder receives the documents that macOS asks the program to open. Other systems give them as arguments.
//
// Finder sends an event, for which neither Fyne nor GLFW has a handler.
package finder

// documents holds what arrives before there is a window to take it.
var documents = make(chan []string, 16)

// Watch gives the paths of each set of documents that is double-clicked, or dropped on the program's icon. It must
// be called before the first window is made, since the event that started the program is handled then.
//
// It watches nothing if the program was given files as arguments, which AppKit would report a second time.
func Watch(arguments []string) <-chan []string {
	if len(arguments) == 0 {
		listen()
	}
	return documents
}
