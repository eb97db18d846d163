// Package workbook turns a sheet of an .xlsx workbook into a grid of typed cells.
//
// Excelize supplies each cell's stored value. Its row reader does not say what type or style a cell has, and
// its other calls hold the whole sheet in memory, so those come from a pass of our own over the markup.
package workbook

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// Is reports whether a file starts as a workbook does.
func Is(raw []byte) bool { return bytes.HasPrefix(raw, []byte("PK\x03\x04")) }

// IsLegacy reports whether a file starts as an .xls workbook, or one with a password, does.
func IsLegacy(raw []byte) bool { return bytes.HasPrefix(raw, []byte("\xd0\xcf\x11\xe0")) }

// Book is an open workbook.
type Book struct {
	Tabs []Tab

	file     *excelize.File
	displays []display // by style
	from1904 bool      // days count from 1904, as on early Macs
	renamed  int       // sheets
}

// Tab is one of a workbook's sheets.
type Tab struct {
	Name   string
	Hidden bool

	part *zip.File // nil if the archive lacks it
}

// Open checks a workbook against the limits and lists its sheets. The caller must close it.
func Open(ctx context.Context, raw []byte) (_ *Book, err error) {
	archive, err := zip.NewReader(bytes.NewReader(raw), int64(len(raw)))
	if err != nil {
		return nil, damaged(err)
	}
	if err := checkParts(ctx, archive); err != nil {
		return nil, err
	}
	b := &Book{}
	defer func() {
		if err != nil {
			b.Close()
		}
	}()
	defer recoverDamage(&err)
	if b.file, err = excelize.OpenReader(bytes.NewReader(raw), excelize.Options{UnzipSizeLimit: MaxUnpacked}); err != nil {
		return nil, damaged(err)
	}
	properties, err := b.file.GetWorkbookProps()
	if err != nil {
		return nil, damaged(err)
	}
	b.from1904 = properties.Date1904 != nil && *properties.Date1904
	b.displays = displaysOf(b.file)
	if err := b.listTabs(archive); err != nil {
		return nil, damaged(err)
	}
	return b, nil
}

// Close removes the temporary files of a large workbook.
func (b *Book) Close() {
	if b.file != nil {
		b.file.Close()
	}
}

// recoverDamage turns a panic into an error, since excelize trusts the indices in a file.
func recoverDamage(err *error) {
	if fault := recover(); fault != nil {
		*err = damaged(fmt.Errorf("%v", fault))
	}
}

// listTabs finds the part of the archive that holds each sheet.
func (b *Book) listTabs(archive *zip.Reader) error {
	parts := map[string]*zip.File{}
	for _, part := range archive.File {
		parts[partKey(part.Name)] = part
	}
	folder, index := path.Split(partKey(archive.File[slices.IndexFunc(archive.File, isIndex)].Name))
	targets, err := readLinks(parts[folder+"_rels/"+index+".rels"])
	if err != nil {
		return err
	}
	for _, sheet := range b.file.WorkBook.Sheets.Sheet {
		target := targets[sheet.ID]
		if !strings.HasPrefix(target, "/") {
			target = folder + target
		}
		hidden := sheet.State != "" && sheet.State != "visible"
		b.Tabs = append(b.Tabs, Tab{Name: sheet.Name, Hidden: hidden, part: parts[partKey(target)]})
	}
	return nil
}

// partKey is the name of a part, without the differences in how programs write it.
func partKey(name string) string {
	return path.Clean("/" + strings.ToLower(strings.ReplaceAll(name, `\`, "/")))
}

// readLinks gives the target of each id in a part that lists relationships.
func readLinks(part *zip.File) (map[string]string, error) {
	if part == nil {
		return nil, errors.New("it does not say where its sheets are")
	}
	content, err := part.Open()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	var list struct {
		Links []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	err = xml.NewDecoder(content).Decode(&list)
	targets := map[string]string{}
	for _, link := range list.Links {
		targets[link.ID] = link.Target
	}
	return targets, err
}
