package wells

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/app/table/value"
	"github.com/pithfit/pith/models/formula/tree"
)

// Plate is some readings, and what is to be made of them.
type Plate struct {
	// Readings has a row for each well, with its name in the first column, and a column for each grid of readings.
	Readings *table.Table
	Grid     int // the column to use, or EveryGrid
	Layout
	Subtract  bool // the mean of the blanks
	Normalise bool // to the means of the controls
}

// EveryGrid takes each column of readings for a further day's plate, with its own blanks and controls.
const EveryGrid = 0

// ErrNoLayout is why a plate cannot be fitted until it has a series.
var ErrNoLayout = errors.New("mark its standards or doses")

// New makes a plate, with no layout, of a table that has a column of wells and some of numbers.
func New(t *table.Table) (Plate, error) {
	at := slices.IndexFunc(t.Columns, func(c table.Column) bool { return namesWells(&c, t.Len()) })
	if at < 0 {
		return Plate{}, fmt.Errorf("%s has neither a grid of 96 or 384 wells, nor a column that names each well once", t.Name)
	}
	readings := &table.Table{Name: t.Name, Sheet: t.Sheet, Sheets: t.Sheets, HiddenSheets: t.HiddenSheets, Lines: t.Lines, Notes: t.Notes}
	readings.Columns = []table.Column{t.Columns[at]}
	for _, c := range t.Columns[at+1:] {
		if c.Kind == table.KindNumber && !c.Hidden && !c.Index {
			readings.Columns = append(readings.Columns, c)
		}
	}
	if len(readings.Columns) == 1 {
		return Plate{}, fmt.Errorf("%s has no readings beside its wells", t.Name)
	}
	return Plate{Readings: readings, Grid: 1}, nil
}

func namesWells(c *table.Column, rows int) bool {
	seen := map[Well]bool{}
	for row := range rows {
		w, err := ParseWell(c.Texts.At(row))
		if err != nil || seen[w] {
			return false
		}
		seen[w] = true
	}
	return rows > 0
}

// Validate says why p is not a plate that this package could have made, or returns nil.
func (p Plate) Validate() error {
	t := p.Readings
	if len(t.Columns) < 2 || p.Grid < 0 || p.Grid >= len(t.Columns) || !namesWells(&t.Columns[0], t.Len()) ||
		slices.ContainsFunc(t.Columns[1:], func(c table.Column) bool { return !c.Numeric() }) {
		return errors.New("the plate has no readings")
	}
	for _, mark := range p.Marks {
		if err := mark.Check(); err != nil {
			return err
		}
	}
	return nil
}

// Using returns the plate with a layout, and with whichever of the steps that has the wells for.
func (p Plate) Using(l Layout) Plate {
	p.Layout, p.Subtract, p.Normalise = l, l.Has(Blank), l.Has(Full)
	return p
}

// Rows gives each well's row of the readings.
func (p Plate) Rows() map[Well]int {
	rows := map[Well]int{}
	for row, name := range p.Readings.Columns[0].Texts.All() {
		w, _ := ParseWell(name) // New has checked them
		rows[w] = row
	}
	return rows
}

// Whole is all the wells of a plate of 96, or else of 384.
func (p Plate) Whole() Block {
	small := Block{Last: Well{7, 11}}
	for w := range p.Rows() {
		if !small.Holds(w) {
			return Block{Last: Well{mostRows - 1, mostColumns - 1}}
		}
	}
	return small
}

// Check says why the plate cannot be fitted as it is laid out, or returns nil.
func (p Plate) Check() error {
	whole := p.Whole()
	outside := slices.DeleteFunc(p.Wells(Roles()...), whole.Holds)
	switch {
	case len(outside) > 0:
		return fmt.Errorf("the layout has the well %s, which this plate of %d does not", outside[0], len(whole.Wells()))
	case !p.Has(Series):
		return fmt.Errorf("%s is a plate of %d wells; %w", p.Readings.Name, len(whole.Wells()), ErrNoLayout)
	case p.Has(Sample) && len(p.Names(Series)) > 1:
		return errors.New("samples are read off one series of standards, and the plate has several; give them one name, or lay out each in an analysis of its own")
	}
	series := p.Names(Series)
	for _, w := range p.Wells(Blank, Zero, Full) {
		if name := p.Marks[w].Name; name != "" && !slices.Contains(series, name) {
			return fmt.Errorf("the %s in %s is for the series %q, which the plate does not have", p.Marks[w].Role, w, name)
		}
	}
	return nil
}

// digits is as many as are kept of what is worked out, which is more than any reader gives.
const digits = 8

// scale is how the readings of one series in one grid become responses: (reading − origin) × factor.
type scale struct {
	origin, factor float64
	told           string
}

func (p Plate) scaleOf(grid int, series string) (s scale, err error) {
	s.factor = 1
	base := Blank
	if p.Normalise && len(p.For(series, Zero)) > 0 {
		base = Zero // the blank cancels
	}
	if p.Subtract || base == Zero {
		if s.origin, s.told, err = p.meanOf(base, grid, series); err != nil {
			return s, err
		}
	}
	if !p.Normalise {
		s.told = "The blank, " + s.told + ", was subtracted."
		return s, nil
	}
	full, told, err := p.meanOf(Full, grid, series)
	if err != nil {
		return s, err
	} else if full == s.origin {
		return s, errors.New("the 100% controls read the same as 0%, so nothing can be normalised to them")
	}
	if s.told == "" {
		s.told = "a reading of 0"
	}
	s.factor, s.told = 100/(full-s.origin), "0% is "+s.told+", and 100% is "+told+"."
	return s, nil
}

// meanOf refuses a well that is past a limit, since the others alone would give a mean that is biased.
func (p Plate) meanOf(role Role, grid int, series string) (mean float64, told string, _ error) {
	var values []float64
	c, rows := &p.Readings.Columns[grid], p.Rows()
	for _, w := range p.For(series, role) {
		switch row, read := rows[w]; {
		case !read:
		case !math.IsNaN(c.Values[row]):
			values = append(values, c.Values[row])
		case !value.IsMissing(c.Texts.At(row)) && c.Texts.At(row) != "":
			return 0, "", fmt.Errorf("the %s in %s reads %.20q, so there is no mean; mark it as unused to do without it", role, w, c.Texts.At(row))
		}
	}
	if values == nil {
		return 0, "", fmt.Errorf("the series %q has no %s with a reading", series, role)
	}
	mean, deviation := stat.MeanStdDev(values, nil)
	if len(values) == 1 {
		return mean, prose.Number(mean, 4) + " (1 well)", nil
	}
	return mean, fmt.Sprintf("%s (mean of %d wells, SD %s)", prose.Number(mean, 4), len(values), prose.Number(deviation, 2)), nil
}

// responses scales a grid as a calculated column is scaled, so that a reading past a limit stays a limit.
func (p Plate) responses(grid int, series string) (table.Column, string, error) {
	s, err := p.scaleOf(grid, series)
	if err != nil {
		return table.Column{}, "", err
	}
	c, err := p.Readings.Calculate(fmt.Sprintf("(`%d` - (%s)) * (%s)", grid+1, tree.Decimal(s.origin), tree.Decimal(s.factor)))
	for row, v := range c.Values {
		if math.Abs(v) < math.Abs(s.origin*s.factor)*math.Pow10(-digits) { // all that is left is the rounding of the mean
			v = 0
		}
		c.Values[row] = prose.Round(v, digits)
	}
	return c, s.told, err
}
