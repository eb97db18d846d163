package table

import (
	"fmt"
	"math"
	"slices"

	"github.com/pithfit/pith/app/table/value"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/rowset"
	"github.com/pithfit/pith/registry/series"
)

// HasSeries reports whether the columns of y are several series, and not replicates of one.
func (s Selection) HasSeries() bool { return s.Series && len(s.Replicates) > 0 }

// Curves reports whether the data are drawn against one x, which any others only part into tracks.
func (s Selection) Curves() bool { return len(s.X) <= 1 || s.Series }

// Clock picks the first of some columns that is headed as a time, or returns None.
func (t *Table) Clock(among []int) int {
	for _, names := range []func(*Column) bool{namesClock, namesTime} {
		if at := slices.IndexFunc(among, func(place int) bool { return names(&t.Columns[place]) }); at >= 0 {
			return among[at]
		}
	}
	return None
}

// Measurements leaves out of some columns those that are headed as labels or as error bars.
func (t *Table) Measurements(among []int) []int {
	return slices.DeleteFunc(slices.Clone(among), func(place int) bool {
		c := &t.Columns[place]
		return c.Index || isNamedLabel(c) || namesErrors(c)
	})
}

// withSettingsFilled returns t with each setting that is written only at the top of its run carried down that run. It
// refuses one that is written again as time goes on, which is how a second dose is often recorded.
func (t *Table) withSettingsFilled(s Selection) (*Table, error) {
	const problem = "%s is given again at %s %g, within a run, and a column that a mechanism uses holds from the start; " +
		"write doses in the mechanism, as in gut += 100 at 0, 24"
	own := *t
	own.Columns = slices.Clone(t.Columns)
	for _, place := range s.X[min(1, len(s.X)):] {
		values := slices.Clone(t.Columns[place].Values)
		isHeaded := len(values) > 0 && t.Columns[place].Texts.Len() == 0
		for row := 1; isHeaded && row < len(values); row++ {
			if math.IsNaN(values[row]) {
				values[row] = values[row-1]
			} else {
				isHeaded = math.IsNaN(t.Columns[place].Values[row-1])
			}
		}
		if !isHeaded {
			continue
		}
		own.Columns[place].Values = values
		clock := &t.Columns[s.X[0]]
		for row := 1; row < min(len(values), len(clock.Values)); row++ {
			if !math.IsNaN(t.Columns[place].Values[row]) && !math.IsNaN(values[row-1]) && clock.Values[row] > clock.Values[row-1] {
				return nil, fmt.Errorf(problem, value.Quote(t.Columns[place].Name), value.Quote(clock.Name), clock.Values[row])
			}
		}
	}
	return &own, nil
}

// extractSeries lays out the rows as package series has it. Columns under one heading are replicates of one series.
func (t *Table) extractSeries(s Selection, rows []int32) (*Extract, error) {
	filled, err := t.withSettingsFilled(s)
	if err != nil {
		return nil, err
	}
	e, err := filled.extractCurve(s, rows, 0)
	if err != nil {
		return nil, err
	}
	if factors := e.Data.XAxes.Factors(); factors != nil {
		return nil, t.noNumbers(&t.Columns[s.X[factors[0]]])
	}
	var names []string
	var places []float64 // of each column's series
	for _, y := range s.AllY() {
		name := t.Columns[y].Name
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
		if s.HasSeries() { // one that was not measured at some time has lost nothing
			blank := value.Shorten(name) + " is empty"
			e.Skipped = slices.DeleteFunc(e.Skipped, func(skip Skip) bool { return skip.Reason == blank })
		}
		places = append(places, float64(slices.Index(names, name)))
	}
	series.Lay(e.Data, names, rowset.Gather(places, e.replicates))
	return e, checkSettings(e.Data)
}

// checkSettings refuses a setting that changes as time goes on. Each row would pass for a run of its own, with that
// value from the start.
func checkSettings(d *registry.Data) error {
	const problem = "%s changes with %s from line %d to line %d, and a column that a mechanism uses must hold through a run; " +
		"write it in the mechanism as a formula in time"
	times := d.X[0]
	startsAgain := !slices.IsSorted(times)
	for j, name := range series.Settings(d) {
		var first, moves, both, alone int // rows at which time changes, it and the setting do, and only the setting does
		for row, setting := d.Len()-1, d.X[1+j]; row > 0; row-- {
			switch moved, changed := times[row] != times[row-1], setting[row] != setting[row-1]; {
			case moved && changed:
				first, moves, both = row, moves+1, both+1
			case moved:
				moves++
			case changed:
				alone++
			}
		}
		// Where time starts again there are several runs, unless nearly every time has a value of its own.
		if first > 0 && alone == 0 && (!startsAgain || 2*both > moves && areInstants(times, d.X[1+j])) {
			return fmt.Errorf(problem, value.Quote(name), value.Quote(d.XNames[0]), d.Lines[first-1], d.Lines[first])
		}
	}
	return nil
}

// areInstants reports whether most values of a setting are each seen at only one time.
func areInstants(times, setting []float64) bool {
	runs := series.Alike([][]float64{setting}, len(times))
	count := len(runs)
	lasting := slices.DeleteFunc(runs, func(rows []int32) bool {
		return !slices.ContainsFunc(rows, func(row int32) bool { return times[row] != times[rows[0]] })
	})
	return 2*len(lasting) < count
}

// seriesReadings puts a limit that has no number by its own series alone.
func (t *Table) seriesReadings(s Selection, rows []int32) (all Readings) {
	for _, y := range s.AllY() {
		own := t.Readings([]int{y}, rows)
		all.Values, all.Sides = append(all.Values, own.Values[0]), append(all.Sides, own.Sides[0])
		for _, note := range own.Notes {
			all.Notes = append(all.Notes, "In "+value.Quote(t.Columns[y].Name)+": "+note)
		}
	}
	return all
}
