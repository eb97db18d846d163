package syntax

import "slices"

// declaration is what stands before a formula's arithmetic: y =, f(t) =, R's y ~, or the head of a function in
// Python, R or MATLAB.
type declaration struct {
	left      token   // the name on the left, if there is one
	arguments []token // the names in its brackets
	tilde     bool    // it is a formula of R's
	anonymous bool    // it is a function in some language, whose arguments mix the variable with parameters
}

// asIs is the name given to R's I(), which elsewhere is a parameter before a bracket.
const asIs = "I()"

// declared splits a formula into its declaration and its arithmetic.
func declared(tokens []token) (declaration, []token, *Error) {
	d, body, err := leftSide(tokens)
	if err != nil {
		return d, nil, err
	}
	hasNormalisedSinc := false
	if arguments, rest, ok := functionHead(body); ok {
		hasNormalisedSinc = body[0].text != "function" // MATLAB and Python have no other
		d.arguments, d.anonymous, body = arguments, true, rest
	}
	body = slices.Clone(body)
	for i, t := range body {
		next := body[i+1:]
		if t.kind != name || len(next) < 3 || !next[0].is("(") {
			continue
		}
		if hasNormalisedSinc && t.text == "sinc" && t.library == "" {
			body[i].library = "numpy"
		}
		if d.tilde && t.text == "I" {
			body[i].text = asIs
		}
		if d.anonymous && d.declares(t.text) && next[1].kind == number && next[2].is(")") {
			return d, nil, fault(spanning(body[i:i+4]), unnumbered, t.text+next[1].text)
		}
	}
	return d, body, nil
}

func (d declaration) declares(text string) bool {
	return slices.ContainsFunc(d.arguments, func(t token) bool { return t.text == text })
}

// leftSide drops a leading "y =", "y ~", "y <-" or "name(x) =".
func leftSide(tokens []token) (d declaration, body []token, err *Error) {
	sides, signs := split(tokens, "=", "==", "~", "<")
	if len(signs) == 0 {
		return d, tokens, nil
	}
	left, sign := sides[0], signs[0]
	body = tokens[len(left)+1:]
	chooses := slices.ContainsFunc(body, func(t token) bool { return t.is("?") })
	arguments, plain := namedCall(left)
	switch {
	case sign.is("<"):
		arrow := len(body) > 0 && body[0].is("-") && body[0].from == sign.to
		if !arrow || len(left) != 1 || !plain || left[0].text == "x" || chooses {
			return d, tokens, nil
		}
		body = body[1:]
	case sign.is("==") && (!plain || chooses):
		return d, tokens, nil
	case sign.is("~") && len(left) > 0 && left[len(left)-1].kind == symbol && !left[len(left)-1].is(")"):
		return d, tokens, nil // it is NumPy's "not"
	case !plain:
		const advice = "only y or f(x) can stand before %s; solve for y, and put clauses after a semicolon"
		return d, nil, fault(spanning(tokens[:len(left)+1]), advice, sign.text)
	}
	if len(left) > 0 {
		d.left = left[0]
	}
	d.arguments, d.tilde = arguments, sign.is("~")
	return d, body, nil
}

// namedCall reports whether tokens are nothing, a name, or a name with a list of names in brackets.
func namedCall(tokens []token) (arguments []token, ok bool) {
	if len(tokens) <= 1 {
		return nil, len(tokens) == 0 || tokens[0].kind == name
	}
	last := len(tokens) - 1
	if tokens[0].kind != name || elementary(tokens[0].text) != "" || !tokens[1].is("(") || !tokens[last].is(")") {
		return nil, false
	}
	return nameList(tokens[2:last])
}

func nameList(tokens []token) (names []token, ok bool) {
	pieces, _ := split(tokens, ",")
	for _, piece := range pieces {
		if len(piece) != 1 || piece[0].kind != name {
			return nil, false
		}
		names = append(names, piece[0])
	}
	return names, true
}

// functionHead drops a leading "lambda x, a:", "def f(x, a): return", "function(x, a)" or "@(a, x)".
func functionHead(tokens []token) (arguments, body []token, ok bool) {
	if len(tokens) < 3 {
		return nil, nil, false
	}
	colon := slices.IndexFunc(tokens, func(t token) bool { return t.is(":") })
	switch first := (item{tokens[0]}); {
	case first.isWord("lambda") && colon > 0:
		arguments, ok = nameList(tokens[1:colon])
		body = tokens[colon+1:]
	case first.isWord("def") && colon > 2:
		arguments, ok = namedCall(tokens[1:colon])
		body = tokens[colon+1:]
	case (first.isWord("function") || first.is("@")) && tokens[1].is("("):
		end := closing(tokens, 1)
		arguments, ok = nameList(tokens[2:end])
		body = tokens[min(end+1, len(tokens)):]
	}
	isReturn := func(t token) bool { return item{t}.isWord("return") }
	return arguments, slices.DeleteFunc(slices.Clone(body), isReturn), ok
}
