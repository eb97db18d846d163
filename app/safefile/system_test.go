package safefile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

// placeholder is a file as Go describes one that OneDrive keeps.
type placeholder struct{ fs.FileInfo }

func (p placeholder) Mode() fs.FileMode { return p.FileInfo.Mode() | fs.ModeIrregular }

// cloudBehindJunction is Windows in a cloud drive's folder that is reached through a junction. At a
// junction, EvalSymlinks fails with an error that counts as ErrNotExist.
func cloudBehindJunction() system {
	return system{
		stat: func(path string) (fs.FileInfo, error) {
			info, err := os.Stat(path)
			if err != nil {
				return nil, err
			}
			return placeholder{info}, nil
		},
		sameFile: func(a, b fs.FileInfo) bool {
			return os.SameFile(a.(placeholder).FileInfo, b.(placeholder).FileInfo)
		},
		evalSymlinks: func(string) (string, error) { return "", fs.ErrNotExist },
		ignoresCase:  true,
	}
}

func TestACloudFileBehindAJunctionIsAFileLikeAnyOther(t *testing.T) {
	windows, path := cloudBehindJunction(), filepath.Join(t.TempDir(), "data.csv")
	write := func(text string, inputs ...string) error {
		return windows.write(t.Context(), path, inputs, func(w io.Writer) error {
			_, err := io.WriteString(w, text)
			return err
		})
	}
	if err := errors.Join(write("first"), write("second")); err != nil {
		t.Fatal(err)
	}
	if err := write("third", path); !errors.Is(err, ErrIsInput) {
		t.Errorf("writing over an input gives %v", err)
	}
	if got, _ := os.ReadFile(path); string(got) != "second" {
		t.Errorf("the file holds %q", got)
	}
}

func TestNewNamesThatDifferInCaseAreOneFileOnWindows(t *testing.T) {
	windows, folder := cloudBehindJunction(), t.TempDir()
	at := func(name string) destination { return destination{path: filepath.Join(folder, name)} }
	if !windows.same(at("fit.csv"), at("FIT.csv")) || windows.same(at("fit.csv"), at("fit.tsv")) {
		t.Error("names are not compared as Windows compares them")
	}
}
