package filedialog

import (
	"slices"
	"testing"
)

func TestDrivesAreNamedFromTheirMask(t *testing.T) {
	if got, want := driveRoots(1<<2|1<<3|1<<25), []string{`C:\`, `D:\`, `Z:\`}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
