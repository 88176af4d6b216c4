package main

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"
)

// stopContext is a context that is cancelled by SIGTERM or Ctrl-C.
//
// It starts to catch those signals only when a command first uses it. Until then, for example while a command waits for its
// standard input, a signal ends the program as usual. If it were caught, nothing would notice it.
type stopContext struct{ catching func() context.Context }

func newStopContext() context.Context {
	return stopContext{sync.OnceValue(func() context.Context {
		ctx, release := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
		// After the first signal, a second one ends the program at once.
		context.AfterFunc(ctx, release)
		return ctx
	})}
}

func (s stopContext) Deadline() (time.Time, bool) { return s.catching().Deadline() }
func (s stopContext) Done() <-chan struct{}       { return s.catching().Done() }
func (s stopContext) Err() error                  { return s.catching().Err() }
func (s stopContext) Value(key any) any           { return s.catching().Value(key) }
