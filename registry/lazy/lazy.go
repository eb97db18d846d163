// Package lazy puts off work that would otherwise be done as every run starts.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp is [regexp.MustCompile], at the first call of what it returns.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
