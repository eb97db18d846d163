package table

import (
	"archive/zip"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
)

func damaged(cause error) error { return fmt.Errorf("the workbook is damaged: %w", cause) }

func isSheet(part *zip.File) bool {
	return strings.HasPrefix(strings.ToLower(part.Name), "xl/worksheets/sheet")
}

// checkParts refuses a workbook that is past a limit, before excelize gives it any memory. It can go by
// the sizes that the archive declares, since archive/zip refuses a part that outgrows its own.
// It sets logical if a sheet has a cell of TRUE or FALSE.
func checkParts(ctx context.Context, archive *zip.Reader, logical *bool) error {
	total, isWorkbook := uint64(0), false
	for _, part := range archive.File {
		if total += min(part.UncompressedSize64, MaxUnpacked+1); total > MaxUnpacked {
			return &LimitError{"512 MiB a workbook, once unpacked"}
		}
		isWorkbook = isWorkbook || strings.HasSuffix(strings.ToLower(part.Name), "workbook.xml")
	}
	if !isWorkbook {
		return errors.New("it is a zip archive but not an .xlsx workbook; unpack it, or save it as .xlsx or CSV")
	}
	loaded := uint64(0)
	for _, part := range archive.File {
		name := strings.ToLower(part.Name)
		g := &xmlGauge{ctx: ctx, sheet: isSheet(part), most: 500_000}
		switch {
		case g.sheet:
			g.most = math.MaxInt
		case strings.HasSuffix(name, "sharedstrings.xml"), strings.HasSuffix(name, "calcchain.xml"):
			g.most = 5_000_000
		case strings.Count(name, "/") > 1 && !strings.Contains(name, "theme") && !strings.HasSuffix(name, ".rels"), strings.HasSuffix(name, ".bin"), strings.HasPrefix(name, "docprops/"):
			g = nil // pictures, charts and the like are loaded but not parsed
		}
		if !isSheet(part) {
			if loaded += part.UncompressedSize64; loaded > MaxUnpacked/2 {
				return &LimitError{"256 MiB for the parts of a workbook other than its sheets"}
			}
		}
		if g == nil || !g.sheet && part.UncompressedSize64 < 1<<16 {
			continue
		}
		content, err := part.Open()
		if err == nil {
			_, err = io.Copy(g, content)
		}
		if _, limit := errors.AsType[*LimitError](err); limit || ctx.Err() != nil {
			return err
		} else if err != nil {
			return damaged(err)
		}
		*logical = *logical || g.logical
	}
	return nil
}

// xmlGauge is a writer that fails on XML which would take a parser far more memory than any real sheet.
// It looks only at angle brackets, so it is many times quicker than one.
type xmlGauge struct {
	ctx   context.Context
	sheet bool
	most  int // elements

	logical                     bool   // t="b" has passed
	recent                      uint32 // the last four bytes
	previous                    byte
	elements, depth, run, cells int
}

func (g *xmlGauge) Write(p []byte) (int, error) {
	const rowDepth = 3 // worksheet, sheetData, row
	for _, b := range p {
		switch g.run++; {
		case g.previous == '<' && b == '/', g.previous == '/' && b == '>':
			g.depth--
		case g.previous == '<' && b != '?' && b != '!':
			g.elements, g.depth, g.run = g.elements+1, g.depth+1, 0
			if g.depth <= rowDepth {
				g.cells = 0
			} else if g.sheet && g.depth == rowDepth+1 {
				g.cells++
			}
		}
		g.logical = g.logical || b == '"' && g.recent == 't'<<24|'='<<16|'"'<<8|'b'
		g.previous, g.recent = b, g.recent<<8|uint32(b)
	}
	switch {
	case g.cells > MaxColumns+1:
		return 0, tooWide()
	case g.run > 1<<20 || g.depth > 1000:
		return 0, &LimitError{"1 MiB for a cell of a workbook, and 1,000 levels of XML"}
	case g.elements > g.most:
		return 0, &LimitError{fmt.Sprintf("%d entries in a workbook's list of strings, styles or formulas", g.most)}
	}
	return len(p), g.ctx.Err()
}

// checkSheets refuses broken XML, at which excelize would end the sheet with no error.
func checkSheets(ctx context.Context, archive *zip.Reader) error {
	for _, part := range archive.File {
		if !isSheet(part) {
			continue
		}
		content, err := part.Open()
		if err != nil {
			return damaged(err)
		}
		decoder := xml.NewDecoder(content)
		for count := 0; err == nil; count++ {
			if _, err = decoder.Token(); count%4096 == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
		}
		if !errors.Is(err, io.EOF) {
			return damaged(err)
		}
	}
	return nil
}
