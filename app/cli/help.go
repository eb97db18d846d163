package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// helpWidth is where the description of a flag wraps. It is fixed, so that help does not depend on the terminal.
const helpWidth = 105

// headFlags parts a command's flags, which stay in the order added, under headings in its help. headings maps the
// name of the first flag of each part to its heading.
func headFlags(command *cobra.Command, headings map[string]string) {
	command.SetUsageFunc(func(command *cobra.Command) error {
		var help strings.Builder
		fmt.Fprintf(&help, "Usage:\n  %s\n\nExamples:\n%s\n", command.UseLine(), command.Example)
		var parts []*pflag.FlagSet
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			if heading, begins := headings[flag.Name]; begins || parts == nil {
				parts = append(parts, pflag.NewFlagSet(heading, pflag.ContinueOnError))
			}
			parts[len(parts)-1].AddFlag(flag)
		})
		for _, part := range parts {
			part.SortFlags = false
			fmt.Fprintf(&help, "\n%s:\n%s", part.Name(), part.FlagUsagesWrapped(helpWidth))
		}
		_, err := fmt.Fprint(command.OutOrStderr(), help.String())
		return err
	})
}
