package workbook

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/richardlehane/mscfb"
	"golang.org/x/text/encoding/charmap"

	"github.com/pithfit/pith/app/table/grid"
)

// xls is what the sheets of an .xls workbook share.
type xls struct {
	calendar
	page    *charmap.Charmap // nil from Excel 97 on, which has Unicode
	strings []string
	formats map[int32]display
	styles  []int32 // the format of each
	sheets  []boundSheet
	spent   budget
}

type boundSheet struct {
	name           string
	start          int // in the stream
	hidden, isGrid bool
}

// isXLS reports whether a file is a compound file, or the bare records that older programs write.
func isXLS(raw []byte) bool {
	first, ok := cutRecord(raw)
	const versionBits = 0x0E00
	isBare := ok && first.kind&^versionBits == recordBOF&^versionBits && len(first.data) >= 4 && len(first.data) <= 16
	return isBare && first.data[3] <= 1 || bytes.HasPrefix(raw, []byte(compoundStart))
}

func openXLS(raw []byte) (*Book, error) {
	if len(raw) > MaxUnpacked {
		return nil, errTooLarge
	}
	if !bytes.HasPrefix(raw, []byte(compoundStart)) {
		return readXLS(raw)
	}
	stream, err := workbookStream(raw)
	if err != nil {
		return nil, err
	}
	return readXLS(stream)
}

// workbookStream takes the records out of a compound file.
func workbookStream(raw []byte) (_ []byte, err error) {
	defer recoverDamage(&err)
	container, err := mscfb.New(bytes.NewReader(raw))
	if err != nil {
		return nil, damaged(err)
	}
	find := func(name string) int {
		return slices.IndexFunc(container.File, func(f *mscfb.File) bool { return len(f.Path) == 0 && strings.EqualFold(f.Name, name) })
	}
	if find("EncryptedPackage") >= 0 {
		return nil, errPassword
	}
	for _, name := range []string{"Workbook", "Book"} {
		if at := find(name); at >= 0 {
			file := container.File[at]
			stream := make([]byte, min(file.Size, int64(len(raw))))
			if _, err := io.ReadFull(file, stream); err != nil {
				return nil, damaged(err)
			}
			return stream, nil
		}
	}
	return nil, errors.New("it is no workbook, though it starts as an .xls file does; export its data as CSV")
}

func readXLS(stream []byte) (*Book, error) {
	const excel97, worksheet = 0x0600, 0x0010
	first, _ := cutRecord(stream)
	if first.kind != recordBOF {
		return nil, errors.New("it is a workbook from before Excel 5; save it as .xlsx or CSV")
	}
	b := &xls{formats: map[int32]display{}}
	if version := first.word(); version != excel97 {
		b.page = charmap.Windows1252
	}
	if first.word() == worksheet {
		b.sheets = []boundSheet{{name: "Sheet1", isGrid: true}}
	}
	for r, err := range substream(stream) {
		if err == nil {
			err = b.readGlobal(r)
		}
		if err != nil {
			return nil, err
		}
	}
	for _, format := range b.styles {
		shown, isCustom := b.formats[format]
		if !isCustom {
			shown = builtInDisplay(int(format))
		}
		b.displays = append(b.displays, shown)
	}
	return b.listTabs(stream)
}

func (b *xls) readGlobal(r *record) error {
	switch r.kind {
	case recordFilePass:
		return errPassword
	case recordDate1904:
		b.from1904 = r.word() == 1
	case recordCodePage:
		if b.page != nil {
			b.page = codePage(r.word())
		}
	case recordFormat:
		id, lengthSize := r.word(), 2
		if b.page != nil {
			lengthSize = 1
		}
		b.formats[id] = displayOf(r.text(lengthSize, b.page))
	case recordXF:
		r.skip(2)
		b.styles = append(b.styles, r.word())
	case recordBoundSheet:
		start, state, kind := r.unsigned(4), r.unsigned(1), r.unsigned(1)
		b.sheets = append(b.sheets, boundSheet{r.text(1, b.page), int(min(start, MaxUnpacked)), state&3 != 0, kind == 0})
	case recordSST:
		r.skip(4)
		for count := r.unsigned(4); count > 0 && !r.short && len(b.strings) <= mostStrings; count-- {
			b.strings = append(b.strings, r.text(2, nil))
		}
	}
	if len(b.strings) > mostStrings || len(b.styles)+len(b.sheets) > mostEntries {
		return &grid.LimitError{Limit: "5,000,000 strings and 500,000 styles in a workbook"}
	}
	return nil
}

func codePage(number int32) *charmap.Charmap {
	pages := map[int32]*charmap.Charmap{
		437: charmap.CodePage437, 850: charmap.CodePage850, 1250: charmap.Windows1250, 1251: charmap.Windows1251,
		1253: charmap.Windows1253, 1254: charmap.Windows1254, 1257: charmap.Windows1257, 10000: charmap.Macintosh,
	}
	return cmp.Or(pages[number], charmap.Windows1252)
}

// listTabs gives each sheet the records up to the next, so that none is read twice.
func (b *xls) listTabs(stream []byte) (*Book, error) {
	starts := []int{len(stream)}
	for _, sheet := range b.sheets {
		starts = append(starts, sheet.start)
	}
	slices.Sort(starts)
	if len(slices.Compact(starts)) <= len(b.sheets) || starts[len(b.sheets)] > len(stream) {
		return nil, damaged(errors.New("its sheets are not where it says"))
	}
	book := &Book{}
	for _, sheet := range b.sheets {
		at, _ := slices.BinarySearch(starts, sheet.start)
		records := stream[sheet.start:starts[at+1]]
		read := func(ctx context.Context) (*grid.Sheet, error) { return b.sheet(ctx, records) }
		if sheet.isGrid {
			book.Tabs = append(book.Tabs, Tab{Name: sheet.name, Hidden: sheet.hidden, read: read})
		}
	}
	return book, nil
}
