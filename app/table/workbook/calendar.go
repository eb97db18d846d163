package workbook

import (
	"math"
	"time"

	"github.com/pithfit/pith/app/table/grid"
	"github.com/pithfit/pith/app/table/value"
)

// calendar tells which of Excel's numbers are counts of days, and turns those into dates and times.
type calendar struct {
	displays []display // by style
	from1904 bool      // days count from 1904, as on early Macs
}

func (c *calendar) display(style int32) display {
	if style <= 0 || int(style) >= len(c.displays) {
		return showsNumber
	}
	return c.displays[style]
}

// span is the least and the greatest of some numbers.
type span struct{ low, high float64 }

// spans has, for each column, the span of the cells that are shown as dates or times.
type spans map[int32]span

func (s spans) count(column int32, cell grid.Cell) {
	if cell.Type != grid.Number {
		return
	}
	days, seen := s[column]
	if !seen {
		days = span{cell.Value, cell.Value}
	}
	s[column] = span{min(days.low, cell.Value), max(days.high, cell.Value)}
}

// asShown makes a date or a time of a number whose style shows it as one.
func (c *calendar) asShown(cell grid.Cell, style int32, column span) grid.Cell {
	shown := c.display(style)
	if cell.Type != grid.Number || shown == showsNumber || math.Abs(cell.Value) >= lastSerial {
		return cell
	}
	return c.timeCell(cell.Value, isDuration(cell.Value, shown, column))
}

// lastSerial is a count of days past the year 9999, where a spreadsheet's calendar ends.
const lastSerial = 3e6

// isDuration reports whether a count of days is a length of time and not a date. A format can show either as the
// other, so the rest of its column decides.
func isDuration(days float64, shown display, column span) bool {
	const longest = 10_000 // days; as a date, in 1927
	isShort := column.high < longest && (shown == showsTime || column.low < 1)
	return shown == showsElapsed || isShort || days < 1
}

// timeCell turns a spreadsheet's count of days into a date or a time, to the millisecond.
// Excelize's own conversion keeps only whole seconds.
func (c *calendar) timeCell(days float64, isClock bool) grid.Cell {
	seconds := math.Round(days*value.Day*1e3) / 1e3
	if isClock {
		clock := value.Axis{Unit: "seconds", Origin: time.Unix(0, 0), Clock: true}
		return grid.Cell{Text: clock.Format(seconds), Value: seconds, Type: grid.Duration}
	}
	axis := value.Axis{Unit: "seconds", Origin: c.dayZero(days)}
	moment := axis.Time(seconds)
	sinceEpoch := float64(moment.Unix()) + float64(moment.Nanosecond())/1e9
	return grid.Cell{Text: axis.Format(seconds), Value: sinceEpoch, Type: grid.Time}
}

// dayZero is the day from which a count of days runs.
func (c *calendar) dayZero(days float64) time.Time {
	const firstOfMarch1900 = 61 // spreadsheets count a 29 February before it, which never was
	switch {
	case c.from1904:
		return time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	case days < firstOfMarch1900:
		return time.Date(1899, 12, 31, 0, 0, 0, 0, time.UTC)
	}
	return time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
}
