package cli_test

import (
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pithfit/pith/app/cli"
)

// BenchmarkRank is all that pith rank does for one formula on 1,000 rows, but for starting the process.
func BenchmarkRank(b *testing.B) {
	program, model := cli.Program{Registry: builtIn}, "a*exp(-b*x)+c"
	var data strings.Builder
	program.Run(b.Context(), []string{"simulate", "-m", model, "--set", "a=5,b=0.4,c=1", "--noise", "0.05", "--n", "1000"}, cli.Streams{Out: &data, Err: io.Discard})
	for b.Loop() {
		streams := cli.Streams{In: strings.NewReader(data.String()), Out: io.Discard, Err: io.Discard}
		if status := program.Run(b.Context(), []string{"rank", "-", "--format", "json", "-m", model}, streams); status != cli.StatusOK {
			b.Fatal("status", status)
		}
	}
}

// BenchmarkRankLargeFile is the same for a file of a million rows.
func BenchmarkRankLargeFile(b *testing.B) {
	program, model := cli.Program{Registry: builtIn}, "a*exp(-((x-b)/c)^2)+d"
	path, quiet := filepath.Join(b.TempDir(), "peak.csv"), cli.Streams{Out: io.Discard, Err: io.Discard}
	values := []string{"--set", "a=3,b=4,c=0.6,d=1", "--noise", "0.2", "--n", "1000000", "--output", path}
	program.Run(b.Context(), append([]string{"simulate", "-m", model}, values...), quiet)
	for b.Loop() {
		if status := program.Run(b.Context(), []string{"rank", path, "--format", "json", "-m", model}, quiet); status != cli.StatusOK {
			b.Fatal("status", status)
		}
	}
}
