package table

import (
	"cmp"
	"fmt"
	"github.com/pithfit/pith/registry/lazy"
	"slices"
	"strings"
)

// interactionCall is the expression that joins the labels of two columns, so that they make groups together.
var interactionCall = lazy.Regexp("^interaction\\(\\s*(?:`([^`]+)`|([^`,]+)),\\s*(?:`([^`]+)`|([^`,]+))\\)$")

// Interaction is the expression that joins the labels of two columns.
func (t *Table) Interaction(first, second int) string {
	name := func(place int) any {
		if name := t.Columns[place].Name; slices.Equal(t.called(name), []int{place}) && !strings.Contains(name, "`") {
			return name
		}
		return place + 1
	}
	return fmt.Sprintf("interaction(`%v`, `%v`)", name(first), name(second))
}

// parseInteraction reads an expression that is an interactionCall.
func (t *Table) parseInteraction(c *calculation) error {
	names := interactionCall().FindStringSubmatch(c.text)
	for _, name := range []string{names[1] + names[2], names[3] + names[4]} {
		place, err := t.Find(name)
		if err != nil {
			c.unknown = strings.TrimSpace(name)
			return err
		}
		c.sources = append(c.sources, place)
	}
	return nil
}

func (t *Table) interaction(c *calculation) Column {
	joined := Column{Name: c.text, Kind: KindText, Expressions: []string{c.text}}
	for row := range t.Len() {
		first, second := t.Columns[c.sources[0]].Written(row), t.Columns[c.sources[1]].Written(row)
		if first+second != "" {
			joined.Texts.Add(row, cmp.Or(first, Unlabelled)+" / "+cmp.Or(second, Unlabelled))
		}
	}
	return joined
}
