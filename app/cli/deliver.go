package cli

import (
	"bufio"
	"context"
	"io"
	"path/filepath"

	"github.com/pithfit/pith/app/chart"
	"github.com/pithfit/pith/app/safefile"
)

// product is something that a command writes.
type product struct {
	path  string // "" or "-" for standard output
	write func(io.Writer) error
}

func isStandardOutput(path string) bool { return path == "" || path == "-" }

// plotProduct is a figure for a path that has passed checkFiles.
func plotProduct(path string, figure *chart.Figure, view chart.View) product {
	return product{path, func(w io.Writer) error {
		format, err := chart.FormatOf(path)
		if err != nil {
			return err
		}
		return figure.Write(w, format, view)
	}}
}

// checkFiles refuses, before any slow work, the paths that could not be written. plot is the one that is
// a plot, if any.
func checkFiles(paths []string, plot string, inputs []string) error {
	if plot != "" {
		if _, err := chart.FormatOf(plot); err != nil {
			return err
		}
	}
	seen := map[string]bool{}
	for _, path := range paths {
		if isStandardOutput(path) {
			continue
		}
		if err := safefile.Check(path, inputs); err != nil {
			return err
		}
		whole, err := filepath.Abs(path)
		if err != nil {
			return err
		}
		if seen[whole] {
			return badCall("%s is named for two outputs, and one would replace the other", path)
		}
		seen[whole] = true
	}
	return nil
}

// deliver writes the files first, so that a run that fails has printed nothing on standard output.
func (run *invocation) deliver(ctx context.Context, products []product, inputs []string) error {
	for _, p := range products {
		if !isStandardOutput(p.path) {
			if err := safefile.Write(ctx, p.path, inputs, p.write); err != nil {
				return err
			}
		}
	}
	out := bufio.NewWriterSize(run.Out, 1<<16)
	for _, p := range products {
		if isStandardOutput(p.path) {
			if err := p.write(out); err != nil {
				return err
			}
		}
	}
	return out.Flush()
}
