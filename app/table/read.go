package table

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"

	"github.com/pithfit/pith/app/table/grid"
	"github.com/pithfit/pith/app/table/jcamp"
	"github.com/pithfit/pith/app/table/layout"
	"github.com/pithfit/pith/app/table/prism"
	"github.com/pithfit/pith/app/table/symbols"
	"github.com/pithfit/pith/app/table/text"
	"github.com/pithfit/pith/app/table/value"
	"github.com/pithfit/pith/app/table/workbook"
)

// ReadFile reads the table in a text file, a workbook or a Prism file, whatever its extension.
// Every error names the file.
func ReadFile(ctx context.Context, path string, options Options) (*Table, error) {
	return read(ctx, path, options, func() ([]byte, error) { return loadFile(ctx, path) })
}

// Read reads the table in a stream such as standard input. The name is for messages.
func Read(ctx context.Context, source io.Reader, name string, options Options) (*Table, error) {
	return read(ctx, name, options, func() ([]byte, error) { return loadStream(ctx, source) })
}

// ReadText reads the table in pasted text. The name is for messages.
func ReadText(ctx context.Context, pasted, name string, options Options) (*Table, error) {
	return read(ctx, name, options, func() ([]byte, error) {
		if len(pasted) > MaxBytes {
			return nil, errTooLarge
		}
		return []byte(pasted), nil
	})
}

func read(ctx context.Context, name string, options Options, load func() ([]byte, error)) (*Table, error) {
	if err := options.Validate(); err != nil {
		return nil, err
	}
	var t *Table
	raw, err := load()
	if err == nil {
		t, err = fromBytes(ctx, raw, options)
	}
	if onPath, ok := errors.AsType[*fs.PathError](err); ok && onPath.Path == name {
		err = onPath.Err
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	t.Name = name
	t.IsPlate = t.IsPlate || options.Plate == SurelyPlate
	if t.IsPlate {
		return t, nil
	}
	t.dropMarkers()
	labelled := append(t.wantedLabels(options.Wanted), t.chosenFactors(options.Wanted)...)
	t.joinStrays(labelled, options.OnlyWanted)
	t.noteUnread(labelled)
	return t, nil
}

// fromBytes reads the table in raw, which it may change.
func fromBytes(ctx context.Context, raw []byte, options Options) (*Table, error) {
	if workbook.Is(raw) {
		return fromWorkbook(ctx, raw, options)
	}
	if prism.Is(raw) {
		return fromPrism(ctx, raw, options)
	}
	decoded, notes, err := text.Decode(raw)
	switch {
	case err != nil:
		return nil, err
	case jcamp.Is(decoded):
		return fromJCAMP(ctx, decoded, options)
	case options.Sheet != "":
		return nil, &ChoiceError{"it is not a workbook, so it has no sheet " + value.Quote(options.Sheet)}
	case value.Trim(decoded) == "":
		return nil, errors.New("it is empty")
	}
	if err := checkMarkup(decoded); err != nil {
		return nil, err
	}
	if t, err := fromString(text.Lines(decoded)); t != nil || err != nil {
		return t, err
	}
	t, err := fromText(ctx, decoded, options)
	if err != nil {
		return nil, err
	}
	t.Notes = append(notes, t.Notes...)
	return t, nil
}

// fromString reads lines that are only a string of symbols. For any others it returns nil.
func fromString(lines iter.Seq[string]) (*Table, error) {
	sequence, note, err := symbols.ReadString(lines)
	if sequence == nil {
		return nil, err
	}
	t := &Table{Sequence: sequence}
	if note != "" {
		t.Notes = []string{note}
	}
	return t, nil
}

func fromText(ctx context.Context, decoded string, options Options) (*Table, error) {
	cells, err := text.Divide(decoded, options.Decimal)
	if errors.Is(err, grid.ErrNoTable) {
		return fromWords(ctx, text.Lines(decoded))
	} else if err != nil {
		return nil, err
	}
	found, err := pickTable(ctx, cells, options)
	if err != nil {
		return nil, err
	}
	t := fromLayout(found, options)
	t.Notes = append(cells.Notes, t.Notes...)
	return t, nil
}

// fromWords reads lines that hold no numbers.
func fromWords(ctx context.Context, lines iter.Seq[string]) (*Table, error) {
	found, err := layout.FindWords(ctx, text.Words(lines))
	if err != nil {
		return nil, err
	}
	return fromLayout(found, Options{}), nil
}

func fromLayout(found *layout.Table, options Options) *Table {
	t := &Table{Columns: found.Columns, Lines: found.Lines, Skipped: found.Skipped, Notes: found.Notes, IsPlate: found.Wells}
	t.keepLabels(found, options)
	t.addBars(found.Errors)
	return t
}
