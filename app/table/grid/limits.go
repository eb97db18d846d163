package grid

import "errors"

// The limits on a source.
const (
	MaxRows    = 10_000_000
	MaxColumns = 16_384

	// MaxLines allows for the titles and footers of a file of MaxRows rows.
	MaxLines = MaxRows + 10_000

	// MaxSparseCells bounds rows × columns where most cells are not in the file at all, so that a
	// small file cannot ask for a huge table.
	MaxSparseCells = 20_000_000
)

// LimitError reports a source that is past one of the limits.
type LimitError struct {
	Limit string // such as "10,000,000 rows"
}

func (e *LimitError) Error() string { return "it is past the limit of " + e.Limit }

// The refusals that several stages give.
var (
	ErrTooLong   = &LimitError{"10,000,000 rows a file"}
	ErrTooWide   = &LimitError{"16,384 columns"}
	ErrTooSparse = &LimitError{"20,000,000 cells in a table that is mostly empty"}

	ErrNoTable = errors.New("it holds no table of numbers")
)
