package table

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/pithfit/pith/app/table/value"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/axis"
	"github.com/pithfit/pith/registry/censor"
)

// Extract is the data in a selection of columns.
type Extract struct {
	Data    *registry.Data // valid; it may share memory with the table
	Skipped []Skip         // the lines left out, in order; a line is listed for each replicate that it lacks
	Note    string         // a sentence on the error bars, or ""
	// LimitNotes are sentences on where limits with no number were put.
	LimitNotes []string

	rows       []int32 // nil if every row is used, once
	replicates []int32 // which column of y each value is from; nil if there is one
}

// Row is the row of the table that row i of the data came from. Replicates share a row.
func (e *Extract) Row(i int) int {
	if e.rows == nil {
		return i
	}
	return int(e.rows[i])
}

// Replicate is the place in [Selection.AllY] of the column that row i of the data came from.
func (e *Extract) Replicate(i int) int {
	if e.replicates == nil {
		return 0
	}
	return int(e.replicates[i])
}

// Extract gathers the rows that have a value in every selected column, and lists the others.
// The error is an [AmbiguityError] if one of the columns can be read two ways.
func (t *Table) Extract(s Selection) (*Extract, error) {
	return t.ExtractRows(s, nil)
}

// ExtractRows is Extract on some rows, in ascending order, such as a [Group]'s. Nil means all.
func (t *Table) ExtractRows(s Selection, rows []int32) (*Extract, error) {
	e, err := t.extract(s, rows)
	if err == nil {
		err = e.Data.Validate()
		if err != nil && len(e.Skipped) > 0 {
			first := e.Skipped[0]
			err = fmt.Errorf("%w (%d skipped; on line %d, %s)", err, len(e.Skipped), first.Line, first.Reason)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", t.Name, err)
	}
	return e, nil
}

func (t *Table) extract(s Selection, rows []int32) (*Extract, error) {
	if t.Sequence != nil {
		return &Extract{Data: registry.NewSequence(t.Sequence.Bits, t.Sequence.Symbols), Skipped: t.Skipped}, nil
	}
	for _, place := range s.Used() {
		if place < 0 || place >= len(t.Columns) {
			return nil, &ChoiceError{fmt.Sprintf("there is no column %d", place+1)}
		} else if ambiguity := t.Columns[place].Ambiguity; ambiguity != nil {
			return nil, ambiguity
		}
	}
	if s.Sequence {
		return t.extractSequence(&t.Columns[s.Y], rows)
	}
	t, width, err := t.withClasses(s)
	if err != nil {
		return nil, err
	}
	if s.Series {
		return t.extractSeries(s, rows)
	}
	return t.extractCurve(s, rows, width)
}

func (t *Table) extractSequence(y *Column, rows []int32) (*Extract, error) {
	alphabet := y.Alphabet()
	if alphabet == nil {
		const problem = "%s is no sequence, which has from 2 to %d different words or whole numbers"
		return nil, fmt.Errorf(problem, value.Quote(y.Name), registry.MaxSymbols)
	}
	e, values := t.gather(nil, []*Column{t.coded(y, alphabet)}, rows)
	codes := make([]byte, len(values))
	for i, v := range values {
		codes[i] = byte(v)
	}
	e.Data = registry.NewSequence(codes, alphabet)
	e.Data.YName = y.Name
	e.Data.Lines = pick(t.Lines, e.rows)
	return e, nil
}

// coded is a column with each symbol's place in an alphabet as its value.
func (t *Table) coded(c *Column, alphabet []string) *Column {
	return &Column{Name: c.Name, Texts: c.Texts, Values: c.Codes(alphabet, t.Len())}
}

func (t *Table) extractCurve(s Selection, rows []int32, width float64) (*Extract, error) {
	var shared []*Column // all but y
	var axes axis.Axes
	for _, place := range s.X {
		c, own, err := t.regressor(place)
		if err != nil {
			return nil, err
		}
		shared, axes = append(shared, c), append(axes, own)
	}
	readings := t.YReadings(s, rows)
	if readings.hasLimits() {
		t = t.withReadings(s, readings)
	}
	ys, err := t.responses(s)
	if err != nil {
		return nil, err
	}
	roles := slices.DeleteFunc(Roles(), func(role Role) bool { return !s.Has(role.Key) })
	labels := make([][]string, len(roles))
	for i, role := range roles {
		c, names, err := t.roleColumn(role, s.Place(role.Key), ys)
		if err != nil {
			return nil, err
		}
		shared, labels[i] = append(shared, c), names
	}

	e, y := t.gather(shared, ys, rows)
	d := &registry.Data{Y: y, XAxes: axes, YName: t.yName(s), Lines: pick(t.Lines, e.rows)}
	e.Data = d
	if readings.hasLimits() {
		e.storeLimits(readings)
	}
	for i, x := range s.X {
		d.X = append(d.X, pick(shared[i].Values, e.rows))
		d.XNames = append(d.XNames, t.Columns[x].Name)
		d.XSources = append(d.XSources, t.sourcesOf(x)...)
	}
	if len(s.X) == 0 {
		d.X, d.XNames = [][]float64{e.rowNumbers(rows)}, []string{RowNumber}
	}
	for i, role := range roles {
		c := shared[len(s.X)+i]
		values := pick(c.Values, e.rows)
		if role.store == nil {
			d.Roles = withEntry(d.Roles, registry.Role(role.Key), registry.Column{Name: c.Name, Values: values, Labels: labels[i]})
		} else if err := role.store(d, values); err != nil {
			return nil, err
		}
	}
	if s.Sample {
		return e, finishSample(d, width)
	}
	if err := censor.Check(d); err != nil {
		return nil, err
	}
	if err := t.carryErrorBars(s, e); err != nil {
		return nil, err
	}
	return e, t.carryBarsOfX(s, e)
}

func (t *Table) noNumbers(c *Column) error {
	var names []string
	for _, i := range t.columnsThat((*Column).Numeric) {
		names = append(names, value.Quote(t.Columns[i].Name))
	}
	return fmt.Errorf("%s holds no numbers; the columns that do are %s", value.Quote(c.Name), cmp.Or(list(names), "none"))
}

// rowNumbers gives each point the place of its row among some rows, from 1. Nil stands for all rows.
func (e *Extract) rowNumbers(rows []int32) []float64 {
	numbers := make([]float64, len(e.Data.Y))
	for i := range numbers {
		place := e.Row(i)
		if rows != nil {
			place, _ = slices.BinarySearch(rows, e.rows[i])
		}
		numbers[i] = float64(place + 1)
	}
	return numbers
}

// gather takes each value of ys, a row at a time, if the row has a value in every shared column. Nil stands for
// all rows. The extract has no data yet.
func (t *Table) gather(shared, ys []*Column, rows []int32) (e *Extract, y []float64) {
	e = &Extract{}
	count := len(rows)
	if rows == nil {
		count = t.Len()
		e.Skipped = slices.Clone(t.Skipped)
		hasGap := func(c *Column) bool { return slices.ContainsFunc(c.Values, math.IsNaN) }
		if len(ys) == 1 && !hasGap(ys[0]) && !slices.ContainsFunc(shared, hasGap) {
			return e, ys[0].Values
		}
	}
	e.rows = make([]int32, 0, count*len(ys))
	y = make([]float64, 0, count*len(ys))
	said := reasons{}
	for row := range count {
		if rows != nil {
			row = int(rows[row])
		}
		skip := func(c *Column) {
			e.Skipped = append(e.Skipped, Skip{Line: int(t.Lines[row]), Reason: said.of(c, row)})
		}
		if at := slices.IndexFunc(shared, func(c *Column) bool { return math.IsNaN(c.Values[row]) }); at >= 0 {
			skip(shared[at])
			continue
		}
		for replicate, c := range ys {
			if math.IsNaN(c.Values[row]) {
				skip(c)
				continue
			}
			if len(ys) > 1 {
				e.replicates = append(e.replicates, int32(replicate))
			}
			e.rows = append(e.rows, int32(row))
			y = append(y, c.Values[row])
		}
	}
	slices.SortStableFunc(e.Skipped, func(a, b Skip) int { return cmp.Compare(a.Line, b.Line) })
	return e, y
}

// reasons words why cells have no value, once for all that are alike.
type reasons map[gap]string

type gap struct {
	column *Column
	text   string
}

func (r reasons) of(c *Column, row int) string {
	key := gap{c, c.Texts.At(row)}
	if _, said := r[key]; !said {
		what := value.Quote(key.text)
		if key.text == "" || key.text == undefined {
			what = cmp.Or(key.text, "empty")
		}
		r[key] = value.Shorten(c.Name) + " is " + what
	}
	return r[key]
}

func pick[T any](all []T, rows []int32) []T {
	if rows == nil {
		return all
	}
	picked := make([]T, len(rows))
	for i, row := range rows {
		picked[i] = all[row]
	}
	return picked
}
