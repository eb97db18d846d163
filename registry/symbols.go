package registry

import (
	"errors"
	"fmt"
	"math"
)

// MaxSymbols is the most different symbols that a sequence may have.
const MaxSymbols = 64

// NewSequence makes the data of a sequence. Each code is the place of a symbol in the alphabet, which has
// from two to [MaxSymbols] names. The codes become Bits if there are two, and otherwise Symbols.
func NewSequence(codes []byte, alphabet []string) *Data {
	if codes == nil {
		codes = []byte{}
	}
	if len(alphabet) > 2 {
		return &Data{Symbols: codes, Alphabet: alphabet}
	}
	return &Data{Bits: codes, Alphabet: alphabet}
}

// Sequence returns the codes and the alphabet of a sequence of any number of symbols, as [NewSequence] takes
// them. Bits with no names are called 0 and 1.
func (d *Data) Sequence() (codes []byte, alphabet []string) {
	switch {
	case d.Symbols != nil:
		return d.Symbols, d.Alphabet
	case d.Alphabet == nil:
		return d.Bits, []string{"0", "1"}
	}
	return d.Bits, d.Alphabet
}

func (d *Data) validateSequence() error {
	codes, alphabet := d.Sequence()
	switch size := len(alphabet); {
	case len(codes) == 0:
		return errors.New("the sequence is empty")
	case size > MaxSymbols:
		return fmt.Errorf("the sequence has %d different symbols, past the limit of %d", size, MaxSymbols)
	case d.Bits != nil && (d.Symbols != nil || size != 2), d.Symbols != nil && size <= 2:
		return errors.New("a sequence has either Bits and two symbols, or Symbols and an Alphabet of more")
	}
	for i, code := range codes {
		if int(code) >= len(alphabet) {
			return fmt.Errorf("symbol %d of the sequence is %d, not from 0 to %d", i+1, code, len(alphabet)-1)
		}
	}
	return nil
}

// SymbolsInfo is how a class is described on a sequence of more than two symbols.
type SymbolsInfo struct {
	Name, Formula, About string
}

// For returns the description of the class on some data, or the reason why the class is not given them.
func (info Info) For(data *Data) (Info, error) {
	switch {
	case info.Kind != data.Kind():
		return info, fmt.Errorf("describes a %s, and these data are a %s", info.Kind, data.Kind())
	case data.XAxes.Factors() != nil && data.XAxes.Of(1).Track && !info.Factors && info.ID != ConstantID:
		return info, errors.New("is one curve, and y is several series; type a formula for each, as in A = …; B = …")
	case data.XAxes.Factors() != nil && !info.Factors && info.ID != ConstantID:
		return info, errors.New("takes only numbers as x; to fit it to each label, make that column the groups")
	case data.Symbols == nil:
		return info, nil
	case info.Symbols == nil:
		return info, fmt.Errorf("describes a sequence of two symbols, and this one has %d", len(data.Alphabet))
	}
	info.Name, info.Formula, info.About = info.Symbols.Name, info.Symbols.Formula, info.Symbols.About
	info.Meanings = nil
	return info, nil
}

// Competes reports whether a class should compete on data when the user names none.
func Competes(class Class, data *Data) bool {
	_, err := class.Info().For(data)
	return err == nil && class.Suits(data)
}

// ScoreWith is scorer.Score, except that a scorer is given no summary of a sort that it does not claim to read.
func ScoreWith(scorer Scorer, summary Summary) (Score, error) {
	if summary.Symbols != nil && !scorer.Info().Symbols {
		return Score{}, errors.New("it does not code sequences of more than two symbols")
	} else if summary.Sample != nil && !scorer.Info().Samples {
		return Score{}, errors.New("it does not code samples")
	}
	return scorer.Score(summary)
}

// SymbolsSummary describes a sequence of more than two symbols as some sent plainly and the rest sorted into
// contexts, each of which has a probability of its own for every symbol.
type SymbolsSummary struct {
	N        int      // all symbols
	Alphabet []string // the different ones
	Plain    int      // symbols sent at log₂ len(Alphabet) bits each
	Contexts int      // including those that never occur
	Tallies  []Tally  // one for each context that occurs
}

// Tally is how often each symbol of the alphabet occurs in one context.
type Tally struct {
	Context string // its name, or "" if it is the only one
	Counts  []int
}

// Total is the number of symbols in the context.
func (t Tally) Total() (n int) {
	for _, count := range t.Counts {
		n += count
	}
	return n
}

// PlainBits is the length of the symbols that are sent plainly.
func (s *SymbolsSummary) PlainBits() float64 {
	return float64(s.Plain) * math.Log2(float64(len(s.Alphabet)))
}

// CodeLength is −log₂ of the sequence's greatest likelihood, which gives each symbol its share of its context.
func (s *SymbolsSummary) CodeLength() float64 {
	bits := s.PlainBits()
	for _, tally := range s.Tallies {
		n := float64(tally.Total())
		for _, count := range tally.Counts {
			if count > 0 {
				bits -= float64(count) * math.Log2(float64(count)/n)
			}
		}
	}
	return bits
}

// check says how s, which may be nil, fails to account for a sequence.
func (s *SymbolsSummary) check(data *Data) error {
	incomplete := errors.New("the fit does not summarise the whole sequence")
	if s == nil || s.N != data.Len() || len(s.Alphabet) != len(data.Alphabet) || len(s.Tallies) > s.Contexts {
		return incomplete
	}
	counted := s.Plain
	for _, tally := range s.Tallies {
		if len(tally.Counts) != len(s.Alphabet) || tally.Total() <= 0 {
			return incomplete
		}
		counted += tally.Total()
	}
	if counted != s.N {
		return incomplete
	}
	return nil
}
