package table

import "testing"

func TestTimestampsWithSpacesAndOddMarks(t *testing.T) {
	const want = "d|v|0 90|5 6|"
	check(t, []example{
		{"offset and zone", "d,v\n2024-05-01 10:00:00 +0200 CEST,5\n2024-05-01 10:01:30 +0200 CEST,6\n", want, ""},
		{"points", "d;v\n1.5.2024 10.00.00;5\n1.5.2024 10.01.30;6\n", want, ""},
		{"basic", "d,v\n20240501T100000Z,5\n20240501T100130Z,6\n", want, ""},
		{"days", "d,v\n0 days 23:59:00,5\n1 days 00:00:30,6\n", want, ""},
		{"on the hour", "d,v\n10am,5\n12 PM,6\n1:30pm,7\n2pm,8\n", "d|v|0 2 3.5 4|5 6 7 8|", ""},
		{"picometres", "d,v\n2 pm,5\n11 pm,6\n12 pm,7\n", "d|v|2 11 12|5 6 7|", ""},
		{"milliseconds", "d,v\n10:00:00:250,5\n10:00:01:750,6\n", "d|v|0 1.5|5 6|", ""},
	})
}

func TestDatesThatTakeAColumnToRead(t *testing.T) {
	check(t, []example{
		{"month and year", "d,v\nNov-23,5\nDec-23,6\nJan-24,7\nFeb-24,8\n", "d|v|0 30 61 92|5 6 7 8|", "a month and a year"},
		{"compact months", "month,v\n202312,5\n202401,6\n", "month|v|0 31|5 6|", "read as months"},
		{"months with a point", "d,v\n12.2023,5\n01.2024,6\n", "d|v|0 31|5 6|", "read as months"},
		{"numbers like months", "d,v\n1.2023,5\n2.2024,6\n", "d|v|1.2023 2.2024|5 6|", ""},
		{"across the pivot", "d,v\n13/01/68,5\n13/01/69,6\n", "d|v|0 366|5 6|", "1968 to 1969"},
		{"across 2000", "d,v\n13/01/99,5\n13/01/00,6\n", "d|v|0 365|5 6|", ""},
		{"past the hour", "d,v\n59:20.0,5\n59:50.0,6\n00:20.0,7\n", "d|v|0 30 60|5 6 7|", "pass the hour"},
		{"a second run", "d,v\n00:00.0,5\n40:00.0,6\n00:00.0,7\n", "d|v|0 2400 0|5 6 7|", ""},
		{"12-hour clock", "d,v\n11:30:00,5\n12:30:00,6\n1:30:00,7\n", "d|v|0 3600 7200|5 6 7|", "12-hour"},
	})
}
