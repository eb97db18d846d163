package symbols

import (
	"slices"
	"strings"
)

// The words for a life that has ended, and for one that was still going on. F and S are failure and suspension.
var (
	endedWords   = strings.Fields("f fail failed failure broken dead died death event observed exact complete relapse relapsed")
	runningWords = strings.Fields(`s c r suspended suspension censored right running runout run-out working ok pass passed success
		alive live survived surviving lost`)
)

// AsEvents orders two symbols as 0 and 1 in a column of events: first the one that says that none was seen. It returns
// nil if the words do not tell.
func AsEvents(pair []string) []string {
	if ended := endedAt(pair); ended >= 0 {
		return []string{pair[1-ended], pair[ended]}
	}
	return asUsualPair(pair)
}

// NameEvents reports whether two symbols say which is the event, as failed and running do, and yes and no do not.
func NameEvents(pair []string) bool { return endedAt(pair) >= 0 }

func endedAt(pair []string) int {
	says := func(words []string, at int) bool { return slices.Contains(words, strings.ToLower(pair[at])) }
	for at := range pair {
		if len(pair) == 2 && says(endedWords, at) && says(runningWords, 1-at) {
			return at
		}
	}
	return -1
}
