package table

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pithfit/pith/app/table/grid"
	"github.com/pithfit/pith/app/table/value"
)

func TestFindingColumns(t *testing.T) {
	table, err := ReadText(t.Context(), "Time (s),v,V,2,dup,dup\n1,2,3,4,5,6\n2,3,4,5,6,7\n", "in.csv", Options{})
	must(t, err)
	for name, want := range map[string]int{"time": 0, "TIME (S)": 0, "v": 1, "V": 2, "2": 1, "dup": None, "7": None, "0": None, "amps": None} {
		got, err := table.Find(name)
		if _, refused := errors.AsType[*ChoiceError](err); got != want || refused != (want == None) || refused && !strings.Contains(err.Error(), `1 "Time (s)", 2 "v"`) {
			t.Errorf("%q is %d, %v; want %d", name, got, err, want)
		}
	}
}

func TestDefaultsLeaveOutWhatIsChosen(t *testing.T) {
	const text = "id,k,a,b,c\n7,1,1,2,3\n9,2,4,5,6\n"
	for want, choice := range map[string]Choice{
		"k|a": {}, "a|b": {Group: "k"}, "a|k": {Y: "k"}, "b|k": {X: []string{"b"}},
		"k|b": {Group: "a", Roles: map[string]string{Sigma: "c"}}, "id|k": {X: []string{"1"}}, "row|k": {X: []string{"row"}},
	} {
		if got, _, err := outline(t, text, Options{}, choice); !strings.HasPrefix(got, want+"|") {
			t.Errorf("%+v: got %q, %v, want %q", choice, got, err, want)
		}
	}
}

func TestGroups(t *testing.T) {
	table, err := ReadText(t.Context(), "g,x,y\nb,1,5\na,1,6\nb,2,NA\nb,3,7\n", "in.csv", Options{})
	must(t, err)
	groups := table.Groups(0)
	e, err := table.ExtractRows(Selection{X: []int{1}, Y: 2}, groups[0].Rows)
	must(t, err)
	if got := fmt.Sprint(groups, e.Data.Y, e.Data.Lines, e.Skipped, e.Row(1)); got != `[{b [0 2 3]} {a [1]}] [5 7] [2 5] [{4 y is "NA"}] 3` {
		t.Error(got)
	}
}

// noisy is a two-column file as numpy writes it.
func noisy(rows int) []byte {
	random := rand.New(rand.NewPCG(3, 4))
	var text []byte
	for i := range rows {
		text = append(strconv.AppendFloat(text, 10*float64(i)/float64(rows), 'g', 9, 64), ',')
		text = append(strconv.AppendFloat(text, random.NormFloat64(), 'g', 9, 64), '\n')
	}
	return text
}

func TestLargeFilesKeepTheirLinesAndLateEvidence(t *testing.T) {
	var text strings.Builder
	text.WriteString("Title\nx;y;note\n")
	const rows = 100_000
	for i := range rows {
		switch {
		case i%10_000 == 5:
			fmt.Fprintf(&text, "%d;NA;n%d\n\n", i, i)
		case i == rows-2:
			fmt.Fprintf(&text, "%d;2,5\n", i) // the only cell that shows the decimal mark
		default:
			fmt.Fprintf(&text, "%d;1,250\n", i)
		}
	}
	path := filepath.Join(t.TempDir(), "large.csv")
	must(t, os.WriteFile(path, []byte(text.String()), 0o644))
	table, err := ReadFile(t.Context(), path, Options{})
	must(t, err)
	e, err := table.Extract(Selection{X: []int{0}, Y: 1})
	must(t, err)
	if d := e.Data; d.Len() != rows-10 || d.Y[0] != 1.25 || d.Lines[d.Len()-1] != rows+12 || e.Skipped[9].Line != 90_017 || table.Columns[2].Cell(90_005) != "n90005" {
		t.Errorf("%d rows from %v, to line %d; skipped %v", d.Len(), d.Y[0], d.Lines[d.Len()-1], e.Skipped)
	}
}

// TestEveryFormGivesTheSameNumbers writes random tables in random combinations of the forms that files take.
func TestEveryFormGivesTheSameNumbers(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	for range 2000 {
		separator, mark, ending := pick(",", ", ", ";", "\t", " ", "   ", " | "), pick(".", ","), pick("\n", "\r\n", "\r", "\n\n")
		quote, tail, minus := pick("", "", `"`), pick("", "", separator), pick("-", "-", "−")
		if mark == "," && separator[0] == ',' {
			quote = `"`
		}
		width, rows, decimals := 2+random.IntN(4), 4+random.IntN(60), []int{0, 1, 2, 4, 9}[random.IntN(5)]
		line := func(cells ...string) string { return quote + strings.Join(cells, quote+separator+quote) + quote + tail }
		lines := []string{pick("# made 2024-01-05, by hand", "Run 12 of 30", "Gain"+separator+"5", "Temperature: 21.5 C"), pick("", "Points = 100", "[Data]")}[:random.IntN(3)]
		names := []string{"alpha", "beta", "gamma", "delta", "eta"}[:width]
		lines = append(lines, line(names...), line([]string{"s", "mV", "kg", "%", "m/s"}[:width]...))[:len(lines)+1+random.IntN(2)]
		want := make([][]float64, width)
		for range rows {
			cells := make([]string, width)
			for c := range cells {
				cells[c] = strconv.FormatFloat(random.NormFloat64()*math.Pow(10, float64(1+c%3)), 'f', decimals, 64)
				v, _ := strconv.ParseFloat(cells[c], 64)
				want[c], cells[c] = append(want[c], v), strings.NewReplacer(".", mark, "-", minus).Replace(cells[c])
			}
			lines = append(lines, line(cells...))
		}
		text := strings.Join(append(lines, pick("", "End of data", ending+"Elapsed 12 s", "# 3 warnings")), ending)
		table, err := ReadText(t.Context(), text, "in", Options{})
		if err != nil {
			t.Fatalf("%v in\n%s", err, text)
		}
		for c := range want {
			if len(table.Columns) != width || !slices.Equal(table.Columns[c].Values, want[c]) || table.Columns[c].Name != names[c] || table.Columns[c].Ambiguity != nil {
				t.Fatalf("got %v from %q", table, text)
			}
		}
	}
}

// endless repeats some text for ever.
type endless string

func (e endless) Read(p []byte) (n int, _ error) {
	return copy(p, strings.Repeat(string(e), len(p)/len(e)+1)), nil
}

func TestLimitsAndCancellation(t *testing.T) {
	path := filepath.Join(t.TempDir(), "huge.csv")
	must(t, os.WriteFile(path, nil, 0o644), os.Truncate(path, MaxBytes+1))
	_, large := ReadFile(t.Context(), path, Options{})
	_, long := Read(t.Context(), endless("1\n"), "stdin", Options{})
	_, unbroken := Read(t.Context(), endless("1"), "stdin", Options{})
	for want, err := range map[string]error{"64 MiB": unbroken, "1 GiB": large, "10,000,000 rows": long} {
		if _, ok := errors.AsType[*grid.LimitError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := ReadText(ctx, "1 2\n3 4\n", "in", Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}

// FuzzRead checks that any input gives an error or a sound table.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		"t,v\n1,0.5\n2,NA\n3,-4\n", "Run 7\nt;v\ns;mV\n1;1.234,5\n2;−1,5\nTotal;3\n", "# t v\n  1   0.5   7\n1.5         7\n\n\n2 1D3 1\n",
		"\"a\nb\",c\n\"1,234\",$5\n2,5%\n", "d\tt\tv\n03/04/24\t11:00 PM\t1\n4 Mar 2024\t23:59:59.5+01:00\t2\n", "HTTH\n", "toss\nyes\nno\nno\n",
		"v\n12,5\n\n11,05\n", "t,1,2,3,4\nv,5,6,7,9\n", ",0,1\n0,1,2\n1,2,3\n2,3,4\n", "| t | v |\n|--|--|\n| 1 | 2 |\n| 2 | 3 |\n",
		"d;v\n1.5.2024 10.00.00;5(1)\n1 days 0:00:01;6\n20240501T1000;7\n", "d,v\nJan-21,1\nFeb-21,2\n", "0,1\n5.0,1.0\n6.0,2.0\n7.0,4.0\n\n18,7",
		"name,t,v\na,1,2\nb,2,3\nc,4,5\nMean,2,3\n\nk,l,m\n1,2,3\n", "date v\n20240101 1\n20240102 2\n", "\xff\xfe1\x00 \x002\x00\n\x00", string(sampleBook(f)),
	} {
		f.Add([]byte(seed), uint8(0))
	}
	f.Fuzz(checkSound)
}

// TestJumbledTablesAreSound reaches the odd corners sooner than mutating bytes does.
func TestJumbledTablesAreSound(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	cells := strings.Split(`1|2|0|7.5|1,234|1.234|2,5|-3|2019|2020|20240101|||NA|x|y|H|T|Total|s|[m]|5%|$2|1a|"|"a b"|#|<1|03/04/24|2024-01-02|12:30|1:02:03|PM|----|(1|2)|1.000-2.000`, "|")
	for range 5000 {
		separator, usual := []string{",", ";", "\t", " ", "   ", "|"}[random.IntN(6)], make([]string, 1+random.IntN(6))
		for i := range usual {
			usual[i] = cells[random.IntN(1+random.IntN(len(cells)))]
		}
		var text []byte
		for range 1 + random.IntN(9) {
			row, noise := slices.Clone(usual), random.Float64()
			if random.IntN(4) == 0 {
				row = slices.Concat(row, row)[:random.IntN(len(row)+2)]
			}
			for i := range row {
				if random.Float64() < noise*noise {
					row[i] = cells[random.IntN(len(cells))]
				}
			}
			text = append(text, strings.Join(row, separator)+"\n"...)
		}
		if !t.Run("", func(t *testing.T) { checkSound(t, text, uint8(random.IntN(2)*random.IntN(180))) }) {
			t.Fatalf("in %q", text)
		}
	}
}

func checkSound(t *testing.T, input []byte, settings uint8) {
	options := Options{
		Decimal:   []Decimal{"", DecimalPoint, DecimalComma}[settings%3],
		DateOrder: []DateOrder{"", DayFirst, MonthFirst, YearFirst}[settings/3%4],
		Missing:   []string{"1", "x"}[:settings/12%3],
		Wanted:    []Choice{{}, {Y: "y"}, {X: []string{"log(x)"}, Group: "1"}, {Y: "2", Replicates: []string{"T"}}, {Roles: map[string]string{OutOf: "s"}}}[settings/36%5],
	}
	table, err := Read(t.Context(), bytes.NewReader(input), "in", options)
	if err != nil {
		return
	}
	must(t, table.Validate())
	if !slices.IsSorted(table.Lines) {
		t.Errorf("lines %v", table.Lines)
	}
	for c := range table.Columns {
		table.Groups(c)
	}
	table, selection, err := table.Choose(options.Wanted)
	if err != nil {
		return
	}
	e, err := table.Extract(selection)
	if err == nil && table.Sequence == nil && selection.Replicates == nil && e.Data.Len()+len(e.Skipped) != table.Len()+len(table.Skipped) {
		t.Errorf("%d rows used and %d skipped, of %d", e.Data.Len(), len(e.Skipped), table.Len())
	}
}

func BenchmarkReadFile(b *testing.B) {
	var log bytes.Buffer
	for i := range 1_000_000 {
		fmt.Fprintf(&log, "2024-01-%02d %02d:%02d:%02d,\"site %d\",%d.5\n", 1+i/value.Day, i/value.Hour%24, i/60%60, i%60, i%7, i%100)
	}
	for _, file := range []struct {
		name    string
		content []byte
	}{
		{"1000 rows", noisy(1000)}, {"1000000 rows", noisy(1_000_000)}, {"1000000 dated rows", log.Bytes()},
		{"10000000 bits", bytes.Repeat([]byte("0010110001"), 1_000_000)},
	} {
		b.Run(file.name, func(b *testing.B) {
			path := filepath.Join(b.TempDir(), "in.csv")
			must(b, os.WriteFile(path, file.content, 0o644))
			b.SetBytes(int64(len(file.content)))
			b.ReportAllocs()
			for b.Loop() {
				_, err := ReadFile(b.Context(), path, Options{})
				must(b, err)
			}
		})
	}
}
