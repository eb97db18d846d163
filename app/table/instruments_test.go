package table

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// lines writes a line for each number from 1 to count.
func lines(count int, line func(i int) string) string {
	var text strings.Builder
	for i := 1; i <= count; i++ {
		text.WriteString(line(i) + "\n")
	}
	return text.String()
}

func TestMarkerRows(t *testing.T) {
	const log, kept = "1,9\n2,8.5\n3,7\n4,6.5\n5,6\n", "|1 2 3 4 5|9 8.5 7 6.5 6|"
	const standards = "1,0.11\n2,0.19\n4,0.42\n8,0.8\n"
	long := lines(24, func(i int) string { return fmt.Sprint(float64(i)/2, ",", 30+i*i, ",", 20-float64(i)/64) })
	checkChoices(t, []chosen{
		{"negative time within", "time,m\n1,9\n2,8.5\n-3,2\n3,7\n4,6.5\n5,6\n", Choice{}, "time|m" + kept + "4", ""},
		{"at both ends", "t (s),m\n-3,1\n" + log + "-1,25\n", Choice{}, "t (s)|m" + kept + "2 8", ""},
		{"a code", "time,m\n" + log + "99999,1\n", Choice{}, "time|m" + kept + "7", ""},
		{"a code first", "time,m\n-999,1\n" + log, Choice{}, "time|m" + kept + "2", ""},
		{"with no header", log + "-1,0\n", Choice{}, "1|2" + kept + "6", ""},
		{"only first", "time,T,m\n-3,1,0\n" + long, Choice{}, "time|T|0.5 1 ", ""},
		{"zeros", "angle,m\n" + log + "0,0\n0,0\n", Choice{}, "angle|m" + kept + "7 8", ""},
		{"zeros that are numbered", "Index,t,m\n0,1,9\n1,2,8.5\n2,3,7\n3,4,6.5\n4,5,6\n5,0,0\n", Choice{}, "t|m" + kept + "7", ""},
		{"zeros after each block", "t,m\n" + log + "0,0\n\n" + log + "0,0\n", Choice{}, "t|m|1 2 3 4 5 1 2 3 4 5|", ""},
		{"zeros after a narrow scan", "nm,A\n401,1\n402,2\n403,4\n404,7\n0,0\n", Choice{}, "nm|A|401 402 403 404|1 2 4 7|6", ""},
		{"several together", "time,m\n1,9\n2,8.5\n-1,2\n-2,2\n-3,2\n3,7\n4,6.5\n5,6\n6,5\n", Choice{}, "time|m|1 2 3 4 5 6|", ""},
		{"zeros after each run", "t,m\n" + log + "0,0\n" + log + "0,0\n", Choice{}, "t|m|1 2 3 4 5 1 2 3 4 5|", ""},
		{"zeros as the clock goes on", "t,m,T\n1,9,30\n2,9.1,31\n3,9,30\n4,9.2,32\n5,9,31\n6,0,0\n", Choice{}, "t|m|1 2 3 4 5|", ""},
		{"a date that was not set", "day,m\n2024-03-01,9\n1970-01-01,3\n2024-03-02,8\n2024-03-03,7\n2024-03-05,5\n", Choice{}, "day|m|0 1 2 4|9 8 7 5|3", ""},

		{"dying out", "t,a,b\n1,9,30\n2,6,21\n3,4,12\n4,2,5\n5,1,2\n6,0,0\n", Choice{}, "t|a|1 2 3 4 5 6|", ""},
		{"a baseline", "time,m\n-5,0\n" + log, Choice{}, "time|m|-5 1 2", ""},
		{"a baseline for each", "time,m\n" + strings.Repeat("-1,0\n"+log+"6,5\n7,4\n8,3\n9,2\n10,1\n", 2), Choice{}, "time|m|-1 1 2", ""},
		{"a clock that reaches 999", "time,m\n995,1\n996,4\n997,3\n998,5\n999,8\n", Choice{}, "time|m|995 996 997 998 999|", ""},
		{"a negative x", "volts,m\n" + log + "-1,3\n", Choice{}, "volts|m|1 2 3 4 5 -1|", ""},
		{"a blank last", "conc,od\n" + standards + "0,0\n", Choice{}, "conc|od|1 2 4 8 0|", ""},
		{"unloading", "load,stretch\n4,8\n3,6.5\n2,4\n1,2.5\n0,0\n", Choice{}, "load|stretch|4 3 2 1 0|", ""},
		{"the next origin", "t,m\n0,0\n" + log + "0,0\n" + log, Choice{}, "t|m|0 1 2 3 4 5 0 1", ""},
	})
}

func TestBlocksInOtherUnits(t *testing.T) {
	const a, b, first = "1,5\n2,7\n3,6\n4,9\n", "5,50\n6,70\n7,60\n", "|1 2 3 4|5 7 6 9|"
	units := "t,v\ns,mg\n" + a + "\nt,v\ns,mW\n" + b
	check(t, []example{
		{"a row of units", units, "t|v" + first, `choose "v (mW)"`},
		{"only the units", "t,v\ns,mg\n" + a + "s,g\n" + b, "t|v" + first, `choose "v (g)"`},
		{"in the names", "t,v [mg]\n" + a + "t,v [g]\n5,1\n6,2\n", "t|v [mg]" + first, `choose "v [g]"`},
		{"in a setting", "Unit: mg\nt,v\n" + a + "\nUnit: mW\nt,v\n" + b, "t|v" + first, "also held"},
		{"in comments", "# t (s),v (mg)\n" + a + "\n# t (s),v (mW)\n" + b, "t (s)|v (mg)" + first, `choose "v (mW)"`},
		{"remarks", "# The first run (cold)\n" + a + "# The next run (warm)\n" + b, "1|2|1 2 3 4 5 6 7|5 7 6 9 50 70 60|", ""},
		{"the same units", "t,v\ns,mg\n" + a + "\nt,v\ns,mg\n" + b, "t|v|1 2 3 4 5 6 7|5 7 6 9 50 70 60|8 9", ""},
	})
	checkChoices(t, []chosen{
		{"the other", units, xy("t", "v (mW)"), "t|v|5 6 7|50 70 60|", ""},
		{"the other, with only its units", "t,v\ns,mg\n" + a + "s,g\n" + b, xy("t", "v (g)"), "t|v|5 6 7|50 70 60|", ""},
	})
}

func TestHeadingsOnTwoLines(t *testing.T) {
	const rows, third = "1,5,8\n2,7,3\n3,6,4\n", "|1 2 3|8 3 4|"
	checkChoices(t, []chosen{
		{"read together", "Elapsed,Initial,Final\ntime,mass,volume\n" + rows, xy("Elapsed time", "Final volume"), "time|volume" + third, ""},
		{"alike below", ",Initial,Final\ntime,mass,mass\n" + rows, xy("time", "final mass"), "time|Final mass" + third, ""},
		{"empty below", "Dose,Initial,Final\n,mass,volume\n10,5,8\n20,7,3\n30,6,4\n", Choice{}, "Dose|mass|10 20 30|", ""},
		{"only some below", "Reaction,Rate,Yield\ntime,,\n" + rows, xy("Reaction time", "Yield"), "Reaction|Yield" + third, ""},
		{"over several", ",Control,,Drug,\nt,mean,sd,mean,sd\n1,5,1,8,2\n2,7,1,3,3\n3,6,1,4,5\n", xy("t", "Drug sd"), "t|Drug sd|1 2 3|2 3 5|", ""},
		{"with units", "Elapsed,Initial,Final\ntime,mass,mass\ns,g,g\n" + rows, xy("time", "Final mass"), "time|Final mass" + third, ""},
		{"aligned", "       Initial  Final\ntime   mass     mass\n1      5.0      8.0\n2      7.0      3.0\n3      6.0      4.0\n",
			xy("time", "Final mass"), "time|Final mass" + third, ""},
		{"a setting above", "Operator,Kim\nt,v\n1,5\n2,7\n3,6\n", Choice{}, "t|v|", ""},
	})
}

func TestNamesListedAbove(t *testing.T) {
	for _, list := range []string{
		"Nsig\t2\nSig1\tTime (min)\nSig2\tMass (mg)\nStartOfData\n",
		"Sig1\tTime (min)\nSig2\tMass (mg)\nDate\ttoday\n",
		"# Column 1: Time (min)\n# Column 2: Mass (mg)\n",
		"# name 0 = Time (min)\n# name 1 = Mass (mg)\n*END*\n",
		"#  1 Time   Since the start  [min]\n#  2 Mass   On the pan  [mg]\n",
		"Columns:\nTime (min)\nMass (mg)\n\n",
		"A run of ours\nTime (min)\nMass (mg)\n",
		"# 1 Time\n# 2 Mass\n",
		"loop_\nTime\nMass\n",
		"Fields: Time, Mass\nOperator: Kim\nRun: first\nBegin\n",
		"@attribute Time numeric\n@attribute Mass numeric\n@data\n",
	} {
		text := list + "1\t5.5\n2\t7.5\n3\t6.5\n"
		if got, _, err := outline(t, text, Options{}, xy("Mass", "Time")); !strings.HasSuffix(got, "|5.5 7.5 6.5|1 2 3|") {
			t.Errorf("%q: %q, %v", list, got, err)
		}
	}
	checkChoices(t, []chosen{
		{"like rows", "# 1 time\n# 2 flux\n1 5.5\n2 7.5\n3 6.5\n", Choice{}, "time|flux|1 2 3|5.5 7.5 6.5|", ""},
		{"too few", "Sig1 Time\nSig2 Mass\n\n1,5,8\n2,7,3\n3,6,4\n4,1,1\n", Choice{}, "1|2|", ""},
		{"remarks", "# 1. Keep it cold.\n# 2. Stir well.\n#\n1,5\n2,7\n3,6\n", Choice{}, "1|2|", ""},
		{"beside a header", "# Column 1: Time\n# Column 2: Mass\nt,m\n1,5\n2,7\n3,6\n", xy("Time", "Mass"), "t|m|", ""},
	})
}

func TestAnyOfFiveTables(t *testing.T) {
	table := func(title, header, row string, count int) string {
		return "[" + title + "]\n" + header + "\n" + lines(count, func(i int) string { return strings.ReplaceAll(row, "#", fmt.Sprint(i)) })
	}
	text := table("Setup", "Well\tPlace\tDye\tAmount", "#\tA#\tHEX\t#0", 20) +
		table("Raw data", "Well\tPlace\tCycle\tfirst filter\tother filter", "1\t  A1\t#\t1,20#.5\t2,30#.5", 9) +
		table("Gain", "Well\tCycle\tTarget name\tRn\tNet Rn", "1\t#\tT1\t1.#\t0.#", 8) +
		table("Dyes", "Well\tCycle\tHEX\tCY", "1\t#\t5,00#.5\t7.#", 7) +
		table("Melt", "Step,Heat,Slope", "#,6#.5,0.#", 6)
	for y, count := range map[string]int{"Amount": 20, "first filter": 9, "Net Rn": 8, "HEX": 7, "Slope": 6} {
		got, _, err := outline(t, text, Options{}, xy("row", y))
		if parts := strings.Split(got, "|"); err != nil || parts[1] != y || len(strings.Fields(parts[3])) != count || parts[4] != "" {
			t.Errorf("%s: %q, %v", y, got, err)
		}
	}
}

// plates prints three plates of 4 by 12 wells. The well in row r and column c reads t.rcc at the t-th time.
func plates(above func(t int) string, beside func(t, row int) string) string {
	return lines(3, func(t int) string {
		return above(t) + lines(4, func(row int) string {
			return beside(t, row) + strings.ReplaceAll(lines(12, func(c int) string { return fmt.Sprintf("\t%d.%d%02d1", t, row, c) }), "\n", "")
		})
	})
}

func TestPlateForEachTime(t *testing.T) {
	const numbers, well = "\t1\t2\t3\t4\t5\t6\t7\t8\t9\t10\t11\t12\n", "|C7|%s|1.3071 2.3071 3.3071|"
	letter := func(_, row int) string { return string(rune('A' + row - 1)) }
	titled := func(format string) string {
		return plates(func(t int) string { return fmt.Sprintf(format, 5*t) + numbers }, letter)
	}
	clocked := "Plate:\tone\t1.3\tKinetic\t3\n\tTemperature" + numbers + plates(func(int) string { return "" }, func(t, row int) string {
		if row > 1 {
			return "\t"
		}
		return fmt.Sprintf("%d:30\t37.%d", t-1, t)
	})
	checkChoices(t, []chosen{
		{"times beside", clocked, xy("1", "C7"), "Time" + fmt.Sprintf(well, "30 90 150"), ""},
		{"by default", clocked, Choice{}, "Time|A1|", ""},
		{"a duration", titled("Time: %d min\n"), xy("Time", "C7"), "Time (min)" + fmt.Sprintf(well, "5 10 15"), ""},
		{"hours and minutes", titled("Cycle (1 h %d min)\n\n"), xy("Time", "C7"), "Time (min)" + fmt.Sprintf(well, "65 70 75"), ""},
		{"a setting", titled("Time [s]\t%d\nTemp.\t37\n<>"), xy("Time", "C7"), "Time [s]" + fmt.Sprintf(well, "5 10 15"), ""},
		{"in the corner", titled("0:%02d:00"), xy("Time", "C7"), "Time" + fmt.Sprintf(well, "300 600 900"), ""},
		{"between commas", strings.ReplaceAll(titled("Day %d\n"), "\t", ","), xy("Day", "C7"), "Day" + fmt.Sprintf(well, "5 10 15"), ""},
		{"between spaces", strings.ReplaceAll(titled("t = %d\n"), "\t", "  "), xy("t", "C7"), "t" + fmt.Sprintf(well, "5 10 15"), ""},
		{"no numbers", plates(func(t int) string { return fmt.Sprintf("Time %d s\n", t) }, letter), xy("Time", "C7"), "Time (s)" + fmt.Sprintf(well, "1 2 3"), ""},
		{"no times", titled("Compound %d\n"), xy("1", "C7"), "", `no column "C7"`},
		{"replicates", "dose,1,2,3\n5,2,3,5\n,3,4,6\n10,7,9,8\n,8,8,9\n", xy("dose", "C7"), "", `no column "C7"`},
	})
}

func TestStartAndStep(t *testing.T) {
	const ys = "5.5\n7.5\n6.5\n"
	const segment = "Channels\t2\t\t\nSamples\t3\t3\t\nX0\t%d,0E+0\t0\t\nDelta_X\t0,25\t0,25\t\n***End***\t\t\t\nX_Value\tF\ta\tComment\n" +
		"\t5,5\t1,5\n\t7,5\t1,25\n\t6,5\t1,75\n"
	checkChoices(t, []chosen{
		{"an empty column", fmt.Sprintf(segment, 2) + "\t4,5\t1,5\n", Choice{}, "X_Value|F|2 2.25 2.5 2.75|5.5 7.5 6.5 4.5|", ""},
		{"segments", fmt.Sprintf(segment+"\t\n"+segment, 2, 9), xy("X_Value", "F"), "X_Value|F|2 2.25 2.5 9 9.25 9.5|5.5 7.5 6.5 5.5 7.5 6.5|", ""},
		{"one column", "# Start wavelength: 400 nm\n# Step: 0.1 nm\n" + ys, Choice{}, "wavelength|1|400 400.1 400.2|5.5 7.5 6.5|", ""},
		{"on one line", "# x0 = -1, dx = 0.5\n" + ys, Choice{}, "x|1|-1 -0.5 0|", ""},
		{"a rate", "Sampling rate: 2 kHz\nvolts\n" + ys, Choice{}, "time|volts|0 0.0005 0.001|", ""},
		{"no spaces", "XSTART=10\nXSTEP=2\ncounts\n" + ys, Choice{}, "x|counts|10 12 14|", ""},
		{"after commas", "Sample Interval,0.5\nRecord Length,3\nvolts\n" + ys + "8.5\n4.5\n", Choice{}, "time|volts|0 0.5 1 ", ""},
		{"two units", "# t0 = 1 s\n# dt = 5 ms\n" + ys, Choice{}, "time|1|1000 1005 1010|", ""},
		{"a lost reading", "# dt = 2 s\n5.5\n7.5\n6.5\nERR\n8.5\n", Choice{}, "time|1|0 2 4 8|", ""},
		{"channels", "Start,10\nStep,2\n\nleft,right\n5.5,1\n7.5,4\n6.5,2\n", Choice{}, "x|left|10 12 14|", ""},
		{"beside the header", "X,CH1,Start,Increment,\nSequence,Volt,-2e-3,1e-3\n0,5.5,\n1,7.5,\n2,6.5,\n", Choice{}, "x|CH1|-0.002 -0.001 0|", ""},
		{"x is there", "# Start: 1\n# Step: 2\nd,v\n1,5\n3,7\n5,6\n", Choice{}, "d|v|1 3 5|", ""},
		{"another step", "# Step: 3\n" + ys, Choice{}, "row|1|", ""},
		{"another quantity", "# Heater start: 20\n# Heater step: 5\n" + ys, Choice{}, "row|1|", ""},
	})
}

func TestStrayLabels(t *testing.T) {
	for want, labels := range map[string][]string{
		"control:4 drug:1": {"CONTROL", "control", "control", "control", "drug"},
		"Drug A:4":         {"Drug A", "Drug\u00a0A", "Drug A", "drug  a"},
		"WT:4":             {"WT", "WT", "wt", "WT"},
		"caf\u00e9:2":      {"caf\u00e9", "cafe\u0301"},
		"5 \u00b5M:3":      {"5 \u00b5M", "5 \u03bcM", "5 \u00b5M"},
		"AA:4 Aa:1 aa:1":   {"AA", "AA", "AA", "AA", "Aa", "aa"},
		"AABB:3 AaBb:1":    {"AABB", "AABB", "AABB", "AaBb"},
		"A:3 a:1":          {"A", "A", "A", "a"},
		"5 mM:3 5 mm:1":    {"5 mM", "5 mM", "5 mM", "5 mm"},
		"BRCA1:2 Brca1:2":  {"BRCA1", "BRCA1", "Brca1", "Brca1"},
		"x 10²:2 x 102:1":  {"x 10²", "x 10²", "x 102"},
	} {
		text := "g,t,v\n" + lines(len(labels), func(i int) string { return fmt.Sprint(labels[i-1], ",", i, ",", i*i) })
		table, err := ReadText(t.Context(), text, "in", Options{Wanted: Choice{Group: "g"}})
		must(t, err)
		var got []string
		for _, group := range table.Groups(0) {
			got = append(got, fmt.Sprint(group.Name, ":", len(group.Rows)))
		}
		wereJoined := len(got) < len(slices.Compact(slices.Sorted(slices.Values(labels))))
		if strings.Join(got, " ") != want || strings.Contains(fmt.Sprint(table.Notes), "were joined") != wereJoined {
			t.Errorf("got %q and %q, want %q", got, table.Notes, want)
		}
	}
}

func TestGuessPassesOver(t *testing.T) {
	log := func(header string, row func(i int) []any) string {
		return header + "\n" + lines(12, func(i int) string { return strings.Join(strings.Fields(fmt.Sprintln(row(i)...)), ",") })
	}
	uneven := func(i int) float64 { return float64(i) + float64(i%3)/8 }
	reading := func(i int) float64 { return float64(i*i%7) + 0.5 }
	checkChoices(t, []chosen{
		{"flags", log("ox,valve,temp_ok,z,v", func(i int) []any { return []any{i / 5 % 2, i / 9, i % 2, uneven(i), reading(i)} }), Choice{}, "z|v|", ""},
		{"a status", log("time,pump,v", func(i int) []any { return []any{uneven(i), i / 7, reading(i)} }), Choice{}, "time|v|", ""},
		{"outcomes first", log("dead,dose", func(i int) []any { return []any{i % 2, uneven(i)} }), Choice{}, "dose|dead|", ""},
		{"outcomes", log("dose,dead,weight", func(i int) []any { return []any{uneven(i), i / 7, reading(i)} }), Choice{}, "dose|dead|", ""},
		{"a second clock", log("Time(s),Time(min),v", func(i int) []any { return []any{60 * uneven(i), uneven(i), reading(i)} }), Choice{}, "Time(s)|v|", ""},
		{"after a date", log("stamp,Elapsed,v", func(i int) []any { return []any{fmt.Sprintf("2024-03-04T10:%02d:00", i), 60 * i, reading(i)} }),
			Choice{}, "stamp|v|", ""},
		{"one that starts again", log("TestTime,StepTime,v", func(i int) []any { return []any{i, i % 7, reading(i)} }), xy("TestTime"), "TestTime|v|", ""},
		{"a clock last", log("v,time", func(i int) []any { return []any{reading(i) + uneven(i)/9, uneven(i)} }), Choice{}, "time|v|", ""},
		{"a temperature", log("t,T,p", func(i int) []any { return []any{i, 20 + 2*i, reading(i)} }), Choice{}, "t|T|", ""},
		{"a measured time", log("day,lap time,v", func(i int) []any { return []any{i, 50 + reading(i+1), reading(i)} }), Choice{}, "day|lap time|", ""},
		{"a total", log("age,Total,grown", func(i int) []any { return []any{uneven(i), 30 + i*i%7, 2*i + i%3} }), Choice{}, "age|grown|", ""},
		{"beetles", log("dose,beetles,killed", func(i int) []any { return []any{uneven(i), 30 + i*i%7, 2*i + i%3} }), Choice{}, "dose|killed|", ""},
		{"no total of it", log("age,total,cost", func(i int) []any { return []any{uneven(i), 30 + i*i%7, 5 * i * i} }), Choice{}, "age|total|", ""},
	})
}

func TestErrorsInCells(t *testing.T) {
	bars := func(text string, choice Choice) (string, *Table) {
		table, err := ReadText(t.Context(), text, "in", Options{})
		must(t, err)
		table, s, err := table.Choose(choice)
		must(t, err)
		e, err := table.Extract(s)
		must(t, err)
		return fmt.Sprint(e.Data.Y, e.Data.Sigma), table
	}
	for cell, want := range map[string]string{
		"12.3 ± 0.4": "[12.3 5] [0.4 1]", "12.3±0.4": "[12.3 5] [0.4 1]", "12.3 +/- 0.4": "[12.3 5] [0.4 1]", "12.3+-0.4": "[12.3 5] [0.4 1]",
		"12,3 ± 0,4": "[12.3 5] [0.4 1]", "12.30(45)": "[12.3 5] [0.45 1]", "12.3(1.5)": "[12.3 5] [1.5 1]", "120(3)": "[120 5] [3 1]",
		"1.23(4)e-2": "[0.0123 5] [0.0004 1]", "(1.2+/-0.1)e+03": "[1200 5] [100 1]",
		"12.3": "[12.3 5] []", "12.3 ± 0": "[12.3 5] []", "40 ± 5%": "[40 5] []",
	} {
		got, table := bars("t;v\n1;"+cell+"\n2;5 ± 1\n", Choice{})
		if isNoted := strings.Contains(fmt.Sprint(table.Notes), "line 2 has none"); got != want || isNoted != strings.HasSuffix(want, "[]") {
			t.Errorf("%s: got %s and %q, want %s", cell, got, table.Notes, want)
		}
	}
	const two = "t,a,b,s\n1 ± 0.5,4 ± 1,7 ± 2,9\n2 ± 0.5,5 ± 3,6 ± 4,8\n"
	for want, choice := range map[string]Choice{
		"[4 5] [1 3]": {}, "[7 6] [2 4]": {Y: "b"}, "[9 8] []": {Y: "s"}, "[8 10] [2 6]": {Y: "2*a"},
		"[7 6] [9 8]": Choice{Y: "b"}.With(Sigma, "s"),
	} {
		if got, _ := bars(two, choice); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if got, _ := bars("t v\n1 4.5 ± 0.5\n2 5.5 ± 0.25\n3 7.5 ± 1\n", Choice{Y: "v"}); got != "[4.5 5.5 7.5] [0.5 0.25 1]" {
		t.Errorf("between spaces: %s", got)
	}
	_, table := bars(two, Choice{})
	s, err := table.Select(Choice{})
	must(t, err)
	s.Y = 2
	if name := table.Columns[table.WithOwnBars(table.WithoutOwnBars(s, 1)).Place(Sigma)].Name; name != "± in b" {
		t.Errorf("the bars of another y are %s", name)
	}
}
