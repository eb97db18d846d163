package document

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/document/work"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/safefile"
	"github.com/pithfit/pith/models/pack"
	"github.com/pithfit/pith/registry"
)

// ownPack is the file, in the user's folder of packs, to which formulas are added.
const ownPack = "my-formulas.toml"

// Keep saves a typed or found formula to the user's own pack as entry, so that it competes from now on.
// The entry's id is made from its name.
func (d *Document) Keep(model string, entry pack.Entry) error {
	between := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	words := strings.FieldsFunc(strings.ToLower(entry.Name), between)
	if len(words) == 0 {
		return errors.New("give it a name")
	}
	entry.ID, entry.Family = strings.Join(words, "-"), "my formulas"
	class, err := pack.New(entry)
	if err != nil {
		return err
	}
	reg := d.Registry().Clone() // running fits are reading the old one
	if err := reg.Add(class); err != nil {
		return fmt.Errorf("%w; choose another name", err)
	}
	if err := addToOwnPack(entry); err != nil {
		return err
	}
	d.desk.registry = reg
	if d.Found(model) { // under a name it would no longer pay for the search, on the very data that it came from
		d.SetCandidates(d.State().Candidates.Switched(entry.ID, false))
		d.Say("Saved to " + ownPack + ", for other data.")
		return nil
	}
	d.selected = entry.ID
	d.SetCandidates(d.State().Candidates.Without(model).With(entry.ID))
	d.Say("Saved to " + ownPack + ".")
	return nil
}

// addToOwnPack needs no lane, since the file is small and local.
func addToOwnPack(entry pack.Entry) error {
	folder, err := pack.UserFolder()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	path := filepath.Join(folder, ownPack)
	existing, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	text, err := pack.Append(existing, entry)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return safefile.Write(context.Background(), path, nil, func(file io.Writer) error {
		_, err := file.Write(text)
		return err
	})
}

// AddPack adds the classes of a pack to this analysis alone.
func (d *Document) AddPack(path string) {
	work.Start(d.reading, func(context.Context) ([]registry.Class, error) {
		classes, problems := pack.Load(path)
		return classes, errors.Join(problems...)
	}, func(classes []registry.Class, problems error) {
		if len(classes) > 0 {
			d.Change(withPack(d.Setup(), classes, path))
		}
		d.Say("Added " + prose.Count(len(classes), "formula") + ".")
		if problems != nil {
			d.Fail(problems)
		}
	})
}

// withPack lets each class take the place of an earlier pack's with the same id.
func withPack(setup analysis.Setup, classes []registry.Class, path string) analysis.Setup {
	added := map[string]bool{}
	for _, class := range classes {
		added[strings.ToLower(class.Info().ID)] = true
	}
	replaced := func(old registry.Class) bool { return added[strings.ToLower(old.Info().ID)] }
	kept := slices.DeleteFunc(slices.Clone(setup.Candidates.Packs), replaced)
	setup.Candidates.Packs = append(kept, classes...)
	setup.Inputs = append(slices.Clip(setup.Inputs), path)
	return setup
}
