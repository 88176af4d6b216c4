package feed

import (
	"runtime"
	"slices"
	"time"
)

const (
	// A goroutine for each queue costs about as much as the write. In a large audience, each goroutine therefore writes several queues in
	// turn: one more for every queuesPerStep in the audience, up to mostInTurn.
	queuesPerStep = 64
	mostInTurn    = 32
	// patience is how long those writes may take. A write takes microseconds, unless its client has stopped reading.
	patience = 5 * time.Millisecond
)

// wake writes the queues, evenly over spread. A queue can be listed more than once.
//
// It starts the writers one after another. Ten thousand goroutines at once would fill the scheduler's queue, and delay every bet that
// arrives meanwhile.
func wake(queues []*queue, spread time.Duration) {
	began := time.Now()
	woken := 0
	for some := range slices.Chunk(queues, min(1+len(queues)/queuesPerStep, mostInTurn)) {
		time.Sleep(spread*time.Duration(woken)/time.Duration(len(queues)) - time.Since(began))
		go flushInTurn(some)
		woken += len(some)
		runtime.Gosched()
	}
}

// flushInTurn gives each queue a goroutine of its own only if a slow client holds the others up.
func flushInTurn(queues []*queue) {
	overdue := time.AfterFunc(patience, func() {
		for _, q := range queues {
			go q.flush()
		}
	})
	defer overdue.Stop()
	for _, q := range queues {
		q.flush()
	}
}
