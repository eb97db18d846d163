package alert_test

import (
	"os"
	"os/exec"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/pithfit/pith/app/alert"
)

func TestACrashIsToldOnceAtTheNextStart(t *testing.T) {
	if os.Getenv("PITH_TEST_CRASH") != "" {
		_ = alert.WatchCrashes()
		go panic("on purpose")
		select {}
	}
	home := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(name, home)
	}
	t.Cleanup(func() { _ = debug.SetCrashOutput(nil, debug.CrashOptions{}) })
	crash := exec.CommandContext(t.Context(), os.Args[0], "-test.run", t.Name())
	crash.Env = append(os.Environ(), "PITH_TEST_CRASH=1")
	if crash.Run() == nil {
		t.Fatal("it did not crash")
	}
	if told := alert.WatchCrashes(); told == nil || !strings.Contains(told.Error(), "crash.log") {
		t.Errorf("the next start says %v", told)
	}
	if told := alert.WatchCrashes(); told != nil {
		t.Errorf("the start after that says %v", told)
	}
}
