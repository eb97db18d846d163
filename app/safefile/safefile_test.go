package safefile_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/pithfit/pith/app/safefile"
)

func text(s string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, s)
		return err
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func holds(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %.40q (%v), want %q", filepath.Base(path), got, err, want)
	}
}

func oldFile(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "result.csv")
	check(t, os.WriteFile(path, []byte("old"), 0o600))
	return path
}

func needUnix(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix modes, links and descriptors")
	}
}

func TestAFailedWriteLeavesTheOldFileAndNothingElse(t *testing.T) {
	for name, fail := range map[string]func(cancel func()) error{
		"error":     func(func()) error { return errors.New("the disk is full") },
		"interrupt": func(cancel func()) error { cancel(); return nil },
	} {
		path := oldFile(t)
		ctx, cancel := context.WithCancel(t.Context())
		err := safefile.Write(ctx, path, nil, func(w io.Writer) error {
			check(t, text(strings.Repeat("new", 100_000))(w))
			holds(t, path, "old") // which is what a crash here would leave
			return fail(cancel)
		})
		cancel()
		holds(t, path, "old")
		if files, _ := os.ReadDir(filepath.Dir(path)); err == nil || !strings.Contains(err.Error(), path) || len(files) != 1 {
			t.Errorf("%s: got %v and %d files", name, err, len(files))
		}
	}
}

func TestPermissions(t *testing.T) {
	needUnix(t)
	mode := func(path string) os.FileMode {
		info, err := os.Stat(path)
		check(t, err)
		return info.Mode()
	}
	old := oldFile(t)
	check(t, os.Chmod(old, 0o640))
	check(t, os.WriteFile(old+".usual", nil, 0o666))
	check(t, safefile.Write(t.Context(), old, nil, text("new")))
	check(t, safefile.Write(t.Context(), old+".new", nil, text("new")))
	if mode(old) != 0o640 || mode(old+".new") != mode(old+".usual") {
		t.Errorf("the old file has mode %v and the new %v", mode(old), mode(old+".new"))
	}
	check(t, os.Chmod(old, 0o440))
	if err := safefile.Write(t.Context(), old, nil, text("newer")); os.Geteuid() != 0 && !errors.Is(err, os.ErrPermission) {
		t.Errorf("a read-only file gives %v", err)
	}
}

func TestLinksAreFollowed(t *testing.T) {
	needUnix(t)
	folder := filepath.Dir(oldFile(t))
	for _, target := range []string{"result.csv", "not-yet.csv"} {
		link := filepath.Join(folder, "to-"+target)
		check(t, os.Symlink(target, link))
		check(t, safefile.Write(t.Context(), link, nil, text("new")))
		holds(t, filepath.Join(folder, target), "new")
	}
}

func TestAnInputIsSafeUnderAnyName(t *testing.T) {
	needUnix(t)
	input := oldFile(t)
	check(t, os.Symlink(input, input+".soft"))
	check(t, os.Link(input, input+".hard"))
	for _, path := range []string{input, input + ".soft", input + ".hard", filepath.Dir(input) + "/./result.csv"} {
		if err := safefile.Write(t.Context(), path, []string{"missing", input}, text("new")); !errors.Is(err, safefile.ErrIsInput) {
			t.Errorf("%s gives %v", path, err)
		}
	}
	holds(t, input, "old")
}

func TestDescriptorsAndDevicesAreWrittenInPlace(t *testing.T) {
	needUnix(t)
	path := oldFile(t)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	check(t, err)
	defer file.Close()
	check(t, safefile.Write(t.Context(), fmt.Sprint("/dev/fd/", file.Fd()), nil, text(" and new")))
	holds(t, path, "old and new")

	reader, writer, err := os.Pipe()
	check(t, err)
	defer reader.Close()
	check(t, safefile.Write(t.Context(), fmt.Sprint("/dev/fd/", writer.Fd()), nil, text("piped")))
	writer.Close()
	if got, _ := io.ReadAll(reader); string(got) != "piped" {
		t.Errorf("the pipe gave %q", got)
	}
}

func TestCheckForeseesRefusals(t *testing.T) {
	folder := t.TempDir()
	for path, want := range map[string]string{folder: "it is a folder", filepath.Join(folder, "none", "a.csv"): "its folder does not exist"} {
		if err := safefile.Check(path, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func Example() {
	folder, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "data.csv")
	write := func(w io.Writer) error {
		_, err := fmt.Fprintln(w, "x,y")
		return err
	}
	fmt.Println(safefile.Write(context.Background(), path, nil, write))
	fmt.Println(errors.Is(safefile.Write(context.Background(), path, []string{path}, write), safefile.ErrIsInput))
	// Output:
	// <nil>
	// true
}

func TestADraftHasNoNameOnLinux(t *testing.T) {
	folder, err := os.MkdirTemp("/dev/shm", "pith-test") // tmpfs is known to allow it
	if runtime.GOOS != "linux" || err != nil {
		t.Skip("needs Linux's files with no name")
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "result.csv")
	check(t, safefile.Write(t.Context(), path, nil, func(w io.Writer) error {
		if files, _ := os.ReadDir(folder); len(files) > 0 {
			t.Errorf("a process killed now would leave %s", files[0].Name())
		}
		return text("new")(w)
	}))
	holds(t, path, "new")
}
