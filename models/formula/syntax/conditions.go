package syntax

import (
	"slices"
	"strings"
)

// This file brings the ways in which languages write conditions and calls to the one way that expr reads:
// c ? a : b, &, |, not(c), and a named value as a call of its name. It works on tokens, a bracket at a time.

// item is a token, or a bracket with all that it holds.
type item []token

func (it item) isWord(words ...string) bool {
	return len(it) == 1 && it[0].kind == name && it[0].library == "" && slices.Contains(words, it[0].text)
}

func (it item) is(symbols ...string) bool { return len(it) == 1 && it[0].is(symbols...) }
func (it item) isGroup() bool             { return len(it) > 1 }

// made is a token that stands for something else that was typed, and takes its place in any message.
func made(kind kind, text string, at token) token {
	return token{kind: kind, text: text, from: at.from, to: at.to}
}

func bracketed(tokens []token, at token) item {
	return slices.Concat([]token{made(symbol, "(", at)}, tokens, []token{made(symbol, ")", at)})
}

func flat(items []item) []token { return slices.Concat(items...) }

var comparisons = []string{"<", "<=", ">", ">=", "==", "!="}

// relations are SymPy's functions for the comparisons, in the same order, which is also the tree's.
var relations = []string{"Lt", "Le", "Gt", "Ge", "Eq", "Ne"}

// hasComparison reports whether a formula compares, by a sign or by a function.
func hasComparison(tokens []token) bool {
	for i, t := range tokens {
		if t.is(comparisons...) || t.kind == name && slices.Contains(relations, t.text) && called(tokens, i) {
			return true
		}
	}
	return false
}

// rewriter knows which words are keywords. They are so only in a formula that has a use for them, and
// elsewhere may be parameters.
type rewriter struct {
	compares, branches bool
}

// plainConditions rewrites a formula's tokens. If its brackets do not match, it leaves that to be reported.
func plainConditions(tokens []token) ([]token, *Error) {
	r := rewriter{compares: hasComparison(tokens)}
	depth := 0
	for i, t := range tokens {
		if t.is("(") {
			depth++
		} else if t.is(")") {
			depth--
		}
		if depth < 0 {
			return tokens, nil
		}
		r.compares = r.compares || t.is("=") && slices.ContainsFunc(tokens[:i], isConditional)
		afterValue := i > 0 && (tokens[i-1].kind != symbol || tokens[i-1].is(")"))
		r.branches = r.branches || afterValue && item{t}.isWord("else")
	}
	if depth > 0 {
		return tokens, nil
	}
	r.branches = r.branches || r.compares
	tokens, err := unpaired(tokens)
	if err != nil {
		return nil, err
	}
	return r.list(tokens, token{})
}

// isConditional reports whether t is a word for "if" in which a single = compares, as in a spreadsheet.
func isConditional(t token) bool { return t.kind == name && strings.EqualFold(t.text, "if") }

// list rewrites what stands between a pair of brackets, after the token before.
func (r rewriter) list(tokens []token, before token) ([]token, *Error) {
	var out []token
	pieces, commas := split(tokens, ",")
	for i, piece := range pieces {
		rewritten, err := r.argument(piece, before)
		if err != nil {
			return nil, err
		}
		out = append(out, rewritten...)
		if i < len(commas) {
			out = append(out, commas[i])
		}
	}
	return out, nil
}

// argument rewrites one value, which is an argument of callee if that is a function.
func (r rewriter) argument(tokens []token, callee token) ([]token, *Error) {
	if callee.kind != name || !IsFunction(callee.text) {
		return r.value(tokens)
	}
	if isConditional(callee) || slices.Contains([]string{"AND", "OR", "NOT"}, callee.text) {
		tokens = slices.Clone(tokens)
		for i, t := range tokens {
			if t.is("=") {
				tokens[i].text = "=="
			}
		}
	}
	if len(tokens) > 2 && tokens[0].kind == name && tokens[1].is("=") {
		value, err := r.value(asFlag(tokens[2:], "T", "F"))
		return append([]token{made(label, tokens[0].text, tokens[0])}, bracketed(value, tokens[1])...), err
	}
	if dialect(callee.text) != nil {
		tokens = asFlag(tokens, "TRUE", "FALSE")
	}
	return r.value(tokens)
}

// asFlag turns a lone word for true or false into its number.
func asFlag(tokens []token, yes, no string) []token {
	for value, words := range [2][]string{{no, "FALSE", "False", "false"}, {yes, "TRUE", "True", "true"}} {
		if item(tokens).isWord(words...) {
			flag := made(number, tokens[0].text, tokens[0])
			flag.value = float64(value)
			return []token{flag}
		}
	}
	return tokens
}

func (r rewriter) value(tokens []token) ([]token, *Error) {
	var items []item
	for i := 0; i < len(tokens); i++ {
		if !tokens[i].is("(") {
			items = append(items, item{tokens[i]})
			continue
		}
		end, before := closing(tokens, i), token{}
		if i > 0 && tokens[i-1].kind == name {
			before = tokens[i-1]
		}
		inner, err := r.list(tokens[i+1:end], before)
		if err != nil {
			return nil, err
		}
		items, i = append(items, slices.Concat(tokens[i:i+1], inner, tokens[end:end+1])), end
	}
	if r.compares {
		items = withOperators(items)
	}
	if !r.branches {
		return flat(items), nil
	}
	return r.branch(items)
}

// closing finds the bracket that closes the one at open.
func closing(tokens []token, open int) int {
	depth := 0
	for i := open; i < len(tokens); i++ {
		if tokens[i].is("(") {
			depth++
		} else if tokens[i].is(")") {
			depth--
		}
		if depth == 0 {
			return i
		}
	}
	return len(tokens)
}

var branchWords = []string{"if", "then", "else", "elif", "elseif"}

// followsValue reports whether the item at i comes after a value, and so cannot begin one.
func followsValue(items []item, i int) bool {
	if i == 0 {
		return false
	}
	before := items[i-1]
	return before.isGroup() || before[0].kind != symbol && !before.isWord(branchWords...) && !before.isWord("not")
}

// withOperators turns the words "and" and "or" into their symbols.
func withOperators(items []item) []item {
	for i, it := range items {
		switch {
		case !followsValue(items, i):
		case it.isWord("and", "AND"):
			items[i] = item{made(symbol, "&", it[0])}
		case it.isWord("or", "OR"):
			items[i] = item{made(symbol, "|", it[0])}
		}
	}
	return items
}

// negations writes each !, ~ and "not" as a call. One takes the bracket after it or else, as in R and Python,
// the whole comparison.
func (r rewriter) negations(items []item) []token {
	for i := len(items) - 2; i >= 0 && r.compares; i-- {
		if !items[i].is("!", "~") && !items[i].isWord("not") || followsValue(items, i) {
			continue
		}
		end := i + 1
		for end < len(items) && !items[end].is("&", "|", "?", ":") {
			end++
		}
		compared := slices.ContainsFunc(items[i+1:end], func(it item) bool { return it.is(comparisons...) })
		if items[i+1].isGroup() && !compared {
			end = i + 2
		}
		negated := append(item{made(name, "not", items[i][0])}, bracketed(flat(items[i+1:end]), items[i][0])...)
		items = slices.Concat(items[:i], []item{negated}, items[end:])
	}
	return flat(items)
}

// branch rewrites "a if c else b", "if (c) a else b" and "if c then a else b". The last branch runs to the end.
func (r rewriter) branch(items []item) ([]token, *Error) {
	at := 0
	for at < len(items) && !opensBranch(items, at) {
		at++
	}
	if at == len(items) {
		return r.negations(items), nil
	}
	keyword := items[at][0]
	head, otherwise, found := cutAtElse(items[at+1:])
	if !found {
		return nil, fault(keyword, "this if has no else; the formula needs a value for every x")
	}
	before, condition, then := items[:at], head, items[:at]
	if followsValue(items, at) {
		before = nil
	} else {
		condition, then = cutAfterCondition(head)
	}
	var parts [3]item
	for i, part := range [3][]item{condition, then, otherwise} {
		if len(part) == 0 {
			return nil, fault(keyword, "write if (condition) value else value, or ifelse(condition, value, value)")
		}
		tokens, err := r.branch(part)
		if err != nil {
			return nil, err
		}
		parts[i] = bracketed(tokens, keyword)
	}
	query, colon := item{made(symbol, "?", keyword)}, item{made(symbol, ":", keyword)}
	choice := slices.Concat(parts[0], query, parts[1], colon, parts[2])
	return append(r.negations(before), bracketed(choice, keyword)...), nil
}

// opensBranch reports whether the item at i is an "if", and not the function if(c, a, b).
func opensBranch(items []item, i int) bool {
	if !items[i].isWord("if") || i+1 == len(items) || !items[i+1].isGroup() {
		return items[i].isWord("if")
	}
	_, commas := split(items[i+1][1:len(items[i+1])-1], ",")
	return len(commas) == 0
}

// cutAtElse splits what follows an "if" at its own "else". An "elif" is an "else" and an "if".
func cutAtElse(items []item) (head, otherwise []item, found bool) {
	open := 0
	for i, it := range items {
		switch {
		case opensBranch(items, i):
			open++
		case it.isWord("else") && open > 0:
			open--
		case it.isWord("elif", "elseif") && open == 0:
			return items[:i], append([]item{{made(name, "if", it[0])}}, items[i+1:]...), true
		case it.isWord("else"):
			otherwise = items[i+1:]
			if len(otherwise) > 0 && otherwise[0].is(":") {
				otherwise = otherwise[1:]
			}
			if last := len(otherwise) - 1; last > 0 && otherwise[last].isWord("end") && followsValue(otherwise, last) {
				otherwise = otherwise[:last]
			}
			return items[:i], otherwise, true
		}
	}
	return nil, nil, false
}

// cutAfterCondition finds where the condition of a leading "if" ends: at "then", a colon or a brace, or else
// after its brackets. It returns nothing if it cannot tell.
func cutAfterCondition(items []item) (condition, then []item) {
	for i, it := range items {
		switch {
		case it.isWord("then") || it.is(":"):
			return items[:i], items[i+1:]
		case it.isGroup() && it[0].brace && followsValue(items, i):
			return items[:i], items[i:]
		case it.isWord("if") || it.is("?"):
			condition, _ = cutAfterCondition(items[:i]) // what follows has marks of its own
			return condition, items[len(condition):]
		}
	}
	if len(items) == 0 || !items[0].isGroup() {
		return nil, nil
	}
	return items[:1], items[1:]
}
