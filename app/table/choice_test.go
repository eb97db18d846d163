package table

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
)

// chosen is a text, a choice, and the start of the outline that they give, or else a part of the refusal.
type chosen struct {
	name, text    string
	choice        Choice
	want, refusal string
}

func checkChoices(t *testing.T, cases []chosen) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			got, _, err := outline(t, c.text, Options{}, c.choice)
			if c.refusal != "" && (err == nil || !strings.Contains(err.Error(), c.refusal)) {
				t.Errorf("got %q, %v; want the refusal %q", got, err, c.refusal)
			} else if c.refusal == "" && (err != nil || !strings.HasPrefix(got, c.want)) {
				t.Errorf("got %q, %v; want %q", got, err, c.want)
			}
		})
	}
}

func xy(x string, y ...string) Choice {
	choice := Choice{X: strings.Split(x, "|")}
	if x == "" {
		choice.X = nil
	}
	if len(y) > 0 {
		choice.Y, choice.Replicates = y[0], y[1:]
	}
	return choice
}

// experiment writes 15 rows under a header. Each letter of kinds says how a column goes.
func experiment(header, kinds string) string {
	text := header + "\n"
	for i := range 15 {
		block, step := i/5, i%5
		var cells []string
		for _, kind := range kinds {
			cells = append(cells, fmt.Sprint(map[rune]any{
				'b': block + 1,                        // the number of a block of five
				'w': []float64{70.5, 64, 81.2}[block], // fixed within a block
				's': []float64{0, 0.5, 2, 3, 8}[step], // swept in each block
				'l': []float64{0, 1, 3, 10, 30}[i/3],  // levels in threes
				'r': i%3 + 1,                          // the number of a repeat
				'n': i + 1,
				'e': 10 * i,
				'k': 25,
				'f': i * i % 3,
				'Y': 2000 + block,
				'M': 1 + 2*step,
				'D': 2000 + float64(block) + float64(step)/6,
				'g': i*i + i%2, // measured, and rising
				'm': math.Round(1000*math.Sin(float64(i*i+len(cells)))) / 10,
			}[kind]))
		}
		text += strings.Join(cells, ",") + "\n"
	}
	return text
}

func TestGuessedColumns(t *testing.T) {
	for _, c := range []struct{ header, kinds, want string }{
		{"Subject,mass,when,level", "bwsm", "when|level"},
		{"vat,when,level", "bsm", "when|level"},
		{"level,when,Tree", "msb", "when|level"},
		{"length,amount", "ml", "amount|length"},
		{"signal,position", "me", "position|signal"},
		{"size,age", "ge", "age|size"},
		{"dose,k,effect", "lrm", "dose|effect"},
		{"amount,rep,effect", "lrm", "amount|effect"},
		{"reading,time,v", "ngm", "time|v"},
		{"Trial,load,strain", "nmm", "load|strain"},
		{"t,setpoint,v", "gkm", "t|v"},
		{"t,sd,v", "emm", "t|v"},
		{"year,month,level", "YMm", "year|level"},
		{"year,month,decimal,level", "YMDm", "decimal|level"},
		{"x1,x2,y1,y2", "mmmm", "x1|y1"},
		{"conc,time,Subject", "msb", "time|conc"},
		{"temperature,time", "ge", "time|temperature"},
		{"len,width,dose", "mml", "dose|len"},
		{"smoker,height,mass", "fmm", "height|mass"},
		{"y,a,x", "mmm", "x|y"},
		{"load,speed,wear", "ebm", "load|wear"},

		{"load,strain", "mm", "load|strain"},
		{"load,strain,n", "mmn", "load|strain"},
		{"load,strain,kind", "mmb", "load|strain"},
		{"time,temperature", "ge", "time|temperature"},
		{"onset,rank", "gn", "onset|rank"},
		{"n,value,error", "nmm", "n|value"},
		{"day,sales,cost", "ngm", "day|sales"},
		{"cycle,a,b", "ngm", "cycle|a"},
		{"run,yield", "bm", "run|yield"},
		{"dose,rep 1,rep 2", "lmm", "dose|rep 1"},
		{"", "ml", "1|2"},
	} {
		checkChoices(t, []chosen{{name: c.header, text: experiment(c.header, c.kinds), want: c.want + "|"}})
	}
	monthly := "year,month,level\n"
	for month := 11; month <= 12*25; month++ { // from a December to a January
		monthly += fmt.Sprintf("%d,%d,%.2f\n", 1990+month/12, 1+month%12, math.Sin(float64(month)))
	}
	checkChoices(t, []chosen{{name: "short sweeps at the ends", text: monthly, want: "year|level|"}})
	checkChoices(t, []chosen{{"x is given", experiment("vat,mass,when,level", "bwsm"), xy("when"), "when|level|", ""}})
}

func TestAGuessIsAdmitted(t *testing.T) {
	for text, want := range map[string]string{
		experiment("a,b", "mm"):    "",
		experiment("a,b", "ml"):    `Pith guessed "b" as x and "a" as y.`,
		experiment("a,b,c", "mmm"): `Pith guessed "a" as x and "b" as y.`,
	} {
		table, err := ReadText(t.Context(), text, "in", Options{})
		must(t, err)
		if s, err := table.Select(Choice{}); err != nil || s.Guess != want {
			t.Errorf("got %q, %v; want %q", s.Guess, err, want)
		}
	}
}

func TestErrorBarsDoNotDisplaceY(t *testing.T) {
	const rows = "1,5,0.1\n2,7,0.3\n4,6,0.2\n"
	checkChoices(t, []chosen{
		{"y's place", rows, Choice{Roles: map[string]string{Sigma: "2"}}, "", "choose y too"},
		{"two columns", "t,v\n1,5\n2,7\n", Choice{Roles: map[string]string{Sigma: "v"}}, "", "choose y too"},
		{"both", rows, Choice{Y: "2", Roles: map[string]string{Sigma: "2"}}, "", "both error bars and y"},
		{"y is named", rows, Choice{Y: "3", Roles: map[string]string{Sigma: "2"}}, "1|3|", ""},
		{"headed as errors", "t,sd,v\n" + rows, Choice{Roles: map[string]string{Sigma: "sd"}}, "t|v|", ""},
	})
}

func TestSuccessesAndOutcomes(t *testing.T) {
	totals := Choice{Roles: map[string]string{OutOf: "n"}}
	const head = "dose,n,dead\n1,10,1\n2,8,4\n"
	checkChoices(t, []chosen{
		{"shares", head + "3,0,0\n4,5,5\n5,,2\n", totals, "dose|dead|1 2 4|0.1 0.5 1|4 6", ""},
		{"too many", head + "4,5,6\n", totals, "", "line 4 has 6 out of 5"},
		{"out of none", head + "4,0,1\n", totals, "", "line 4 has 1 out of 0"},
		{"not whole", head + "4,5,0.5\n", totals, "", "line 4 has 0.5 out of 5"},
		{"negative", head + "4,5,-1\n", totals, "", "line 4 has -1 out of 5"},
		{"total not whole", head + "4,5.5,1\n", totals, "", "a total must be"},
		{"with error bars", head, Choice{Roles: map[string]string{OutOf: "n", Sigma: "dose"}}, "", "no error bars"},
		{"words", "dose,fate\n1,Alive\n3,dead\n2,NA\n7,alive\n", Choice{}, "dose|fate|1 3 7|0 1 0|4", ""},
		{"any two words", "n,side\n1,up\n2,down\n3,up\n", xy("n", "side"), "n|side|1 2 3|1 0 1|", ""},
		{"labels", "v,sex\n5,m\n3,f\n7,m\n", Choice{}, "row|v|", ""},
		{"three words", "t,fate\n" + strings.Repeat("1,yes\n2,no\n3,y\n", 2), xy("t", "fate"), "", "just two"},
		{"as a sequence", "t,ok\n1,yes\n3,no\n7,no\n", Choice{Y: "ok", Sequence: true}, "no yes|100|", ""},
	})
}

func TestReplicates(t *testing.T) {
	const text = "a,t,b\n5,1,6\n7,2,\n1,,2\n9,4,8\n"
	checkChoices(t, []chosen{
		{"two", text, xy("", "a", "b"), "t|a, b|1 1 2 4 4|5 6 7 9 8|3 4", ""},
		{"no x", text, xy("row", "a", "b"), "row|a, b|1 1 2 3 3 4 4|5 6 7 1 2 9 8|3", ""},
		{"words", "t,a,b\n1,no,no\n2,no,yes\n", xy("t", "a", "b"), "t|a, b|1 1 2 2|0 0 0 1|", ""},
		{"twice", text, xy("t", "a", "1"), "", "both a replicate and y"},
		{"x too", text, xy("t", "a", "t"), "", "both x and y"},
		{"other units", "t,a (mV),b (V)\n1,2,3\n2,3,4\n", xy("t", "a", "b"), "", "is in mV"},
	})
}

func TestTransforms(t *testing.T) {
	const text = "dose (mM),T,raw signal,blank\n0,250,5,1\n10,500,7,NA\n100,200,9,2\n1000,100,8,3\n"
	const spans = "start,end,v\n2024-01-01,2024-01-11,5\n2024-01-05,2024-01-25,6\n"
	checkChoices(t, []chosen{
		{"logarithm", text, xy("log10(dose)", "T"), "log10(dose)|T|1 2 3|500 200 100|2", ""},
		{"both", text, xy("1000/T", "raw_signal-blank"), "1000/T|raw_signal-blank|4 5 10|4 7 5|3", ""},
		{"backquotes", text, xy("T", "`raw signal`/`4`"), "T|`raw signal`/`4`|250 200 100|5 4.5 ", ""},
		{"a condition on a gap", text, xy("T", "blank>1"), "T|blank>1|250 200 100|0 1 1|3", ""},
		{"its source is not y", "a,b\n1,5\n2,7\n", xy("a^2"), "a^2|b|1 4|5 7|", ""},
		{"a heading wins", "a,b,a-b\n1,5,8\n2,7,9\n", xy("a", "a-b"), "a|a-b|1 2|8 9|", ""},
		{"dates on one axis", spans, xy("end-start", "v"), "end-start|v|10 20|5 6|", ""},
		{"unknown name", text, xy("log(dos)"), "", "no column is headed dos; its columns are"},
		{"no column", text, xy("2*3"), "", "uses no column"},
		{"open bracket", text, xy("log(T"), "", "never closed"},
		{"words", "k,t\na,1\nb,2\n", xy("2*k", "t"), "", `"k" holds no numbers`},
		{"ambiguous", "t;v\n1;1.234\n2;2.500\n", xy("t", "2*v"), "", "could be"},
	})
}

func TestAHeadingPicksItsTable(t *testing.T) {
	const first = "t,v\n1,5\n2,6\n3,7\n4,9\n"
	const across = "Plate 1\nCycle,1,2,3,4\nTime [s],0,60,120,180\nA1,,,,\nB1,5,6,,9\nB2,1,2,3,4\nB3,7,7,8,8\n"
	checkChoices(t, []chosen{
		{"wider", first + "\nf,re,im\nHz,ohm,ohm\n10,3,1\n20,4,2\n", xy("f", "im"), "f|im|10 20|1 2|", ""},
		{"above", "f,z\n10,3\n20,4\n" + first, xy("f", "z"), "f|z|10 20|3 4|", ""},
		{"x goes on", first + "\nt,w\n5,1\n6,2\n7,3\n", xy("t", "w"), "t|w|5 6 7|1 2 3|", ""},
		{"and is not joined", first + "\nt,w\n5,1\n6,2\n7,3\n", Choice{}, "t|v|1 2 3 4|5 6 7 9|", ""},
		{"in an expression", first + "\nf,z\n10,3\n100,4\n", xy("log10(f)"), "log10(f)|z|1 2|3 4|", ""},
		{"between spaces", "t v\n1 5\n2 6\n3 7\n\nf re im\n10 3 1\n20 4 2\n", xy("f", "im"), "f|im|10 20|1 2|", ""},
		{"across", across, xy("time", "B1"), "Time [s]|B1|0 60 180|5 6 9|4", ""},
		{"across, x guessed", across, xy("", "B3"), "Time [s]|B3|0 60 120 180|7 7 8 8|", ""},
		{"across, twice", across + across, xy("time", "B3"), "Time [s]|B3|0 60 120 180|7 7 8 8|", ""},
		{"in no one table", first + "\nf,z\n10,3\n20,4\n", xy("t", "z"), "", `no column "z"`},
		{"empty column, no header", "1\t\t5\n2\t\t6\n3\t\t8\nmean\n1\t7\n2\t8\n", xy("1", "3"), "1|3|1 2 3|5 6 8|", ""},
		{"empty column", "t\tT 600\tv\n1\t\t5\n2\t\t6\n3\t\t8\n\nt\tw\n1\t7\n2\t8\n", xy("1", "3"), "t|v|1 2 3|5 6 8|", ""},
	})
}

func TestAGroupIsItsText(t *testing.T) {
	for _, labels := range [][]string{
		{"1.1", "1.10"}, {"01", "1"}, {"5 mM", "5 uM", "10 mM"}, {"1e3", "1000"}, {"1:10", "1:20"}, {"5%", "10%"},
		{"Free", "Total"}, {"Mean", "Sum"}, {"low", "#1", "#2"}, {"#1", "#2"}, {"#1", "high"},
		{"5 mM", "#1"}, {"low", "%RH"},
		{"control", "5", "10"}, {"5", "10", "Total"}, {"none", "5", "10"},
		{"1:10", "1:100", "1:1000"}, {"low", "0", "high"},
	} {
		for _, rows := range []int{3, 12} {
			text := "g,t,v\n"
			for i, label := range labels {
				for row := range rows {
					text += fmt.Sprintf("%s,%d,%d.5\n", label, row, i+row*row)
				}
			}
			table, err := ReadText(t.Context(), text, "in", Options{})
			must(t, err)
			var got []string
			for _, group := range table.Groups(0) {
				if len(group.Rows) == rows {
					got = append(got, group.Name)
				}
			}
			if !slices.Equal(got, labels) || table.Columns[0].Name != "g" {
				t.Errorf("groups of %d rows under %s: got %q, want %q", rows, table.Columns[0].Name, got, labels)
			}
		}
	}
}

func TestALargeTableKeepsItsLabels(t *testing.T) {
	text := "g,t,v\n" + strings.Repeat("1.1,2,3\n1.10,4,5\n", 100_000)
	for _, options := range []Options{{}, {Wanted: Choice{Group: "g"}, OnlyWanted: true}} {
		table, err := ReadText(t.Context(), text, "in", options)
		must(t, err)
		if groups := table.Groups(0); len(groups) != 2 || groups[1].Name != "1.10" {
			t.Errorf("%+v: got %d groups", options, len(groups))
		}
	}
}

func TestAMarkedLabelIsAGroupUnlessItsRowWasCommentedOut(t *testing.T) {
	for _, c := range []struct{ labels, group, want string }{
		{"1|2|#3", "g", "1|2|#3"},
		{"#1|2|3", "1", "#1|2|3"},
		{"#1|#2|3", "g", "#1|#2|3"},
		{"#A|#B|C", "g", "#A|#B|C"},
		{"1|%2|3", "g", "1|%2|3"},
		{"1|#1|2", "g", "1|2"},
		{"1|2|# 3", "g", "1|2"},
		{"1|2|#3", "t", "1|2"},
	} {
		text := "g,t,v\n"
		for label := range strings.SplitSeq(c.labels, "|") {
			text += fmt.Sprintf("%s,1,2.5\n%[1]s,2,3.25\n%[1]s,3,7.5\n%[1]s,4,8\n", label)
		}
		table, err := ReadText(t.Context(), text, "in", Options{Wanted: Choice{Group: c.group}})
		must(t, err)
		var got []string
		for _, group := range table.Groups(0) {
			got = append(got, group.Name)
		}
		if strings.Join(got, "|") != c.want || table.Len() != 4*len(got) {
			t.Errorf("%s by %s: got %q in %d rows, want %s", c.labels, c.group, got, table.Len(), c.want)
		}
	}
}

func TestAMarkedLabelKeepsItsRowsWithGaps(t *testing.T) {
	for _, other := range []string{"low", "7"} {
		text := "g,t,v,w\n#1,1,2,3\n#1,2,3,\n#1,NA,4,5\n#1,4,5,6\n" + strings.Repeat(other+",1,2.5,4\n", 5)
		table, err := ReadText(t.Context(), text, "in", Options{Wanted: Choice{Group: "g"}})
		must(t, err)
		if first := table.Groups(0)[0]; first.Name != "#1" || len(first.Rows) != 4 {
			t.Errorf("beside %s: got %+v", other, first)
		}
	}
}
