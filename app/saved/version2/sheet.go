package version2

// Sheet is what the window needs to go on editing the table. It decides no result.
type Sheet struct {
	Table    *Table         `json:"table,omitempty"`    // as it is edited, if the analysis has it stacked
	Formulas map[int]string `json:"formulas,omitempty"` // the expression of each calculated column, by its place
	Stack    []int          `json:"stack,omitempty"`    // the places of the columns that together are y
}
