// Package jcamp reads spectra in JCAMP-DX: XYDATA in any of its compressed forms, lists of points and of peaks,
// NTUPLES, and files of several blocks.
package jcamp

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/table/grid"
	"github.com/pithfit/pith/app/table/value"
)

// Spectrum is one table of a file. Its first variable is x.
type Spectrum struct {
	Title     string
	Variables []Variable
}

// Variable is one column of a spectrum, in its real units. A missing value is NaN.
type Variable struct {
	Name, Unit string
	Values     []float64
}

// Is reports whether a text starts with a labelled record, and has one that starts a table.
func Is(text string) bool {
	if start := value.Trim(text[:min(len(text), 256)]); !strings.HasPrefix(start, "##") && !strings.HasPrefix(start, "$$") {
		return false
	}
	for line := range strings.Lines(text) {
		if label, content, ok := cutLabel(line); ok && startsTable(label) && strings.Contains(content, "(") {
			return true
		}
	}
	return false
}

func startsTable(label string) bool {
	return label == "XYDATA" || label == "XYPOINTS" || label == "PEAKTABLE" || label == "DATATABLE"
}

// cutLabel reads a line such as ##DATA TYPE= RAMAN. Case, spaces and some signs mean nothing in a label.
func cutLabel(line string) (label, content string, ok bool) {
	line, ok = strings.CutPrefix(value.Trim(line), "##")
	if !ok {
		return "", "", false
	}
	label, content, _ = strings.Cut(line, "=")
	words := strings.FieldsFunc(strings.ToUpper(label), func(r rune) bool { return strings.ContainsRune(" \t-/_", r) })
	return strings.Join(words, ""), value.Trim(content), true
}

// parser holds what a file has said so far.
type parser struct {
	spectra []Spectrum
	records map[string]string // of the current block
	label   string            // of the latest record
	table   *table            // that is being read, or nil
	room    int               // for more values
	paged   bool              // the last spectrum is a page of the current block
}

// Read returns the spectra in a text.
func Read(ctx context.Context, text string) ([]Spectrum, error) {
	p := &parser{records: map[string]string{}, room: 2 * grid.MaxRows}
	number := 0
	for line := range strings.Lines(text) {
		number++
		line, _, _ = strings.Cut(line, "$$")
		if err := cmp.Or(p.readLine(value.Trim(line)), ctx.Err()); err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	if err := p.endTable(); err != nil {
		return nil, err
	}
	return p.spectra, nil
}

func (p *parser) readLine(line string) error {
	const longest = 4096 // of a record that is of use
	label, content, isLabelled := cutLabel(line)
	switch {
	case line == "":
		return nil
	case !isLabelled && p.table != nil:
		return p.table.readLine(line, &p.room)
	case !isLabelled:
		if list := p.records[p.label]; strings.HasSuffix(list, ",") && len(list)+len(line) < longest {
			p.records[p.label] += line
		}
		return nil
	case label == "": // a comment
		return nil
	}
	if err := p.endTable(); err != nil {
		return err
	}
	if label == "TITLE" {
		p.records, p.paged = map[string]string{}, false
	}
	p.label = label
	p.records[label] = content[:min(len(content), longest)]
	if !startsTable(label) {
		return nil
	}
	var err error
	p.table, err = newTable(p.records, label)
	return err
}

// endTable makes a spectrum of the table, or adds it to the page before, as an imaginary part is to the real.
func (p *parser) endTable() error {
	t := p.table
	if t == nil {
		return nil
	}
	p.table = nil
	variables, err := t.finish()
	if err != nil || len(variables[0].Values) == 0 {
		return err
	}
	if p.paged && len(variables) == 2 {
		last := &p.spectra[len(p.spectra)-1]
		isNew := last.Variables[1].Name != variables[1].Name
		if len(last.Variables) == 2 && isNew && slices.Equal(last.Variables[0].Values, variables[0].Values) {
			last.Variables = append(last.Variables, variables[1])
			return nil
		}
	}
	p.paged = p.label == "DATATABLE"
	title := p.records["TITLE"]
	if p.paged {
		title = p.records["PAGE"]
	}
	p.spectra = append(p.spectra, Spectrum{cmp.Or(title, fmt.Sprint("Block ", len(p.spectra)+1)), variables})
	return nil
}
