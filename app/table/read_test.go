package table

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/pithfit/pith/app/table/value"
)

// outline is the default selection of a text as "x name|y name|x values|y values|skipped lines".
func outline(t *testing.T, text string, options Options, choice Choice) (string, *Table, error) {
	t.Helper()
	options.Wanted = choice
	table, err := ReadText(t.Context(), text, "in.csv", options)
	if err != nil {
		return "", nil, err
	}
	if err := table.Validate(); err != nil {
		t.Fatal(err)
	}
	table, selection, err := table.Choose(choice)
	if err != nil {
		return "", table, err
	}
	e, err := table.Extract(selection)
	if err != nil {
		return "", table, err
	}
	plain := func(v any) string { return strings.Trim(fmt.Sprint(v), "[]") }
	var lines []int
	for _, skip := range e.Skipped {
		lines = append(lines, skip.Line)
	}
	codes, alphabet := e.Data.Sequence()
	if d := e.Data; codes == nil {
		names := strings.NewReplacer("column ", "").Replace(d.XNames[0] + "|" + d.YName)
		return strings.Join([]string{names, plain(d.X[0]), plain(d.Y), plain(lines)}, "|"), table, nil
	}
	return fmt.Sprintf("%s|%s|%s", plain(alphabet), strings.ReplaceAll(plain(codes), " ", ""), plain(lines)), table, nil
}

type example struct{ name, text, want, note string }

func check(t *testing.T, examples []example) {
	t.Helper()
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			got, table, err := outline(t, e.text, Options{}, Choice{})
			if err != nil || got != e.want {
				t.Fatalf("got %q, %v\nwant %q", got, err, e.want)
			}
			if notes := strings.Join(table.Notes, " "); !strings.Contains(notes, e.note) || e.note == "" && notes != "" {
				t.Errorf("notes are %q, want %q", notes, e.note)
			}
		})
	}
}

const (
	named    = "t|v|1 2 3|0.5 1.25 -4|"
	nameless = "1|2|1 2 3|0.5 1.25 -4|"
	around   = "around it was not read"
)

func TestSeparatorsAndEncodings(t *testing.T) {
	check(t, []example{
		{"comma", "t,v\n1,0.5\n2,1.25\n3,-4\n", named, ""},
		{"no header", "1 0.5\n2 1.25\n3 -4", nameless, ""},
		{"comma and space", "t, v\n1, 0.5\n2, 1.25\n3, -4\n", named, ""},
		{"spaces round commas", "t , v\n1 , 0.5\n2 , 1.25\n3 , -4\n", named, ""},
		{"space before comma", "t ,v\n1 ,5\n2 ,25\n3 ,4\n", "t|v|1 2 3|5 25 4|", ""},
		{"semicolon", "sep=;\nt;v\n1;0,5\n2;1,25\n3;-4\n", named, around},
		{"tab and decimal comma", "t\tv\n1\t0,5\n2\t1,25\n3\t-4\n", named, ""},
		{"space and decimal comma", "1,5 200,7\n2,5 300,1\n3,5 100,2\n", "1|2|1.5 2.5 3.5|200.7 300.1 100.2|", ""},
		{"quoted decimal comma", "t,v\n1,\"0,5\"\n2,\"1,25\"\n3,-4\n", named, ""},
		{"aligning tabs", "t\tv\n1\t\t0.5\n2\t\t1.25\n3\t-4\n", named, ""},
		{"doubled tabs", "t\tv\n1\t\t0.5\n2\t\t1.25\n3\t\t-4\n", named, ""},
		{"comma in a name", "t  v, max\n1  0,5\n2  1,25\n3  -4,0\n", "t|v, max|1 2 3|0.5 1.25 -4|", ""},
		{"markdown", "| t | v |\n|---|--:|\n| 1 | 0.5 |\n| 2 | 1.25 |\n| 3 | -4 |\n", named, ""},
		{"trailing separators", "t,v,,\n1,0.5,,\n,,,\n2,1.25,,\n3,-4,,\n,,,\n", named, ""},
		{"CRLF", "t,v\r\n1,0.5\r\n2,1.25\r\n3,-4\r\n", named, ""},
		{"CR", "t,v\r1,0.5\r2,1.25\r3,-4\r", named, ""},
		{"CRCRLF", "t,v\r\r\n1,0.5\r\r\n2,1.25\r\r\n3,-4\r\r\n\x1a", named, ""},
		{"byte-order mark", "\ufeff\"t\",\"v\"\n1,0.5\n2,1.25\n3,−4\n", named, ""},
		{"UTF-16", "\xff\xfe1\x00\t\x002\x00\n\x003\x00\t\x00\x12\x224\x00", "1|2|1 3|2 -4|", ""},
		{"Windows-1252", "t;\xb0C\n1;2\n3;\x964\n", "t|°C|1 3|2 -4|", ""},
		{"late UTF-8", "#" + strings.Repeat("-", 2000) + "\nt,v\n1,0.5\n2,1.25\n3,−4\n", named, ""},
		{"line break in a name", "\"t\",\"v\r\nmax\"\r\n1,0.5\r\n2,NA\r\n3,-4\r\n", "t|v max|1 3|0.5 -4|4", ""},
		{"line break in a remark", "t,v,why\n1,0.5,\"two\nlines\"\n2,,\n3,-4,\n", "t|v|1 3|0.5 -4|4", ""},
		{"stray quotes", "t,v,size\n1,0.5,\"big\n2,1.25,ok\n3,-4,5\"\n", named, ""},
		{"remarks", "t v\n1 0.5 # first\n2 1.25 odd one\n3 -4\n", named, ""},
		{"remarks after commas", "t,v\n1,0.5 # first\n2,1.25,odd\n3,-4\n", named, ""},
		{"names with spaces", "name t v\nArctic fox 1 0.5\nCow 2 1.25\nLesser short shrew 3 -4\n", named, ""},
		{"numbered names", "name\tt\tv\nSample 1\t1\t0.5\nSample 2\t2\t1.25\nSample 3\t3\t-4\n", named, ""},
		{"pairs", "(1, 0.5),\n(2, 1.25),\n(3, -4)\n", nameless, ""},
		{"printed array", "[[ 1.    0.5 ]\n [ 2.    1.25]\n [ 3.   -4.  ]]\n", nameless, ""},
		{"quoted lines", "\"t,v\"\n\"1,0.5\"\n\"2,1.25\"\n\"3,-4\"\n", named, ""},
		{"closing semicolons", "1,0.5;\n2,1.25;\n3,-4.0;\n", nameless, ""},
		{"one column of debts", "(1,200.50)\n(2,300.25)\n(150.00)\n", "row|1|1 2 3|-1200.5 -2300.25 -150|", ""},
		{"fields that touch", "1.000E+00 5.000E-01\n2.000E+00 1.250E+00\n3.000E+00-4.000E+00\n", nameless, ""},
		{"full-width digits", "t,v\n１,０．５\n2,1.25\n3,-4\n", named, ""},
		{"stray NUL", "t,v,why\n1,0.5,a\x00b\n2,1.25,\n3,-4,\n", named, ""},
		{"uncertainties", "t,v\n1,0.5 ± 0.1\n2,1.25 ± 0.1\n3,-4 ± 1\n", named, ""},
		{"whole numbers", "1,234\n2,345\n3,456\n", "1|2|1 2 3|234 345 456|", ""},
		{"spaced thousands", "t\tv\n1\t1 200\n2\t3 400\n", "t|v|1 2|1200 3400|", ""},
		{"three digits after a space", "1 200\n2 400\n", "1|2|1 2|200 400|", ""},
		{"thousands shown by a fraction", "t,v\n1.5,\"1,234\"\n2,\"2,000\"\n", "t|v|1.5 2|1234 2000|", "read as 1234"},
		{"German thousands", "t;v\n0,5;1.234\n1;999\n", "t|v|0.5 1|1234 999|", "read as 1234"},
		{"three decimals", "1.000 2.345\n2.000 3.100\n", "1|2|1 2|2.345 3.1|", ""},
		{"mixed marks", "t;v\n1;0.5\n2;1,25\n3;-4\n", named, "some a decimal comma"},
		{"currency and per cent", "cost,share\n\"$1,200.50\",5%\n($3.00),12.5%\n4,0\n", "cost|share|1200.5 -3 4|5 12.5 0|", ""},
		{"mixed units", "t,v\n1,5 mV\n2,1 V\n3,7 mV\n4,8\n5,9 mV\n", "t|v|1 3 5|5 7 9|3 5", ""},
	})
}

func TestFindingTheTable(t *testing.T) {
	const rows = "1,0.5\n2,1.25\n3,-4\n"
	check(t, []example{
		{"title", "Run 7\n\nt,v\n" + rows, named, around},
		{"settings", "Operator,Bob\nGain,5\nOffset,0.25\nRate,100\nRange,10\nt,v\n" + rows, named, around},
		{"numbers in the preamble", "2048,1\nt,v\n" + rows, named, "Line 1 also held numbers"},
		{"padded settings", "Gain,5,\nDate,2024-01-05,\n,,\nname,t,v\na,1,0.5\nb,2,1.25\nc,3,-4\n", named, around},
		{"count line", "3\n1 0.5\n2 1.25\n3 -4\n", nameless + "1", ""},
		{"units", "t,v\ns,mV\n" + rows, named, ""},
		{"units in brackets", "t,v\n[-],[widgets]\n\n" + rows, named, ""},
		{"names, units and method", "\"TOA5\",\"site\"\nt,v\nTS,Deg C\n,Avg\n" + rows, named, around},
		{"header in a comment", "# made today\n# t v\n1 0.5\n2 1.25\n3 -4\n", named, ""},
		{"units after spaces", "t (s)  v (m/s)\n1 0.5\n2 1.25\n", "t (s)|v (m/s)|1 2|0.5 1.25|", ""},
		{"names that start with digits", "2theta,1/T\n" + rows, "2theta|1/T|1 2 3|0.5 1.25 -4|", ""},
		{"ruled", "t   v\n--- -----\n1   0.5\n2   1.25\n3   -4\n=========\n", named, ""},
		{"footer", "t,v\n" + rows + "\nMean,0.75\nEnd of run 2\n", named, around},
		{"total", "t,v\n" + rows + "Total,-2.25\n", named + "5", ""},
		{"labelled total", "name,t,v\na,1,0.5\nb,2,1.25\nc,3,-4\nTotal,6,-2.25\nSD,1,2\n", named + "5 6", ""},
		{"a group called mean", "name,t,v\nmean,1,0.5\nlow,2,1.25\nmean,3,-4\n", named, ""},
		{"message among the rows", "t v\n1 0.5\n2 1.25\n3 -4\n\nsensor error\n4 1\n", "t|v|1 2 3 4|0.5 1.25 -4 1|6", ""},
		{"repeated header", "t,v\n1,0.5\n\nt,v\n2,1.25\n3,-4\n", named + "4", ""},
		{"second table", "t,v\n" + rows + "\npeak,height\n1,9\n2,8\n", named, "Lines 7 to 8 also held numbers"},
		{"second table of another width", "t,v\n" + rows + "\na,b,c\n1,9,3\n2,8,4\n", named, around},
		{"results below", "t,v,w\n1,0.5,1\n2,1.25,1\n3,-4,1\n\nResults\n,1,2\nA,5,6\n", named, "also held numbers"},
		{"second curve", rows + "\n\n" + rows, "1|2|1 2 3 1 2 3|0.5 1.25 -4 0.5 1.25 -4|", "2 blocks"},
		{"double spaced", "t,v\n\n1,0.5\n\n2,1.25\n\n3,-4\n\n", named, ""},
		{"commented row", "t,v\n1,0.5\n# checked\n#1.5,9\n2,1.25\n3,-4\n", named + "4", ""},
		{"missing", "t,v\n0,NA\n1,0.5\n,7\n2,1.25\nNA,NA\n#N/A,1\n3,-4\n4,ND\n5,\n", named + "2 4 6 7 9 10", ""},
		{"bad first row", "t,v\noops,5\n" + rows, named + "2", ""},
		{"failed first row", "t,v\nERR,ERR\n" + rows, named + "2", ""},
		{"typo with no header", "0..5,3\n" + rows, nameless + "1", ""},
		{"cut short", "t v\n1 0.5\n2 1.25\n3 -4\n4", named + "5", ""},
		{"overflow", "t,v\n" + rows + "4,1e999\n5,inf\n", named + "5 6", ""},
		{"unquoted thousands in one row", "t,v\n" + rows + "4,1,234\n", named + "5", ""},
		{"gap between spaces", "t v w\n1 0.5 7\n1.5 7\n2 1.25 7\n3 -4 7\n", named + "3", ""},
		{"gap in aligned columns", "  t     v   w\n  1   0.5   7\n1.5         7\n  2  1.25\n  3    -4   7\n  4    NA   7\n", named + "3 6", ""},
		{"ragged under a wide header", "t,v,w\n1,0.5\n2,1.25,7\n3,-4\n", named, ""},
		{"settings beside the rows", "Gain,5,,1,0.5\n,,,2,1.25\n,,,3,-4\n", "4|5|1 2 3|0.5 1.25 -4|", ""},
		{"labels with digits", "well,t,v\n1a,1,0.5\n1b,2,1.25\n2c,3,-4\n", named, ""},
		{"first label unlike the rest", "id,t,v\nC,1,0.5\n7,2,1.25\n8,3,-4\n", named, ""},
		{"mostly out of range", "t,v\n-2,<LOD\n-1,<LOD\n0,<LOD\n1,0.5\n2,1.25\n", "t|v|-2 -1 0 1 2|0.5 0.5 0.5 0.5 1.25|", ""},
		{"mostly failed", "t,v\n1,0.5\n2,1.25\n3,fail\n4,fail\n5,fail\n", "t|v|1 2|0.5 1.25|4 5 6", ""},
		{"constant first column", "site,t,v\n9,1,0.5\n9,2,1.25\n9,3,-4\n", named, ""},
		{"settings with no header", "YUNITS\tABS\nPOINTS\t3\nDATA\n1\t0.5\n2\t1.25\n3\t-4\n", nameless, around},
		{"row names", "rownames,t,v\n1,1,0.5\n2,2,1.25\n7,3,-4\n", named, ""},
		{"pandas", ",t,v\n0,1,0.5\n1,2,1.25\n2,3,-4\n", named, ""},
		{"pandas with no names", ",0,1\n0,1,0.5\n1,2,1.25\n2,3,-4\n", "0|1|1 2 3|0.5 1.25 -4|", "taken as the names"},
		{"write.table", "\"t\" \"v\"\n\"1\" 1 0.5\n\"2\" 2 1.25\n\"3\" 3 -4\n", named, ""},
		{"printed frame", "  t     v\n0 1  0.50\n1 2  1.25\n2 3 -4.00\n", named, ""},
		{"column called #", "#,t,v\n1,1,0.5\n2,2,1.25\n3,3,-4\n", named, ""},
		{"name that starts like a comment", "% yield,v\n1,0.5\n2,1.25\n", "% yield|v|1 2|0.5 1.25|", ""},
		{"lone index", "index,v\n10,0.5\n20,1.25\n", "index|v|10 20|0.5 1.25|", ""},
		{"years as names", "land,2019,2020\na,1,0.5\nb,2,1.25\nc,3,-4\n", "2019|2020|1 2 3|0.5 1.25 -4|", "taken as the names"},
		{"across", "t,1,2,3,4\nv,5,6,7,9\n", "t|v|1 2 3 4|5 6 7 9|", "across"},
		{"one line", "3.5, 4, 8, 1\n", "row|1|1 2 3 4|3.5 4 8 1|", "across"},
		{"one column", "v\n5\nNA\n\n7.5\n8\n9\n", "row|v|1 4 5 6|5 7.5 8 9|3 4", ""},
		{"one column with commas", "v\n12,05\n11,5\n13,25\n", "row|v|1 2 3|12.05 11.5 13.25|", ""},
		{"y of 0 and 1", "1 0\n2 1\n3 1\n4 0\n", "1|2|1 2 3 4|0 1 1 0|", ""},
		{"x and y of 0 and 1", "0 0\n1 1\n0 1\n", "1|2|0 1 0|0 1 1|", ""},
		{"numbers of 0 and 1", "10\n11\n100\n", "row|1|1 2 3|10 11 100|", ""},
	})
}

func TestDates(t *testing.T) {
	const days = "d|v|0 1 29|5 6 7|"
	check(t, []example{
		{"ISO", "d,v\n2024-02-13,5\n2024-02-14,6\n2024-03-13,7\n", days, ""},
		{"day first", "d,v\n13/02/2024,5\n14/2/2024,6\n13/03/2024,7\n", days, ""},
		{"month first", "d,v\n2/1/24,5\n2/2/24,6\n3/1/24,7\n3/13/24,\n", days + "5", ""},
		{"points", "d;v\n01.02.2024;5\n02.02.2024;6\n01.03.2024;7\n", days, ""},
		{"named months", "d,v\n\"Feb 1, 2024\",5\n2-Feb-24,6\nFriday 1st March 2024,7\n", days, ""},
		{"months", "d,v\n2024-01,5\n2024-02,6\n", "d|v|0 31|5 6|", ""},
		{"quarters", "d,v\n2024Q1,5\nQ2 2024,6\n", "d|v|0 91|5 6|", ""},
		{"compact", "date,v\n20240228,5\n20240301,6\n", "date|v|0 2|5 6|", "read as dates"},
		{"date second", "v,d\n5,2024-01-01\n6,2024-01-02\n", "d|v|0 1|5 6|", ""},
		{"zones", "d,v\n2024-03-31T01:00:00+01:00,5\n2024-03-31T03:00:00+02:00,6\n2024-03-31T04:00:00Z,7\n", "d|v|0 1 4|5 6 7|", ""},
		{"milliseconds", "d,v\n2024-03-31 01:00:00.001,5\n2024-03-31 01:00:00.003,6\n", "d|v|0 0.002|5 6|", ""},
		{"date and time apart", "d time v\n2024-01-01 11:00 PM 5\n2024-01-02 2:30 AM 6\n", "d|v|0 3.5|5 6|", "added to the dates"},
		{"one name for both", "d v\n2024-01-01 23:00:00 5\n2024-01-02 02:30:00 6\n", "d|v|0 3.5|5 6|", "added to the dates"},
		{"past midnight", "d,v\n23:59:50,5\n00:00:10,6\n", "d|v|0 20|5 6|", "pass midnight"},
		{"stopwatch", "d,v\n0:30,5\n59:00,6\n1:00:30,7\n", "d|v|30 3540 3630|5 6 7|", "minutes and seconds"},
		{"no such day", "d,v\n2023-02-28,5\n2023-02-29,6\n2023-03-01,7\n", "d|v|0 1|5 7|3", ""},
	})
}

func TestSequences(t *testing.T) {
	check(t, []example{
		{"bits", "0010\n", "0 1|0010|", ""},
		{"wrapped", "# tosses\n10100000\n11110000\n01\n", "0 1|101000001111000001|", ""},
		{"spaced", "1, 0, 0, 1\n", "0 1|1001|", ""},
		{"heads and tails", "HTth\n", "T H|1001|", ""},
		{"all heads", "HHH", "t H|111|", ""},
		{"title", "My tosses\nTTHHTTHH\n", "T H|00110011|", "title"},
		{"column", "1\n0\n0\n", "0 1|100|", ""},
		{"column with a name", "win\n1\n0\nNA\n0\n", "0 1|100|4", ""},
		{"signs", "1\n-1\n-1\n", "-1 1|100|", ""},
		{"words", "toss\nheads\ntails\nNA\nHeads\n", "tails heads|101|4", ""},
		{"numbered", "n,toss\n1,H\n2,T\n3,T\n", "T H|100|", ""},
		{"with an index", ",x\n0,1\n1,1\n2,0\n", "0 1|110|", ""},
	})
}

func TestAmbiguityOffersReadingsThatWork(t *testing.T) {
	for text, want := range map[string][]string{
		"t,v\n1,\"1,234\"\n2,\"2,500\"\n":     {"t|v|1 2|1234 2500|", "t|v|1 2|1.234 2.5|"},
		"t\tv\n1\t1,234\n2\t999\n":            {"t|v|1 2|1234 999|", "t|v|1 2|1.234 999|"},
		"t;v\n1;1.234\n2;2.500\n":             {"t|v|1 2|1.234 2.5|", "t|v|1 2|1234 2500|"},
		"t\tv\n1\t950\n2\t1.100\n":            {"t|v|1 2|950 1.1|", "t|v|1 2|950 1100|"},
		"d,v\n03/04/2024,5\n03/05/2024,6\n":   {"d|v|0 30|5 6|", "d|v|0 1|5 6|"},
		"d,v\n24/03/04,5\n24/03/05,6\n":       {"d|v|0 365|5 6|", "d|v|0 1|5 6|"},
		"Length\n12,5\n11,5\n13,2\n":          {"row|Length|1 2 3|12.5 11.5 13.2|", "1|2|12 11 13|5 5 2|"},
		"t;v\n1;1,5\n2;2.5\n3;1,250\n4;3.5\n": {"t|v|2 3 4|2.5 1250 3.5|2", "t|v|1 3|1.5 1.25|3 5"},
	} {
		_, _, err := outline(t, text, Options{}, Choice{})
		doubt, ok := errors.AsType[*AmbiguityError](err)
		if !ok || len(doubt.Readings) != len(want) || doubt.Line < 2 {
			t.Errorf("%q: got %v, want an ambiguity", text, err)
			continue
		}
		for i, reading := range doubt.Readings {
			if got, _, err := outline(t, text, Options{}.With(doubt.Setting, reading.Value), Choice{}); got != want[i] {
				t.Errorf("%q as %s: got %q, %v, want %q", text, reading.Value, got, err, want[i])
			}
		}
	}
}

func TestAmbiguityInAnUnusedColumnIsNoError(t *testing.T) {
	got, _, err := outline(t, "d,t,v\n03/04/2024,1,5\n03/05/2024,2,6\n", Options{}, Choice{X: []string{"T"}})
	if got != "t|v|1 2|5 6|" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestSentinels(t *testing.T) {
	got, _, err := outline(t, "t v\n1 5\n2 -99.990\n3 6\n4 void\n", Options{Missing: []string{"-99.99", "void"}}, Choice{})
	if got != "t|v|1 3|5 6|3 5" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestRefusalsNameTheFileAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"": "empty",
		"Minutes of the meeting\nNothing was measured.\n": "no table",
		"x,y\n1.5,2.5\n":                          "at least 2 rows",
		"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR":     "nor text",
		"\xd0\xcf\x11\xe0":                        "damaged",
		"PK\x03\x04 cut short":                    "damaged",
		"x,y\n1,1,200\n2,1,350\n3,999\n4,2,100\n": "header on line 1 has 2",
		"x,y\n0,5,1,25\n1,5,2,75\n":               "header on line 1 has 2",
		strings.Repeat("01", 20) + "2" + "0101":   "character 41",
		strings.Repeat("1.5,", 20000) + "\n":      "16,384 columns",
		strings.Repeat("1,2\n", MaxRows+20000):    "10,000,000 rows",
		strings.Repeat("1,2\n", 9000) + "1,2" + strings.Repeat(",", 16000) + "x\n": "mostly empty",
	} {
		_, _, err := outline(t, text, Options{}, Choice{})
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "in.csv") {
			t.Errorf("%s: got %v, want %q", value.Quote(text), err, want)
		}
	}
}
