package cli

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode"
)

// expand does on Windows what a shell does elsewhere with *.csv.
func expand(paths []string) (expanded []string) {
	if runtime.GOOS != "windows" {
		return paths
	}
	for _, path := range paths {
		expanded = append(expanded, globAsWindows(path)...)
	}
	return expanded
}

// globAsWindows matches * and ? whatever the letter case, and passes over the ~$ files by which Office
// marks a document as open. A pattern that matches nothing stands, as a file that is not there.
func globAsWindows(path string) []string {
	volume := filepath.VolumeName(path)
	if !strings.ContainsAny(path[len(volume):], "*?") {
		return []string{path}
	}
	var parts []string
	for part := range strings.SplitSeq(filepath.FromSlash(path[len(volume):]), string(os.PathSeparator)) {
		parts = append(parts, patternOf(part))
	}
	found, _ := filepath.Glob(volume + strings.Join(parts, string(os.PathSeparator)))
	found = slices.DeleteFunc(found, func(match string) bool { return strings.HasPrefix(filepath.Base(match), "~$") })
	if len(found) == 0 {
		return []string{path}
	}
	return found
}

// patternOf writes one name of a path for filepath.Glob, to which a bracket is special and case matters.
// A name that needs no matching is left to the system, which ignores case itself.
func patternOf(name string) string {
	if !strings.ContainsAny(name, "*?[") {
		return name
	}
	var pattern strings.Builder
	for _, r := range name {
		if r != '[' && unicode.SimpleFold(r) == r {
			pattern.WriteRune(r)
			continue
		}
		pattern.WriteString("[" + string(r))
		for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
			pattern.WriteRune(other)
		}
		pattern.WriteString("]")
	}
	return pattern.String()
}
