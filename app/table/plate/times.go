package plate

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/table/grid"
	"github.com/pithfit/pith/app/table/value"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/registry/lazy"
)

// The ways in which the text above a plate gives its time.
var (
	namedTime = lazy.Regexp(`(?i)\b((?:time|zeit|temps|tiempo|t|days?|hours?|minutes?)(?: ?[(\[]\w+[)\]])?)[\s:=]*(\d+(?:[.,]\d+)?)(?:\s|$)`)
	duration  = lazy.Regexp(`(?i)(\d+(?:[.,]\d+)?)\s*(days?|d|hours?|hrs?|h|minutes?|mins?|seconds?|secs?|s)\b`)
	clock     = lazy.Regexp(`(?:\d+[-/.]\d+[-/.]\d+[ T])?\d+:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AP]M)?`)
	cycle     = lazy.Regexp(`(?i)\b(cycle|read|reading|repeat|time ?point)(?: n[ro]\.?)?[\s:=#]*(\d+)\b`)
)

// timesOf names the time, and gives that of each reading up to one that has none, or the same as an earlier.
func (r *reader) timesOf(readings []reading) (name string, times []grid.Cell) {
	unit := smallestUnit(readings)
	for _, find := range []func(reading) (string, grid.Cell){
		r.timeBeside,
		inLines(func(line string) (string, string) { return "Time (" + unit + ")", durationIn(line, unit) }),
		inLines(func(line string) (string, string) { return "Time", clock().FindString(line) }),
		inLines(func(line string) (string, string) { return nameAndNumber(namedTime(), line) }),
		inLines(func(line string) (string, string) { return nameAndNumber(cycle(), line) }),
	} {
		var found []grid.Cell
		seen := map[string]bool{"": true}
		for _, one := range readings {
			_, cell := find(one)
			if seen[cell.Text] {
				break
			}
			seen[cell.Text] = true
			found = append(found, cell)
		}
		// Elapsed times may come again, as a second run starts, and still be better than a count that goes on.
		if len(found) >= 2 && len(found) > 2*len(times) {
			name, _ = find(readings[0])
			times = found
		}
	}
	return name, times
}

func (r *reader) timeBeside(one reading) (name string, cell grid.Cell) {
	if len(one.beside) == 0 || !one.beside[0].Class().IsValue() {
		return "", grid.Cell{}
	}
	cell = one.beside[0]
	if len(r.corner) > 0 {
		name = r.corner[0]
	}
	if name == "" && !r.lettered && cell.IsWritten() && strings.Count(cell.Text, ":") == 1 {
		cell.Text = "0:" + cell.Text // SoftMax, whose layout this is, writes minutes and seconds
	}
	return cmp.Or(name, "Time"), cell
}

// inLines looks for a time in the lines above a reading, from the nearest.
func inLines(find func(line string) (name, text string)) func(reading) (string, grid.Cell) {
	return func(one reading) (string, grid.Cell) {
		for _, line := range slices.Backward(one.above) {
			if name, text := find(line); text != "" {
				return name, grid.Cell{Text: text}
			}
		}
		return "", grid.Cell{}
	}
}

func nameAndNumber(pattern *regexp.Regexp, line string) (name, number string) {
	if parts := pattern.FindStringSubmatch(line); parts != nil {
		return parts[1], parts[2]
	}
	return "", ""
}

func secondsIn(unit string) float64 {
	return map[string]float64{"d": value.Day, "h": value.Hour, "m": 60, "s": 1}[strings.ToLower(unit[:1])]
}

// smallestUnit passes over the first reading, which may have the instrument's settings above it.
func smallestUnit(readings []reading) string {
	smallest := "d"
	for _, one := range readings[1:] {
		for _, parts := range duration().FindAllStringSubmatch(strings.Join(one.above, "|"), -1) {
			if secondsIn(parts[2]) <= secondsIn(smallest) {
				smallest = parts[2]
			}
		}
	}
	return smallest
}

// durationIn adds up the likes of "1 h 5 min" in a line, or returns "".
func durationIn(line, unit string) string {
	all := duration().FindAllStringSubmatch(line, -1)
	if all == nil {
		return ""
	}
	total := 0.0
	for _, parts := range all {
		total += value.ReadNumber(strings.Replace(parts[1], ",", ".", 1), '.').Value * secondsIn(parts[2])
	}
	return tree.Decimal(value.Tidy(total / secondsIn(unit)))
}
