package table

import (
	"context"
	"errors"
	"math"
	"strconv"
	"strings"
)

type number struct{ value float64 }

func readNumber(text string, _ byte) number {
	v, err := strconv.ParseFloat(text, 64)
	if err != nil {
		v = math.NaN()
	}
	return number{v}
}

func isMissing(text string) bool { return text == "NA" }

func mendLines([]byte) {}

func parseWorkbook(context.Context, []byte, Options) (*Table, error) {
	return nil, errors.New("workbooks cannot be read yet")
}

func parseText(_ context.Context, text string, _ Options) (*Table, error) {
	t := &Table{}
	if bits := strings.TrimSpace(text); bits != "" && strings.Trim(bits, "01") == "" {
		t.Sequence = &Sequence{Symbols: [2]string{"0", "1"}}
		for _, b := range []byte(bits) {
			t.Sequence.Bits = append(t.Sequence.Bits, b-'0')
		}
		return t, nil
	}
	for line, row := range strings.Split(text, "\n") {
		cells := strings.Fields(row)
		if strings.Contains(row, ",") {
			cells = strings.Split(strings.TrimSpace(row), ",")
		}
		if t.Columns == nil && len(cells) > 0 {
			named := math.IsNaN(readNumber(cells[0], '.').value)
			for i, name := range cells {
				if !named {
					name = unnamed(i)
				}
				t.Columns = append(t.Columns, Column{Name: name, Kind: KindNumber, Index: name == "rownames"})
			}
			if named {
				continue
			}
		}
		if len(cells) > 0 && len(cells) == len(t.Columns) {
			for i, cell := range cells {
				t.Columns[i].Values = append(t.Columns[i].Values, readNumber(cell, '.').value)
			}
			t.Lines = append(t.Lines, int32(line+1))
		} else if len(cells) > 0 {
			t.Skipped = append(t.Skipped, Skip{line + 1, "it is not a row of the table"})
		}
	}
	if t.Len() == 0 {
		return nil, errors.New("it holds no table of numbers")
	}
	return t, nil
}
