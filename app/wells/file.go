package wells

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/assay"
	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/table/text"
	"github.com/pithfit/pith/app/table/value"
	"github.com/pithfit/pith/models/formula/tree"
)

// Write writes the layout as CSV, with a line for each well that is used.
func (l Layout) Write(w io.Writer) error {
	concentration := "concentration"
	if l.Unit != "" {
		concentration += " (" + l.Unit + ")"
	}
	lines := [][]string{{"well", "role", "name", concentration, "dilution"}}
	for _, well := range l.Wells(Roles()...) {
		mark := l.Marks[well]
		line := []string{well.String(), string(mark.Role), mark.Name, "", ""}
		if strings.IndexAny(mark.Name, `=+-@'`) == 0 { // or a spreadsheet would take it for a formula
			line[2] = "'" + mark.Name
		}
		switch mark.Role {
		case Series:
			line[3] = tree.Decimal(mark.Amount)
		case Sample:
			line[4] = tree.Decimal(mark.Amount)
		default:
		}
		lines = append(lines, line)
	}
	return csv.NewWriter(w).WriteAll(lines)
}

// ReadLayout reads a file that [Layout.Write] wrote, or that a spreadsheet has saved in that form. Its errors name it.
func ReadLayout(path string) (Layout, error) {
	const mostBytes = 1 << 20
	file, err := os.Open(path)
	if err != nil {
		return Layout{}, err
	}
	defer file.Close()
	raw, err := io.ReadAll(io.LimitReader(file, mostBytes+1))
	if err != nil {
		return Layout{}, err
	} else if len(raw) > mostBytes {
		return Layout{}, fmt.Errorf("%s: it is past the limit of 1 MiB for a layout", path)
	}
	l, err := parseLayout(raw)
	if err != nil {
		return Layout{}, fmt.Errorf("%s: %w", path, err)
	}
	return l, nil
}

var errNotLayout = errors.New("it is not a plate's layout, whose first line has the headings well, role, name, concentration and dilution")

func parseLayout(raw []byte) (Layout, error) {
	decoded, _, err := text.Decode(raw)
	first := strings.IndexAny(decoded, ",;\t")
	if err != nil || first < 0 {
		return Layout{}, errNotLayout
	}
	reader := csv.NewReader(strings.NewReader(decoded))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = rune(decoded[first]), -1, true
	lines, err := reader.ReadAll()
	if err != nil {
		return Layout{}, err
	}
	l, places := Layout{Marks: map[Well]Mark{}}, map[string]int{}
	for place, heading := range lines[0] {
		name, unit, _ := strings.Cut(heading, "(")
		name = strings.ToLower(value.Trim(name))
		places[name] = place + 1
		if name == "concentration" {
			l.Unit = strings.TrimSuffix(value.Trim(unit), ")")
		}
	}
	if places["well"] == 0 || places["role"] == 0 {
		return Layout{}, errNotLayout
	}
	hasPoint := func(cell string) bool { return value.ReadNumber(value.Trim(cell), '.').Form == value.SurePoint }
	commas := reader.Comma == ';' && !slices.ContainsFunc(slices.Concat(lines...), hasPoint)
	for _, line := range lines[1:] {
		cells := convert.Each([]string{"well", "role", "name", "concentration", "dilution"}, func(heading string) string {
			if place := places[heading]; place > 0 && place <= len(line) {
				return value.Trim(line[place-1])
			}
			return ""
		})
		if err := l.take(cells, commas); err != nil {
			return Layout{}, fmt.Errorf("at %.20q: %w", cells[0], err)
		}
	}
	return l, nil
}

// take marks the well or the block on one line of a file, whose cells are in the order that they are written in.
func (l Layout) take(line []string, decimalCommas bool) error {
	mark := Mark{Role: Role(strings.ToLower(value.Trim(line[1])))}
	if mark.Role == "" {
		return nil
	}
	block, err := ParseBlock(line[0])
	if err != nil {
		return err
	}
	mark.Name = strings.TrimPrefix(value.Trim(line[2]), "'")
	for i := 3; decimalCommas && i < len(line); i++ {
		if value.ReadNumber(line[i], '.').Form == value.LoosePoint {
			return fmt.Errorf("the point in %s may mark thousands or decimals; leave it out, or write a comma", line[i])
		}
		line[i] = strings.ReplaceAll(line[i], ",", ".")
	}
	switch mark.Role {
	case Series:
		numbers, err := ParseNumbers(line[3])
		if err != nil || len(numbers) != 1 {
			return fmt.Errorf("%.20q is not a concentration", line[3])
		}
		mark.Amount = numbers[0]
	case Sample:
		if mark.Amount, err = assay.ParseDilution(line[4]); err != nil {
			return err
		}
		mark.Amount = max(1, mark.Amount)
	default:
	}
	if slices.ContainsFunc(block.Wells(), func(w Well) bool { return l.Marks[w].Role != "" }) {
		return errors.New("a well is listed twice")
	}
	for _, w := range block.Wells() {
		l.Marks[w] = mark
	}
	return mark.Check()
}
