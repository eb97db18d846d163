package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestGlobsMatchAsOnWindows(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Mkdir("Day [1]", 0o700); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"RUN1.CSV", "run2.csv", "Åsa.xlsx", "~$Åsa.xlsx", "Day [1]/a.csv"} {
		if err := os.WriteFile(name, nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for pattern, want := range map[string]string{
		"run?.csv":      "RUN1.CSV run2.csv",
		"*.XLSX":        "Åsa.xlsx",
		"å*":            "Åsa.xlsx",
		"day [1]/*.csv": "Day [1]/a.csv",
		"*.txt":         "*.txt",
		"~$Åsa.xlsx":    "~$Åsa.xlsx",
	} {
		if got := filepath.ToSlash(strings.Join(globAsWindows(pattern), " ")); got != want {
			t.Errorf("%s gives %q, want %q", pattern, got, want)
		}
	}
}
