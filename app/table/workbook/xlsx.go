package workbook

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/pithfit/pith/app/table/grid"
)

// xlsx is an open .xlsx workbook. Excelize supplies each cell's stored value. Its row reader does not say what type
// or style a cell has, and its other calls hold the whole sheet in memory, so those come from a pass of our own over
// the markup.
type xlsx struct {
	calendar
	file    *excelize.File
	renamed int // sheets
}

func openXLSX(ctx context.Context, raw []byte, archive *zip.Reader) (_ *Book, err error) {
	if err := checkParts(ctx, archive); err != nil {
		return nil, err
	}
	b := &xlsx{}
	defer func() {
		if err != nil && b.file != nil {
			b.file.Close()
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
	tabs, err := b.listTabs(archive)
	if err != nil {
		return nil, damaged(err)
	}
	return &Book{Tabs: tabs, close: b.file.Close}, nil
}

// listTabs finds the part of the archive that holds each sheet.
func (b *xlsx) listTabs(archive *zip.Reader) ([]Tab, error) {
	parts := map[string]*zip.File{}
	for _, part := range archive.File {
		parts[partKey(part.Name)] = part
	}
	folder, index := path.Split(partKey(archive.File[slices.IndexFunc(archive.File, isIndex)].Name))
	targets, err := readLinks(parts[folder+"_rels/"+index+".rels"])
	if err != nil {
		return nil, err
	}
	var tabs []Tab
	for _, sheet := range b.file.WorkBook.Sheets.Sheet {
		target := targets[sheet.ID]
		if !strings.HasPrefix(target, "/") {
			target = folder + target
		}
		hidden := sheet.State != "" && sheet.State != "visible"
		read := func(ctx context.Context) (*grid.Sheet, error) {
			return b.sheet(ctx, sheet.Name, parts[partKey(target)])
		}
		tabs = append(tabs, Tab{Name: sheet.Name, Hidden: hidden, read: read})
	}
	return tabs, nil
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
