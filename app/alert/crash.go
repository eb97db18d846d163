package alert

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
)

// WatchCrashes has the runtime write any crash to a file, since a program that has crashed can show no box. It returns
// word of the crash before, if there was one that has not been told of.
func WatchCrashes() error {
	cache, _ := os.UserCacheDir()
	if cache == "" {
		return nil
	}
	folder := filepath.Join(cache, "pith")
	_ = os.MkdirAll(folder, 0o700) // if that fails, so does all that follows, harmlessly
	path, kept := filepath.Join(folder, "running.log"), filepath.Join(folder, "crash.log")
	var told error
	if report, _ := os.ReadFile(path); len(report) > 0 && os.WriteFile(kept, report, 0o600) == nil {
		told = fmt.Errorf("the last time, Pith stopped unexpectedly; %s says where", kept)
	}
	if file, err := os.Create(path); err == nil {
		_ = debug.SetCrashOutput(file, debug.CrashOptions{}) // without it a crash still goes to standard error
		file.Close()
	}
	return told
}
