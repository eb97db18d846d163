package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pithfit/pith/registry"
)

// Opener opens the window on some files, or on none, and returns when it is closed. The paths are absolute.
// notices are faults in the user's packs.
type Opener func(reg *registry.Registry, paths []string, notices []error) error

func (run *invocation) window(command *cobra.Command, args []string) (err error) {
	paths, err := filesToOpen(expand(args))
	switch {
	case err != nil:
		return err
	case run.Window == nil && len(args) == 0:
		return command.Help()
	case run.Window == nil:
		return badCall("this build has no window; use 'pith rank %s'", strings.Join(args, " "))
	case runtime.GOOS != "windows" && runtime.GOOS != "darwin" && os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") == "":
		return noDisplay()
	}
	reg, notices, err := run.withUserPacks()
	if err != nil {
		return err
	}
	defer func() {
		// GLFW logs that it cannot reach the display, and then panics at its next call.
		if cause := recover(); strings.HasPrefix(fmt.Sprint(cause), "NotInitialized") {
			err = noDisplay()
		} else if cause != nil {
			panic(cause)
		}
	}()
	return run.Window(reg, paths, notices)
}

// filesToOpen makes the paths absolute, since in a macOS bundle GLFW changes the working folder.
func filesToOpen(names []string) (paths []string, _ error) {
	for i, name := range names {
		if err := readable(name); err != nil && i == 0 && !strings.ContainsAny(name, `./\`) {
			return nil, badCall("there is no command or file %q; the commands are rank, models and simulate", name)
		} else if err != nil {
			return nil, err
		}
		path, err := filepath.Abs(name)
		if err != nil {
			return nil, err
		}
		paths = append(paths, path)
	}
	return paths, nil
}

func noDisplay() error {
	return fmt.Errorf("there is no display to open the window on (DISPLAY is %q); 'pith rank FILE' needs none", os.Getenv("DISPLAY"))
}
