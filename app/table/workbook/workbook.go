// Package workbook turns a sheet of an .xlsx, .xls or .ods workbook into a grid of typed cells.
package workbook

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/pithfit/pith/app/table/grid"
)

// How the files start.
const (
	zipStart      = "PK\x03\x04"
	compoundStart = "\xd0\xcf\x11\xe0"
)

var errPassword = errors.New("it has a password; save a copy without one")

// Is reports whether a file starts as a workbook does.
func Is(raw []byte) bool {
	return bytes.HasPrefix(raw, []byte(zipStart)) || isXLS(raw) || isFlatODS(raw)
}

// Book is an open workbook.
type Book struct {
	Tabs []Tab

	// close may be nil. It is no io.Closer, since an excelize.File in an interface links in all its methods, and
	// with them 4 MB of spreadsheet functions.
	close func() error
}

// Tab is one of a workbook's sheets.
type Tab struct {
	Name   string
	Hidden bool

	read func(context.Context) (*grid.Sheet, error)
}

// Open checks a workbook against the limits and lists its sheets. The caller must close it.
func Open(ctx context.Context, raw []byte) (*Book, error) {
	switch {
	case isXLS(raw):
		return openXLS(raw)
	case isFlatODS(raw):
		return readODS(ctx, bytes.NewReader(raw))
	}
	archive, err := zip.NewReader(bytes.NewReader(raw), int64(len(raw)))
	if err != nil {
		return nil, damaged(err)
	}
	if slices.ContainsFunc(archive.File, func(part *zip.File) bool { return part.Name == "mimetype" }) {
		return openODS(ctx, archive)
	}
	return openXLSX(ctx, raw, archive)
}

// Close removes the temporary files of a large workbook.
func (b *Book) Close() {
	if b.close != nil {
		_ = b.close()
	}
}

// Sheet reads the cells of a sheet: numbers at full precision, and dates and times as such. Each sheet
// can be read once.
func (t Tab) Sheet(ctx context.Context) (_ *grid.Sheet, err error) {
	defer recoverDamage(&err)
	return t.read(ctx)
}

// recoverDamage turns a panic into an error, since the libraries trust the indices in a file.
func recoverDamage(err *error) {
	if fault := recover(); fault != nil {
		*err = damaged(fmt.Errorf("%v", fault))
	}
}
