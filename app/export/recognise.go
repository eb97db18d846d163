package export

import (
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"regexp"
	"strings"
)

// ownText matches what only Pith's own exports have near their start. A table of values must have just
// Pith's columns, since one that the user has added to holds their work.
var ownText = []string{
	// CSV and TSV, by their first line.
	`\Arank[,\t]id[,\t]name[,\t]formula[,\t].*[,\t]reason([,\t]noise[,\t]terms([,\t]derived[,\t].*[,\t]highs)?)?\n`,
	`\Asource[,\t]group[,\t]columns[,\t]n[,\t]skipped[,\t].*[,\t]error([,\t]noise[,\t]outliers)?\n`,
	`\A.*[,\t]fitted[,\t].*[,\t]prediction_high([,\t](source_line|standardised|outlier|outside_data|baseline|peak_\d+))*\n`,
	`\A.*[,\t]n_fitted[,\t](mean[,\t]sd[,\t]sem|.*_(stderr|high))\n`,
	`\Apeak[,\t]centre[,\t]centre_stderr[,\t].*[,\t]area_share\n`,
	`\A(kind|source)[,\t].*[,\t]high[,\t]interval_note\n`,
	// Plain text and Markdown, by the headings of their tables.
	`Params[ |]+Behind[ |]+Weight`,
	`Rows[ |]+Winner[ |]`,
	`confidence\\?_low[ |]+confidence\\?_high`,
	`[ |]n\\?_fitted[ |]|centre\\?_stderr[ |]+height `,
	`[ |]interval\\?_note|\A# Unknowns\n\nRead from |\ARead from (.*\n){0,3}.*noise\.\n\n.*95% interval`,
	// JSON.
	`\A\{\n  "(data": \{\n    "kind|results": \[\n    \{\n      "source)"`,
	`\A\[\n  \{.*"(interval_note|confidence_low|n_fitted|centre_stderr)": `,
	// HTML and LaTeX, by their preambles.
	`\A<!DOCTYPE html>(.*\n){5}.*default-src 'none'; img-src data:`,
	`\A` + regexp.QuoteMeta(latexPreamble[:strings.Index(latexPreamble, `\ifPDFTeX`)]),
	// Code, and a formula for a spreadsheet.
	`\A(.*\n){0,8}(#|//|%) Fitted by Pith to `,
	`\A=.*\n?\z`,
}

// headSize is how much of a file is looked at.
const headSize = 1 << 18

// Wrote reports whether a file is one of this package's exports, of this version of Pith or an earlier one.
func Wrote(file *io.SectionReader) bool {
	if archive, err := zip.NewReader(file, file.Size()); err == nil {
		return wroteWorkbook(archive)
	}
	head, _ := io.ReadAll(io.NewSectionReader(file, 0, headSize)) // what cannot be read is not recognised
	head = bytes.TrimPrefix(head, []byte(byteOrderMark))
	return regexp.MustCompile(strings.Join(ownText, "|")).Match(head)
}

// wroteWorkbook looks at the program's name too, which a spreadsheet replaces with its own when it saves.
func wroteWorkbook(archive fs.FS) bool {
	holds := func(part, pattern string) bool {
		file, err := archive.Open(part)
		if err != nil {
			return false
		}
		defer file.Close()
		head, _ := io.ReadAll(io.LimitReader(file, headSize)) // as in Wrote
		return regexp.MustCompile(pattern).Match(head)
	}
	return holds("docProps/app.xml", ">Go Excelize<") &&
		holds("xl/worksheets/sheet1.xml", ">(free_parameters|runner_up|interval_note|confidence_low|n_fitted|centre_stderr)<")
}
