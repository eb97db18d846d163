//go:build !windows && !(darwin && cgo)

package native

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/godbus/dbus/v5"
)

// The portal is called directly. rymdport/portal reads a + in a name as a space, does not say which filter was
// chosen, and takes any signal on the shared connection for its answer.
const (
	portalName  = "org.freedesktop.portal.Desktop"
	portalPath  = "/org/freedesktop/portal/desktop"
	fileChooser = "org.freedesktop.portal.FileChooser"
	request     = "org.freedesktop.portal.Request"
)

// ListsFilters says that the user can choose among the filters.
const ListsFilters = true

// Available reports whether the desktop has a portal that chooses files. It may wait while the portal starts.
func Available() bool {
	bus, err := connect()
	if err != nil {
		return false
	}
	defer bus.Close()
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	portal := bus.Object(portalName, portalPath)
	return portal.CallWithContext(ctx, "org.freedesktop.DBus.Properties.Get", 0, fileChooser, "version").Err == nil
}

// connect makes a connection of its own to the session's bus, and starts no bus where there is none.
func connect() (*dbus.Conn, error) {
	bus, err := dbus.SessionBusPrivateNoAutoStartup()
	if err != nil {
		return nil, err
	}
	if err = bus.Auth(nil); err == nil {
		err = bus.Hello()
	}
	if err != nil {
		bus.Close()
		return nil, err
	}
	return bus, nil
}

// Ask shows a dialog and waits for it. The dialog closes if ctx ends.
func Ask(ctx context.Context, q Question) (Answer, error) {
	bus, err := connect()
	if err != nil {
		return Answer{}, err
	}
	defer bus.Close()
	// The answer can come before the call returns, so the listening starts first.
	signals := make(chan *dbus.Signal, 16)
	bus.Signal(signals)
	if err := bus.AddMatchSignal(dbus.WithMatchInterface(request), dbus.WithMatchMember("Response")); err != nil {
		return Answer{}, err
	}
	method, parent := ".OpenFile", ""
	if q.Saving {
		method = ".SaveFile"
	}
	if q.Owner != 0 {
		parent = fmt.Sprintf("x11:%x", q.Owner)
	}
	var handle dbus.ObjectPath
	asked := time.Now()
	call := bus.Object(portalName, portalPath).CallWithContext(ctx, fileChooser+method, 0, parent, q.Title, q.options())
	if err := call.Store(&handle); err != nil {
		return Answer{}, err
	}
	for {
		select {
		case <-ctx.Done():
			bus.Object(portalName, handle).Call(request+".Close", dbus.FlagNoReplyExpected)
			return Answer{}, ctx.Err()
		case signal, open := <-signals:
			if !open {
				return Answer{}, errors.New("the session's bus has closed")
			}
			if signal.Path == handle {
				return q.answer(signal, time.Since(asked))
			}
		}
	}
}

// portalFilter has the signature (sa(us)).
type portalFilter struct {
	Name  string
	Rules []portalRule
}

type portalRule struct {
	Kind    uint32 // 0 is a glob
	Pattern string
}

func (q Question) options() map[string]any {
	filters := make([]portalFilter, len(q.Filters))
	for i, f := range q.Filters {
		filters[i].Name = f.Name
		for _, glob := range f.patterns() { // the portal's globs heed case, and instruments write DATA.CSV
			filters[i].Rules = append(filters[i].Rules, portalRule{Pattern: glob}, portalRule{Pattern: strings.ToUpper(glob)})
		}
	}
	options := map[string]any{
		"accept_label": q.Verb, "current_folder": []byte(q.Folder + "\x00"), "filters": filters, "current_filter": filters[0],
	}
	if q.Saving {
		options["current_name"] = q.Name
	}
	return options
}

func (q Question) answer(response *dbus.Signal, after time.Duration) (Answer, error) {
	var status uint32
	var results map[string]dbus.Variant
	if err := dbus.Store(response.Body, &status, &results); err != nil {
		return Answer{}, err
	}
	// 1 is Cancel. 2 is any other end: a backend that has failed, or in GTK's Escape, which nobody presses at once.
	if status == 2 && after < time.Second {
		return Answer{}, errors.New("the desktop's file dialog did not open")
	}
	uris, _ := results["uris"].Value().([]string)
	if status != 0 || len(uris) == 0 {
		return Answer{}, nil
	}
	address, err := url.Parse(uris[0])
	if err != nil || address.Scheme != "file" {
		return Answer{}, fmt.Errorf("%s is not a file on this computer", uris[0])
	}
	answer := Answer{Path: address.Path}
	var chosen portalFilter
	if filter, given := results["current_filter"]; given && filter.Store(&chosen) == nil {
		answer.Filter = max(slices.IndexFunc(q.Filters, func(f Filter) bool { return f.Name == chosen.Name }), 0)
	}
	return answer, nil
}
