package workbook

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"math"

	"github.com/pithfit/pith/app/table/grid"
)

// isFlatODS reports whether a file is an OpenDocument that was saved as plain XML.
func isFlatODS(raw []byte) bool {
	return bytes.HasPrefix(raw, []byte("<")) && bytes.Contains(raw[:min(len(raw), 256)], []byte("<office:document"))
}

func openODS(ctx context.Context, archive *zip.Reader) (*Book, error) {
	if isEncrypted(archive) {
		return nil, errPassword
	}
	content, err := archive.Open("content.xml")
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errNoWorkbook
	} else if err != nil {
		return nil, damaged(err)
	}
	defer content.Close()
	if info, err := content.Stat(); err != nil {
		return nil, damaged(err)
	} else if info.Size() > MaxUnpacked || info.Size() < 0 {
		return nil, errTooLarge
	}
	return readODS(ctx, content)
}

func isEncrypted(archive *zip.Reader) bool {
	manifest, err := archive.Open("META-INF/manifest.xml")
	if err != nil {
		return false
	}
	defer manifest.Close()
	head, _ := io.ReadAll(io.LimitReader(manifest, 1<<16))
	return bytes.Contains(head, []byte(":encryption-data"))
}

// readODS reads all the sheets, since they are in one stream, but leaves their repeats folded.
func readODS(ctx context.Context, content io.Reader) (*Book, error) {
	decoder := xml.NewDecoder(io.TeeReader(content, &xmlGauge{ctx: ctx, most: math.MaxInt}))
	book, spent := &Book{}, new(budget)
	hiddenStyles, style := map[string]bool{}, ""
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return book, nil
		} else if err != nil {
			return nil, damaged(err)
		}
		element, _ := token.(xml.StartElement)
		switch element.Name.Local {
		case "style":
			style = attribute(element, "name")
		case "table-properties":
			hiddenStyles[style] = attribute(element, "display") == "false"
		case "dde-links": // copies of other files' cells
			err = decoder.Skip()
		case "table":
			sheet := &odsSheet{decoder: decoder}
			err = sheet.readRows()
			read := func(ctx context.Context) (*grid.Sheet, error) { return sheet.unfold(ctx, spent) }
			hidden := hiddenStyles[attribute(element, "style-name")]
			book.Tabs = append(book.Tabs, Tab{Name: attribute(element, "name"), Hidden: hidden, read: read})
		}
		if err != nil {
			return nil, damaged(err)
		}
		if len(book.Tabs)+len(hiddenStyles) > mostEntries {
			return nil, &grid.LimitError{Limit: "500,000 sheets and styles in a workbook"}
		}
	}
}

// eachChild calls read on each element within the one that has just started. Read must take all of it.
func eachChild(decoder *xml.Decoder, read func(xml.StartElement) error) error {
	for {
		token, err := decoder.Token()
		if err != nil {
			return err
		}
		switch element := token.(type) {
		case xml.EndElement:
			return nil
		case xml.StartElement:
			if err := read(element); err != nil {
				return err
			}
		}
	}
}
