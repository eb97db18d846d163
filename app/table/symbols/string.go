package symbols

import (
	"fmt"
	"iter"
	"strings"

	"github.com/pithfit/pith/app/table/grid"
	"github.com/pithfit/pith/app/table/value"
)

// Sequence is a string of symbols.
type Sequence struct {
	Bits    []byte   // each symbol's place in Symbols
	Symbols []string // the different ones; of two, what stands for 0 and for 1
}

// ReadString reads lines that are only a string of symbols, after any comments and a title, or a FASTA file.
// It may give a note for the user. For any other lines the sequence is nil.
func ReadString(lines iter.Seq[string]) (_ *Sequence, note string, _ error) {
	head, first := firstLines(lines, 3)
	if len(head) == 0 {
		return nil, "", nil
	}
	if isFASTATitle(head[0]) {
		if sequence, note, err := readFASTA(lines); sequence != nil || err != nil {
			return sequence, note, err
		}
	}
	whole, err := readFrom(lines, first)
	if err != nil || whole != nil && len(whole.Symbols) == 2 || !couldBeTitle(head) {
		return whole, "", err
	}
	rest, _ := readFrom(lines, first+1) // a fault here shows only that the first line was no title
	if rest == nil || whole != nil && 2*len(rest.Symbols) > len(whole.Symbols) {
		return whole, "", nil
	}
	return rest, fmt.Sprintf("Line %d was taken as a title.", first), nil
}

// firstLines returns the first few lines that are neither empty nor comments, and the number of the first.
func firstLines(lines iter.Seq[string], count int) (head []string, first int) {
	for line := range lines {
		if len(head) == 0 {
			first++
		}
		if grid.CommentMark(line) == 0 && value.Trim(line) != "" {
			head = append(head, value.Trim(line))
		}
		if len(head) == count {
			break
		}
	}
	return head, first
}

// couldBeTitle reports whether the first of some lines is not the header of a table of 0s and 1s.
func couldBeTitle(head []string) bool {
	if len(head) < 2 || len(head[1]) < longString {
		return false
	}
	if strings.ContainsAny(head[0], ",;\t") && strings.ContainsAny(head[1], ",;\t") {
		return false
	}
	if len(head) == 2 || !strings.Contains(head[1], " ") {
		return true
	}
	return len(strings.Fields(head[0])) != len(strings.Fields(head[1]))
}

// readFrom reads a string that starts on the line with a number, or returns nil.
func readFrom(lines iter.Seq[string], first int) (*Sequence, error) {
	r := newReader()
	number := 0
	for line := range lines {
		if number++; number < first || grid.CommentMark(line) > 0 {
			continue
		}
		before := len(r.characters)
		if at := r.readLine(line); at < len(line) {
			return nil, r.strayError(line, number, at, len(r.characters)-before)
		}
		if r.isHopeless() {
			return nil, nil
		}
		if err := r.checkLimits(); err != nil {
			return nil, err
		}
	}
	if !r.isString() {
		return nil, nil
	}
	if err := r.slipError(lines, first); err != nil {
		return nil, err
	}
	return r.sequence(r.foldsCase()), nil
}

func isFASTATitle(line string) bool { return strings.HasPrefix(line, ">") }

// readFASTA reads records of letters, each under a title. For any other lines it returns nil.
func readFASTA(lines iter.Seq[string]) (_ *Sequence, note string, _ error) {
	r := newReader()
	records := 0
	for line := range lines {
		if line = value.Trim(line); isFASTATitle(line) {
			records++
			continue
		}
		if grid.CommentMark(line) > 0 {
			continue
		}
		if r.readLine(line) < len(line) || r.digits() > 0 {
			return nil, "", nil
		}
		if err := r.checkLimits(); err != nil {
			return nil, "", err
		}
	}
	if records > 1 {
		note = fmt.Sprintf("The %d records were joined into one sequence.", records)
	}
	return r.sequence(true), note, nil
}
