package cli

import (
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// cmd.exe gives single quotes no meaning. It passes them on, and parts what they enclose at each space.

// singleQuoteWarning is needed because 'a*k^2' arrives as 'a*k2', which nothing tells from a formula that was meant.
const singleQuoteWarning = `cmd.exe removes ^ between single quotes, and acts on < > & |; use double quotes, as in --model "a*x^2"`

// suitWindows makes the help show double quotes, and returns the arguments as single quotes were meant to part them.
func (run *invocation) suitWindows(root *cobra.Command, args []string) ([]string, error) {
	doubleQuoteHelp(root)
	joined, found := joinSingleQuoted(args)
	for _, arg := range joined {
		if !slices.Contains(args, arg) && strings.ContainsAny(arg, "*/+") && !endsInExtension.MatchString(arg) && lostCaret.MatchString(arg) {
			return nil, badCall("%s may have lost a ^: %s", arg, singleQuoteWarning)
		}
	}
	if found {
		run.say(singleQuoteWarning)
	}
	return joined, nil
}

// lostCaret finds what is left of a power, as in x2, xn, (x/k)n, 10(b*x) and e(-x), which would be read as another formula.
var lostCaret = regexp.MustCompile(`\)[\w(]|\b[\d.]+[a-df-zA-DF-Z(]|\bx[2-9a-zA-Z(]|\bt[2-9(]|\be\(|\bex\b`)

var (
	endsInExtension = regexp.MustCompile(`\.[a-zA-Z]\w*$`)
	opensQuote      = regexp.MustCompile(`^(--[a-z][a-z-]*=)?'`)
	isLongFlag      = regexp.MustCompile(`^--[a-z]`)
)

// joinSingleQuoted makes one argument of each run in single quotes, without them. It reports whether any quote was opened.
func joinSingleQuoted(args []string) (joined []string, found bool) {
	for len(args) > 0 {
		arg, length := args[0], 1
		if opening := opensQuote.FindString(arg); opening != "" {
			found = true
			if closed := quotedLength(args, opening); closed > 0 {
				length = closed
				text := strings.Join(args[:length], " ")
				arg = strings.TrimSuffix(opening, "'") + text[len(opening):len(text)-1]
			}
		}
		joined, args = append(joined, arg), args[length:]
	}
	return joined, found
}

// quotedLength counts the arguments as far as the closing quote, or is 0 if there is none. A prime, as in
// 'A' = -k*A', looks like a closing quote, so it takes the last before the next flag or opening quote.
func quotedLength(args []string, opening string) (length int) {
	for i, arg := range args {
		if i == 0 {
			arg = arg[len(opening):]
		} else if isLongFlag.MatchString(arg) || length > 0 && opensQuote.MatchString(arg) {
			break
		}
		if strings.HasSuffix(arg, "'") {
			length = i + 1
		}
	}
	return length
}

var (
	quotedInHelp    = regexp.MustCompile(`(^|[\s(])'([^'\n]+)'`)
	quotedInMessage = regexp.MustCompile(`(--[a-z-]+ )'([^'\n]+)'`)
)

// doubleQuote rewrites the single quotes that a pattern finds as double ones, which cmd.exe and PowerShell both take.
func doubleQuote(quoted *regexp.Regexp, text string) string {
	return quoted.ReplaceAllString(text, `$1"$2"`)
}

// doubleQuoteHelp rewrites the help of a command and of those beneath it.
func doubleQuoteHelp(command *cobra.Command) {
	command.Long, command.Example = doubleQuote(quotedInHelp, command.Long), doubleQuote(quotedInHelp, command.Example)
	command.Flags().VisitAll(func(flag *pflag.Flag) { flag.Usage = doubleQuote(quotedInHelp, flag.Usage) })
	for _, sub := range command.Commands() {
		doubleQuoteHelp(sub)
	}
}
