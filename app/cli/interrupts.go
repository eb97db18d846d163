package cli

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"
)

// interruptGrace is how long a run has after Ctrl-C to remove a half-written file and its progress bar.
const interruptGrace = 100 * time.Millisecond

// interrupts ends a run on a signal, unless some step would rather catch the first Ctrl-C. The nil value has no
// signals.
type interrupts struct {
	mu       sync.Mutex
	catchers int
	caught   chan struct{} // closed by a Ctrl-C that was caught
}

// watchSignals returns a context that ends with the run.
func watchSignals() (context.Context, *interrupts) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // nohup must still keep a run going
		signal.Notify(signals, syscall.SIGHUP)
	}
	ctx, cancel := context.WithCancel(context.Background())
	i := &interrupts{caught: make(chan struct{})}
	go func() {
		if <-signals == os.Interrupt && i.deliver() {
			<-signals
		}
		cancel()
		signal.Stop(signals)
		time.Sleep(interruptGrace) // a read from a terminal or a pipe heeds no context
		os.Exit(StatusInterrupted)
	}()
	return ctx, i
}

// deliver hands a Ctrl-C to the steps that would catch it, and reports whether there are any.
func (i *interrupts) deliver() bool {
	i.mu.Lock()
	defer i.mu.Unlock()
	if i.catchers > 0 {
		close(i.caught)
	}
	return i.catchers > 0
}

// catch returns a channel that the first Ctrl-C closes, in place of ending the run, until release is called.
func (i *interrupts) catch() (caught <-chan struct{}, release func()) {
	if i == nil {
		return nil, func() {}
	}
	count := func(change int) {
		i.mu.Lock()
		defer i.mu.Unlock()
		i.catchers += change
	}
	count(1)
	return i.caught, func() { count(-1) }
}
