//go:build cgo

package native

import (
	"context"
	"net/url"
	"strings"

	"github.com/sqweek/dialog/cocoa"
)

// ListsFilters is false: a panel has no list of formats.
const ListsFilters = false

// Available reports whether there is a dialog to ask.
func Available() bool { return true }

// Ask shows a panel, which is modal to the whole program, and waits for it. The library hands the panel to the
// main thread, which must be taking events.
func Ask(_ context.Context, q Question) (Answer, error) {
	// A panel that opens is given no filter, since the user could not lift it. One that saves adds the first extension.
	var extensions []string
	if q.Saving {
		for _, extension := range q.Filters[0].Extensions {
			extensions = append(extensions, strings.TrimPrefix(extension, "."))
		}
	}
	folder := url.URL{Scheme: "file", Path: q.Folder} // the library reads it with URLWithString
	path, err := cocoa.FileDlg(q.Saving, q.Title, extensions, false, folder.String(), q.Name)
	return Answer{Path: path}, err
}
