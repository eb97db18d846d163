package wells_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/app/wells"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// grid prints a plate whose well in row r and column c, from 1, reads 100r + c.
func grid(rows int, separator string, head bool, beside func(row int) string) (text string) {
	line := func(start string, base int) string {
		for c := range rows * 3 / 2 {
			start += fmt.Sprint(separator, base+c+1)
		}
		return start + "\n"
	}
	if head {
		text = line("", 0)
	}
	for r := range rows {
		text += line(beside(r), 100*(r+1))
	}
	return text
}

func letter(row int) string { return string(rune('A' + row)) }
func nothing(int) string    { return "" }

func TestWhatIsAPlate(t *testing.T) {
	usual := grid(8, ",", true, letter)
	var twice string
	for line := range strings.Lines(grid(8, ",", false, letter)) {
		twice += strings.TrimSpace(line) + ",450\n" + strings.TrimSpace(line[1:]) + ",570\n"
	}
	bare := strings.ReplaceAll("\n"+grid(8, "\t", false, nothing), "\n\t", "\n")
	for name, c := range map[string]struct {
		text  string
		plate table.Plate
		want  string
	}{
		"titled":         {"Assay\nDate,2027-01-01\n\n" + usual + "\nEnd\n", "", "96 1 203"},
		"384":            {grid(16, "\t", true, letter), "", "384 1 203"},
		"spaces":         {grid(8, "  ", true, letter), "", "96 1 203"},
		"decimal commas": {strings.ReplaceAll(grid(8, ";", true, letter), ";20", ";2,0"), "", "96 1 2.03"},
		"1.0, 2.0":       {strings.Replace(usual, ",1,2,3,", ",1.0,2.0,,", 1), "", "96 1 203"},
		"out of order":   {strings.Replace(usual, ",1,2,", ",2,1,", 1), "", "a table"},
		"no numbers":     {grid(8, ",", false, letter), "", "96 1 203"},
		"no letters":     {"Temp" + strings.Replace(grid(8, "\t", true, nothing), "\n", "\n25.1", 1), "", "96 1 203"},
		"two grids":      {"OD\n" + usual + "\nReference\n" + usual, "", "96 2 203"},
		"interleaved":    {strings.SplitAfter(usual, "\n")[0] + twice, "", "96 2 203"},
		"bare, if sure":  {bare, table.SurelyPlate, "96 1 203"},
		"list, if sure":  {"well,od\nB03,7\nA01,5\nA02,6\n", table.SurelyPlate, "3 1 7"},
		"bare":           {bare, "", "a table"},
		"doses":          {"dose" + grid(8, ",", true, func(r int) string { return fmt.Sprint(1 << r) }), "", "a table"},
		"nine rows":      {usual + "I" + strings.Repeat(",5", 12) + "\n", "", "a table"},
		"headed":         {"id,a,b,c,d,e,f,g,h,i,j,k,l\n" + grid(8, ",", false, letter), "", "a table"},
		"declined":       {usual, table.NoPlate, "a table"},
	} {
		read, got := must(table.ReadText(t.Context(), c.text, name, table.Options{Plate: c.plate})), "a table"
		if read.IsPlate {
			p := must(wells.New(read))
			got = fmt.Sprint(read.Len(), len(p.Readings.Columns)-1, p.Readings.Columns[1].Values[p.Rows()[wells.Well{Row: 1, Column: 2}]])
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func block(text string) wells.Block { return must(wells.ParseBlock(text)) }

func plateOf(t *testing.T, text string) wells.Plate {
	return must(wells.New(must(table.ReadText(t.Context(), text, "plate", table.Options{}))))
}

func TestResponsesUseTheRightBlanksAndControls(t *testing.T) {
	plate := plateOf(t, strings.Replace(grid(8, ",", true, letter), ",303,", ",>303,", 1))
	series := must(wells.Layout{}.WithSeries(block("A2:A3"), "WT", wells.Leftwards, []float64{90}, 3))
	series = must(series.WithSeries(block("B3:C3"), "KO", wells.Downwards, []float64{5, 0}, 0))
	blanked := series.With(block("A1:B1"), wells.Blank, "") // 151
	full := blanked.With(block("C1"), wells.Full, "")       // 301
	for name, c := range map[string]struct {
		layout wells.Layout
		want   string
	}{
		"as read":     {series, "102 103 203 >303"},
		"blank":       {blanked, "-49 -48 52 >152"},
		"own control": {full.With(block("E1"), wells.Full, "KO"), "-32.666667 -32 14.857143 >43.4"},
		"inverted":    {full.With(block("E1"), wells.Zero, ""), "199.5 199 149 <99"},
		"limit":       {full.With(block("C3"), wells.Full, ""), "the 100% control in C3 reads"},
		"no control":  {blanked.With(block("C1"), wells.Full, "KO"), `the series "WT" has no 100% control`},
		"too large":   {full.With(block("P1"), wells.Blank, ""), "the layout has the well P1"},
	} {
		laid := plate.Using(c.layout)
		made, err := laid.Table()
		got := fmt.Sprint(err)
		if err == nil {
			y := made.Columns[wells.Column(made, laid.Response())]
			got = strings.Join([]string{y.Cell(0), y.Cell(1), y.Cell(2), y.Cell(3)}, " ")
			if x := made.Columns[wells.Column(made, wells.HeadingConcentration)].Values; fmt.Sprint(x) != "[30 90 5 0]" {
				t.Errorf("%s: the concentrations are %v", name, x)
			}
		}
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestALayoutSurvivesItsFile(t *testing.T) {
	l := must(wells.Layout{Unit: "µg/mL"}.WithSeries(block("A1:C2"), "+drug, new", wells.Downwards, []float64{10}, 3))
	l = must(l.With(block("H1"), wells.Zero, "+drug, new").WithSamples(block("A3:B6"), nil, 1, 2, 10))
	if got := l.Marks[wells.Well{Row: 0, Column: 5}].Name; got != "S3" {
		t.Errorf("A6 is %s", got)
	}
	var file strings.Builder
	must(0, l.Write(&file))
	read := func(text string) (wells.Layout, error) {
		path := filepath.Join(t.TempDir(), "layout.csv")
		must(0, os.WriteFile(path, []byte(text), 0o600))
		return wells.ReadLayout(path)
	}
	if again := must(read(file.String())); !reflect.DeepEqual(again, l) || strings.Contains(file.String(), `"+drug`) {
		t.Errorf("%s gives %v", &file, again)
	}
	const head = "\ufeffWell;Role;Name;Concentration;Dilution\r\n"
	if got := must(read(head + "A1:A2;Series;x;1,125;\r\n;;;;\r\n")).Marks[wells.Well{Column: 1}].Amount; got != 1.125 {
		t.Errorf("with a decimal comma it is %v", got)
	}
	if got := must(read("role, note, well, name, dilution\nsample, old, B2, a, 1:4\n")).Marks[wells.Well{Row: 1, Column: 1}]; got.Amount != 4 {
		t.Errorf("in another order it is %v", got)
	}
	for _, text := range []string{"x,y\n1,2\n", head + "A1;series;x;;", head + "A1;series;x;1.000;", head + "A1;blnak;;;", head + "A1;blank\nA1;blank", head + "Z1;blank"} {
		if _, err := read(text); err == nil {
			t.Errorf("%q is not refused", text)
		}
	}
}
