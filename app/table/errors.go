package table

import (
	"fmt"
	"strings"

	"github.com/pithfit/pith/app/table/value"
)

// AmbiguityError reports a cell that can be read two ways, with nothing in the file to decide it.
// Reading returns it if the shape of the table is in doubt, and [Table.Extract] if a chosen column is.
// Read again with [Options.With] one of the Readings.
type AmbiguityError = value.AmbiguityError

// Reading is one way to read an ambiguous cell.
type Reading = value.Reading

// ChoiceError reports a column or sheet that was asked for and is not there. It is a fault in the
// call, not in the data. Its message lists what there is.
type ChoiceError struct {
	Problem string
}

func (e *ChoiceError) Error() string { return e.Problem }

func quoteAll(texts []string) []string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = value.Quote(text)
	}
	return quoted
}

// list joins items for a message, and stops before it gets long.
func list(items []string) string {
	const longest = 600
	size := 0
	for i, item := range items {
		if size += len(item) + len(", "); size > longest {
			return fmt.Sprintf("%s and %d more", strings.Join(items[:i], ", "), len(items)-i)
		}
	}
	return strings.Join(items, ", ")
}
