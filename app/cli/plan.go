package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/export"
	"github.com/pithfit/pith/app/export/code"
	"github.com/pithfit/pith/app/saved"
)

// check settles what goes where, and refuses what cannot be written, before any file is read.
func (o *output) check(stdout io.Writer, inputs []string, batch bool) error {
	if err := cmp.Or(o.questions.check(), o.plan()); err != nil {
		return callError{err}
	}
	if batch && o.needsOneDataSet() {
		return badCall("--plot, --fitted, --table, --replicates, --at, --code, --show, --details and .pith files are for " +
			"one data set, not for several files, nor for --group without --joint")
	}
	o.guard.inputs, o.guard.wrote = inputs, wroteAnalysis
	o.guard.files, o.guard.plot = append(slices.Clone(o.files), o.fitted, o.table, o.codePath), o.plot
	if err := o.guard.check(stdout); err != nil {
		return callError{err}
	}
	return nil
}

func (o *output) saves() bool {
	return slices.ContainsFunc(o.rankings, func(t target) bool { return t.format == savedFormat })
}

func (o *output) needsOneDataSet() bool {
	hasValues := o.fitted != "" && o.questions.xAt == nil
	return hasValues || o.plot+o.table+o.replicates+o.code != "" || len(o.show) > 0 || o.details || o.saves()
}

func (o *output) plan() (err error) {
	var named export.Format
	if o.format != "" {
		if named, err = export.FormatNamed(o.format); err != nil {
			return err
		}
	}
	printed := 0 // the products that go to standard output
	if o.code != "" && filepath.Ext(o.code) != "" {
		o.codePath = o.code
		o.language, err = code.LanguageOf(o.code)
	} else if o.code != "" {
		printed++
		o.language, err = code.LanguageNamed(o.code)
	}
	if err != nil {
		return err
	}
	if o.replicates != "" {
		if o.bars, err = analysis.BarsNamed(o.replicates); err != nil {
			return err
		}
	}
	if o.at != nil && o.questions.xAt != nil {
		return errors.New("--at and --x-at each write a table, so give one; --derive 'y_at(X)' also gives y at an x")
	}
	// A ranking on standard output has the unknowns in it.
	if len(o.at) > 0 || o.questions.xAt != nil && !slices.ContainsFunc(o.files, isStandardOutput) {
		o.fitted = cmp.Or(o.fitted, "-")
	}
	if o.fitted == "-" {
		printed++
	}
	if o.table == "-" {
		printed++
	}
	if len(o.files) == 0 && printed == 0 {
		o.files = []string{"-"}
	}
	paths := slices.Clone(o.files)
	if o.fitted != "" {
		paths = append(paths, o.fitted)
	}
	if o.table != "" {
		paths = append(paths, o.table)
	}
	for i, path := range paths {
		to := target{path: path}
		if to.format, err = formatFor(path, named, len(paths) == 1); err != nil {
			return err
		}
		switch {
		case i < len(o.files):
			if o.rankings = append(o.rankings, to); isStandardOutput(path) {
				printed++
			}
		case to.format == savedFormat:
			return errors.New("--fitted and --table write tables; to save the analysis, use --output")
		case o.table != "" && i == len(paths)-1:
			o.tableTarget = &to
		default:
			o.fittedTarget = &to
		}
	}
	o.guard.prints = printed > 0
	if printed > 1 {
		return errors.New("only one of the ranking, --fitted, --table and --code can go to standard output; " +
			"name a file for the others")
	}
	return nil
}

// formatFor lets --format decide for standard output, for a lone file, and for a name that does not say.
func formatFor(path string, named export.Format, alone bool) (export.Format, error) {
	if isStandardOutput(path) {
		return cmp.Or(named, export.FormatText), nil
	}
	if strings.EqualFold(filepath.Ext(path), saved.Extension) {
		return savedFormat, nil
	}
	format, err := export.FormatOf(path)
	if named != "" && (alone || format == "") {
		return named, nil
	} else if err != nil {
		return "", fmt.Errorf("%w, %s; or give --format", err, saved.Extension)
	}
	return format, nil
}
