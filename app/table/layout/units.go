package layout

import (
	"github.com/pithfit/pith/registry/lazy"
	"slices"
	"strings"
)

// changesUnits reports whether a block gives other units than the one before. If it gives only those, it takes the
// names from there.
func changesUnits(last, next *header) bool {
	if last.units != nil && next.units == nil && isUnits(next.names) && !slices.Equal(next.names, last.names) {
		for _, cell := range next.names {
			next.units = append(next.units, unitOf(cell))
		}
		next.names = last.names
	}
	differ := func(a, b []string) bool {
		return filled(a) > 0 && filled(b) > 0 && !slices.Equal(a[:filled(a)], b[:filled(b)])
	}
	return differ(last.units, next.units) || differAtEnd(last.stated, next.stated) || differsOnlyInUnits(last.names, next.names)
}

func differsOnlyInUnits(a, b []string) bool {
	sameBare := slices.EqualFunc(a, b, func(a, b string) bool { return BareName(a) == BareName(b) })
	return sameBare && !slices.Equal(a, b)
}

// inOtherUnit is the label of the last column that another header has under the same name but in another unit, or "".
func (h *header) inOtherUnit(other *header) string {
	for place := min(len(h.names), len(other.names)) - 1; place >= 0; place-- {
		var own, theirs Column
		h.describe(&own, place)
		other.describe(&theirs, place)
		if own.Name != "" && BareName(own.Name) == BareName(theirs.Name) && own.Unit != theirs.Unit && theirs.Unit != "" {
			return theirs.Label()
		}
	}
	return ""
}

// statedUnits lists the lines that speak of units among the last few before a position, and at most so many.
func (s *scanner) statedUnits(at, most int) []string {
	const reach = 24
	lines := s.linesAbove(at, min(reach, most))
	return slices.DeleteFunc(lines, func(line string) bool {
		words := NameWords(strings.NewReplacer("\t", " ", "=", " ").Replace(line))
		isUnit := func(word string) bool {
			return word == "unit" || word == "units" || word == "yunits" || word == "yunit"
		}
		return !slices.ContainsFunc(words[:min(len(words), 2)], isUnit)
	})
}

var bracketed = lazy.Regexp(`[(\[][^()\[\]]+[)\]]`)

// commentedUnits lists the units that the comments just above a position give, in brackets or as a setting.
func (s *scanner) commentedUnits(at int) (units []string) {
	const most = 8
	count := 0
	for above := at; above > 0 && count < most && s.source.Above(above).IsComment(); count++ {
		above = s.source.Above(above).Start
	}
	for _, unit := range bracketed().FindAllString(strings.Join(s.linesAbove(at, count), " "), -1) {
		if unit = unitOf(unit); unit != "" && isUnits([]string{unit}) {
			units = append(units, unit)
		}
	}
	return append(units, s.statedUnits(at, count)...)
}

// splitAtComments divides the first blocks wherever a comment among their rows gives other units than the one above them.
func (s *scanner) splitAtComments(r *rows, blocks []block) (split []block) {
	const mostSplit = 16 // each costs a pass over the grid
	for i, b := range blocks {
		if first, end := r.within(&b); i >= mostSplit || end-first > b.last-b.first {
			split = append(split, b)
			continue
		}
		at := s.source.Seek(b.first)
		units := s.commentedUnits(at)
		for number := b.first; units != nil && number <= b.last; number++ {
			line := s.source.Line(at)
			if number > b.first && !line.IsComment() && !line.Blank && s.source.Above(at).IsComment() {
				own := s.commentedUnits(at)
				if row, isRow := slices.BinarySearch(r.lines, int32(number)); isRow && differAtEnd(units, own) {
					first, end := r.within(&b)
					above := int(r.lines[max(first, row-1)])
					split = append(split, block{b.first, above, row - first, b.header})
					b, units = block{number, b.last, end - row, s.headerAbove(at, number, above)}, own
				}
			}
			at = line.Next
		}
		split = append(split, b)
	}
	return split
}

// differAtEnd reports whether what is said of a later block differs from the last of what was said of the first, which may
// have more above it.
func differAtEnd(first, later []string) bool {
	return len(later) > 0 && len(later) <= len(first) && !slices.Equal(first[len(first)-len(later):], later)
}
