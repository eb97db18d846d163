package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/chart"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/simulation"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/lazy"
)

// simulator is one run of pith simulate.
type simulator struct {
	*invocation
	trials simulation.Trials
	guard  guard

	model, xRange, symbols      string
	noise, assumed              string
	values, against, packs      []string
	format, output, plot, truth string
	wantTrials                  bool
}

func (run *invocation) simulateCommand() *cobra.Command {
	s := &simulator{invocation: run}
	command := &cobra.Command{
		Use:   "simulate --model M --set NAME=VALUE...",
		Short: "Make data from a known source, or test how often each criterion identifies it",
		Long: `Write seeded data from a formula or a mechanism with any kind of noise, values from a distribution, or
symbols from a chain.

With --trials, rank that many data sets at each size and noise level, and report how often each code
puts the source first.`,
		Example: `  pith simulate --model 'a*sin(b*x)+c' --set a=2 --set b=3 --set c=1 --noise 0.3 > sine.csv
  pith simulate --model power --set a=8,n=0.75 --range 1:100 --noise-model lognormal --noise 0.5
  pith simulate --model dist:weibull --set shape=1.5,scale=200 --n 50
  pith simulate --model markov:1 --set theta_0=0.1,theta_1=0.8 --n 500
  pith simulate --model poly:2 --set c0=1,c1=2,c2=-0.2 --n 10,30,100 --noise 0.5,2 --trials 100 --plot trials.png`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, args []string) error {
			// So that --set a=1 b=2 works as it reads.
			s.values, s.wantTrials = append(s.values, args...), command.Flags().Changed("trials")
			return s.run(command.Context())
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVarP(&s.model, "model", "m", "", "the source `M`: a formula in x, a mechanism, or a model's id")
	flags.StringSliceVar(&s.values, "set", nil, "a parameter's value, as `NAME=VALUE` (repeatable)")
	flags.StringVar(&s.xRange, "range", "0:10", "space x evenly over `LOW:HIGH`")
	flags.IntSliceVar(&s.trials.Sizes, "n", []int{100}, "the number of points or symbols, `N,...`")
	flags.Float64SliceVar(&s.trials.Noises, "noise", nil,
		"the size of the noise, `SD,...`: a share of y if it is relative (default 0)")
	flags.StringVar(&s.noise, "noise-model", "",
		"the kind of `NOISE`: constant (default), or another in 'pith models --noise'")
	flags.IntVar(&s.trials.OutOf, "out-of", 0, "make y the successes in `N` trials, with the curve as their chance")
	flags.StringVar(&s.symbols, "symbols", "", "the `LETTERS` of a sequence, such as ACGT or 123456 (default 01)")
	flags.Uint64Var(&s.trials.Seed, "seed", 1, "the seed `S` of the random numbers")
	addPackFlag(command, &s.packs)
	flags.IntVar(&s.trials.Count, "trials", 0, "rank `T` data sets at each size and noise level")
	flags.StringArrayVar(&s.against, "against", nil,
		"in trials, let `M` compete in place of the default models (repeatable)")
	flags.StringVar(&s.assumed, "assume", "",
		"in trials, rank under this `NOISE` in place of the one that the bits choose")
	flags.StringVar(&s.format, "format", "", "the format `F` of the trials' table: text (default), csv or json")
	flags.StringVarP(&s.output, "output", "o", "", "write to `FILE` in place of standard output")
	flags.StringVar(&s.plot, "plot", "", "plot the data or the trials in a .png, .svg or .pdf `FILE`")
	flags.StringVar(&s.truth, "truth", "", "write the true curve to `FILE`, for 'pith rank --reference'")
	s.guard.addFlag(command)
	flags.Lookup("n").DefValue, flags.Lookup("noise").DefValue = "100", "" // or help shows them as lists
	run.completeModels(command, "model", false)
	run.completeModels(command, "against", false)
	run.completeNoises(command, "noise-model")
	run.completeNoises(command, "assume", autoNoise)
	complete(command, "format", "text", "csv", "json")
	headFlags(command, map[string]string{"model": "Source", "trials": "Trials", "format": "Output"})
	return command
}

func (s *simulator) run(ctx context.Context) error {
	if err := s.check(); err != nil {
		return callError{err}
	}
	reg, err := s.catalogue(s.packs, fewFaults)
	if err != nil {
		return err
	}
	if s.trials.Source, err = simulation.NewSource(reg, s.model); err != nil {
		return err
	}
	if s.symbols != "" {
		if s.trials.Source, err = s.trials.Source.Over(strings.Split(s.symbols, "")); err != nil {
			return callError{err}
		}
	}
	if err := s.findNoises(reg); err != nil {
		return callError{err}
	}
	if s.wantTrials {
		return s.runTrials(ctx, reg)
	}
	return s.drawOnce(ctx)
}

// findNoises looks up the noise models that the flags name.
func (s *simulator) findNoises(reg *registry.Registry) (err error) {
	forCurves := s.truth+s.noise+s.assumed != "" || slices.Max(s.trials.Noises) > 0 || s.trials.OutOf != 0
	if s.trials.Source.Info.Kind == registry.KindSequence && forCurves {
		return fmt.Errorf("%s is a source of symbols, so --noise and --truth do not apply, nor does any flag for noise", s.model)
	} else if s.trials.Source.Info.Kind == registry.KindSample && forCurves {
		return fmt.Errorf("%s is a distribution, so --noise and --truth do not apply, nor does any flag for noise", s.model)
	}
	if strings.EqualFold(s.noise, registry.AutoNoise) {
		return errors.New("to simulate, --noise-model needs a kind of noise; 'pith models --noise' lists them")
	}
	if s.noise != "" {
		if s.trials.NoiseModel, err = reg.NoiseModel(s.noise); err != nil {
			return err
		}
	}
	if s.assumed != "" && !strings.EqualFold(s.assumed, registry.AutoNoise) {
		model, err := reg.NoiseModel(s.assumed)
		if err != nil {
			return err
		}
		s.trials.Assumed = model.Info().ID
	}
	return nil
}

var alphabetPattern = lazy.Regexp(`^[0-9A-Za-z]*$`)

func (s *simulator) check() (err error) {
	if s.model == "" {
		return errors.New("name the source with --model, such as --model 'a*x+b' --set a=2 --set b=1")
	}
	if !alphabetPattern().MatchString(s.symbols) {
		return fmt.Errorf("--symbols takes letters and digits, such as ACGT, not %q", prose.Shorten(s.symbols, 70))
	}
	s.trials.Values = map[string]float64{}
	for _, setting := range s.values {
		name, value, ok := strings.Cut(setting, "=")
		number, err := analysis.ParseX(value, nil)
		if !ok || err != nil {
			return fmt.Errorf("--set takes NAME=VALUE, such as a=2.5, not %q", prose.Shorten(setting, 60))
		}
		name = strings.TrimSpace(name)
		if before, given := s.trials.Values[name]; given && before != number {
			return fmt.Errorf("--set gives %s two values", prose.Shorten(name, 60))
		}
		s.trials.Values[name] = number
	}
	if s.trials.Range, err = parseRange(s.xRange, nil); err != nil {
		return err
	}
	if len(s.trials.Noises) == 0 {
		s.trials.Noises = []float64{0}
	}
	formats := []string{"csv", "text"}
	switch {
	case s.wantTrials && s.truth != "":
		return errors.New("--truth is for one data set, not for --trials")
	case s.wantTrials:
		formats = []string{"text", "csv", "json"}
	case len(s.trials.Sizes) != 1 || len(s.trials.Noises) != 1 || len(s.against) > 0 || s.assumed != "":
		return errors.New("several sizes or noise levels, --assume and --against need --trials")
	}
	extension := strings.ToLower(strings.TrimPrefix(filepath.Ext(s.output), "."))
	if s.format == "" && !slices.Contains([]string{"", "txt", "dat"}, extension) {
		s.format = extension
	}
	if s.format != "" && !slices.Contains(formats, s.format) {
		return fmt.Errorf("this cannot be written as %q; the formats are %s", s.format, strings.Join(formats, ", "))
	}
	s.guard.inputs, s.guard.files, s.guard.plot = s.packs, []string{s.output, s.truth}, s.plot
	s.guard.prints, s.guard.wrote = isStandardOutput(s.output), wroteSimulated
	if s.guard.prints && s.truth == "-" {
		return errors.New("only one of the data and --truth can go to standard output; name a file for the other")
	}
	return s.guard.check(s.Out)
}

func (s *simulator) drawOnce(ctx context.Context) error {
	once := s.trials.Simulation
	once.N, once.Noise = s.trials.Sizes[0], s.trials.Noises[0]
	setup, err := once.Setup()
	if err != nil {
		return callError{err}
	}
	rows, err := setup.Rows()
	if err != nil {
		return err
	}
	data := rows.Data
	products := []product{{s.output, func(w io.Writer) error { return writeData(w, setup.Table) }}}
	if s.truth != "" && setup.Reference == nil {
		return badCall("--truth is for one curve; for the true values of several series, simulate with no noise")
	} else if s.truth != "" {
		truth := table.FromColumns("", []string{"x", "y"}, setup.Reference.X[0], setup.Reference.Y)
		products = append(products, product{s.truth, func(w io.Writer) error { return writeData(w, truth) }})
	}
	if s.plot != "" && data.Kind() == registry.KindSequence {
		products = append(products, plotProduct(s.plot, chart.Sequence(data), chart.View{}))
	} else if s.plot != "" && setup.Columns.Sample {
		figure := chart.SampleOf(&analysis.Result{Setup: setup, Rows: rows}, nil, chart.Densities)
		products = append(products, plotProduct(s.plot, figure, chart.View{}))
	} else if s.plot != "" && setup.Columns.Series {
		products = append(products, plotProduct(s.plot, chart.GroupsOf(&analysis.Result{Setup: setup, Rows: rows}, nil), chart.View{}))
	} else if s.plot != "" {
		fits := chart.FitsOf(&analysis.Result{Setup: setup, Rows: rows})
		fits.Residuals = false
		products = append(products, plotProduct(s.plot, chart.Curves(fits), chart.View{}))
	}
	return s.deliver(ctx, products, s.guard.inputs)
}
