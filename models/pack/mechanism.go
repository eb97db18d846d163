package pack

import (
	"context"
	"encoding/json"
	"strings"
	"sync"

	"github.com/pithfit/pith/models/mechanism"
	"github.com/pithfit/pith/registry"
)

// mechanismClass is an entry whose formula is a mechanism. It competes only when it is named.
type mechanismClass struct {
	entry  Entry
	parsed func() (*mechanism.Class, error)
}

func newMechanism(entry Entry) mechanismClass {
	return mechanismClass{entry, sync.OnceValues(func() (*mechanism.Class, error) { return mechanism.Parse(entry.Formula) })}
}

// Amended is a named mechanism with more statements, such as "dose = 100", under another id. The class is nil if
// named is anything else.
func Amended(named registry.Class, id, more string) (registry.Class, error) {
	c, ok := named.(mechanismClass)
	if !ok {
		return nil, nil //nolint:nilnil // as documented
	}
	entry := c.entry
	entry.ID, entry.Aliases, entry.Formula = id, nil, c.Info().Formula+"; "+more
	entry.Name = c.Info().Name + " (" + strings.Join(strings.Fields(more), " ") + ")"
	amended := newMechanism(entry)
	_, err := amended.parsed()
	return amended, err
}

func (c mechanismClass) Info() registry.Info {
	info := c.entry.info()
	info.Factors = true
	if strings.ContainsAny(info.Formula, "#\n") && c.Mechanised() != nil {
		info.Formula = c.Mechanised().Text()
	}
	return info
}

func (mechanismClass) Suits(*registry.Data) bool { return false }

func (c mechanismClass) Fit(ctx context.Context, data *registry.Data) (*registry.Fit, error) {
	parsed, err := c.parsed()
	if err != nil {
		return nil, err
	}
	return parsed.Fit(ctx, data)
}

func (c mechanismClass) Restore(state json.RawMessage, fit *registry.Fit, data *registry.Data) (registry.Model, error) {
	parsed, err := c.parsed()
	if err != nil {
		return nil, err
	}
	return parsed.Restore(state, fit, data)
}

func (c mechanismClass) Mechanised() *mechanism.Class {
	parsed, _ := c.parsed() // New has checked it
	return parsed
}
