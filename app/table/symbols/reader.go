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

const maxLength = 100_000_000

// role is what a character can be in a string of symbols.
type role uint8

const (
	foreign role = iota
	punctuation
	unseen // a symbol that has not come yet
	seen
)

// reader gathers the characters of a string, a line at a time.
type reader struct {
	roles      [256]role
	kinds      string // the different characters, in order of appearance
	folded     string // those that differ in more than letter case
	characters []byte

	lines lengths // of the lines that have symbols
	words lengths // of the runs of symbols between punctuation
}

// lengths sums up the lengths of some runs of symbols.
type lengths struct {
	count    int
	shortest int // leaving out the last, which may be a remainder
	latest   int
	longest  int
}

func (l *lengths) add(length int) {
	if length > 0 {
		l.count++
		l.shortest = min(l.shortest, l.latest)
		l.longest = max(l.longest, length)
		l.latest = length
	}
}

// areEven reports whether the runs are all of one length, but for a remainder.
func (l *lengths) areEven() bool { return l.shortest >= l.longest }

func newReader() *reader {
	none := lengths{shortest: math.MaxInt, latest: math.MaxInt}
	r := &reader{lines: none, words: none}
	for i := range r.roles {
		switch b := byte(i); {
		case b <= ' ' || strings.IndexByte(`,;"'[]`, b) >= 0:
			r.roles[b] = punctuation
		case value.IsDigit(b) || value.IsLetter(b) || strings.IndexByte("+-/*_", b) >= 0:
			r.roles[b] = unseen
		}
	}
	return r
}

// readLine returns the offset of the first character that does not belong, or else the line's length.
func (r *reader) readLine(line string) int {
	if len(line) > 1<<16 {
		r.characters = slices.Grow(r.characters, len(line))
	}
	before := len(r.characters)
	start := 0 // of the current word
	endWord := func(end int) {
		r.characters = append(r.characters, line[start:end]...)
		r.words.add(end - start)
		start = end + 1
	}
	for i := range len(line) {
		switch b := line[i]; r.roles[b] {
		case seen:
		case unseen:
			r.admit(b)
		case punctuation:
			endWord(i)
		case foreign:
			endWord(i)
			return i
		}
	}
	endWord(len(line))
	r.lines.add(len(r.characters) - before)
	return len(line)
}

func (r *reader) admit(b byte) {
	r.roles[b] = seen
	symbol := string(b)
	r.kinds += symbol
	if !strings.Contains(strings.ToUpper(r.folded), strings.ToUpper(symbol)) {
		r.folded += symbol
	}
}

func (r *reader) digits() int { return value.CountDigits(r.folded) }

// areAmong reports whether every symbol is one of some capitals or digits.
func (r *reader) areAmong(allowed string) bool {
	return strings.Trim(strings.ToUpper(r.folded), allowed) == ""
}

func (r *reader) checkLimits() error {
	if r.lines.count > grid.MaxRows {
		return grid.ErrTooLong
	}
	if len(r.characters) > maxLength {
		return &grid.LimitError{Limit: "100,000,000 symbols"}
	}
	return nil
}

// foldsCase reports whether letter case is only a matter of typing, or marks a stretch of DNA.
func (r *reader) foldsCase() bool { return len(r.folded) <= 2 || r.areAmong(nucleotides) }

// sequence turns the characters into codes, in place. It returns nil if they make no alphabet.
func (r *reader) sequence(foldCase bool) *Sequence {
	kinds := r.kinds
	if foldCase {
		kinds = r.folded
		if len(kinds) > 2 && r.kinds != r.folded {
			kinds = strings.ToUpper(kinds)
		}
	}
	alphabet := Order(strings.Split(kinds, ""))
	if alphabet == nil || len(r.characters) < 2 {
		return nil
	}
	var codes [256]byte
	for code, symbol := range alphabet {
		codes[symbol[0]] = byte(code)
		if foldCase {
			codes[strings.ToLower(symbol)[0]] = byte(code)
			codes[strings.ToUpper(symbol)[0]] = byte(code)
		}
	}
	for i, b := range r.characters {
		r.characters[i] = codes[b]
	}
	return &Sequence{Bits: r.characters, Symbols: alphabet}
}

// longRun is the length of a string of tosses from which another character in it is taken for a slip.
const longRun = 24

// strayError blames a character that ends a long run of tosses. It returns nil if the line is more likely
// something else than a damaged string.
func (r *reader) strayError(line string, number, at, read int) error {
	isRun := at >= longRun && read == at && !strings.ContainsAny(line, ",;\t.")
	if !isRun || len(r.folded) > 2 || !r.areAmong("01HT") {
		return nil
	}
	return misplaced(line, number, at, r.folded)
}

// slipError blames the first of one or two other characters in a long string of tosses.
func (r *reader) slipError(lines iter.Seq[string], first int) error {
	const mostSlips = 2
	if len(r.folded) <= 2 || len(r.folded) > 2+mostSlips || len(r.characters) < longRun {
		return nil
	}
	for _, pair := range []string{"01", "HT"} {
		isOther := func(c rune) bool {
			return r.roles[byte(c)] == seen && !strings.ContainsRune(pair+strings.ToLower(pair), c)
		}
		others := 0
		for _, b := range r.characters {
			if isOther(rune(b)) {
				if others++; others > mostSlips {
					break
				}
			}
		}
		if others > mostSlips {
			continue
		}
		number := 0
		for line := range lines {
			if number++; number < first || grid.CommentMark(line) > 0 {
				continue
			}
			if at := strings.IndexFunc(line, isOther); at >= 0 {
				return misplaced(line, number, at, pair)
			}
		}
	}
	return nil
}

func misplaced(line string, number, at int, symbols string) error {
	stray, _ := utf8.DecodeRuneInString(line[at:])
	return fmt.Errorf("line %d: character %d is %s, in a string of %s",
		number, at+1, value.Quote(string(stray)), strings.Join(strings.Split(symbols, ""), " and "))
}
