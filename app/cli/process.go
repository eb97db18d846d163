package cli

import (
	"io"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pithfit/pith/app/alert"
)

// process is what a run knows only if it is the whole program.
type process struct {
	interrupts *interrupts
	onWindows  bool        // the command line may have come through cmd.exe
	alert      func(error) // shows a failure apart from standard error, or is nil
}

// Main runs the process's own command line, and returns its exit status.
func (p Program) Main() int {
	cobra.MousetrapHelpText = "" // or a double-click on Windows would be refused
	ctx, interrupts := watchSignals()
	p.process = process{interrupts: interrupts, onWindows: runtime.GOOS == "windows"}
	args, streams := os.Args[1:], Streams{os.Stdin, os.Stdout, os.Stderr}
	if p.Window != nil {
		p.alert = alert.Show
		if alert.Absent(os.Stdout) {
			streams.Out = new(nowhere)
		}
	}
	if runtime.GOOS == "darwin" { // Finder may add a process serial number
		args = slices.DeleteFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-psn_") })
	}
	return p.Run(ctx, args, streams)
}

// nowhere is the standard output of a windowed program on Windows, which has none unless it is redirected.
type nowhere struct{ written bool }

func (n *nowhere) Write(p []byte) (int, error) {
	n.written = true
	return len(p), nil
}

// lostOutput reports whether something has been printed that nobody can see.
func lostOutput(out io.Writer) bool {
	n, ok := out.(*nowhere)
	return ok && n.written
}
