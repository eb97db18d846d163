package workbook

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/pithfit/pith/app/table/grid"
)

// MaxUnpacked is the limit on the bytes in a workbook once it is unzipped.
const MaxUnpacked = 512 << 20

// The limits on a workbook's lists.
const (
	mostStrings = 5_000_000
	mostEntries = 500_000
)

var (
	errTooLarge   = &grid.LimitError{Limit: "512 MiB a workbook, once unpacked"}
	errNoWorkbook = errors.New("it is a zip archive but no workbook; unpack it, or save it as .xlsx, .ods, .pzfx or CSV")
)

// damaged blames the file for an error, unless that is a limit or a cancellation.
func damaged(cause error) error {
	_, isLimit := errors.AsType[*grid.LimitError](cause)
	if isLimit || errors.Is(cause, context.Canceled) || errors.Is(cause, context.DeadlineExceeded) {
		return cause
	}
	return fmt.Errorf("the workbook is damaged: %w", cause)
}

// checkParts refuses a workbook that is past a limit, before excelize gives it any memory. It can go by
// the sizes that the archive declares, since archive/zip refuses a part that outgrows its own.
func checkParts(ctx context.Context, archive *zip.Reader) error {
	var total, outsideSheets uint64
	isWorkbook := false
	for _, part := range archive.File {
		if total += min(part.UncompressedSize64, MaxUnpacked+1); total > MaxUnpacked {
			return errTooLarge
		}
		if !isSheet(part) {
			outsideSheets += part.UncompressedSize64
		}
		isWorkbook = isWorkbook || isIndex(part)
	}
	if !isWorkbook {
		return errNoWorkbook
	}
	if outsideSheets > MaxUnpacked/2 {
		return &grid.LimitError{Limit: "256 MiB for the parts of a workbook other than its sheets"}
	}
	for _, part := range archive.File {
		if err := gaugePart(ctx, part); err != nil {
			return err
		}
	}
	return nil
}

func isSheet(part *zip.File) bool {
	return strings.HasPrefix(strings.ToLower(part.Name), "xl/worksheets/sheet")
}

// isIndex reports whether a part is the one that lists the sheets.
func isIndex(part *zip.File) bool {
	return strings.HasSuffix(strings.ToLower(part.Name), "workbook.xml")
}

// mostElements is how many XML elements a part may have, or 0 if it needs no check.
func mostElements(part *zip.File) int {
	const harmless = 1 << 16 // bytes
	name := strings.ToLower(part.Name)
	// Pictures, charts and the like are loaded but not parsed.
	isAttached := strings.Count(name, "/") > 1 && !strings.Contains(name, "theme") && !strings.HasSuffix(name, ".rels")
	switch {
	case isSheet(part):
		return math.MaxInt
	case part.UncompressedSize64 < harmless:
		return 0
	case strings.HasSuffix(name, "sharedstrings.xml"), strings.HasSuffix(name, "calcchain.xml"):
		return mostStrings
	case isAttached, strings.HasSuffix(name, ".bin"), strings.HasPrefix(name, "docprops/"):
		return 0
	}
	return mostEntries
}

func gaugePart(ctx context.Context, part *zip.File) error {
	most := mostElements(part)
	if most == 0 {
		return nil
	}
	content, err := part.Open()
	if err != nil {
		return damaged(err)
	}
	defer content.Close()
	_, err = io.Copy(&xmlGauge{ctx: ctx, sheet: isSheet(part), most: most}, content)
	if err != nil {
		return damaged(err)
	}
	return nil
}

// xmlGauge is a writer that fails on XML which would take a parser far more memory than any real sheet.
// It looks only at angle brackets, so it is many times quicker than one.
type xmlGauge struct {
	ctx   context.Context
	sheet bool
	most  int // elements

	previous byte
	elements int
	depth    int
	run      int // bytes since an element last started
	cells    int // in the current row
}

func (g *xmlGauge) Write(p []byte) (int, error) {
	for _, b := range p {
		g.run++
		switch {
		case g.previous == '<' && b == '/', g.previous == '/' && b == '>':
			g.depth--
		case g.previous == '<' && b != '?' && b != '!':
			g.startElement()
		}
		g.previous = b
	}
	switch {
	case g.cells > grid.MaxColumns+1:
		return 0, grid.ErrTooWide
	case g.run > 1<<20 || g.depth > 1000:
		return 0, &grid.LimitError{Limit: "1 MiB for a cell of a workbook, and 1,000 levels of XML"}
	case g.elements > g.most:
		limit := fmt.Sprintf("%d entries in a workbook's list of strings, styles or formulas", g.most)
		return 0, &grid.LimitError{Limit: limit}
	}
	return len(p), g.ctx.Err()
}

func (g *xmlGauge) startElement() {
	const rowDepth = 3 // worksheet, sheetData, row
	g.elements++
	g.depth++
	g.run = 0
	if g.depth <= rowDepth {
		g.cells = 0
	} else if g.sheet && g.depth == rowDepth+1 {
		g.cells++
	}
}
