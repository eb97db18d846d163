package cli

import (
	"bufio"
	"context"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/pithfit/pith/app/chart"
	"github.com/pithfit/pith/app/export"
	"github.com/pithfit/pith/app/safefile"
)

// product is something that a command writes.
type product struct {
	path  string // "" or "-" for standard output
	write func(io.Writer) error
}

func isStandardOutput(path string) bool { return path == "" || path == "-" }

// plotProduct is a figure for a path that has passed the guard.
func plotProduct(path string, figure *chart.Figure, view chart.View) product {
	return product{path, func(w io.Writer) error {
		format, err := chart.FormatOf(path)
		if err != nil {
			return err
		}
		return figure.WriteStamped(w, format, view)
	}}
}

// tableProduct is a table for a target. A file may end with a stamp, and begin with a byte order mark for Excel's
// sake, but the next program in a pipeline gets neither.
func tableProduct(to target, write func(io.Writer) error) product {
	piped := isStandardOutput(to.path) || strings.HasPrefix(to.path, "/dev/")
	if !piped {
		return product{to.path, safefile.WithStamp(to.format.Comment(), write)}
	}
	if to.format != export.FormatCSV {
		return product{to.path, write}
	}
	return product{to.path, func(w io.Writer) error {
		bare := transform.NewWriter(w, unicode.UTF8BOM.NewDecoder())
		if err := write(bare); err != nil {
			return err
		}
		return bare.Close()
	}}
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
