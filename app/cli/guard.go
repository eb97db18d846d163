package cli

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pithfit/pith/app/chart"
	"github.com/pithfit/pith/app/export"
	"github.com/pithfit/pith/app/export/code"
	"github.com/pithfit/pith/app/project"
	"github.com/pithfit/pith/app/safefile"
	"github.com/pithfit/pith/app/saved"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models/pack"
	"github.com/pithfit/pith/registry"
)

// guard refuses, before any slow work, the outputs that could not be written or would lose something.
type guard struct {
	force bool

	inputs []string // files that the run reads
	files  []string // that it writes, but for the plot
	plot   string
	prints bool // something goes to standard output

	// wrote recognises, by their first bytes, the files that only this command writes.
	wrote func(path string, head []byte) bool
}

func (g *guard) addFlag(command *cobra.Command) {
	command.Flags().BoolVar(&g.force, "force", false, "let an output replace a file that Pith did not write, or an analysis of other data")
}

func (g *guard) check(stdout io.Writer) error {
	g.inputs = append(g.inputs, pack.UserFiles()...)
	if g.plot != "" {
		if _, err := chart.FormatOf(g.plot); err != nil {
			return err
		}
	}
	paths := slices.DeleteFunc(append(slices.Clone(g.files), g.plot), isStandardOutput)
	if err := safefile.CheckAll(paths, g.inputs); err != nil {
		return err
	}
	for _, path := range paths {
		if g.prints && isRedirectedTo(stdout, path) {
			return fmt.Errorf("standard output goes to %s too, and one would replace the other", path)
		}
		if g.protects(path) && !g.isOwn(path) {
			return refusal(path, "was not written by this command, or has been changed since")
		}
	}
	return nil
}

func isRedirectedTo(stdout io.Writer, path string) bool {
	file, ok := stdout.(*os.File)
	if !ok || !safefile.Replaces(path) {
		return false
	}
	out, outErr := file.Stat()
	named, namedErr := os.Stat(path)
	return outErr == nil && namedErr == nil && os.SameFile(out, named)
}

func refusal(path, why string) error {
	return fmt.Errorf("%s %s; choose another name for the output, or give --force to replace it", path, why)
}

// protects reports whether a path holds something that may be replaced only if it is Pith's own.
func (g *guard) protects(path string) bool {
	info, err := os.Stat(path)
	return !g.force && err == nil && info.Size() > 0 && safefile.Replaces(path)
}

// headSize is how much of a file the writers that know their work by its start are shown.
const headSize = 1 << 20

// isOwn asks each writer whether a file is its work. What cannot be read is nobody's.
func (g *guard) isOwn(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return false
	}
	whole := io.NewSectionReader(file, 0, info.Size())
	head, err := io.ReadAll(io.LimitReader(file, headSize))
	return err == nil && (safefile.Stamped(whole) || export.Wrote(whole) || code.WroteFormula(head) || g.wrote(path, head))
}

// wroteAnalysis leaves it to checkSource to say whether the analysis is of the same data.
func wroteAnalysis(path string, head []byte) bool {
	return strings.EqualFold(filepath.Ext(path), saved.Extension) && saved.Begins(bufio.NewReader(bytes.NewReader(head)))
}

// checkSource refuses to save an analysis of a table in the place of one of other data, of which it may be the only copy.
func (g *guard) checkSource(ctx context.Context, reg *registry.Registry, path string, source *table.Table) error {
	if !g.protects(path) || !saved.Is(path) {
		return nil
	}
	old, err := project.Open(ctx, reg, path)
	switch {
	case err != nil:
		return refusal(path, "cannot be opened, so it may be of other data")
	case len(old.Analyses) != 1 || len(old.Tables) > 0:
		return refusal(path, "holds more than one analysis or table")
	case !sameSource(old.Analyses[0].Setup.Table, source):
		return refusal(path, "is an analysis of other data, from "+old.Analyses[0].Setup.Table.Name)
	}
	return nil
}

// sameSource allows for rows that have been added or corrected. A name is not enough, since it is saved without its
// folders: each column that was read must still be there, with most of the values that it had.
func sameSource(old, now *table.Table) bool {
	if filepath.Base(old.Name) != filepath.Base(now.Name) || old.Sheet != now.Sheet {
		return false
	}
	if old.Sequence != nil || now.Sequence != nil {
		return old.Sequence != nil && now.Sequence != nil && bytes.HasPrefix(now.Sequence.Bits, old.Sequence.Bits)
	}
	compared := false
	for _, column := range old.Columns {
		at := slices.IndexFunc(now.Columns, func(c table.Column) bool { return c.Name == column.Name })
		if at < 0 && column.Expressions == nil && column.HasValue() {
			return false
		} else if at < 0 {
			continue
		}
		values, kept := slices.Sorted(slices.Values(now.Columns[at].Values)), 0
		for _, v := range column.Values {
			if _, found := slices.BinarySearch(values, v); found {
				kept++
			}
		}
		if 2*kept < len(column.Values) {
			return false
		}
		compared = true
	}
	return compared
}
