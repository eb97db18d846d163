package population

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/joint"
	"github.com/pithfit/pith/models/noise"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
	"github.com/pithfit/pith/registry/scatter"
)

// Options are the settings of a contest on subjects.
type Options struct {
	Noise string // as in [contest.Options]
	// Price is the bits for naming the column, if the user did not.
	Price float64
	// Blocks says that a label means the same in every group, as a day's does. Otherwise that is left to the bits.
	Blocks bool
	// Previous, if it is an outcome for the very same data, has its fits used again.
	Previous *Outcome
}

// Outcome is a contest whose fits are of the typical subject.
type Outcome struct {
	*contest.Outcome
	within *contest.Outcome // whose fits are of each subject
}

// Run ranks the entries on data that have a column with [Role]. Each sets out from its fit in plain, which is what
// [contest.Run] or [joint.Run] made of them on the same rows. Groups go on sharing what they were told to.
func Run(
	ctx context.Context, reg *registry.Registry, data *registry.Data, entries []contest.Entry, plain *contest.Outcome, o Options,
) (*Outcome, error) {
	if err := Check(data); err != nil {
		return nil, err
	}
	if len(reg.Scorers()) == 0 {
		return nil, errors.New("there is no code to choose what varies between subjects")
	}
	apart, _ := designOf(data).apart.InOrder()
	within, err := registryWithin(reg, data, o)
	if err != nil {
		return nil, err
	}
	entries = slices.Clone(entries)
	declined := screen(data, entries, plain.By(reg.Scorers()[0].Info().ID))
	for i, entry := range entries {
		c := &class{Class: entry.Class, data: data, design: designOf(data), price: o.Price, inBlocks: o.Blocks}
		for _, candidate := range plain.Candidates {
			if candidate.Info.ID == entry.Class.Info().ID {
				c.plain, c.reason = candidate.Fit, cmp.Or(candidate.Reason, declined[candidate.Info.ID])
			}
		}
		entries[i].Class = c
	}
	options := contest.Options{Noise: o.Noise}
	if o.Previous != nil {
		options.Previous = o.Previous.within
	}
	found, err := contest.Run(ctx, within, apart, entries, options)
	if err != nil {
		return nil, err
	}
	candidates := slices.Clone(found.Candidates)
	for i, c := range candidates {
		if c.Fit == nil {
			continue
		}
		if candidates[i].Fit, err = c.Fit.Curve.(*curve).typical(c.Fit); err != nil {
			return nil, err
		}
	}
	return &Outcome{contest.Restore(data, candidates, found.Choice, 0, contest.Kinship{}), found}, nil
}

// registryWithin has the noise models that a new subject can have too, and benchmarks that are fitted to subjects.
func registryWithin(reg *registry.Registry, data *registry.Data, o Options) (*registry.Registry, error) {
	within := &registry.Registry{Refit: reg.Refit}
	err := within.AddScorers(reg.Scorers()...)
	named, _ := reg.NoiseModel(o.Noise) // the contest says if it does not exist
	for _, model := range reg.NoiseModels() {
		_, needsGroups := model.(noise.ByGroup)
		if needsGroups && model == named {
			return nil, &contest.NoiseError{Err: fmt.Errorf("%s noise cannot apply to subjects", o.Noise)}
		}
		if _, unfit := scatter.On(data, model); !needsGroups && (unfit == nil || model.Info().Remembers || model == named) {
			err = errors.Join(err, within.AddNoiseModels(model))
		}
	}
	for _, benchmark := range reg.Benchmarks {
		if !benchmark.Suits(joint.Typical(designOf(data).apart)) {
			continue // it would only fit one subject's noise
		}
		if data.Groups != nil {
			benchmark = joint.Class(benchmark, joint.Sharing{Exactly: true}, reg.Scorers()[0])
		}
		within.Benchmarks = append(within.Benchmarks, &class{Class: benchmark, data: data, design: designOf(data), price: o.Price, inBlocks: o.Blocks})
	}
	return within, err
}

// class is a class with its fit to rows whose subjects were ignored. It fits them with a group for each subject.
type class struct {
	registry.Class
	*design
	data     *registry.Data
	price    float64
	inBlocks bool

	plain  *registry.Fit // or nil, if it is still to be made or there is a reason
	reason string
	model  registry.Model
	listed bool // nobody typed it
}

func (*class) Suits(*registry.Data) bool { return true }

func (c *class) Fit(ctx context.Context, data *registry.Data) (_ *registry.Fit, err error) {
	if apart, _ := c.apart.InOrder(); data != apart {
		return nil, errors.New("has no search of its own for other rows") // a refit serves
	}
	if c.reason != "" {
		return nil, errors.New(c.reason)
	}
	own := *c
	if own.plain == nil {
		if own.plain, err = c.Class.Fit(ctx, c.data); err != nil {
			return nil, err
		}
	}
	info := c.Info()
	own.model, own.listed = formula.ModelOf(own.plain.Group(0), info.Formula, len(data.Predictors())), info.Family != formula.Family
	if own.model == nil {
		return nil, errors.New("has no model whose parameters subjects could differ in")
	}
	if count := len(own.model.Parameters()); count >= tree.MaxSet {
		return nil, fmt.Errorf("has %d parameters for each subject, past the limit of %d", count, tree.MaxSet-1)
	}
	return own.fit(ctx, data, noise.Constant{}, nil)
}

// fit tries first any pattern that is likely to be the best.
func (c *class) fit(ctx context.Context, data *registry.Data, model registry.NoiseModel, likely *pattern) (*registry.Fit, error) {
	s, plain := c.newSearch(ctx, data, model)
	if likely == nil {
		likely = &plain
	}
	best, err := s.run(plain, *likely)
	if err != nil {
		return nil, err
	}
	return s.report(best)
}

// curve is every subject's own, with what it takes to make the typical subject's.
type curve struct {
	registry.Curve
	class      *class
	pattern    pattern
	population *Population
	roots      [][][]float64 // of each group's typical values
	freedom    int
}

// Refit chooses again what varies, since what looks like a difference under one noise may be none under another.
func (c *curve) Refit(ctx context.Context, data *registry.Data, model registry.NoiseModel) (*registry.Fit, error) {
	return c.class.fit(ctx, data, model, &c.pattern)
}
