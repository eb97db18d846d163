package index

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const pattern = `^([A-Za-z][\w-]*(?::[A-Za-z][\w-]*)?) *: *(\d{1,9})(?: *[-–] *(\d{1,9}))?$`

// mostMembers bounds how many classes one range may stand for.
const mostMembers = 1000

// numbered splits an id such as poly:0-10 by the pattern. It returns nil for any other text.
func numbered(id string) []string {
	if !strings.Contains(id, ":") {
		return nil // which saves compiling the pattern
	}
	return regexp.MustCompile(pattern).FindStringSubmatch(id)
}

// Members makes what an id such as poly:6 or poly:0-10 stands for, from the makers of the known series.
// It returns nil for any other text.
func Members[T any, Maker ~func(int) (T, error)](id string, known map[string]Maker) ([]T, error) {
	match := numbered(id)
	if match == nil {
		return nil, nil
	}
	name, from, to := match[1], match[2], cmp.Or(match[3], match[2])
	maker, ok := known[strings.ToLower(name)]
	if !ok {
		names := strings.Join(slices.Sorted(maps.Keys(known)), ":N, ")
		return nil, fmt.Errorf("there is no class %s:%s; the numbered classes are %s:N", name, from, names)
	}
	first, _ := strconv.Atoi(from) // the pattern admits only short runs of digits
	last, _ := strconv.Atoi(to)
	if last < first {
		return nil, fmt.Errorf("the range %s:%s-%s runs backwards; write %[1]s:%[3]s-%[2]s", name, from, to)
	}
	var members []T
	for number := first; number <= last; number++ {
		member, err := maker(number)
		if err != nil {
			return nil, err
		}
		if len(members) == mostMembers {
			return nil, fmt.Errorf("the range %s:%s-%s is past the limit of %d classes", name, from, to, mostMembers)
		}
		members = append(members, member)
	}
	return members, nil
}
