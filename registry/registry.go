package registry

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Registry is the classes and scorers on offer. The zero value is empty and ready to use. Once filled,
// it may be read from several goroutines.
type Registry struct {
	// Parse turns a model that is no id into a class, as a typed formula is. The names of the data's
	// x columns are passed because a formula may use them. It may be nil.
	Parse func(text string, xNames []string) (Class, error)

	classes []Class
	series  map[string]Series
	scorers []Scorer
}

// Series makes the numbered members of a family, as "poly" makes poly:6.
type Series func(number int) (Class, error)

// Add registers classes. It stops at the first whose id is empty or taken.
func (r *Registry) Add(classes ...Class) error {
	for _, class := range classes {
		id := class.Info().ID
		if id == "" {
			return errors.New("a class has no id")
		}
		if slices.ContainsFunc(r.classes, func(c Class) bool { return strings.EqualFold(c.Info().ID, id) }) {
			return fmt.Errorf("the id %q is taken", id)
		}
		r.classes = append(r.classes, class)
	}
	return nil
}

// AddSeries lets name:N and name:N-M stand for members of a series. Members that should compete by
// default are registered with Add as well.
func (r *Registry) AddSeries(name string, series Series) {
	if r.series == nil {
		r.series = map[string]Series{}
	}
	r.series[name] = series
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
	clone := &Registry{Parse: r.Parse, classes: r.Classes(), scorers: r.Scorers()}
	for name, series := range r.series {
		clone.AddSeries(name, series)
	}
	return clone
}

// Classes returns the registered classes, in the order added.
func (r *Registry) Classes() []Class { return slices.Clone(r.classes) }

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
	return slices.DeleteFunc(r.Classes(), func(c Class) bool { return c.Info().Kind != data.Kind() || !c.Suits(data) })
}

var seriesPattern = regexp.MustCompile(`^([A-Za-z][\w-]*) *: *(\d{1,9})(?: *[-–] *(\d{1,9}))?$`)

// Resolve turns a model as a user writes it into classes: an id or alias, a member or range of a
// series (poly:6, poly:0-10), or else a formula. xNames has one entry, possibly empty, an x column.
func (r *Registry) Resolve(model string, xNames []string) ([]Class, error) {
	id := strings.TrimSpace(model)
	if class := r.find(id); class != nil {
		return []Class{class}, nil
	}
	if match := seriesPattern.FindStringSubmatch(id); match != nil {
		return r.members(match[1], match[2], match[3])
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

// find prefers an id to an alias, so that a user's pack can take a name that the catalogue also answers to.
func (r *Registry) find(id string) Class {
	var byAlias Class
	is := func(name string) bool { return strings.EqualFold(name, id) }
	for _, class := range r.classes {
		info := class.Info()
		if is(info.ID) {
			return class
		}
		if byAlias == nil && slices.ContainsFunc(info.Aliases, is) {
			byAlias = class
		}
	}
	return byAlias
}

// maxRange bounds how many classes one range may stand for.
const maxRange = 1000

func (r *Registry) members(name, from, to string) ([]Class, error) {
	series, ok := r.series[strings.ToLower(name)]
	if !ok {
		var names []string
		for known := range r.series {
			names = append(names, known+":N")
		}
		slices.Sort(names)
		return nil, fmt.Errorf("there is no class %s:%s; the numbered classes are %s", name, from, strings.Join(names, ", "))
	}
	if to == "" {
		to = from
	}
	first, _ := strconv.Atoi(from) // the pattern admits only short runs of digits
	last, _ := strconv.Atoi(to)
	if last < first {
		return nil, fmt.Errorf("the range %s:%s-%s runs backwards; write %[1]s:%[3]s-%[2]s", name, from, to)
	}
	var classes []Class
	for number := first; number <= last; number++ {
		class, err := series(number)
		if err != nil {
			return nil, err
		}
		if classes = append(classes, class); len(classes) > maxRange {
			return nil, fmt.Errorf("the range %s:%s-%s is past the limit of %d classes", name, from, to, maxRange)
		}
	}
	return classes, nil
}
