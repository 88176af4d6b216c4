package odds

import (
	"context"
	"crypto/sha256"
	"fmt"
	"sync"
	"sync/atomic"
)

// Seed is the randomness of one block of rounds.
type Seed = [32]byte

// Run is how many rounds are played, and by how many goroutines.
type Run struct {
	Rounds  int64
	Seed    string
	Workers int
	// Progress, if set, is told of each further number of rounds, by one goroutine at a time.
	Progress func(rounds int)
}

// InBlocks plays a run in blocks of one size, each with a seed of its own, and hands their results to add in order.
// So the sum is the same for any number of workers. If ctx ends, it stops early. It returns the rounds that were played.
func InBlocks[Result any](ctx context.Context, run Run, size int, play func(Seed, int) Result, add func(Result)) (played int64) {
	roundsIn := func(block int64) int { return int(min(int64(size), run.Rounds-block*int64(size))) }
	var (
		taken   atomic.Int64
		mu      sync.Mutex
		added   int64
		waiting = map[int64]Result{}
	)
	handIn := func(block int64, result Result) {
		mu.Lock()
		defer mu.Unlock()
		waiting[block] = result
		for next, ready := waiting[added]; ready; next, ready = waiting[added] {
			add(next)
			if played += int64(roundsIn(added)); run.Progress != nil {
				run.Progress(roundsIn(added))
			}
			delete(waiting, added)
			added++
		}
	}
	var workers sync.WaitGroup
	for range run.Workers {
		workers.Go(func() {
			for ctx.Err() == nil {
				block := taken.Add(1) - 1
				if roundsIn(block) <= 0 {
					return
				}
				handIn(block, play(sha256.Sum256(fmt.Appendf(nil, "%d:%s", block, run.Seed)), roundsIn(block)))
			}
		})
	}
	workers.Wait()
	return played
}

// blockSize is a few milliseconds of work. Changing it changes what every seed gives.
const blockSize = 1 << 20

// Simulation is what a run has shown.
type Simulation struct {
	Subject
	Run

	// Played is below Rounds if the run was interrupted.
	Played  int64
	Odds    []Odds
	Samples []Sample
}

// Simulate plays a run, or as much of it as fits before ctx ends.
func Simulate(ctx context.Context, subject Subject, run Run) (s Simulation, err error) {
	s = Simulation{Subject: subject, Run: run}
	if s.Odds, err = subject.Odds(); err != nil {
		return s, err
	}
	sum := subject.Play(Seed{}, 0)
	s.Played = InBlocks(ctx, run, blockSize, subject.Play, func(tally Tally) {
		for i, rounds := range tally {
			sum[i] += rounds
		}
	})
	s.Samples = subject.Settle(sum)
	return s, nil
}
