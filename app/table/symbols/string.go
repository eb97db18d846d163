package symbols

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pithfit/pith/app/table/grid"
	"github.com/pithfit/pith/app/table/value"
)

// Sequence is a string of two symbols.
type Sequence struct {
	Bits    []byte   // one 0 or 1 a symbol
	Symbols []string // what stands for 0 and for 1
}

const (
	maxSymbols = 100_000_000

	// longString is the length from which a line of 0s and 1s is taken for symbols, not for numbers.
	longString = 8
)

// ReadString reads lines that are only a string of two symbols, after any comments and a title. It gives
// the number of the title's line, or 0. For any other lines the sequence is nil.
func ReadString(lines iter.Seq[string]) (_ *Sequence, title int, _ error) {
	head, first := firstLines(lines, 3)
	if len(head) == 0 {
		return nil, 0, nil
	}
	if sequence, err := readFrom(lines, first); sequence != nil || err != nil {
		return sequence, 0, err
	}
	if !couldBeTitle(head) {
		return nil, 0, nil
	}
	sequence, _ := readFrom(lines, first+1) // a fault here shows only that the first line was no title
	return sequence, first, nil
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

// stringReader gathers the symbols of a string, a line at a time.
type stringReader struct {
	seen   []string
	places [256]byte // for each character, its place in seen from 1, or 0
	codes  []byte    // places from 0

	lines    int // that have symbols
	shortest int // of those, leaving out the last, which may be a remainder
	latest   int
	longest  int
}

// readFrom reads a string that starts on the line with a number, or returns nil.
func readFrom(lines iter.Seq[string], first int) (*Sequence, error) {
	r := stringReader{shortest: math.MaxInt, latest: math.MaxInt}
	number := 0
	for line := range lines {
		if number++; number < first || grid.CommentMark(line) > 0 {
			continue
		}
		before := len(r.codes)
		if at := r.readLine(line); at < len(line) {
			return nil, r.strayError(line, number, at, len(r.codes)-before)
		}
		if err := r.endLine(len(r.codes) - before); err != nil {
			return nil, err
		}
	}
	return r.sequence(), nil
}

// readLine returns the offset of the first character that does not belong, or else the line's length.
func (r *stringReader) readLine(line string) int {
	if len(line) > 1<<16 {
		r.codes = slices.Grow(r.codes, len(line))
	}
	codes := r.codes
	defer func() { r.codes = codes }()
	for i := range len(line) {
		b := line[i]
		if r.places[b] == 0 {
			if isPunctuation := b <= ' ' || strings.IndexByte(`,;"'[]`, b) >= 0; isPunctuation {
				continue
			}
			if !r.admit(b) {
				return i
			}
		}
		codes = append(codes, r.places[b]-1)
	}
	return len(line)
}

// admit takes a character as a new symbol, in either letter case, if it can be one.
func (r *stringReader) admit(b byte) bool {
	if len(r.seen) == 2 || !value.IsDigit(b) && !value.IsLetter(b) && b != '+' && b != '-' {
		return false
	}
	symbol := string(b)
	r.seen = append(r.seen, symbol)
	r.places[strings.ToLower(symbol)[0]] = byte(len(r.seen))
	r.places[strings.ToUpper(symbol)[0]] = byte(len(r.seen))
	return true
}

func (r *stringReader) endLine(count int) error {
	if count == 0 {
		return nil
	}
	r.lines++
	r.shortest = min(r.shortest, r.latest)
	r.longest = max(r.longest, count)
	r.latest = count
	if r.lines > grid.MaxRows {
		return grid.ErrTooLong
	}
	if len(r.codes) > maxSymbols {
		return &grid.LimitError{Limit: "100,000,000 symbols"}
	}
	return nil
}

// strayError blames a character that ends a long run of tosses. It returns nil if the line is more likely
// something else than a damaged string.
func (r *stringReader) strayError(line string, number, at, read int) error {
	isRun := at >= 3*longString && read == at && !strings.ContainsAny(line, ",;\t.")
	if areTosses := strings.Trim(strings.Join(r.seen, ""), "01HTht") == ""; !isRun || !areTosses {
		return nil
	}
	stray, _ := utf8.DecodeRuneInString(line[at:])
	return fmt.Errorf("line %d: character %d is %s, in a string of %s",
		number, at+1, value.Quote(string(stray)), strings.Join(r.seen, " and "))
}

// sequence is what was read, or nil if it is more likely numbers.
func (r *stringReader) sequence() *Sequence {
	ordered := Order(r.seen)
	if ordered == nil || len(r.codes) < 2 {
		return nil
	}
	if digits := value.CountDigits(strings.Join(r.seen, "")); digits > 0 {
		isSigned := digits == 1 && len(r.seen) == 2                        // 1, -1
		isTable := r.lines > 1 && r.longest > 1 && r.shortest < longString // 10, 11, 100
		isBinary := slices.Equal(ordered, []string{"0", "1"})
		isShort := !isBinary && r.longest > 1 && len(r.codes) < longString // 335
		if isSigned || isTable || isShort {
			return nil
		}
	}
	if r.seen[0] == ordered[1] {
		for i := range r.codes {
			r.codes[i] = 1 - r.codes[i]
		}
	}
	return &Sequence{Bits: r.codes, Symbols: ordered}
}
