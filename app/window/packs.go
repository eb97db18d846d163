package window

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

	"fyne.io/fyne/v2/container"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/safefile"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/pack"
	"github.com/pithfit/pith/registry"
)

// ownPack is the file, in the user's folder of packs, to which the window adds formulas.
const ownPack = "my-formulas.toml"

// typedFormula returns the formula that a model is, or nil if it is the id of a class.
func (w *Window) typedFormula(model string) *formula.Formula {
	classes, err := resolve(w.registry, w.doc.setup(), model)
	if err != nil {
		return nil
	}
	typed, _ := classes[0].(*formula.Formula)
	return typed
}

// askKeep saves a typed formula to the user's own pack, so that it competes from now on.
func (w *Window) askKeep(model string) {
	typed, d := w.typedFormula(model), w.newDialog("Save to my pack")
	name, about := d.field("", "such as Cooling law"), d.field("", "Optional")
	meanings, fields := container.NewGridWithColumns(2), map[string]*field{}
	for _, parameter := range typed.Parameters() {
		fields[parameter] = d.field("", "Optional")
		meanings.Add(labelled("What "+parameter+" means", fields[parameter]))
	}
	content := column(8, newCaption(typed.Info().Formula).faint().cut(), labelled("Name", name), labelled("Where it arises", about), capped(170, meanings),
		newCaption("It will compete in every ranking, here and on the command line.").small().faint())
	d.show(520, 0, content, d.cancel(), action{"Save", func() {
		words := strings.FieldsFunc(strings.ToLower(name.Text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		if len(words) == 0 {
			d.fail(errors.New("give it a name"))
			return
		}
		entry := pack.Entry{
			ID: strings.Join(words, "-"), Name: strings.TrimSpace(name.Text), Family: "my formulas",
			Formula: typed.Info().Formula, About: strings.TrimSpace(about.Text), Parameters: map[string]string{},
		}
		for parameter, f := range fields {
			if meaning := strings.TrimSpace(f.Text); meaning != "" {
				entry.Parameters[parameter] = meaning
			}
		}
		if !d.fail(w.keep(entry)) {
			d.close()
			w.doc.selected = entry.ID
			w.changeCandidates(w.doc.setup().Candidates.Without(model).With(entry.ID))
			w.status.say("Saved to " + ownPack + ".")
		}
	}})
	w.Canvas().Focus(name)
}

// keep adds an entry to the user's pack, and then to the registry. The file is small and local.
func (w *Window) keep(entry pack.Entry) error {
	class, err := pack.New(entry)
	if err != nil {
		return err
	}
	reg := w.registry.Clone() // running fits are reading the old one
	if err := reg.Add(class); err != nil {
		return fmt.Errorf("%w; choose another name", err)
	}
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
	if err := safefile.Write(context.Background(), path, nil, func(file io.Writer) error {
		_, err := file.Write(text)
		return err
	}); err != nil {
		return err
	}
	w.registry = reg
	return nil
}

// askPack adds the classes of a pack to this analysis alone.
func (w *Window) askPack() {
	w.chooseFile(fileRequest{title: "Add a model pack", verb: "Add", chosen: func(path string) {
		start(w.work, &w.lanes.read, func(context.Context) ([]registry.Class, error) {
			classes, problems := pack.Load(path)
			return classes, errors.Join(problems...)
		}, func(classes []registry.Class, problems error) {
			if len(classes) > 0 {
				setup := w.doc.setup()
				kept := slices.DeleteFunc(slices.Clone(setup.Candidates.Packs), func(old registry.Class) bool {
					return slices.ContainsFunc(classes, func(c registry.Class) bool { return strings.EqualFold(c.Info().ID, old.Info().ID) })
				})
				setup.Candidates.Packs, setup.Inputs = append(kept, classes...), append(slices.Clip(setup.Inputs), path)
				w.change(setup)
			}
			if w.status.say("Added " + analysis.Count(len(classes), "formula") + "."); problems != nil {
				w.banner.fail(problems)
			}
		})
	}})
}
