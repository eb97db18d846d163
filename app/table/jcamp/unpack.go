package jcamp

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/pithfit/pith/app/table/grid"
	"github.com/pithfit/pith/app/table/value"
)

// In the compressed forms, a letter stands for a number's sign and first digit, and says what the number is.
const (
	squeezed    = "ihgfedcba@ABCDEFGHI" // a value, from -9 to 9
	differences = "rqponmlkj%JKLMNOPQR" // the change from the last value
	duplicates  = "STUVWXYZs"           // how often the last value or change occurs in all, from 1
)

// unpack reads at most so many numbers from a line in any mixture of the forms AFFN, PAC, SQZ, DIF and DUP.
func unpack(line string, most int) (values []float64, endsInDifference bool, _ error) {
	isPlain := !strings.ContainsFunc(line, func(r rune) bool { return !strings.ContainsRune("0123456789.+-Ee ,;\t?", r) })
	isPlain = isPlain && strings.ContainsAny(line, " ,\t")
	change := 0.0
	for at := 0; at < len(line); {
		letter := line[at]
		end := digitsEnd(line, at+1)
		digits := line[at+1 : end]
		count, v := 1, math.NaN()
		switch {
		case strings.IndexByte(" ,;\t", letter) >= 0:
			at++
			continue
		case letter == '?':
			change, endsInDifference, end = 0, false, at+1
		case strings.IndexByte(squeezed, letter) >= 0:
			v = join(strings.IndexByte(squeezed, letter)-9, digits)
			change, endsInDifference = 0, false
		case strings.IndexByte(differences, letter) >= 0 && len(values) > 1:
			change, endsInDifference = join(strings.IndexByte(differences, letter)-9, digits), true
			v = values[len(values)-1] + change
		case strings.IndexByte(duplicates, letter) >= 0 && len(values) > 1:
			more, _ := value.LeadingInteger(strconv.Itoa(strings.IndexByte(duplicates, letter)+1) + digits)
			count = more - 1
			v = values[len(values)-1] + change
		default:
			var form value.Form
			if v, end, form = value.LeadingNumber(line[:plainEnd(line, end, isPlain)], at, '.'); form == value.NotNumber {
				return nil, false, fmt.Errorf("%s is not JCAMP-DX data", value.Quote(line[at:]))
			}
			change, endsInDifference = 0, false
		}
		if len(values)+count > most {
			return nil, false, grid.ErrTooLong
		}
		for range count {
			values = append(values, v)
			v += change
		}
		at = end
	}
	return values, endsInDifference, nil
}

func digitsEnd(line string, at int) int {
	for at < len(line) && (value.IsDigit(line[at]) || line[at] == '.') {
		at++
	}
	return at
}

// plainEnd is where a plain number ends, given where its digits do. An E there could also be a squeezed 5, so it starts
// an exponent only before a sign, or after a fraction in a line that has spaces between its numbers.
func plainEnd(line string, end int, isPlain bool) int {
	if end+1 >= len(line) || line[end] != 'E' && line[end] != 'e' {
		return end
	}
	isSigned := line[end+1] == '+' || line[end+1] == '-'
	hasFraction := strings.HasSuffix(strings.TrimRight(line[:end], "0123456789"), ".")
	if isSigned || isPlain && hasFraction {
		return digitsEnd(line, end+2)
	}
	return end
}

// join is the number with a signed first digit and some more.
func join(first int, digits string) float64 {
	v, err := strconv.ParseFloat(strconv.Itoa(first)+digits, 64)
	if err != nil {
		return math.NaN()
	}
	return v
}
