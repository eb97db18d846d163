package registry

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pithfit/pith/registry/internal/index"
)

// Registry is the classes, scorers and noise models on offer. The zero value is empty and ready to use. Once filled,
// it may be read from several goroutines.
type Registry struct {
	// Parse turns a model that is no id into a class, as a typed formula is. The names of the data's
	// x columns are passed because a formula may use them. It may be nil.
	Parse func(text string, xNames []string) (Class, error)
	// Benchmarks are flexible classes that compete out of sight when the noise is chosen, so that a wrong curve
	// is not passed off as unusual noise.
	Benchmarks []Class
	// Refit is the engine, which takes any class's fit to the nearest most likely one under a noise model.
	Refit func(ctx context.Context, class Class, from *Fit, data *Data, model NoiseModel) (*Fit, error)

	classes index.Index[Class]
	series  map[string]Series
	scorers []Scorer
	noises  []NoiseModel
}

// Series makes the numbered members of a family, as "poly" makes poly:6.
type Series func(number int) (Class, error)

// Add registers classes. It stops at the first whose id is empty or taken.
func (r *Registry) Add(classes ...Class) error { return r.classes.Add(entries(classes)...) }

// Override registers classes as Add does, but each takes the place of any that has its id. Users' packs come
// in this way, so that they mean the same whatever the catalogue comes to hold.
func (r *Registry) Override(classes ...Class) error { return r.classes.Override(entries(classes)...) }

// AddLater registers classes that take time to load, and loads them only when they are first wanted, which
// a run of typed formulas alone never does. Their ids must be new, and have none of the characters *^()+/.
func (r *Registry) AddLater(load func() []Class) {
	r.classes.AddLater(func() []index.Entry[Class] { return entries(load()) })
}

func entries(classes []Class) []index.Entry[Class] {
	listed := make([]index.Entry[Class], len(classes))
	for i, class := range classes {
		info := class.Info()
		listed[i] = index.Entry[Class]{ID: info.ID, Aliases: info.Aliases, Value: class}
	}
	return listed
}

// AddSeries lets name:N and name:N-M stand for members of a series. Members that should compete by
// default are registered with Add as well.
func (r *Registry) AddSeries(name string, members Series) {
	if r.series == nil {
		r.series = map[string]Series{}
	}
	r.series[name] = members
}

// AddScorers registers scorers. The first of all is the default.
func (r *Registry) AddScorers(scorers ...Scorer) error {
	for _, scorer := range scorers {
		id := scorer.Info().ID
		if _, err := r.Scorer(id); id == "" || err == nil {
			return fmt.Errorf("the scorer id %q is empty or taken", id)
		}
		r.scorers = append(r.scorers, scorer)
	}
	return nil
}

// Clone returns a registry that can be added to without changing r.
func (r *Registry) Clone() *Registry {
	clone := *r
	clone.classes, clone.series, clone.scorers, clone.noises = r.classes.Clone(), maps.Clone(r.series), r.Scorers(), r.NoiseModels()
	return &clone
}

// Classes returns the registered classes, in the order added.
func (r *Registry) Classes() []Class { return r.classes.Values() }

// Scorers returns the registered scorers, the default first.
func (r *Registry) Scorers() []Scorer { return slices.Clone(r.scorers) }

// Scorer finds a scorer by id. The error lists the choices.
func (r *Registry) Scorer(id string) (Scorer, error) {
	var ids []string
	for _, scorer := range r.scorers {
		if strings.EqualFold(scorer.Info().ID, id) {
			return scorer, nil
		}
		ids = append(ids, scorer.Info().ID)
	}
	return nil, fmt.Errorf("there is no score %q; the scores are %s", id, strings.Join(ids, ", "))
}

// Defaults returns the registered classes that suit data.
func (r *Registry) Defaults(data *Data) []Class {
	return slices.DeleteFunc(r.Classes(), func(c Class) bool { return !Competes(c, data) })
}

// Resolve turns a model as a user writes it into classes: an id or alias, a member or range of a
// series (poly:6, poly:0-10), or else a formula. xNames has one entry, possibly empty, an x column.
func (r *Registry) Resolve(model string, xNames []string) ([]Class, error) {
	id := strings.TrimSpace(model)
	if class, ok := r.classes.Find(id); ok {
		return []Class{class}, nil
	}
	if members, err := index.Members(id, r.series); members != nil || err != nil {
		return members, err
	}
	if r.Parse == nil {
		return nil, fmt.Errorf("there is no class %q", id)
	}
	class, err := r.Parse(model, xNames)
	if err != nil {
		return nil, err
	}
	return []Class{class}, nil
}
