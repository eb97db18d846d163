// Package prism reads the data tables of GraphPad Prism's .pzfx files.
package prism

import (
	"bytes"
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/pithfit/pith/app/table/grid"
)

// Is reports whether a file starts as a .pzfx file does.
func Is(raw []byte) bool {
	head := bytes.TrimLeft(raw[:min(len(raw), 1024)], "\ufeff \r\n")
	return bytes.HasPrefix(head, []byte("<")) && bytes.Contains(head, []byte("<GraphPadPrismFile"))
}

// Table is one of a file's data tables.
type Table struct {
	Title string

	xFormat, yFormat string
	labels, x, dates column
	sets             []column
	cells            *int // that the file's tables have been given
}

// column is a data set, or the x or the row titles that the sets share.
type column struct {
	title string
	parts [][]datum // the subcolumns
}

type datum struct {
	text     string
	excluded bool
}

// Read lists the data tables in a file.
func Read(ctx context.Context, raw []byte) ([]*Table, error) {
	r := &reader{Decoder: xml.NewDecoder(bytes.NewReader(raw)), ctx: ctx}
	r.CharsetReader = charset.NewReaderLabel
	tables, err := r.readTables()
	if _, isLimit := errors.AsType[*grid.LimitError](err); err == nil || isLimit || ctx.Err() != nil {
		return tables, err
	}
	return nil, fmt.Errorf("the Prism file is damaged: %w", err)
}

type reader struct {
	*xml.Decoder
	ctx             context.Context
	depth, elements int
}

// next is the next token, within the limits.
func (r *reader) next() (xml.Token, error) {
	token, err := r.Token()
	switch token.(type) {
	case xml.StartElement:
		r.depth++
		r.elements++
	case xml.EndElement:
		r.depth--
	}
	if r.depth > 1000 || r.elements > grid.MaxSparseCells {
		return nil, &grid.LimitError{Limit: "20,000,000 XML elements and 1,000 levels in a Prism file"}
	}
	return token, cmp.Or(err, r.ctx.Err())
}

// within calls visit on each element inside the one that has just started, unless an earlier call has read past it.
func (r *reader) within(visit func(xml.StartElement) error) error {
	for floor := r.depth; r.depth >= floor; {
		token, err := r.next()
		if element, ok := token.(xml.StartElement); ok && err == nil {
			err = visit(element)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) readTables() (tables []*Table, _ error) {
	cells := new(int)
	err := r.within(func(element xml.StartElement) error {
		if name := element.Name.Local; name != "Table" && name != "HugeTable" {
			return nil
		}
		t := &Table{xFormat: attribute(element, "XFormat"), yFormat: attribute(element, "YFormat"), cells: cells}
		tables = append(tables, t)
		err := r.readTable(t)
		t.Title = cmp.Or(t.Title, fmt.Sprint("Data ", len(tables)))
		return err
	})
	if !errors.Is(err, io.EOF) {
		return nil, err
	}
	return tables, nil
}

func (r *reader) readTable(t *Table) error {
	return r.within(func(element xml.StartElement) (err error) {
		switch element.Name.Local {
		case "Title":
			t.Title, err = r.readText()
		case "RowTitlesColumn":
			t.labels, err = r.readColumn()
		case "XColumn":
			t.x, err = r.readColumn()
		case "XAdvancedColumn":
			t.dates, err = r.readColumn()
		case "YColumn":
			var set column
			set, err = r.readColumn()
			t.sets = append(t.sets, set)
		default:
			_, err = r.readText()
		}
		return err
	})
}

func (r *reader) readColumn() (c column, _ error) {
	err := r.within(func(element xml.StartElement) (err error) {
		switch name := element.Name.Local; {
		case name == "Title":
			c.title, err = r.readText()
		case name == "Subcolumn":
			c.parts = append(c.parts, nil)
		case name == "d" && c.parts != nil:
			d := datum{excluded: attribute(element, "Excluded") == "1"}
			d.text, err = r.readText()
			last := &c.parts[len(c.parts)-1]
			*last = append(*last, d)
		}
		return err
	})
	return c, err
}

// readText reads the rest of an element, without its fonts and styles.
func (r *reader) readText() (string, error) {
	var text strings.Builder
	for floor := r.depth; r.depth >= floor; {
		token, err := r.next()
		if err != nil {
			return "", err
		}
		if letters, ok := token.(xml.CharData); ok {
			text.Write(letters)
		} else if element, ok := token.(xml.StartElement); ok && element.Name.Local == "BR" {
			text.WriteByte(' ')
		}
	}
	return strings.Join(strings.Fields(text.String()), " "), nil
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
