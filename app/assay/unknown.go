// Package assay is the bookkeeping of a standard curve: unknowns with their dilutions, the agreement of their
// replicates, the recovery of each standard, and the range that can be quantified.
//
// Reading x off the curve is the job of package answer.
package assay

import (
	"fmt"
	"strings"

	"github.com/pithfit/pith/app/table/value"
	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry/lazy"
)

// Unknown is a sample to read off the curve.
type Unknown struct {
	answer.Sample
	Dilution float64 // how many times it was diluted before it was measured, or 0 if that is not said
}

var (
	diluted         = lazy.Regexp(`(?is)^(.*\S)\s+diluted\s+([^=()]*)$`)
	logarithm       = lazy.Regexp(`(?i)\b(?:log(?:10|2)?|ln)(?:\b|_)`)
	dilutionForm    = lazy.Regexp(`(?i)^(?:0?1\s*(?::|/|in)\s*(.+?)(?::00)?|[x×]\s*(.+)|(.+?)\s*(?:[x×]|-?fold))$`)
	dilutionHeading = lazy.Regexp(`(?i)^(?:(?:sample|pre)[\s_.-]*)?(?:dilutions?|dil|df)\.?(?:[\s_.-]*(?:factor|fold))?\s*(?:\(.*\))?$`)
)

// Parse reads what [answer.ParseSample] does, and after it any such as "diluted 10" or "diluted 1:10".
func Parse(text string) (u Unknown, err error) {
	if parts := diluted().FindStringSubmatch(text); parts != nil {
		if u.Dilution, err = ParseDilution(parts[2]); err != nil {
			return u, err
		}
		text = parts[1]
	}
	u.Sample, err = answer.ParseSample(text)
	return u, err
}

// ParseDilution reads a factor of at least 1, written as 10, 1:10, 1/10, 10x or neat. An empty one is 0. A spreadsheet
// turns 1:10 into the time 01:10:00, which is read too.
func ParseDilution(text string) (float64, error) {
	text = value.Trim(text)
	factor := text
	switch parts := dilutionForm().FindStringSubmatch(text); {
	case text == "":
		return 0, nil
	case strings.EqualFold(text, "neat"), strings.EqualFold(text, "undiluted"):
		return 1, nil
	case parts != nil:
		factor = parts[1] + parts[2] + parts[3]
	}
	number := value.ReadNumber(factor, '.')
	if !number.IsBare() || number.Form == value.LooseComma || !vector.IsFinite(number.Value) || number.Value < 1 {
		return 0, fmt.Errorf("%.40q is not a dilution; a tenfold one is written 10 or 1:10", text)
	}
	return number.Value, nil
}

// NamesDilution reports whether a heading is that of a column of dilution factors.
func NamesDilution(heading string) bool { return dilutionHeading().MatchString(value.Trim(heading)) }
