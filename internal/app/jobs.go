package app

import (
	"context"
	"sync"
	"time"
)

// jobs runs the app's periodic work.
type jobs struct {
	// running is cancelled when the app stops.
	running context.Context
	cancel  context.CancelFunc
	all     sync.WaitGroup
}

// newJobs keeps the values of ctx, but not its cancellation.
func newJobs(ctx context.Context) *jobs {
	j := &jobs{}
	j.running, j.cancel = context.WithCancel(context.WithoutCancel(ctx))
	return j
}

// every calls a job after each interval, on a goroutine of its own. Calls of one job never overlap.
func (j *jobs) every(interval time.Duration, job func(context.Context)) {
	j.all.Go(func() { j.repeat(interval, job) })
}

// nowAndEvery is [jobs.every] with a first call at once.
func (j *jobs) nowAndEvery(interval time.Duration, job func(context.Context)) {
	j.all.Go(func() {
		job(j.running)
		j.repeat(interval, job)
	})
}

func (j *jobs) repeat(interval time.Duration, job func(context.Context)) {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for {
		select {
		case <-j.running.Done():
			return
		case <-ticker.C:
			job(j.running)
		}
	}
}

// run calls a job once, on a goroutine of its own. The job must return when its context ends.
func (j *jobs) run(job func(context.Context)) { j.all.Go(func() { job(j.running) }) }

// stop cancels the jobs, and waits for them to return.
func (j *jobs) stop() {
	j.cancel()
	j.all.Wait()
}
