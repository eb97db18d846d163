package cli

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/pithfit/pith/app/chart"
	"github.com/pithfit/pith/app/export"
	"github.com/pithfit/pith/app/safefile"
	"github.com/pithfit/pith/app/saved"
	"github.com/pithfit/pith/models/pack"
)

// guard refuses, before any slow work, the outputs that could not be written or would lose something.
type guard struct {
	force bool

	inputs []string // files that the run reads
	files  []string // that it writes, but for the plot
	plot   string
	prints bool // something goes to standard output

	// wrote recognises the tables that this command writes besides the exports. It may be nil.
	wrote func(head []byte) bool
}

func (g *guard) addFlag(command *cobra.Command) {
	command.Flags().BoolVar(&g.force, "force", false, "let an output replace a table that Pith did not write")
}

func (g *guard) check(ctx context.Context, stdout io.Writer) error {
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
		if !g.force && path != g.plot && g.holdsOthersTable(ctx, path) {
			return fmt.Errorf("%s holds a table that this command did not write; "+
				"choose another name for the output, or give --force to replace it", path)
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

// judgedBytes is how much of a file is read to tell whether it is a table.
const judgedBytes = 1 << 20

// holdsOthersTable reports whether writing to path would replace a table that may be someone's data.
func (g *guard) holdsOthersTable(ctx context.Context, path string) bool {
	info, err := os.Stat(path)
	if err != nil || info.Size() == 0 || !safefile.Replaces(path) {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return true // what cannot be read cannot be shown to be Pith's
	}
	defer file.Close()
	head, err := io.ReadAll(io.LimitReader(file, judgedBytes))
	if err != nil {
		return true
	}
	switch {
	case saved.Begins(bufio.NewReader(bytes.NewReader(head))),
		export.Wrote(io.NewSectionReader(file, 0, info.Size())),
		g.wrote != nil && g.wrote(head):
		return false
	}
	return isTable(ctx, path, head)
}
