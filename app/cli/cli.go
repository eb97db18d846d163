// Package cli is Pith's command line: pith rank, pith models and pith simulate, and the way to the window.
//
// Results go to standard output, and progress and messages to standard error. A run that fails prints
// nothing on standard output.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/oserr"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/registry"
)

// Program is what a main package supplies. With classes or scorers of its own in the registry, it is a
// Pith with plug-ins.
type Program struct {
	Version string
	// Registry builds the classes and scorers. It is called only by commands that need them.
	Registry func() (*registry.Registry, error)
	// Window is nil in a build that has no window.
	Window Opener

	process // set by Main
}

// Streams are a run's standard input, output and error.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// The exit statuses.
const (
	StatusOK          = 0
	StatusBadData     = 1
	StatusBadCall     = 2
	StatusInterrupted = 130
)

// Run runs one command line, without the program's name, and returns its exit status.
func (p Program) Run(ctx context.Context, args []string, streams Streams) (status int) {
	run := &invocation{Program: p, Streams: streams}
	defer func() {
		if cause := recover(); cause != nil {
			run.fail(fmt.Sprintf("failed unexpectedly: %v", cause))
			status = StatusBadData
		}
	}()
	root := run.rootCommand()
	if p.onWindows {
		var err error
		if args, err = run.suitWindows(root, args); err != nil {
			run.fail(explain(err))
			return statusOf(err)
		}
	}
	root.SetArgs(append([]string{}, args...)) // cobra takes nil to mean os.Args
	command, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil && lostOutput(run.Out):
		run.fail(`this program has no console to print on; use console\pith.exe for the command line`)
		return StatusBadCall
	case err == nil:
		return StatusOK
	case ctx.Err() != nil:
		run.say("interrupted")
		return StatusInterrupted
	case !run.started:
		run.fail(fmt.Sprintf("%s\nSee '%s --help'.", prose.Shorten(err.Error(), 300), command.CommandPath()))
		return StatusBadCall
	}
	run.fail(explain(err))
	return statusOf(err)
}

// invocation is one run of the program.
type invocation struct {
	Program
	Streams
	started bool // the flags were understood, and a command has begun
}

func (run *invocation) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "pith [FILE...]",
		Short: "Rank formulas for a data set by minimum description length",
		Long: "Pith ranks formulas for a data set by minimum description length.\n\n" +
			"With no command it opens the window, with any FILEs in one project.",
		Example:          "  pith rank data.csv\n  pith rank data.csv --model 'a*exp(-b*x)+c' --model poly:0-6\n  pith models decay",
		Version:          run.Version,
		Args:             cobra.ArbitraryArgs,
		SilenceErrors:    true,
		SilenceUsage:     true,
		PersistentPreRun: func(*cobra.Command, []string) { run.started = true },
		RunE:             run.window,
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return nil, cobra.ShellCompDirectiveDefault
		},
	}
	if run.Window == nil {
		root.Use, root.Long = "pith", "Pith ranks formulas for a data set by minimum description length.\n\nThis build has no window."
	}
	root.SetIn(run.In)
	root.SetOut(run.Out)
	root.SetErr(run.Err)
	root.AddCommand(run.rankCommand(), run.modelsCommand(), run.simulateCommand())
	for _, command := range root.Commands() {
		command.Flags().VisitAll(takeOnce)
	}
	return root
}

// say writes a message to standard error.
func (run *invocation) say(message string) {
	if run.onWindows {
		message = doubleQuote(quotedInMessage, message)
	}
	prefix := "pith: "
	for line := range strings.SplitSeq(message, "\n") {
		fmt.Fprintln(run.Err, prefix+prose.Printable(line))
		prefix = ""
	}
}

// fail says why the run has ended.
func (run *invocation) fail(message string) {
	run.say(message)
	if run.alert != nil {
		run.alert(errors.New(message))
	}
}

// callError is a fault in the command line, not in the data.
type callError struct{ error }

func (e callError) Unwrap() error { return e.error }

func badCall(format string, args ...any) error { return callError{fmt.Errorf(format, args...)} }

func statusOf(err error) int {
	if errors.As(err, new(callError)) || errors.As(err, new(*table.ChoiceError)) || errors.As(err, new(*analysis.ModelError)) {
		return StatusBadCall
	}
	return StatusBadData
}

// explain adds to an error the flags that would settle it.
func explain(err error) string {
	message := oserr.Plain(err).Error()
	if ambiguity, ok := errors.AsType[*table.AmbiguityError](err); ok {
		var flags []string
		for _, reading := range ambiguity.Readings {
			flags = append(flags, fmt.Sprintf("--%s %s for %s", ambiguity.Setting, reading.Value, reading.Meaning))
		}
		message += "; give " + strings.Join(flags, ", or ")
	}
	return message
}

// complete offers a fixed list of values for a flag.
func complete(command *cobra.Command, flag string, values ...string) {
	completeWith(command, flag, func([]string) []string { return values })
}

// completeWith offers values for a flag that depend on the command's arguments.
func completeWith(command *cobra.Command, flag string, values func(args []string) []string) {
	err := command.RegisterFlagCompletionFunc(flag, func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		return values(args), cobra.ShellCompDirectiveNoFileComp
	})
	if err != nil {
		panic(err) // the flag's name is misspelt
	}
}
