package layout

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/pithfit/pith/app/table/value"
)

// Unnamed is the name of the column in a place, from 0, if the file gives it none.
func Unnamed(place int) string { return "column " + strconv.Itoa(place+1) }

// BareName is a name without a unit in brackets at its end.
func BareName(name string) string {
	if at := strings.LastIndexAny(name, "(["); at > 0 && strings.ContainsAny(name[len(name)-1:], ")]") {
		return strings.TrimSpace(name[:at])
	}
	return name
}

// NameWords divides a name into words in lower case.
func NameWords(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return strings.ContainsRune(" _.:-", r) })
}

// describe fills in what the header says of a column.
func (h *header) describe(c *Column, place int) {
	c.Name = printableAt(h.names, place)
	c.Unit = cmp.Or(printableAt(h.units, place), c.Unit)
	if c.Unit == c.Name { // a heading that is merged over the row of units
		c.Unit = ""
	}
	if bare := BareName(c.Name); c.Unit == "" && bare != c.Name {
		c.Unit = unitOf(value.Trim(c.Name[len(bare):]))
	}
	for _, other := range append([][]string{h.synonyms}, h.others...) {
		if alias := printableAt(other, place); alias != "" {
			c.Aliases = append(c.Aliases, alias)
		}
	}
}

// printableAt copies one of a header's cells.
func printableAt(cells []string, place int) string {
	if place >= len(cells) {
		return ""
	}
	return Printable(cells[place])
}

// Printable copies a name. Names are shown on terminals, so they keep no control characters.
func Printable(name string) string {
	isSpaceOrControl := func(r rune) bool { return r <= ' ' || r >= '\x7f' && r <= '\u00a0' }
	words := strings.FieldsFunc(strings.ToValidUTF8(name, "?"), isSpaceOrControl)
	return strings.Clone(strings.Join(words, " "))
}

func isBracketed(cell string) bool {
	return len(cell) >= 2 && strings.Contains("([{", cell[:1]) && strings.Contains(")]}", cell[len(cell)-1:])
}

// unitOf is a cell without its brackets, or "" if it says that there is no unit.
func unitOf(cell string) string {
	if isBracketed(cell) {
		cell = value.Trim(cell[1 : len(cell)-1])
	}
	if strings.Trim(cell, "-1#") == "" {
		return ""
	}
	return cell
}

// isUnits reports whether at least half the cells of a line are units, by their brackets or their spelling.
func isUnits(cells []string) bool {
	units, others := 0, 0
	for _, cell := range cells {
		parts := strings.FieldsFunc(cell, func(r rune) bool { return strings.ContainsRune("/*·^ -0123456789²³¹⁻", r) })
		switch {
		case len(parts) == 0, value.Classify(cell) == value.Bare && !isBracketed(cell):
		case unitOf(cell) != cell, spellsUnit(cell, parts):
			units++
		default:
			others++
		}
	}
	return units > 0 && units >= others
}

// spellsUnit reports whether a cell, which has the given parts between its signs, is such as kg or m/s^2.
// A1 and T2 are names.
func spellsUnit(cell string, parts []string) bool {
	allUnits := !slices.ContainsFunc(parts, func(part string) bool { return !value.IsUnit(part) })
	if allUnits && !value.IsDigit(cell[len(cell)-1]) {
		return true
	}
	isCompound := len(cell) > 3 && strings.ContainsAny(cell, "/^-")
	return isCompound && value.IsUnit(parts[0]) && value.IsUnit(parts[len(parts)-1])
}
