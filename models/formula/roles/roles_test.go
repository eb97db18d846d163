package roles_test

import (
	"slices"
	"testing"

	"github.com/pithfit/pith/models/formula/roles"
	"github.com/pithfit/pith/models/formula/syntax"
)

func TestRoles(t *testing.T) {
	for text, want := range map[string][]roles.Role{
		"a*sin(w*x+p)+c":       {roles.Linear, roles.Frequency, roles.Phase, roles.Linear},
		"cos(2*pi*(x-x0)/T)":   {roles.Phase, roles.Frequency},
		"a*exp(-((x-m)/w)^2)":  {roles.Linear, roles.Offset, roles.Scale},
		"v*x^n/(k^n+x^n)":      {roles.Linear, roles.Scale, roles.Offset},
		"a*(x+b)":              {roles.Linear, roles.Offset},
		"a*min(x,knee)+sin(x)": {roles.Linear, roles.Offset},
	} {
		f, err := syntax.Parse(text, nil)
		if err != nil {
			t.Fatal(err)
		}
		var got []roles.Role
		for _, p := range roles.Of(f.Root, len(f.Parameters)).Parameters {
			got = append(got, p.Role)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s has the roles %v, want %v", text, got, want)
		}
	}
}
