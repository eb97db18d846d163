package table

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"strings"
	"testing"
	"unicode/utf16"
)

func spectrum(records, data string) string {
	return "##TITLE= made up\n##JCAMP-DX= 5.01 $$ a remark\n" + records + "\n" + data + "\n##END=\n"
}

const (
	seriesRecords = "##XUNITS= 1/CM\n##YUNITS= ABSORBANCE\n##X FACTOR= 0.5\n##YFACTOR= 0.1\n##FIRSTX= 20\n##LASTX= 6\n##NPOINTS= 8\n" +
		"##XYDATA= (X++(Y..Y))"
	pagedRecords = "##NTUPLES= FID\n##VAR_NAME= TIME, REAL,\n IMAG, PAGE\n##SYMBOL= X, R, I, N\n##VAR_DIM= 3, 3, 3, 2\n" +
		"##FIRST= 0, 2, 15, 1\n##LAST= 1, 6, 21, 2\n##FACTOR= 0.5, 2, 3, 1"
	pages = "##PAGE= N=1\n##DATA TABLE= (X++(R..R)), XYDATA\n0AJT\n2C\n##PAGE= N=2\n##DATA TABLE= (X++(I..I)), XYDATA\n0EFG\n##END NTUPLES= FID"
)

func TestJCAMP(t *testing.T) {
	const want = "x|y|20 18 16 14 12 10 8 6|5.1 5.3 5.5 5.7 5.7 5.7 -1.2 0|"
	var examples []example
	for form, data := range map[string]string{
		"AFFN":            "40 51 53 55 57\n24 57, 57, -12, 0",
		"exponents":       "4.0E+01 5.1E+01 5.3e1 55 57\n24 57 57 -1.2E+01 0",
		"PAC":             "40+51+53+55+57\n24+57+57-12+0",
		"SQZ":             "40E1E3E5E7\n24E7E7a2@",
		"SQZ after space": "40.0 E1E3E5E7\n24.0E7\n20E7a2@",
		"DIF":             "40E1KKK\n28E7%%o9J2\n12@",
		"DIFDUP":          "40E1KU $$ a remark\n28E7%To9J2\n12@",
		"a check doubled": "40E1KU\n28E7Ua2@",
		"no last check":   "40E1KU%To9J2",
	} {
		examples = append(examples, example{form, spectrum(seriesRecords, data), want, "JCAMP-DX"})
	}
	check(t, examples)
	peaks := spectrum("##YFACTOR= 2\n##PEAK TABLE= (XY..XY)", "12,1 14,3; 15, 4\n18,?")
	checkChoices(t, []chosen{
		{"peaks", peaks, Choice{}, "x|y|12 14 15|2 6 8|4", ""},
		{"by its unit", spectrum(seriesRecords, "40E1KU%To9J2"), xy("x", "absorbance"), want, ""},
		{"pages", spectrum(pagedRecords, pages), xy("time", "imag"), "TIME|IMAG|0 0.5 1|15 18 21|", ""},
		{"blocks", "##TITLE= both\n##BLOCKS= 2\n" + peaks + spectrum(pagedRecords, pages) + "##END=\n", xy("time", "real"), "TIME|REAL|0 0.5 1|2 4 6|", ""},
		{"cut short", spectrum(seriesRecords, "40E1KU"), Choice{}, "", "should have 8 points, and has 4"},
		{"a failed check", spectrum(seriesRecords, "40E1KU\n28E8%To9J2"), Choice{}, "", "line 12: it does not carry on"},
		{"endless", spectrum(seriesRecords, "40E1s99999999999"), Choice{}, "", "10,000,000 rows"},
	})
}

func prismFile(format, sets string) string {
	return `<?xml version="1.0" encoding="UTF-8"?><GraphPadPrismFile PrismXMLVersion="5.00"><Table><Title>Empty</Title></Table>` +
		`<HugeTable YFormat="` + format + `"><Title>Binding</Title><RowTitlesColumn><Subcolumn/></RowTitlesColumn>` +
		`<XColumn><Title><B>Dose</B><BR/>(nM)</Title><Subcolumn><d>1</d><d>2,500</d><d>4</d></Subcolumn></XColumn>` + sets +
		`</HugeTable></GraphPadPrismFile>`
}

const prismSets = `<YColumn><Title>Wild</Title><Subcolumn><d>5</d><d Excluded="1">90</d><d>9</d></Subcolumn>` +
	`<Subcolumn><d>6</d><d>7.5</d><d/></Subcolumn></YColumn><YColumn><Subcolumn><d>1</d><d>3</d></Subcolumn></YColumn>`

func TestPrism(t *testing.T) {
	checkChoices(t, []chosen{
		{"replicates", prismFile("replicates", prismSets), Choice{}, "Dose (nM)|Wild|1 1 2.5 4|5 6 7.5 9|3", ""},
		{"another set", prismFile("replicates", prismSets), xy("dose", "Data set 2"), "Dose (nM)|Data set 2|1 2.5|1 3|", ""},
		{"means", prismFile("SD", prismSets), Choice{}, "Dose (nM)|Wild|1 4|5 9|2", ""},
		{"their errors", prismFile("SD", prismSets), xy("dose", "Wild SD"), "Dose (nM)|Wild SD|1 2.5|6 7.5|", ""},
		{"cut short", prismFile("SD", prismSets)[:400], Choice{}, "", "damaged"},
		{"too deep", prismFile("SD", strings.Repeat("<b>", 2000)), Choice{}, "", "1,000 levels"},
	})
}

func flatODS(tables string) string {
	return `<?xml version="1.0"?><office:document><style:style style:name="off"><style:table-properties table:display="false"/></style:style>` +
		tables + `</office:document>`
}

func zippedODS(t testing.TB, tables string) string {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for _, part := range [][2]string{{"mimetype", "application/vnd.oasis.opendocument.spreadsheet"}, {"content.xml", flatODS(tables)}} {
		w, err := archive.Create(part[0])
		must(t, err)
		_, err = w.Write([]byte(part[1]))
		must(t, err)
	}
	must(t, archive.Close())
	return file.String()
}

const odsTables = `<table name="Old" style-name="off"><table-row number-rows-repeated="9"><table-cell value-type="float" value="1" ` +
	`number-columns-repeated="2"/></table-row></table><table name="Data"><table-column/><table-column visibility="collapse"/>` +
	`<table-header-rows><table-row><table-cell><p>t</p></table-cell><table-cell><p>id2</p></table-cell><table-cell>` +
	`<annotation><p>Kim</p></annotation><p>dry<s c="3"/><span>mass</span></p></table-cell><table-cell><p>day</p></table-cell></table-row></table-header-rows>` +
	`<table-row><table-cell value-type="time" time-value="PT12H00M00S" number-rows-spanned="2"/><table-cell value-type="float" value="1.25" ` +
	`number-columns-repeated="2"><p>1,3</p></table-cell><table-cell value-type="date" date-value="2024-03-01"/></table-row>` +
	`<table-row><covered-table-cell/><table-cell/><table-cell value-type="percentage" value="0.5"/>` +
	`<table-cell value-type="date" date-value="2024-03-04T12:00:00"/></table-row>` +
	`<table-row number-rows-repeated="2"><table-cell value-type="time" time-value="PT36H30M00S"/><table-cell value-type="float" value="7" ` +
	`number-columns-repeated="2"/><table-cell number-columns-repeated="16381"/></table-row>` +
	`<table-row><table-cell value-type="time" time-value="PT40H"/><table-cell value-type="float" value="3"/>` +
	`<table-cell a:value-type="float" value="0" b:value-type="error"><p>#DIV/0!</p></table-cell></table-row>` +
	`<table-row number-rows-repeated="1048570"><table-cell number-columns-repeated="16384"/></table-row></table>`

func TestODS(t *testing.T) {
	const want = "t|dry mass|12 12 36.5 36.5|1.25 0.5 7 7|6"
	block := func(rows, columns int) string {
		const table = `<table><table-row number-rows-repeated="%d"><table-cell value-type="float" value="1" number-columns-repeated="%d"/></table-row></table>`
		return zippedODS(t, fmt.Sprintf(table, rows, columns))
	}
	checkChoices(t, []chosen{
		{"zipped", zippedODS(t, odsTables), Choice{}, want, ""},
		{"flat", flatODS(odsTables), Choice{}, want, ""},
		{"dates", flatODS(odsTables), xy("day", "dry mass"), "day|dry mass|0 3.5|", ""},
		{"cut short", flatODS(odsTables)[:900], Choice{}, "", "damaged"},
		{"too wide", block(2, 99999), Choice{}, "", "16,384 columns"},
		{"too long", block(2_000_000_000, 2), Choice{}, "", "10,000,000 rows"},
		{"too many", block(1_000_000, 16_000), Choice{}, "", "20,000,000"},
		{"a web page", "<html><table><tr><td>1</td></tr></table></html>", Choice{}, "", "save it as .xlsx"},
	})
}

// packed writes values as an .xls file does. An int takes two bytes.
func packed(values ...any) (data []byte) {
	for _, v := range values {
		switch own := v.(type) {
		case int:
			v = uint16(own)
		case string:
			v = []byte(own)
		}
		data, _ = binary.Append(data, binary.LittleEndian, v)
	}
	return data
}

func xlsRecord(kind int, values ...any) []byte {
	data := packed(values...)
	return packed(kind, len(data), data)
}

// xlsRecords has a sheet of days, a hidden column, and numbers in each of the ways to store one.
func xlsRecords(more ...[]byte) []byte {
	whole := func(n int32) int32 { return n<<2 | 2 }
	globals := func(sheet int) []byte {
		return packed(xlsRecord(0x809, 0x600, 5), bytes.Join(more, nil),
			xlsRecord(0x41E, 164, 5, "\x00d mmm"), xlsRecord(0xE0, 0, 0), xlsRecord(0xE0, 0, 164),
			xlsRecord(0x85, uint32(sheet), 0, "\x04\x00Data"),
			xlsRecord(0xFC, uint32(2), uint32(2), 3, "\x08", 1, "day", uint32(0), 4, "\x00ma"),
			xlsRecord(0x3C, "\x01", utf16.Encode([]rune("sμ"))), xlsRecord(0x0A))
	}
	return packed(globals(len(globals(0))), xlsRecord(0x809, 0x600, 0x10), xlsRecord(0x7D, 1, 1, 2000, 0, 1),
		xlsRecord(0xFD, 0, 0, 0, uint32(0)), xlsRecord(0x06, 0, 1, 0, 0, 0, 0, 0xFFFF), xlsRecord(0x207, 3, "\x00old"), xlsRecord(0xFD, 0, 2, 0, uint32(1)),
		xlsRecord(0xBD, 2, 0, 1, whole(45354), 0, whole(8), 0, whole(-125)|1, 2),
		xlsRecord(0xBD, 1, 0, 1, whole(45352), 0, whole(9), 0, uint32(math.Float64bits(2.5)>>32), 2),
		xlsRecord(0x809, 0x600, 0x20), xlsRecord(0x203, 1, 2, 0, 99.0), xlsRecord(0x0A), // a chart
		xlsRecord(0x27E, 3, 0, 1, whole(45355)), xlsRecord(0x203, 3, 1, 0, 4.0), xlsRecord(0x205, 3, 2, 0, "\x07\x01"),
		xlsRecord(0x203, 4, 0, 1, 45356.5), xlsRecord(0x203, 4, 1, 0, 6.0), xlsRecord(0x06, 4, 2, 0, 0.1),
		xlsRecord(0x203, 5, 1, 0, 5.0), xlsRecord(0x204, 5, 2, 0, 1, "\x007"), xlsRecord(0xE5, 1, 4, 5, 0, 0), xlsRecord(0x0A))
}

// compound wraps a stream of up to 4096 bytes in a compound file: a header, a table of sectors, a directory and the stream.
func compound(name string, stream []byte) string {
	const none, end = ^uint32(0), ^uint32(1)
	fill := func(data []byte, size int, with byte) []byte {
		return append(data, bytes.Repeat([]byte{with}, size-len(data))...)
	}
	entry := func(name string, kind byte, child, start, size uint32) []byte {
		return packed(fill(packed(utf16.Encode([]rune(name))), 64, 0), 2*len(name)+2, kind, byte(1), none, none, child, [36]byte{}, start, uint64(size))
	}
	header := packed("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", [16]byte{}, 0x3E, 3, 0xFFFE, 9, 6, [6]byte{}, []uint32{0, 1, 1, 0, 4096, end, 0, end, 0, 0})
	sectors := packed([]uint32{^uint32(2), end, 3, 4, 5, 6, 7, 8, 9, end})
	directory := packed(entry("Root Entry", 5, 1, end, 0), entry(name, 2, none, 2, 4096))
	return string(packed(fill(header, 512, 0xFF), fill(sectors, 512, 0xFF), fill(directory, 512, 0), fill(stream, 4096, 0)))
}

func TestXLS(t *testing.T) {
	const want = "day|masμ|0 2 4.5 4.5|2.5 -1.25 0.1 7|4"
	records := xlsRecords()
	old := packed(xlsRecord(0x809, 0, 0x10), xlsRecord(0x204, 0, 0, 0, 2, "\xb5m"),
		xlsRecord(0x203, 1, 0, 0, 1.5), xlsRecord(0x203, 2, 0, 0, 2.5), xlsRecord(0x0A))
	checkChoices(t, []chosen{
		{"in a compound file", compound("Workbook", records), Choice{}, want, ""},
		{"bare", string(records), Choice{}, want, ""},
		{"before Unicode", string(old), Choice{}, "row|µm|1 2|1.5 2.5|", ""},
		{"cut short", string(records[:len(records)-30]), Choice{}, "", "damaged"},
		{"locked", string(xlsRecords(xlsRecord(0x2F, 1))), Choice{}, "", "password"},
		{"a locked .xlsx", compound("EncryptedPackage", nil), Choice{}, "", "password"},
		{"a letter", compound("WordDocument", nil), Choice{}, "", "no workbook"},
	})
	for origin, file := range map[string][]byte{"2024-03-01": records, "2028-03-02": xlsRecords(xlsRecord(0x22, 1))} {
		table, err := ReadText(t.Context(), string(file), "in", Options{})
		must(t, err)
		if got := table.Columns[0].Axis.Format(0); got != origin || !table.Columns[1].Hidden || table.Columns[1].Name != "old" {
			t.Errorf("the days start on %s, want %s; the hidden column is %+v", got, origin, table.Columns[1])
		}
	}
}

// fuzzFormat checks that no change to some files gives a panic, even one that is recovered, or an invalid table.
func fuzzFormat(f *testing.F, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, file string) {
		if _, _, err := outline(t, file, Options{}, Choice{}); err != nil && strings.Contains(err.Error(), "runtime error") {
			t.Fatal(err)
		}
	})
}

func FuzzJCAMP(f *testing.F) {
	fuzzFormat(f, spectrum(seriesRecords, "40E1KU\n28E7%To9J2\n12@"), spectrum(pagedRecords, pages), spectrum("##XYPOINTS=(XY..XY)", "1,2;3,4"))
}

func FuzzPrism(f *testing.F) {
	fuzzFormat(f, prismFile("replicates", prismSets), prismFile("SDN", prismSets))
}

func FuzzODS(f *testing.F) { fuzzFormat(f, flatODS(odsTables), zippedODS(f, odsTables)) }

func FuzzXLS(f *testing.F) { fuzzFormat(f, string(xlsRecords()), compound("Workbook", xlsRecords())) }

func FuzzInstruments(f *testing.F) {
	fuzzFormat(f,
		"Time: 1 min\n,1,2,3\nA,4,5,6\nB,7,8,9\nTime: 2 min\n,1,2,3\nA,5,5,6\nB,7,7,9\n",
		"\tT\t1\t2\t3\n0:00\t37\t4\t5\t6\n\t\t7\t8\t9\n\n0:30\t37\t4\t5\t6\n\t\t7\t8\t9\n",
		"X0\t1\nDelta_X\t2\nX\ta\tb\n\t1\t2\n\t3\t5\n\t4\t1\nX0\t9\n\t4\t4\n",
		"Sig1 time\nSig2 m\n-3 0\n1 5±1\n2 6(2)\n3 7\n4 9\n0 0\n",
		",a,,b\nt,m,m,m\ns,g,g,g\n1,2,3,4\n2,3,4,5\ns,g,g,kg\n3,4,5,6\n")
}
