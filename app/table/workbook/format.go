package workbook

import (
	"strings"

	"github.com/xuri/excelize/v2"
	"github.com/xuri/nfp"
)

// display is what a number format shows a number as. Only that tells a date from a number.
type display uint8

const (
	showsNumber display = iota
	showsDate
	showsTime    // of day, perhaps with a count of days
	showsElapsed // such as [h]:mm
)

// displaysOf gives the display of each of a workbook's styles.
func displaysOf(file *excelize.File) []display {
	if file.Styles == nil || file.Styles.CellXfs == nil {
		return nil
	}
	custom := map[int]display{}
	if file.Styles.NumFmts != nil {
		for _, format := range file.Styles.NumFmts.NumFmt {
			custom[format.NumFmtID] = displayOf(format.FormatCode)
		}
	}
	displays := make([]display, len(file.Styles.CellXfs.Xf))
	for i, style := range file.Styles.CellXfs.Xf {
		if id := style.NumFmtID; id != nil {
			var isCustom bool
			if displays[i], isCustom = custom[*id]; !isCustom {
				displays[i] = builtInDisplay(*id)
			}
		}
	}
	return displays
}

// builtInDisplay knows the formats that a file gives only by number, the East Asian ones among them.
func builtInDisplay(id int) display {
	within := func(low, high int) bool { return id >= low && id <= high }
	switch {
	case within(14, 17), id == 22, within(27, 31), id == 36, within(50, 58):
		return showsDate
	case id == 46:
		return showsElapsed
	case within(18, 21), within(32, 35), within(45, 47):
		return showsTime
	}
	return showsNumber
}

// displayOf reads a format's code, such as "d mmm yy" or "0.00;[Red]-0.00".
func displayOf(code string) display {
	var letters string // of its parts of a date or time
	parser := nfp.NumberFormatParser()
	for _, section := range parser.Parse(code) {
		for _, token := range section.Items {
			switch token.TType {
			case nfp.TokenTypeHashPlaceHolder, nfp.TokenTypeDigitalPlaceHolder:
				return showsNumber
			case nfp.TokenTypeDateTimes:
				letters += strings.ToLower(token.TValue)
			case nfp.TokenTypeElapsedDateTimes:
				return showsElapsed
			}
		}
	}
	hasTime := strings.ContainsAny(letters, "hs")
	hasMonth := strings.Contains(letters, "m") && !hasTime
	switch {
	case hasMonth || strings.Contains(letters, "y") || strings.Contains(letters, "mmm"):
		return showsDate
	case hasTime || strings.Contains(letters, "d"):
		return showsTime
	}
	return showsNumber
}
