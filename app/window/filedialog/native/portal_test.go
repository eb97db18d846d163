//go:build linux

package native

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"
)

// startBus gives the test a session bus of its own, which can start no service.
func startBus(t *testing.T) {
	if _, err := exec.LookPath("dbus-daemon"); err != nil {
		t.Skip("dbus-daemon is not installed")
	}
	config := filepath.Join(t.TempDir(), "bus.conf")
	text := `<busconfig><listen>unix:tmpdir=/tmp</listen><policy context="default">
		<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`
	if err := os.WriteFile(config, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	daemon := exec.Command("dbus-daemon", "--nofork", "--print-address", "--config-file", config)
	out, err := daemon.StdoutPipe()
	if err := errors.Join(err, daemon.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = daemon.Process.Signal(os.Interrupt)
		_ = daemon.Wait()
	})
	address, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", strings.TrimSpace(address))
}

// startPortal answers each call with a status and results, or never if there are none. It reports the calls that it gets.
func startPortal(t *testing.T, status uint32, results map[string]any) <-chan string {
	const handle = portalPath + "/request/1/t"
	startBus(t)
	bus, err := connect()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { bus.Close() })
	calls := make(chan string, 4)
	method := func(name string) any {
		return func(parent, title string, options map[string]dbus.Variant) (dbus.ObjectPath, *dbus.Error) {
			calls <- fmt.Sprintf("%s %s %s %v %v", name, parent, title, options["filters"].Value(), options["current_name"].Value())
			_ = bus.Emit(handle+"other", request+".Response", uint32(0), map[string]any{"uris": []string{"file:///other"}})
			if results != nil {
				_ = bus.Emit(handle, request+".Response", status, results)
			}
			return handle, nil
		}
	}
	version := func(string, string) (dbus.Variant, *dbus.Error) { return dbus.MakeVariant(uint32(3)), nil }
	_, err = bus.RequestName(portalName, 0)
	if err := errors.Join(err,
		bus.ExportMethodTable(map[string]any{"OpenFile": method("OpenFile"), "SaveFile": method("SaveFile")}, portalPath, fileChooser),
		bus.ExportMethodTable(map[string]any{"Get": version}, portalPath, "org.freedesktop.DBus.Properties"),
	); err != nil {
		t.Fatal(err)
	}
	return calls
}

var figure = Question{
	Title: "Export", Name: "fit", Saving: true, Owner: 0x2a,
	Filters: []Filter{{"Image", []string{".png"}}, {"Document", []string{".pdf"}}},
}

func TestThePortalGivesThePathAndTheFilter(t *testing.T) {
	calls := startPortal(t, 0, map[string]any{
		"uris": []string{"file:///data/Na+%20K+%25"}, "current_filter": portalFilter{"Document", []portalRule{{0, "*.pdf"}}},
	})
	if !Available() {
		t.Error("the portal was not found")
	}
	answer, err := Ask(t.Context(), figure)
	if want := (Answer{"/data/Na+ K+%", 1}); err != nil || answer != want {
		t.Fatalf("got %v, %v; want %v", answer, err, want)
	}
	if got, want := <-calls, "SaveFile x11:2a Export [[Image [[0 *.png] [0 *.PNG]]] [Document [[0 *.pdf] [0 *.PDF]]]] fit"; got != want {
		t.Errorf("the portal got %s, want %s", got, want)
	}
}

func TestADismissedPortalGivesNoPathAndABrokenOneAnError(t *testing.T) {
	for _, c := range []struct {
		status uint32
		after  time.Duration
		fails  bool
	}{{1, 0, false}, {2, 5 * time.Second, false}, {2, 0, true}} {
		answer, err := figure.answer(&dbus.Signal{Body: []any{c.status, map[string]dbus.Variant{}}}, c.after)
		if answer.Path != "" || (err != nil) != c.fails {
			t.Errorf("%+v gives %v, %v", c, answer, err)
		}
	}
}

func TestTheWaitForThePortalEndsWithItsContext(t *testing.T) {
	calls := startPortal(t, 0, nil)
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		<-calls
		cancel()
	}()
	if _, err := Ask(ctx, figure); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestABusWithNoPortalHasNoDialog(t *testing.T) {
	startBus(t)
	if _, err := Ask(t.Context(), figure); Available() || err == nil {
		t.Errorf("Available is %v, and Ask gives %v", Available(), err)
	}
}
