// Package index finds classes by id or alias, in any letter case, and reads the ids of numbered ones.
package index

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
)

// Entry is a value with its names.
type Entry[T any] struct {
	ID      string
	Aliases []string
	Value   T
}

// Index is a list of named values. The zero value is empty. Once filled, it may be read from several goroutines.
type Index[T any] struct {
	entries []Entry[T]
	named   map[string]int   // places in entries, by id or alias in lower case
	whole   func() *Index[T] // the index once the entries of AddLater are in it, or nil
}

// Add stops at the first entry whose id is empty or taken.
func (x *Index[T]) Add(entries ...Entry[T]) error {
	if x.whole != nil || x.named == nil {
		*x = x.loaded().Clone()
	}
	for _, entry := range entries {
		if entry.ID == "" {
			return errors.New("a class has no id")
		}
		id := strings.ToLower(entry.ID)
		if other, ok := x.named[id]; ok && strings.EqualFold(x.entries[other].ID, id) {
			return fmt.Errorf("the id %q is taken", entry.ID)
		}
		// An id comes before an alias, so a user's pack can take a name that the catalogue also answers to.
		x.named[id] = len(x.entries)
		for _, alias := range entry.Aliases {
			if _, taken := x.named[strings.ToLower(alias)]; !taken {
				x.named[strings.ToLower(alias)] = len(x.entries)
			}
		}
		x.entries = append(x.entries, entry)
	}
	return nil
}

// Override is Add, after taking out whatever has the id of one of the entries.
func (x *Index[T]) Override(entries ...Entry[T]) error {
	if len(entries) == 0 {
		return nil
	}
	overridden := map[string]bool{}
	for _, entry := range entries {
		overridden[strings.ToLower(entry.ID)] = true
	}
	kept := slices.DeleteFunc(slices.Clone(x.loaded().entries), func(e Entry[T]) bool { return overridden[strings.ToLower(e.ID)] })
	*x = Index[T]{}
	return x.Add(append(kept, entries...)...)
}

// AddLater adds entries that are loaded when they are first wanted. A taken id keeps its first entry.
func (x *Index[T]) AddLater(load func() []Entry[T]) {
	whole := x.Clone()
	x.whole = sync.OnceValue(func() *Index[T] {
		for _, entry := range load() {
			_ = whole.Add(entry)
		}
		return whole.loaded()
	})
}

func (x *Index[T]) loaded() *Index[T] {
	if x.whole != nil {
		return x.whole()
	}
	return x
}

// Clone returns an index that can be added to without changing x.
func (x *Index[T]) Clone() Index[T] {
	named := make(map[string]int, len(x.named))
	maps.Copy(named, x.named)
	return Index[T]{slices.Clone(x.entries), named, x.whole}
}

// Values lists the values, in the order added.
func (x *Index[T]) Values() (values []T) {
	for _, entry := range x.loaded().entries {
		values = append(values, entry.Value)
	}
	return values
}

// Find looks up an id or alias. Text that can only be a formula or a numbered class loads nothing.
func (x *Index[T]) Find(name string) (value T, ok bool) {
	name = strings.ToLower(name)
	if _, known := x.named[name]; !known && !strings.ContainsAny(name, "*^()+/") && numbered(name) == nil {
		x = x.loaded()
	}
	if place, ok := x.named[name]; ok {
		return x.entries[place].Value, true
	}
	return value, false
}
