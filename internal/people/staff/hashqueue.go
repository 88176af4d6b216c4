package staff

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
)

// longestHashQueue is how many passwords can wait to be hashed. Hashing them all takes about a second.
const longestHashQueue = 32

// hashQueue hashes one password at a time. That limits the memory and processor time that sign-ins take from the tables.
type hashQueue struct {
	turn chan struct{}
	// length counts the requests that wait, and the one that is being hashed.
	length atomic.Int32
}

func newHashQueue() *hashQueue { return &hashQueue{turn: make(chan struct{}, 1)} }

var hashing = newHashQueue()

// run waits for its turn and calls hash, unless ctx ends first. A full queue refuses a request that has no priority.
func (q *hashQueue) run(ctx context.Context, hasPriority bool, hash func()) error {
	length := q.length.Add(1)
	defer q.length.Add(-1)
	if length > longestHashQueue && !hasPriority {
		return refusal.Unavailable("busy", "Too many people are signing in at once. Try again.").After(time.Second)
	}
	select {
	case q.turn <- struct{}{}:
		defer func() { <-q.turn }()
	case <-ctx.Done():
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	hash()
	return nil
}
