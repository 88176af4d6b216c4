package odds

import (
	"context"
	"crypto/sha256"
	"fmt"
	"sync"
	"sync/atomic"
)

// Seed is the random seed for one block of rounds.
type Seed = [32]byte

// Run describes a simulation: how many rounds to play, from which seed, and on how many goroutines.
type Run struct {
	Rounds  int64
	Seed    string
	Workers int
	// Progress, if set, is called after each block with the number of rounds in that block. Calls never overlap.
	Progress func(rounds int)
}

// InBlocks splits a run into blocks of size rounds, and calls play for each block on run.Workers goroutines. A block's seed
// depends only on the run's seed and the block's number, and add receives the results one at a time in block order.
// The outcome is therefore the same for any number of workers.
//
// If ctx ends, InBlocks finishes the blocks that have started and stops. It returns the number of rounds played.
func InBlocks[Result any](ctx context.Context, run Run, size int, play func(Seed, int) Result, add func(Result)) (played int64) {
	roundsIn := func(block int64) int { return int(min(int64(size), run.Rounds-block*int64(size))) }
	var (
		taken   atomic.Int64 // the number of blocks that workers have started
		mu      sync.Mutex
		added   int64                // the number of blocks that were passed to add
		waiting = map[int64]Result{} // results that are waiting for an earlier block to finish
	)
	handIn := func(block int64, result Result) {
		mu.Lock()
		defer mu.Unlock()
		waiting[block] = result
		for {
			next, isReady := waiting[added]
			if !isReady {
				return
			}
			add(next)
			played += int64(roundsIn(added))
			if run.Progress != nil {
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
				seed := sha256.Sum256(fmt.Appendf(nil, "%d:%s", block, run.Seed))
				handIn(block, play(seed, roundsIn(block)))
			}
		})
	}
	workers.Wait()
	return played
}

// blockSize is the number of rounds in a block, which is a few milliseconds of work. Changing it changes the results of
// every seed.
const blockSize = 1 << 20

// Simulation is the result of a run, with the exact odds to compare it to. `sabot simulate` prints it.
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
	s.Odds, err = subject.Odds()
	if err != nil {
		return s, err
	}
	sum := subject.Play(Seed{}, 0) // an empty tally of the right length
	s.Played = InBlocks(ctx, run, blockSize, subject.Play, func(tally Tally) {
		for i, rounds := range tally {
			sum[i] += rounds
		}
	})
	s.Samples = subject.Settle(sum)
	return s, nil
}
