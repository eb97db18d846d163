package table

import (
	"strings"
	"testing"
)

func TestSequencesOfManySymbols(t *testing.T) {
	const rolls = "316524213465625143"
	const codes = "1 2 3 4 5 6|205413102354514032|"
	spaced := strings.Join(strings.Split(rolls, ""), " ")
	check(t, []example{
		{"DNA", "GATTACAG\nCATT\n", "A C G T|203301021033|", ""},
		{"masked DNA in blocks", "gattacagat TACAGATTAC\n", "A C G T|20330102033010203301|", ""},
		{"under a title", "Experiment\nGATTACAGAT\n", "A C G T|2033010203|", "title"},
		{"FASTA", ">gene 1, part 2\nMKV\nLK*\n", "* K L M V|314210|", ""},
		{"two records", ">a\nACG\n>b\nTT\n", "A C G T|01233|", "2 records"},
		{"case matters", "abcABCabcABC\n", "a A b B c C|024135024135|", ""},
		{"letters apart", "r, g, b, g, r, r\n", "b g r|210122|", ""},
		{"rolls", rolls + "\n", codes, ""},
		{"lines of rolls", rolls[:9] + "\n" + rolls[9:] + "\n", codes, ""},
		{"a line of rolls apart", spaced + "\n", codes, ""},
		{"short lines of rolls", strings.Repeat("316524\n213465\n625143\n", 4), codes[:12] + strings.Repeat(codes[12:30], 4) + "|", ""},
		{"a line of words", "fog, sun, sun, rain, sun, rain\n", "fog rain sun|022121|", ""},
		{"lines of rolls apart", strings.Repeat(spaced+"\n", 3), codes[:len(codes)-1] + strings.Repeat("205413102354514032", 2) + "|", ""},
		{"a column of rolls", strings.ReplaceAll(spaced, " ", "\n"), codes, ""},
		{"headed rolls", "roll\n3\n1\n12\n3\n1\n1\n", "1 3 12|102100|", ""},
		{"words", "sky\nsun\nrain\nfog\nNA\nsun\nsun\nRain\n", "fog rain sun|210221|5", "heading"},
		{"numbered words", "n,base\n1,A\n2,C\n3,G\n4,A\n5,A\n6,C\n", "A C G|012001|", ""},
	})
}

func TestNumbersAndProseAreNoSequence(t *testing.T) {
	checkChoices(t, []chosen{
		{name: "counts", text: "calls\n" + strings.Repeat("3\n1\n6\n5\n2\n4\n", 4), want: "row|calls|"},
		{name: "round numbers", text: "10000000\n20000000\n30000000\n40000000\n", want: "row|1|"},
		{name: "times", text: "1700000000\n1700000012\n1700000034\n1700000056\n", want: "row|1|"},
		{name: "dates", text: "2021-01-02\n2021-01-12\n2021-02-21\n", want: "row|1|"},
		{name: "out of range", text: ">50\n2\n31\n17\n", want: "row|"},
		{name: "equal words", text: "positive\nnegative\npositive\nnegative\n", want: "negative positive|1010|"},
		{name: "a word", text: "mississippi river\n", refusal: "no table"},
		{name: "prose", text: "previous results\nwere deleted here\n", refusal: "no table"},
		{name: "names", text: "ann\nbob\ncy\ndee\nbob\n", refusal: "no table"},
		{name: "a slip", text: strings.Repeat("HTTH", 4) + "\nHTJH" + strings.Repeat("HTTH", 4), refusal: "line 2: character 3"},
	})
}
