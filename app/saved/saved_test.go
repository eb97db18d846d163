package saved_test

import (
	"fmt"
	"go/build"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pithfit/pith/app/saved"
)

func TestTheFormatSharesNoTypeWithTheProgram(t *testing.T) {
	for _, folder := range append(must(filepath.Glob("version[0-9]")), "exact") {
		for _, path := range must(build.ImportDir(folder, 0)).Imports {
			if strings.Contains(path, "pithfit") && !strings.Contains(path, "app/saved") {
				t.Errorf("%s imports %s", folder, path)
			}
		}
	}
}

func TestNewerAndEnormousFilesAreRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "renamed.json")
	for _, c := range []struct {
		version int
		size    int64
		want    string
	}{
		{saved.Version + 1, 100, fmt.Sprint("newer Pith (file version ", saved.Version+1)},
		{saved.Version, saved.MaxBytes + 1, "limit of 1 GiB"},
	} {
		must(0, os.WriteFile(path, fmt.Appendf(nil, `{"format":"pith-analysis","version":%d,`, c.version), 0o600))
		must(0, os.Truncate(path, c.size))
		file := must(os.Open(path))
		_, err := saved.Read(io.NewSectionReader(file, 0, c.size))
		file.Close()
		if !saved.Is(path) || err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}
