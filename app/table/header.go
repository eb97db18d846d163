package table

import (
	"cmp"
	"slices"
	"strings"
)

// header is what the lines above a table say about its columns.
type header struct {
	names, units []string
	others       [][]string // its other lines
	first        int        // the number of its first line
	damaged      int        // lines between it and the first good row that were meant as rows
	short        int        // the number of a line with too few names for the columns, if that is all there is
	shortCells   int
}

type headerLine struct {
	cells  []string
	number int
}

// headerAbove reads the header from the lines before the given one, down to but not including floor.
// A header line has a cell over nearly every column of values. The lowest is the names, unless it is
// units or a damaged row.
func (s *scanner) headerAbove(offset, number, floor int) header {
	var h header
	var lines []headerLine // from the bottom up
	top := number
	for passed := 0; offset > 0 && number-1 > floor && len(lines) < 8 && passed < 2; {
		var line string
		line, offset = lineBefore(s.text, offset)
		number--
		remark, comment := s.comment(line)
		if comment && isBlank(remark) || isBlank(line) {
			if len(lines) > 0 && !isUnits(lines[len(lines)-1].cells) {
				break
			}
			continue
		}
		cells := s.headerCells(line, remark, comment)
		apart := passed > 0 || len(lines) > 0 && lines[len(lines)-1].number > number+1
		if cells != nil && apart && s.isDamagedRow(cells) { // a title or a setting
			break
		}
		if cells != nil {
			lines = append(lines, headerLine{cells, number})
			continue
		}
		if len(lines) > 0 {
			break
		}
		if count := filled(s.split(nil, line)); passed == 0 && !comment && count > 1 && count < s.usual {
			h.short, h.shortCells = number, count
		}
		passed++
	}
	if sound := slices.IndexFunc(lines, func(l headerLine) bool { return !s.isDamagedRow(l.cells) }); sound > 0 && lines[sound].number == top-1-sound {
		h.damaged, lines = sound, lines[sound:]
	}
	if len(lines) == 0 {
		return h
	}
	names := 0
	if units := slices.IndexFunc(lines[:len(lines)-1], func(l headerLine) bool { return isUnits(l.cells) }); units == 0 || units == 1 && s.hasRepeats(lines[0].cells) {
		names = units + 1
		for _, cell := range lines[units].cells {
			h.units = append(h.units, unitOf(cell))
		}
	}
	h.names, h.first, h.short = lines[names].cells, lines[names].number, 0
	for _, line := range lines[names+1:] {
		h.others = append(h.others, line.cells)
	}
	return h
}

// headerCells returns a line's cells, one a column, if it could be part of a header.
func (s *scanner) headerCells(line, remark string, comment bool) []string {
	if comment {
		if cells := s.split(nil, line); filled(cells) == s.usual && s.usual > 1 && s.separator != ' ' &&
			(len(cells[0]) == 1 || strings.HasPrefix(cells[0], "# of ") || cells[0] != "" && cells[0][0] == '%') {
			return cells // a column called "#", "# of cells" or "% yield"
		}
		line = remark
	}
	cells := s.split(nil, line)
	if !slices.ContainsFunc(cells, func(cell string) bool { return classify(cell) == textCell || classify(cell) == quantityCell }) {
		return nil
	}
	if s.separator != ' ' {
		if s.isRowNamed(cells) {
			return append([]string{""}, cells...)
		}
		covered := 0
		for _, c := range s.core {
			if c < len(cells) && cells[c] != "" {
				covered++
			}
		}
		if covered == len(s.core) || covered > 0 && len(cells) >= s.usual && (cells[s.usual-1] != "" || 2*covered > len(s.core)) {
			return cells
		}
		if s.separator == '\t' && !s.exact && len(s.core) == filled(cells) && len(s.core) > 1 { // extra tabs align the rows
			names := make([]string, s.usual)
			for i, c := range s.core {
				names[c] = cells[i]
			}
			return names
		}
	}
	// The names may be divided otherwise than the values are.
	for _, names := range [][]string{cells, splitPadded(line), attachUnits(strings.Fields(line)), dialect{separator: ','}.split(nil, line)} {
		if len(names) == s.usual+1 && (strings.HasSuffix(names[0], ":") || strings.IndexAny(names[0], "~@*$") == 0) { // "Columns: x y"
			names = names[1:]
		}
		if len(names) == s.usual && !slices.Contains(names, "") && (s.separator == ' ' || comment) {
			for i := range names {
				names[i] = strings.TrimSuffix(names[i], ",")
			}
			return names
		}
	}
	if s.separator == ' ' {
		return s.shortHeader(line, cells)
	}
	return nil
}

// shortHeader matches too few words to the columns: row names have no heading, a date and its time may
// share one, and aligned columns may have gaps.
func (s *scanner) shortHeader(line string, cells []string) []string {
	if s.isRowNamed(cells) {
		return append([]string{""}, cells...)
	}
	for c := 1; c < s.usual && len(cells) == s.usual-1; c++ {
		if s.conventions[c-1].holds == dates && s.conventions[c].holds == clocks {
			return slices.Insert(cells, c, "")
		}
	}
	if 2*len(cells) > s.usual {
		return s.align(line)
	}
	return nil
}

// isRowNamed reports whether a header leaves out the first column, as R and pandas do for row names.
func (s *scanner) isRowNamed(cells []string) bool {
	if len(cells) != s.usual-1 || slices.Contains(cells, "") || len(cells) < 2 && s.core[0] == 0 && s.rows[0][0] != '"' {
		return false
	}
	first, last := s.split(nil, s.rows[0]), s.split(nil, s.rows[len(s.rows)-1])
	if s.core[0] > 0 || s.rows[0][0] == '"' && !strings.HasSuffix(trim(s.rows[0]), `"`) {
		return classify(last[len(cells)]) == valueCell
	}
	return s.separator == ' ' && (first[0] == "0" || first[0] == "1") && countDigits(last[0]) == len(last[0]) &&
		!slices.ContainsFunc(cells, func(cell string) bool { return classify(cell) == valueCell })
}

// splitPadded divides a line at tabs and at two spaces or more.
func splitPadded(line string) []string {
	var cells []string
	for cell := range strings.SplitSeq(strings.ReplaceAll(line, "\t", "  "), "  ") {
		if cell = trim(cell); cell != "" {
			cells = append(cells, cell)
		}
	}
	return cells
}

// attachUnits joins a word in brackets to the word before it.
func attachUnits(words []string) []string {
	var cells []string
	for _, word := range words {
		if len(cells) > 0 && (word[0] == '(' || word[0] == '[') {
			cells[len(cells)-1] += " " + word
		} else {
			cells = append(cells, word)
		}
	}
	return cells
}

// isDamagedRow reports whether a line that could be a header has values, or one word over and over.
func (s *scanner) isDamagedRow(cells []string) bool {
	same := len(s.core) > 1 && !isUnits(cells)
	for _, c := range s.core {
		if c < len(cells) && classify(cells[c]) == valueCell && (cells[c] != "1" || !isUnits(cells)) {
			return true
		}
		same = same && c < len(cells) && cells[c] == cells[s.core[0]]
	}
	return same
}

func (s *scanner) hasRepeats(cells []string) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(cells)))) < len(cells) || cells[min(s.core[0], len(cells)-1)] == ""
}

func isBracketed(cell string) bool {
	return len(cell) >= 2 && strings.Contains("([{", cell[:1]) && strings.Contains(")]}", cell[len(cell)-1:])
}

func unitOf(cell string) string {
	if isBracketed(cell) {
		cell = trim(cell[1 : len(cell)-1])
	}
	if strings.Trim(cell, "-1#") == "" {
		return ""
	}
	return cell
}

const (
	unitSymbols = " s m g A K V W J N Pa Hz C F H T S Ω ohm L l M mol eV Da bar Wh Ah rad B Bq Gy Sv pc Torr cal lx "
	unitWords   = " % ‰ ° °c °f degc degf deg degree degrees celsius kelvin sec secs second seconds min mins minute minutes h hr hrs " +
		"hour hours d day days wk week weeks month months mo dy mn yr year years volt volts amp amps ampere watt watts ohms meter meters " +
		"metre metres gram grams in ft lb lbs lbf kgf mi mph psi atm mmhg rpm ppm ppb db dbm au a.u. arb counts count cps å od " +
		"abs pct percent unit units unitless none usd eur $ € £ utc ts rn "
)

// isUnits reports whether at least half the cells of a line are units, by their brackets or their spelling.
func isUnits(cells []string) bool {
	units, others := 0, 0
	for _, cell := range cells {
		parts := strings.FieldsFunc(cell, func(r rune) bool { return strings.ContainsRune("/*·^ -0123456789²³¹⁻", r) })
		switch {
		case len(parts) == 0, classify(cell) == valueCell && !isBracketed(cell):
		case unitOf(cell) != cell || !isDigit(cell[len(cell)-1]) && !slices.ContainsFunc(parts, func(part string) bool { return !isUnit(part) }),
			len(cell) > 3 && strings.ContainsAny(cell, "/^-") && isUnit(parts[0]) && isUnit(parts[len(parts)-1]):
			units++
		default:
			others++
		}
	}
	return units > 0 && units >= others
}

func isUnit(word string) bool {
	if strings.Contains(unitWords, " "+strings.ToLower(word)+" ") || strings.Contains(unitSymbols, " "+word+" ") {
		return true
	}
	for _, prefix := range "fpnuµμmcdhkMGT" {
		if base, ok := strings.CutPrefix(word, string(prefix)); ok && strings.Contains(unitSymbols, " "+base+" ") {
			return true
		}
	}
	return false
}

// describe fills in what the header says of a column.
func (h *header) describe(c *Column, place int) {
	at := func(cells []string) string {
		if place >= len(cells) {
			return ""
		}
		// Names are shown on terminals, so they keep no control characters.
		return strings.Clone(strings.Join(strings.FieldsFunc(strings.ToValidUTF8(cells[place], "?"), func(r rune) bool {
			return r <= ' ' || r >= 0x7f && r <= 0xa0
		}), " "))
	}
	c.Name, c.Unit = at(h.names), cmp.Or(at(h.units), c.Unit)
	if bare := bareName(c.Name); c.Unit == "" && bare != c.Name {
		c.Unit = unitOf(trim(c.Name[len(bare):]))
	}
	for _, other := range h.others {
		if alias := at(other); alias != "" {
			c.Aliases = append(c.Aliases, alias)
		}
	}
}
