package cli

import (
	"context"
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// quietFor is how long a run goes before it shows progress, so that a quick one does not flicker.
const quietFor = 300 * time.Millisecond

// progress is a bar on standard error. The nil value shows nothing.
type progress struct {
	mu          sync.Mutex
	label       string
	done, total int
	bar         *progressbar.ProgressBar // nil until it is shown
	stopped     bool

	to io.Writer
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// startProgress returns a bar if standard error is a terminal, and otherwise nil. It goes when ctx ends.
func (run *invocation) startProgress(ctx context.Context, label string) *progress {
	if !isTerminal(run.Err) || os.Getenv("TERM") == "dumb" {
		return nil
	}
	p := &progress{label: label, to: run.Err}
	time.AfterFunc(quietFor, p.draw)
	context.AfterFunc(ctx, p.stop)
	return p
}

// set records how far the work has come.
func (p *progress) set(label string, done, total int) {
	if p == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.label, p.done, p.total = label, done, total
}

// draw repeats on a timer, so that the bar moves during one long step and costs nothing over many short ones.
func (p *progress) draw() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.stopped {
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions(1, progressbar.OptionSetWriter(p.to), progressbar.OptionSetWidth(24),
			progressbar.OptionShowCount(), progressbar.OptionSetPredictTime(false), progressbar.OptionSetDescription(p.label))
	}
	// The bar draws nothing more once it is full, so it is held one short. A bar that cannot be drawn is no
	// reason to stop.
	total := max(1, p.total)
	if p.bar.GetMax() != total {
		_ = p.bar.Set(0)
		p.bar.ChangeMax(total)
	}
	_ = p.bar.Set(min(p.done, total-1))
	p.bar.Describe(p.label)
	time.AfterFunc(100*time.Millisecond, p.draw)
}

// stop takes the bar off the screen.
func (p *progress) stop() {
	if p == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar != nil && !p.stopped {
		_ = p.bar.Clear()
	}
	p.stopped = true
}
