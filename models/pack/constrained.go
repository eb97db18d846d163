package pack

import (
	"fmt"
	"strings"

	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/registry"
)

// Constrained is a listed class with some clauses more, such as "top=100; n<0". It keeps the meanings of the
// parameters, and the quantities.
func Constrained(info registry.Info, clauses string) (registry.Class, error) {
	var tidy []string
	for clause := range strings.SplitSeq(clauses, ";") {
		if clause = strings.Join(strings.Fields(clause), ""); clause != "" {
			tidy = append(tidy, clause)
		}
	}
	more := "; " + strings.Join(tidy, "; ")
	if _, err := syntax.Parse(info.Formula, make([]string, syntax.ColumnsIn(info.Formula))); err != nil || info.Kind != registry.KindCurve || info.Factors {
		return nil, fmt.Errorf("%s is not one formula for a curve, so its parameters cannot be fixed or bounded", info.ID)
	}
	c := newClass(Entry{
		ID: info.ID + more, Name: info.Name + more, Family: info.Family, Formula: info.Formula + more,
		About: info.About, Parameters: info.Meanings, Quantities: info.Quantities,
	})
	_, err := c.formula()
	return c, err
}
