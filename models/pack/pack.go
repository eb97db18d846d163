// Package pack reads model packs: TOML files of named formulas. The built-in catalogue is one. The format
// is described in docs/reference/packs.md.
package pack

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/pithfit/pith/registry"
)

// maxBytes is the limit on the size of a pack.
const maxBytes = 4 << 20

// Entry is one named formula. Only ID and Formula are required.
type Entry struct {
	ID         string            `toml:"id"`
	Name       string            `toml:"name,omitempty"`
	Family     string            `toml:"family,omitempty"`
	Use        registry.Use      `toml:"use,omitempty"` // how widely it is used, which prices its name
	Formula    string            `toml:"formula"`
	About      string            `toml:"about,omitempty"`
	Aliases    []string          `toml:"aliases,omitempty"`
	Parameters map[string]string `toml:"parameters,omitempty"` // the meaning of each
	Quantities []string          `toml:"quantities,omitempty"` // reported with every fit: "half_life = log(2)/k"
}

type document[T any] struct {
	Model []T `toml:"model"`
}

// Parse reads a pack, which messages call name. It returns the entries that are sound, and an error for
// each that is not.
func Parse(name string, text []byte) ([]registry.Class, []error) {
	var file document[toml.Primitive]
	meta, err := toml.NewDecoder(bytes.NewReader(text)).Decode(&file)
	if err != nil {
		return nil, []error{fmt.Errorf("%s: %s", name, strings.TrimPrefix(err.Error(), "toml: "))}
	}
	if len(file.Model) == 0 && len(meta.Keys()) > 0 {
		return nil, []error{fmt.Errorf("%s: it has no [[model]] entries", name)}
	}
	var classes []registry.Class
	var problems []error
	seen := ids{}
	for i, raw := range file.Model {
		var entry Entry
		class, err := decode(meta, raw, &entry)
		if err == nil && !seen.add(entry.ID) {
			err = errors.New("an earlier entry has the same id")
		}
		switch {
		case err == nil:
			classes = append(classes, class)
		case entry.ID != "":
			problems = append(problems, fmt.Errorf("%s: entry %d (%s): %w", name, i+1, entry.ID, err))
		default:
			problems = append(problems, fmt.Errorf("%s: entry %d: %w", name, i+1, err))
		}
	}
	return classes, problems
}

// ids is a set of ids, in any letter case.
type ids map[string]bool

// add reports whether id is new.
func (s ids) add(id string) bool {
	id = strings.ToLower(id)
	isNew := !s[id]
	s[id] = true
	return isNew
}

func decode(meta toml.MetaData, raw toml.Primitive, entry *Entry) (registry.Class, error) {
	var keys map[string]any
	if err := meta.PrimitiveDecode(raw, &keys); err != nil {
		return nil, err
	}
	if err := meta.PrimitiveDecode(raw, entry); err != nil {
		entry.ID, _ = keys["id"].(string)
		// The library's line number is that of the last entry with the same key, so it is left out.
		_, cause, _ := strings.Cut(err.Error(), "(last key ")
		return nil, errors.New(cmp.Or(strings.Replace(cause, ")", "", 1), err.Error()))
	}
	known := []string{"id", "name", "family", "use", "formula", "about", "aliases", "parameters", "quantities"}
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		if !slices.Contains(known, strings.ToLower(key)) {
			return nil, fmt.Errorf("there is no key %q; the keys are %s", key, strings.Join(known, ", "))
		}
	}
	return New(*entry)
}

// Load reads the pack in a file.
func Load(path string) ([]registry.Class, []error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, []error{err}
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxBytes+1))
	if err == nil && len(text) > maxBytes {
		err = fmt.Errorf("%s: it is past the limit of %d MiB for a pack", path, maxBytes>>20)
	}
	if err != nil {
		return nil, []error{err}
	}
	return Parse(path, text)
}

// UserFolder is where the user's own packs are kept: pith/models in the configuration folder.
func UserFolder() (string, error) {
	config, err := os.UserConfigDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(config, "pith", "models"), nil
}

// LoadFolder reads every .toml file in a folder, in order of name. A folder that does not exist has none.
func LoadFolder(dir string) (classes []registry.Class, problems []error) {
	files, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, []error{err}
	}
	seen := ids{}
	for _, file := range files {
		if !strings.EqualFold(filepath.Ext(file.Name()), ".toml") {
			continue
		}
		path := filepath.Join(dir, file.Name())
		loaded, faults := Load(path)
		problems = append(problems, faults...)
		for _, class := range loaded {
			if id := class.Info().ID; seen.add(id) {
				classes = append(classes, class)
			} else {
				problems = append(problems, fmt.Errorf("%s: entry %s: an earlier pack has the same id", path, id))
			}
		}
	}
	return classes, problems
}

// Append returns the text of a pack with one more entry. What was there stays as it was, comments and all.
func Append(existing []byte, entry Entry) ([]byte, error) {
	if _, err := New(entry); err != nil {
		return nil, err
	}
	var file document[Entry]
	if err := toml.Unmarshal(existing, &file); err != nil {
		return nil, fmt.Errorf("the pack cannot be added to until it is mended: %w", err)
	}
	if slices.ContainsFunc(file.Model, func(e Entry) bool { return strings.EqualFold(e.ID, entry.ID) }) {
		return nil, fmt.Errorf("the pack already has the id %q", entry.ID)
	}
	text := bytes.NewBuffer(slices.Clone(existing))
	if len(existing) > 0 {
		text.WriteString("\n")
	}
	encoder := toml.NewEncoder(text)
	encoder.Indent = ""
	if err := encoder.Encode(document[Entry]{[]Entry{entry}}); err != nil {
		return nil, err
	}
	if err := toml.Unmarshal(text.Bytes(), &file); err != nil {
		return nil, fmt.Errorf("the pack is not written as [[model]] entries, so it cannot be added to: %w", err)
	}
	return text.Bytes(), nil
}
