package jcamp

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/table/grid"
	"github.com/pithfit/pith/app/table/value"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/registry/lazy"
)

// table is a table that is being read.
type table struct {
	variables []variable
	count     float64 // of points, or NaN if the file does not say
	isSeries  bool    // each line has one x, and then many y

	check      bool       // the last line ended in a difference, so the next repeats its last y
	failed     bool       // and it did not, which only the table's last line may do
	head, tail lineOfData // the first and the latest line
}

// lineOfData is the x that a line gives, and the place of its first point.
type lineOfData struct {
	x     float64
	point int
}

// variable is a Variable as the file stores it. What the file does not say is NaN.
type variable struct {
	Variable
	factor, first, last, step float64
}

var (
	seriesForm = lazy.Regexp(`^\((\w+)\+\+\((\w+)\.\.+\w+\)`)
	pointsForm = lazy.Regexp(`^\(([A-Z]{2,4})(\.\.+[A-Z]+)?\)`)
)

// newTable starts the table under the record with a label.
func newTable(records map[string]string, label string) (*table, error) {
	form := strings.ToUpper(strings.ReplaceAll(records[label], " ", ""))
	t := &table{count: number(records["NPOINTS"])}
	var symbols []string
	if parts := seriesForm().FindStringSubmatch(form); parts != nil {
		symbols, t.isSeries = parts[1:], true
	} else if parts := pointsForm().FindStringSubmatch(form); parts != nil {
		symbols = strings.Split(parts[1], "")
	} else {
		return nil, fmt.Errorf("JCAMP-DX data of the form %s cannot be read", value.Quote(records[label]))
	}
	for _, symbol := range symbols {
		if label == "DATATABLE" {
			t.variables = append(t.variables, pagedVariable(records, symbol))
		} else {
			t.variables = append(t.variables, plainVariable(records, symbol))
		}
	}
	if size := number(listed(records, "VARDIM", symbols[1])); label == "DATATABLE" && t.isSeries && size > 0 {
		t.count = size
	}
	if t.count > grid.MaxRows {
		return nil, grid.ErrTooLong
	}
	return t, nil
}

func plainVariable(records map[string]string, symbol string) variable {
	return variable{
		Variable: Variable{Name: cmp.Or(records[symbol+"LABEL"], strings.ToLower(symbol)), Unit: records[symbol+"UNITS"]},
		factor:   number(records[symbol+"FACTOR"]),
		first:    number(records["FIRST"+symbol]),
		last:     number(records["LAST"+symbol]),
		step:     number(records["DELTA"+symbol]),
	}
}

func pagedVariable(records map[string]string, symbol string) variable {
	item := func(label string) string { return listed(records, label, symbol) }
	return variable{
		Variable: Variable{Name: cmp.Or(item("VARNAME"), symbol), Unit: item("UNITS")},
		factor:   number(item("FACTOR")),
		first:    number(item("FIRST")),
		last:     number(item("LAST")),
		step:     math.NaN(),
	}
}

// listed is a variable's item in one of the lists that head NTUPLES.
func listed(records map[string]string, label, symbol string) string {
	at := slices.Index(strings.Split(strings.ToUpper(strings.ReplaceAll(records["SYMBOL"], " ", "")), ","), symbol)
	if items := strings.Split(records[label], ","); at >= 0 && at < len(items) {
		return value.Trim(items[at])
	}
	return ""
}

// number reads the value of a record, or gives NaN. Some instruments write a decimal comma.
func number(content string) float64 {
	v, _, form := value.LeadingNumber(strings.Replace(content, ",", ".", 1), 0, '.')
	if form == value.NotNumber {
		return math.NaN()
	}
	return v
}

// readLine takes a line of data, and counts its values against the room that is left.
func (t *table) readLine(line string, room *int) error {
	if !t.isSeries {
		return t.readPoints(line, room)
	}
	if t.failed {
		return errors.New("the line before does not carry on from the one above it, so the compressed data are damaged")
	}
	values, endsInDifference, err := unpack(line, min(*room/2, grid.MaxRows)+2)
	if err != nil || len(values) < 2 {
		return err
	}
	y := &t.variables[1].Values
	t.tail = lineOfData{values[0], len(*y)}
	values = values[1:]
	if t.check {
		previous := (*y)[len(*y)-1]
		t.failed = math.Abs(values[0]-previous) > 1e-9*max(1, math.Abs(previous))
		t.tail.point--
		values = values[1:]
		if t.failed && len(values) > 0 {
			return errors.New("it does not carry on from the line above, so the compressed data are damaged")
		}
	}
	if len(*y) == 0 {
		t.head = t.tail
	}
	t.check = endsInDifference
	*y = append(*y, values...)
	return spend(room, 2*len(values))
}

func spend(room *int, values int) error {
	*room -= values
	if *room < 0 {
		return grid.ErrTooLong
	}
	return nil
}

// readPoints takes a line of whole points, such as "50, 2.5; 51, 9.3".
func (t *table) readPoints(line string, room *int) error {
	cells := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t,;()", r) })
	if len(cells)%len(t.variables) != 0 {
		return fmt.Errorf("%s does not hold points of %d values each", value.Quote(line), len(t.variables))
	}
	for i, cell := range cells {
		n := value.ReadNumber(cell, '.')
		isMultiplicity := i%len(t.variables) >= 2
		if !n.IsBare() && cell != "?" && !isMultiplicity {
			return fmt.Errorf("%s is not a number", value.Quote(cell))
		}
		v := &t.variables[i%len(t.variables)]
		v.Values = append(v.Values, n.Value)
	}
	return spend(room, len(cells))
}

// finish returns the variables in their real units.
func (t *table) finish() ([]Variable, error) {
	count := len(t.variables[1].Values)
	if t.isSeries && t.count > 0 && float64(count) != t.count {
		return nil, fmt.Errorf("the JCAMP-DX table should have %s points, and has %d", tree.Decimal(t.count), count)
	}
	var variables []Variable
	for _, v := range t.variables {
		for i := range v.Values {
			v.Values[i] = v.scale(v.Values[i])
		}
		variables = append(variables, v.Variable)
	}
	if !t.isSeries || count == 0 {
		return variables, nil
	}
	first, step := t.spacing(count)
	if math.IsNaN(first+step) || math.IsInf(first+step*float64(count), 0) {
		return nil, errors.New("the JCAMP-DX table does not give its first and last x")
	}
	variables[0].Values = make([]float64, count)
	for i := range count {
		variables[0].Values[i] = value.Step(first, step, i)
	}
	return variables, nil
}

func (v *variable) scale(stored float64) float64 {
	if math.IsNaN(v.factor) || v.factor == 1 {
		return stored
	}
	if scaled := stored * v.factor; !math.IsInf(scaled, 0) {
		return value.Tidy(scaled)
	}
	return math.NaN()
}

// spacing goes by the first and last x if it can, since the step and the x on each line are often rounded.
func (t *table) spacing(count int) (first, step float64) {
	x := &t.variables[0]
	first = x.first
	if math.IsNaN(first) {
		first = x.scale(t.head.x)
	}
	switch {
	case count == 1:
		return first, 0
	case !math.IsNaN(x.last) && t.count > 0:
		return first, (x.last - first) / float64(count-1)
	case t.tail.point > 0:
		return first, (x.scale(t.tail.x) - first) / float64(t.tail.point)
	case !math.IsNaN(x.step):
		return first, x.step
	}
	return first, (x.last - first) / float64(count-1)
}
