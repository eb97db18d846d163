package formula

import (
	"regexp"
	"strconv"

	"github.com/pithfit/pith/registry"
)

// withNumbers is the text of a fit's formula with each parameter's value in place of its name.
func withNumbers(fit *registry.Fit) string {
	values := map[string]string{}
	for _, p := range fit.Parameters {
		values[p.Name] = "(" + strconv.FormatFloat(p.Value, 'g', -1, 64) + ")"
	}
	return regexp.MustCompile(`\w+`).ReplaceAllStringFunc(fit.Formula, func(word string) string {
		if value, ok := values[word]; ok {
			return value
		}
		return word
	})
}
