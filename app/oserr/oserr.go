// Package oserr puts the system's faults in reading and writing files into plain words.
package oserr

import (
	"errors"
	"strings"
)

// Plain replaces the system's words within an error's message. The result still matches what err did.
func Plain(err error) error {
	for code, plain := range plainWords {
		if errors.Is(err, code) {
			err = reworded{strings.ReplaceAll(err.Error(), code.Error(), plain), err}
		}
	}
	return err
}

type reworded struct {
	message string
	cause   error
}

func (e reworded) Error() string { return e.message }
func (e reworded) Unwrap() error { return e.cause }
