package table

import (
	"strings"
	"testing"
)

func TestRowsThatAreNotData(t *testing.T) {
	const rows, want = "1,3\n2,5\n3,4\n4,9\n5,8\n6,7\n", "t|v|1 2 3 4 5 6|3 5 4 9 8 7|"
	check(t, []example{
		{"sum and mean", "t,v\n" + rows + "21,6\n", want + "8", ""},
		{"sums, then means", "t,v\n" + rows + "21,36\n3.5,6\n", want + "8 9", ""},
		{"rounded means after a gap", "t,v\n1,3\n2,5\n4,5\n\n2.33,4.33\n", "t|v|1 2 4|3 5 5|6", ""},
		{"sums with no label", "k,t,v\na,1,0.5\nb,2,1.25\nc,3,-4\n,6,-2.25\n", named + "5", ""},
		{"sums from before rounding", "k,t,v\na,1,3.1\nb,2,4.2\nc,3,4\n,,\n,6,11.4\n", "t|v|1 2 3|3.1 4.2 4|6", ""},
		{"sums in any language", "k,t,v\na,1,3\nb,2,5\nc,3,4\nd,4,9\ne,5,8\nYhteensä,15,29\n", "t|v|1 2 3 4 5|3 5 4 9 8|7", ""},
		{"cut short", "t,v,w\n1,0.5,7\n2,1.25,7\n3,-4,7\n4,1", named + "5", ""},
		{"size", "3 2\n1.0 0.5\n2.0 1.25\n3.0 -4.0\n", nameless + "1", ""},
		{"numbered columns", "0,1\n5.0,0.5\n6.0,1.25\n7.0,-4.0\n", "1|2|5 6 7|0.5 1.25 -4|1", ""},
	})
}

func TestDataThatLookLikeOtherRowsAreKept(t *testing.T) {
	check(t, []example{
		{"doubling", "t,v\n1,3\n1,3\n2,6\n4,12\n8,24\n16,48\n", "t|v|1 1 2 4 8 16|3 3 6 12 24 48|", ""},
		{"centre point", "t,v\n1,2\n2,4\n3,6\n4,8\n5,10\n3,6\n", "t|v|1 2 3 4 5 3|2 4 6 8 10 6|", ""},
		{"a sum in x alone", "t,v\n1,3\n2,5\n3,4\n4,9\n5,8\n\n15,20\n", "t|v|1 2 3 4 5 15|3 5 4 9 8 20|", ""},
		{"short rows throughout", "t,v,w\n0,1,7\n1,0.5\n2,1.25,7\n2,1,7\n3,-4", "t|v|0 1 2 2 3|1 0.5 1.25 1 -4|", ""},
		{"counting down", "3 2\n2 2.5\n1 3.5\n0 4.5\n", "1|2|3 2 1 0|2 2.5 3.5 4.5|", ""},
		{"growth from 1", "0,1\n0.5,1.65\n1.0,2.72\n1.5,4.48\n", "1|2|0 0.5 1 1.5|1 1.65 2.72 4.48|", "read as data"},
	})
}

func TestOddCells(t *testing.T) {
	remarked := func(remark string) string { return "t,v,why\n1,0.5,a\n2,1.25," + remark + "\n3,-4,b\n" }
	padding := strings.Repeat("\x00", 40)
	check(t, []example{
		{"numbers in a remark", remarked("\"repeats:\n6.1,6.3,6.2\nfine\""), named, ""},
		{"a remark that ends like a row", remarked("\"repeats:\n6.1,6.3,6.2\""), named, "look like rows"},
		{"a remark of many lines", remarked(`"` + strings.Repeat("and so on\n", 9000) + `"`), named, ""},
		{"a space before the quote", remarked(" \"see\n4,5\""), named, ""},
		{"ditto marks", "t,v,why\n1,0.5,a\n2,1.25,\"\n3,-4,\"\n", named, ""},
		{"a long list in a cell", remarked(`"` + strings.Repeat("1;", 20000) + `"`), named, ""},
		{"a long spectrum in a cell", remarked(strings.Repeat("1.5 ", 20000)), named, ""},
		{"an enormous cell", remarked(strings.Repeat("z", 1<<20)), named, ""},
		{"an enormous number", "t,v\n1,0.5\n2,1.25\n3,-4\n4," + strings.Repeat("9", 5000) + "\n", named + "5", ""},
		{"a padded title", "Probe A" + padding + "\r\nt,v\r\n1,0.5\r\n2,1.25\r\n3,-4\r\n", named, around},
		{"padded names", "t" + padding + ";v" + padding + "\n1;0.5\n2;1.25\n3;-4\n", named, ""},
	})
}
