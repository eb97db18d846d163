package analysis

import (
	"slices"
	"strings"

	"github.com/pithfit/pith/registry"
)

// family lists the classes of a family, or nil if no family has the name. An id or an alias comes before a family.
// Those that do not suit the data are left out, unless none does: their reasons are then the answer.
func (c Candidates) family(reg *registry.Registry, name string, data *registry.Data) []registry.Class {
	if strings.ContainsAny(name, "*^()+/:") {
		return nil // a run of formulas alone never loads the catalogue
	}
	is := func(other string) bool { return strings.EqualFold(other, strings.TrimSpace(name)) }
	var members, suited []registry.Class
	for _, class := range c.Offered(reg) {
		info := class.Info()
		if is(info.ID) || slices.ContainsFunc(info.Aliases, is) {
			return nil
		}
		if info.Family == "" || !is(info.Family) {
			continue
		}
		if members = append(members, class); registry.Competes(class, data) {
			suited = append(suited, class)
		}
	}
	if len(suited) == 0 {
		return members
	}
	return suited
}
