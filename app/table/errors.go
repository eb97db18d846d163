package table

import (
	"fmt"
	"strconv"
	"strings"
)

// The limits on a source.
const (
	MaxBytes    = 1 << 30
	MaxRows     = 10_000_000
	MaxColumns  = 16_384
	MaxUnpacked = 512 << 20 // bytes in a workbook once it is unzipped

	// maxSparseCells bounds rows × columns where most cells are not in the file at all, so that a
	// small file cannot ask for a huge table.
	maxSparseCells = 20_000_000

	maxLine    = 64 << 20
	maxSymbols = 100_000_000
)

// LimitError reports a source that is past one of the limits.
type LimitError struct {
	Limit string // such as "10,000,000 rows"
}

func (e *LimitError) Error() string { return "it is past the limit of " + e.Limit }

func tooLarge() error  { return &LimitError{"1 GiB a file"} }
func tooLong() error   { return &LimitError{"10,000,000 rows a file"} }
func tooWide() error   { return &LimitError{"16,384 columns"} }
func tooSparse() error { return &LimitError{"20,000,000 cells in a table that is mostly empty"} }

// Setting names the field of [Options] that settles an ambiguity.
type Setting string

// The settings, spelt as the command line's flags are.
const (
	SettingDecimal   Setting = "decimal"
	SettingDateOrder Setting = "date-order"
)

// AmbiguityError reports a cell that can be read two ways, with nothing in the file to decide it.
// Reading returns it if the shape of the table is in doubt, and [Table.Extract] if a chosen column is.
// Read again with [Options.With] one of the Readings.
type AmbiguityError struct {
	Line     int       `json:"line"`
	Cell     string    `json:"cell"`
	Setting  Setting   `json:"setting"`
	Readings []Reading `json:"readings"`
}

// Reading is one way to read an ambiguous cell.
type Reading struct {
	Value   string `json:"value"`   // of the setting: "comma", "dmy"
	Meaning string `json:"meaning"` // what the cell then is: "1.234", "3 April 2024"
}

func (e *AmbiguityError) Error() string {
	var meanings []string
	for _, reading := range e.Readings {
		meanings = append(meanings, reading.Meaning)
	}
	return fmt.Sprintf("line %d: %s could be %s, and nothing in the file decides it",
		e.Line, quote(e.Cell), strings.Join(meanings, " or "))
}

// ChoiceError reports a column or sheet that was asked for and is not there. It is a fault in the
// call, not in the data. Its message lists what there is.
type ChoiceError struct {
	Problem string
}

func (e *ChoiceError) Error() string { return e.Problem }

// quote shows a user's text in a message: short, and with no control characters.
func quote(text string) string { return strconv.Quote(shorten(text)) }

func shorten(text string) string {
	const most = 40
	count := 0
	for at := range text {
		if count++; count > most {
			return text[:at] + "…"
		}
	}
	return text
}

// list joins items for a message, and stops before it gets long.
func list(items []string) string {
	size := 0
	for i, item := range items {
		if size += len(item) + 2; size > 600 {
			return fmt.Sprintf("%s and %d more", strings.Join(items[:i], ", "), len(items)-i)
		}
	}
	return strings.Join(items, ", ")
}
