package table

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
)

func parseText(ctx context.Context, text string, options Options) (*Table, error) {
	if options.Sheet != "" {
		return nil, &ChoiceError{"it is not a workbook, so it has no sheet " + quote(options.Sheet)}
	}
	if t, err := parseString(text); t != nil || err != nil {
		return t, err
	}
	return parseRows(ctx, unwrap(text), 0, options)
}

// parseRows finds the table in a text. A separator is given for a workbook's sheet, and is otherwise 0.
func parseRows(ctx context.Context, text string, separator byte, options Options) (*Table, error) {
	if trim(text) == "" {
		return nil, errors.New("it is empty")
	}
	l, err := findLayout(text, separator, options)
	if errors.Is(err, errNoTable) {
		return parseWords(ctx, text)
	}
	if err != nil {
		return nil, err
	}
	l.exact = separator != 0
	s := newScanner(text, l, options)
	g, err := s.scan(ctx, stretch{0, len(text), 1}, nil)
	if err != nil {
		return nil, err
	}
	blocks := s.blocks(g)
	if len(blocks) == 0 {
		return nil, errNoTable
	}
	b := slices.MaxFunc(blocks, func(a, b block) int { return a.rows - b.rows })
	b.first -= b.header.damaged
	if across := s.across(b); across != "" {
		return parseAcross(ctx, across, b, options)
	}
	t := &Table{Notes: l.remarks}
	s.findNumericHeader(g, &b, t)
	s.cutHead(g, &b, t)
	s.cutUnfinished(g, &b, t)
	s.cutTotals(g, &b, t)
	s.cutSums(g, &b, t)
	if g, err = s.settle(ctx, g, b); err != nil {
		return nil, err
	}
	if len(g.lines) > MaxRows {
		return nil, tooLong()
	}
	if err := s.checkWidth(g, b.header); err != nil {
		return nil, err
	}
	s.report(t, g, b, blocks)
	s.makeColumns(t, g, &b.header)
	if !slices.ContainsFunc(t.Columns, func(c Column) bool { return c.Values != nil }) {
		return nil, errNoTable
	}
	return t, nil
}

// newScanner starts from the conventions that the sampled rows suggest.
func newScanner(text string, l *layout, options Options) *scanner {
	s := &scanner{layout: l, text: text, options: options}
	for _, missing := range options.Missing {
		mark := byte('.')
		if options.Decimal == DecimalComma {
			mark = ','
		}
		if n := readNumber(trim(missing), mark); n.form != notNumber && n.unit == "" {
			s.sentinels = append(s.sentinels, n.value)
		}
	}
	tallies := make([]tally, l.width)
	var cells []string
	for _, row := range l.rows {
		cells = l.split(cells, row)
		for c, cell := range cells[:l.width] {
			if cell != "" {
				s.readCell(cell, &convention{mark: '.'}, &tallies[c])
			}
		}
	}
	s.conventions = s.decide(tallies)
	// Labels such as 1a and 2b look like quantities until their column is seen whole.
	if core := slices.DeleteFunc(slices.Clone(l.core), func(c int) bool {
		_, others := tallies[c].commonUnit()
		return 2*others > tallies[c].numbers()
	}); len(core) > 0 {
		l.core = core
	}
	return s
}

// settle reads the block's lines again until the grid holds just them, in the conventions that all of
// its cells show. For a plain file the first reading stands.
func (s *scanner) settle(ctx context.Context, g *grid, b block) (*grid, error) {
	again := int(g.lines[0]) < b.first || int(g.lines[len(g.lines)-1]) > b.last
	if named := filled(b.header.names); named > s.usual && s.separator != ' ' {
		s.usual, s.padded = named, max(s.padded, named)
		again = again || slices.ContainsFunc(g.odd, func(odd oddLine) bool { return odd.kind == misfit })
	}
	// In a single column a blank line is an empty cell, unless the whole file is double-spaced.
	if gaps := b.last - b.first + 1 - len(g.lines); s.usual == 1 && gaps > 0 && 2*gaps < len(g.lines) {
		s.blanks, again = true, true
	}
	for range 4 {
		if !again {
			conventions := s.decide(append(g.tallies, make([]tally, max(0, g.widest-s.width))...))
			if slices.Equal(conventions, s.conventions) {
				break
			}
			s.conventions, s.width = conventions, len(conventions)
		}
		var err error
		if g, err = s.scan(ctx, stretch{offsetOf(s.text, b.first), offsetOf(s.text, b.last+1), b.first}, g); err != nil {
			return nil, err
		}
		again = false
	}
	return g, nil
}

// checkWidth refuses rows that are wider than their header because commas within numbers were not quoted.
func (s *scanner) checkWidth(g *grid, h header) error {
	if s.separator != ',' || h.short == 0 {
		return nil
	}
	if line, _ := lineAt(s.text, offsetOf(s.text, h.short)); countDigits(line) > len(line)/3 {
		return nil // a setting, not a header
	}
	whole := func(t tally) bool { return t.numbers() > 0 && t.forms[unmarked] == t.numbers() }
	never := func(c int, match func(string) bool) bool {
		line, _ := s.findCell(g, c, match)
		return line == 0
	}
	// Decimal commas leave only whole numbers; thousands marks leave three digits after a whole number.
	cut := !slices.ContainsFunc(g.tallies[:s.usual], func(t tally) bool { return t.numbers() > 0 && !whole(t) }) && s.usual <= 2*h.shortCells
	for c := 1; c < s.usual && !cut; c++ {
		cut = whole(g.tallies[c-1]) && g.tallies[c].numbers() > 0 && never(c, func(cell string) bool {
			_, digits := cutInteger(cell)
			return cell != "" && digits != 3
		})
	}
	if !cut {
		return nil
	}
	first, _ := s.findCell(g, s.usual-1, func(cell string) bool { return cell != "" })
	return fmt.Errorf("line %d has %d cells, and the header on line %d has %d; if numbers have commas in them, quote them or separate the columns with semicolons",
		first, s.usual, h.short, h.shortCells)
}

// across returns the block with rows and columns exchanged, if it is a line or two of many numbers.
func (s *scanner) across(b block) string {
	if b.last-b.first > 2 || b.header.names != nil || b.header.short > 0 || len(s.core) < 4 {
		return ""
	}
	var rows [][]string
	for line := range strings.Lines(s.text[offsetOf(s.text, b.first):offsetOf(s.text, b.last+1)]) {
		if _, comment := s.comment(line); !comment && !isBlank(line) {
			rows = append(rows, s.split(nil, line))
		}
	}
	labelled := s.core[0] == 1
	if len(rows) > 2 && (!labelled || len(s.core) < 6) ||
		s.separator == ' ' && slices.ContainsFunc(rows, func(row []string) bool { return len(row) != s.usual }) {
		return ""
	}
	var out strings.Builder
	for c := range len(slices.MaxFunc(rows, func(a, b []string) int { return len(a) - len(b) })) {
		for _, row := range rows {
			if c < len(row) {
				writeCell(&out, row[c])
			}
			out.WriteByte('\t')
		}
		out.WriteByte('\n')
	}
	return out.String()
}

func parseAcross(ctx context.Context, text string, b block, options Options) (*Table, error) {
	t, err := parseRows(ctx, text, '\t', options)
	if err != nil {
		return nil, err
	}
	t.Notes = append(t.Notes, fmt.Sprintf("The data run across the page from line %d, so each line was read as a column. Line numbers count cells from the left.", b.first))
	return t, nil
}

// writeCell writes a cell of tab-separated text.
func writeCell(out *strings.Builder, cell string) {
	if strings.ContainsAny(cell, "\"\t\r\n") {
		cell = `"` + strings.ReplaceAll(strings.Join(strings.Fields(cell), " "), `"`, `""`) + `"`
	}
	out.WriteString(cell)
}
