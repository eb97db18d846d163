package oserr

import (
	"errors"
	"fmt"
	"io/fs"
	"testing"
)

func TestOnlyTheSystemsWordsChange(t *testing.T) {
	for code, plain := range plainWords {
		err := Plain(Plain(fmt.Errorf("cannot write: %w", &fs.PathError{Op: "open", Path: "a.csv", Err: code})))
		if want := "cannot write: open a.csv: " + plain; err.Error() != want || !errors.Is(err, code) {
			t.Errorf("%v became %q, want %q with its cause", code, err, want)
		}
	}
	if other := errors.New("no column y"); Plain(other).Error() != "no column y" || Plain(nil) != nil {
		t.Errorf("%q became %q, and nil %v", other, Plain(other), Plain(nil))
	}
}
