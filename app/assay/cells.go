package assay

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/table/value"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/registry/lazy"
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

var (
	nameHeading    = lazy.Regexp(`(?i)^(?:(?:sample|unknown|patient|subject|animal)[\s_.-]*)?(?:id|name|no\.?|number|#|wells?)?$`)
	summaryHeading = lazy.Regexp(`(?i)(?:^|[^a-z])(?:mean|average|avg|sd|stdev|sem|cv)(?:$|[^a-z])`)
	replicateMark  = lazy.Regexp(`(?i)[\s_.#(-]*(?:(?:replicate|rep)[\s_.#-]*)?(?:\d{1,2}|\b[a-f])?\)?$`)
)

// ReadCells makes a row of each line of some copied cells. Their headings, if they have any, say which columns name
// the samples and which has the dilutions. Columns that could not be replicates are refused, and never averaged.
func ReadCells(cells [][]string) (rows []Row, err error) {
	headings, columns := columnsOf(cells)
	parts := make([]part, len(columns))
	for i, column := range columns {
		parts[i] = partOf(headings[i], column)
	}
	if !slices.Contains(parts, reading) { // the means are all that there is
		isMean := func(h string) bool {
			return strings.Contains(strings.ToLower(h), "mean") || strings.HasPrefix(strings.ToLower(h), "av")
		}
		if at := slices.IndexFunc(headings, isMean); at >= 0 {
			parts[at] = reading
		}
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
	return rows, nil
}

// HasHeadings reports whether the first of several lines has words over the numbers of the others.
func HasHeadings(cells [][]string) bool {
	if len(cells) < 2 {
		return false
	}
	if slices.ContainsFunc(cells[0], NamesDilution) {
		return true
	}
	isWord := func(cell string) bool { return value.Trim(cell) != "" && !value.IsMissing(cell) }
	for i, cell := range cells[0][:min(len(cells[0]), len(cells[1]))] {
		if isWord(cell) && isReading(cells[1][i]) {
			return !slices.ContainsFunc(cells[0], isReading)
		}
	}
	return false
}

func isReading(cell string) bool {
	cell = value.Trim(cell)
	return value.ReadNumber(cell, '.').IsBare() || strings.IndexAny(cell, "<>≤≥") == 0
}

// columnsOf gives columns of one length, less those that are empty.
func columnsOf(cells [][]string) (headings []string, columns [][]string) {
	var head []string
	if HasHeadings(cells) {
		head, cells = cells[0], cells[1:]
	}
	at := func(row []string, i int) string {
		if i >= len(row) {
			return ""
		}
		return value.Trim(row[i])
	}
	for i := 0; slices.ContainsFunc(cells, func(row []string) bool { return i < len(row) }); i++ {
		var column []string
		for _, row := range cells {
			column = append(column, at(row, i))
		}
		if strings.Join(column, "") != "" {
			headings, columns = append(headings, at(head, i)), append(columns, column)
		}
	}
	return headings, columns
}

func partOf(heading string, cells []string) part {
	isWrittenDilution := func(cell string) bool {
		factor, err := ParseDilution(cell)
		return err == nil && factor > 0 && !isReading(cell) && !strings.HasPrefix(cell, "X") // X1 is a name
	}
	switch {
	case NamesDilution(heading), heading == "" && slices.ContainsFunc(cells, isWrittenDilution):
		return dilution
	case heading != "" && nameHeading().MatchString(heading), !slices.ContainsFunc(cells, isReading):
		return name
	case summaryHeading().MatchString(heading):
		return summary
	}
	return reading
}

// checkReadings sees that the columns of readings could be replicates. Among those with no headings, it finds the one
// that has dilutions.
func checkReadings(headings []string, columns [][]string, parts []part) error {
	var readings, odd []int
	for i, part := range parts {
		if part == reading {
			readings = append(readings, i)
		}
	}
	stem := func(i int) string { return strings.ToLower(replicateMark().ReplaceAllString(headings[i], "")) }
	for _, i := range readings {
		if first := readings[0]; headings[i] != "" && stem(i) != stem(first) {
			return fmt.Errorf("the columns %.30q and %.30q do not look like replicates; head them alike, or copy only the names, "+
				"dilutions and readings", headings[first], headings[i])
		}
		others := slices.DeleteFunc(slices.Clone(readings), func(other int) bool { return other == i })
		agrees := func(other int) bool { return agree(columns[i], columns[other]) }
		if headings[i] == "" && len(others) > 0 && areFactors(columns[i]) && !slices.ContainsFunc(others, agrees) {
			odd = append(odd, i)
		}
	}
	switch {
	case len(odd) == 0:
	case len(odd) > 1 || slices.Contains(parts, dilution) || counts(columns[odd[0]]):
		return fmt.Errorf("the column that starts with %s may be dilutions, names or readings; copy the headings too, "+
			"such as Sample, Dilution and OD", columns[odd[0]][0])
	default:
		parts[odd[0]] = dilution
	}
	if at := slices.Index(parts, dilution); slices.Contains(parts[at+1:], dilution) {
		return errors.New("two columns have dilutions; copy one, with the whole factor")
	}
	return nil
}

func numberOf(cell string) float64 { return value.ReadNumber(cell, '.').Value }

// areFactors reports whether cells could be dilutions: numbers from 1 up that have few digits, as 2.5 and 12800 have.
func areFactors(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool {
		v := numberOf(cell)
		return cell != "" && !(v >= 1 && 2*v == math.Round(2*v))
	})
}

// counts reports whether cells go up in ones, as the numbers of samples do.
func counts(cells []string) bool {
	for i, cell := range cells {
		if numberOf(cell) != numberOf(cells[0])+float64(i) {
			return false
		}
	}
	return len(cells) > 2
}

// agree reports whether a column that could be dilutions is as close to another as replicates are, in most rows.
// Beside readings that have decimals, it must be very close.
func agree(factors, other []string) bool {
	widest := 1.1
	if areFactors(other) {
		widest = 2
	}
	near, both := 0, 0
	for i := range factors {
		if a, b := numberOf(factors[i]), numberOf(other[i]); !math.IsNaN(a + b) {
			both++
			if max(a, b) < widest*min(a, b) && (a != 1 || b == 1) {
				near++
			}
		}
	}
	return 2*near > both || both == 0
}
