package code

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pithfit/pith/app/export"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/registry"
)

// placeholder stands for a parameter until the rest of the code is known.
func placeholder(parameter int) string { return "\x00" + strconv.Itoa(parameter) + "\x00" }

// named gives the parameters in some code their names. Each is respelt until it is none of the language's
// keywords, and no word that the code itself uses.
func (c *curve) named(code, keywords string) string {
	words := regexp.MustCompile(`\.?[A-Za-z_]\w*`).FindAllString(code, -1)
	taken := slices.Concat(strings.Fields(keywords), c.variables, words)
	var names []string
	for i, p := range c.parameters {
		name := identifier(p.Name)
		for slices.Contains(taken, name) {
			name += "_"
		}
		taken, names = append(taken, name), append(names, placeholder(i), name)
	}
	return strings.NewReplacer(names...).Replace(code)
}

// identifier spells a name in the ASCII letters and digits that every language takes.
func identifier(name string) string {
	var out strings.Builder
	for _, r := range name {
		switch {
		case r >= 'a' && r <= 'z', r >= 'A' && r <= 'Z', r >= '0' && r <= '9':
			out.WriteRune(r)
		case r >= '₀' && r <= '₉':
			out.WriteRune(r - '₀' + '0')
		case export.GreekName(r) != "":
			out.WriteString(export.GreekName(r))
		default:
			out.WriteByte('_')
		}
	}
	text := out.String()
	startsWith := func(prefix string) bool { return strings.HasPrefix(text, prefix) }
	if text == "" || text[0] <= '9' || slices.ContainsFunc([]string{"_", "NA_", "GPVAL_", "GPFUN_", "MOUSE_"}, startsWith) {
		return "p" + text
	}
	return text
}

// assignments writes a line for each parameter in a formula, by a format of its name and value.
func assignments(root *tree.Node, format string, parameters []registry.Parameter) string {
	var out strings.Builder
	for i := range root.Uses.All() {
		fmt.Fprintf(&out, format+"\n", placeholder(i), floatLiteral(parameters[i].Value))
	}
	return out.String()
}

// helper is a function that code must define for itself. In a list, each comes before those that it calls.
type helper struct{ name, definition string }

func defines(helpers []helper, name string) bool {
	return slices.ContainsFunc(helpers, func(h helper) bool { return h.name == name })
}

// definitions writes the helpers that body needs, each by a format of its name and definition.
func definitions(helpers []helper, format, body string) string {
	text := ""
	for _, h := range helpers {
		if regexp.MustCompile(`(^|[^\w.])` + regexp.QuoteMeta(h.name) + `\(`).MatchString(body + text) {
			text += fmt.Sprintf(format, h.name, h.definition)
		}
	}
	return text
}
