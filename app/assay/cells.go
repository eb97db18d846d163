package assay

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/pithfit/pith/app/table/value"
	"github.com/pithfit/pith/models/formula/tree"
)

// Row is an unknown as a line of a table, in the user's own words.
type Row struct {
	Name, Dilution string
	Readings       []string
}

// RowOf is the row of an item that [Parse] reads.
func RowOf(item string) (Row, error) {
	u, err := Parse(item)
	row := Row{Name: u.Name}
	if u.Dilution > 0 {
		row.Dilution = tree.Decimal(u.Dilution)
	}
	for i, y := range u.Y {
		side := ""
		if i < len(u.Sides) {
			side = u.Sides[i].String()
		}
		row.Readings = append(row.Readings, side+tree.Decimal(y))
	}
	return row, err
}

// Item writes a row for [Parse]. It is "" for a row with no reading.
func (r Row) Item() (string, error) {
	var readings []string
	for _, cell := range r.Readings {
		switch number := value.ReadNumber(value.Trim(cell), '.'); {
		case value.Trim(cell) == "" || value.IsMissing(cell):
		case number.Form == value.LooseComma:
			return "", fmt.Errorf("the comma in %s may mark thousands or decimals; leave it out, or write a point", cell)
		case number.IsBare():
			readings = append(readings, tree.Decimal(number.Value))
		default:
			readings = append(readings, strings.ReplaceAll(value.Trim(cell), ",", ".")) // a limit, or to be refused by name
		}
	}
	if readings == nil {
		return "", nil
	}
	item := readings[0]
	if len(readings) > 1 {
		item = "mean(" + strings.Join(readings, ", ") + ")"
	}
	if name := value.Trim(strings.ReplaceAll(r.Name, ",", " ")); name != "" {
		if strings.Count(name, "(") != strings.Count(name, ")") || strings.Count(name, "[") != strings.Count(name, "]") {
			return "", fmt.Errorf("the name %.40q has a bracket that is not closed", name)
		}
		item = name + "=" + item
	}
	dilution, err := ParseDilution(r.Dilution)
	if err != nil {
		return "", err
	} else if dilution > 0 {
		item += " diluted " + tree.Decimal(dilution)
	}
	_, err = Parse(item)
	return item, err
}

// Items writes those of some rows that have a reading.
func Items(rows []Row) (items []string, _ error) {
	for i, row := range rows {
		item, err := row.Item()
		if err != nil {
			return nil, fmt.Errorf("row %d: %w", i+1, err)
		} else if item != "" {
			items = append(items, item)
		}
	}
	return items, nil
}

// part is what a column of copied cells holds.
type part int

const (
	reading part = iota
	name
	dilution
	summary // of the readings, and so not one of them
)

// ReadCells makes a row of each line of some copied cells. Their headings, if they have any, say which columns name
// the samples and which has the dilutions. Columns that could not be replicates are refused, and never averaged.
func ReadCells(cells [][]string) (rows []Row, err error) {
	if err := checkFirstRow(cells); err != nil {
		return nil, err
	}
	headings, columns := columnsOf(cells)
	parts := make([]part, len(columns))
	for i, column := range columns {
		parts[i] = partOf(headings[i], column, i == 0)
	}
	if err := placeMeans(headings, columns, parts); err != nil {
		return nil, err
	}
	if err := checkReadings(headings, columns, parts); err != nil {
		return nil, err
	}
	for i, column := range columns {
		rows = append(rows, make([]Row, len(column)-len(rows))...)
		for j, cell := range column {
			switch row := &rows[j]; parts[i] {
			case name:
				row.Name = strings.TrimSpace(row.Name + " " + cell)
			case dilution:
				row.Dilution = cell
			case reading:
				row.Readings = append(row.Readings, cell)
			case summary:
			}
		}
	}
	for j := 1; j < len(rows); j++ {
		if rows[j].Name+rows[j].Dilution == "" && strings.Join(rows[j].Readings, "") != "" && rows[j-1].Name != "" && rows[j-1].Dilution != "" {
			return nil, fmt.Errorf("the row under %.30q has no name and no dilution; if it is a replicate, put it beside the first", rows[j-1].Name)
		}
	}
	return rows, nil
}

// placeMeans takes any column of means for the readings if there are no others, and otherwise sees that it is theirs.
func placeMeans(headings []string, columns [][]string, parts []part) error {
	const rounding = 0.05
	at := slices.IndexFunc(headings, meanHeading().MatchString)
	if at < 0 || parts[at] != summary {
		return nil
	}
	first := slices.Index(parts, reading)
	if first < 0 {
		parts[at] = reading
		return nil
	}
	far := 0
	for row, cell := range columns[at] {
		var own []string
		for i, column := range columns {
			if parts[i] == reading {
				own = append(own, column[row])
			}
		}
		if mean := stat.Mean(numbersIn([][]string{own}), nil); math.Abs(mean-numberOf(cell)) > rounding*math.Abs(mean) {
			far++
		}
	}
	if 2*far > len(columns[at]) {
		return fmt.Errorf("%.30q is not the mean of %.30q and its like; copy only the names, the dilutions and one kind of reading", headings[at], headings[first])
	}
	return nil
}

func isReading(cell string) bool {
	cell = value.Trim(cell)
	return value.ReadNumber(cell, '.').IsBare() || strings.IndexAny(cell, "<>≤≥") == 0
}

func cellAt(row []string, i int) string {
	if i >= len(row) {
		return ""
	}
	return value.Trim(row[i])
}

// columnsOf gives columns of one length, less those that are empty.
func columnsOf(cells [][]string) (headings []string, columns [][]string) {
	var head []string
	if HasHeadings(cells) {
		head, cells = cells[0], cells[1:]
	}
	for i := 0; slices.ContainsFunc(cells, func(row []string) bool { return i < len(row) }); i++ {
		var column []string
		for _, row := range cells {
			column = append(column, cellAt(row, i))
		}
		if strings.Join(column, "") != "" {
			headings, columns = append(headings, cellAt(head, i)), append(columns, column)
		}
	}
	return headings, columns
}

func partOf(heading string, cells []string, isFirst bool) part {
	// A word such as OVER stands for a reading, but LLOQ at the start of a row names a control.
	hasReadings := slices.ContainsFunc(cells, isReading) || !isFirst && slices.ContainsFunc(cells, value.IsLimit)
	isWrittenDilution := func(cell string) bool {
		factor, err := ParseDilution(cell)
		return err == nil && factor > 0 && !isReading(cell) && !strings.HasPrefix(cell, "X") // X1 is a name
	}
	switch {
	case NamesDilution(heading), heading == "" && slices.ContainsFunc(cells, isWrittenDilution):
		return dilution
	case heading != "" && nameHeading().MatchString(heading), !hasReadings:
		return name
	case summaryHeading().MatchString(heading):
		return summary
	}
	return reading
}

// checkReadings sees that the columns of readings could be replicates, and that at most one has dilutions.
func checkReadings(headings []string, columns [][]string, parts []part) error {
	if at := slices.Index(parts, dilution); slices.Contains(parts[at+1:], dilution) {
		return errors.New("two columns have dilutions; copy one, with the whole factor")
	}
	var named []string
	var readings [][]string
	for i, part := range parts {
		if part == reading {
			named, readings = append(named, headings[i]), append(readings, columns[i])
		}
	}
	isBlank := func(heading string) bool { return heading == "" }
	if err := checkHeadings(slices.DeleteFunc(slices.Clone(named), isBlank)); err != nil {
		return err
	}
	if slices.Contains(named, "") {
		return checkUnheaded(readings)
	}
	for i, own := range readings { // S1 and S2, or IL-4 and IL-5, are numbered as replicates are
		if others := slices.Delete(slices.Clone(readings), i, i+1); named[0] != named[len(named)-1] && !namesReadings().MatchString(named[i]) && disagrees(own, others) {
			return fmt.Errorf("%.30q is too far from the other columns to be their replicate; give each sample a row, or head replicates as OD 1 and OD 2", named[i])
		}
	}
	return nil
}
