package people

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
)

// longestHashQueue is about a second's work.
const longestHashQueue = 32

// hashQueue lets one password be hashed at a time, which bounds the memory and the cores that sign-ins take from the tables.
type hashQueue struct {
	turn chan struct{}
	// length counts those who wait, and the one whose turn it is.
	length atomic.Int32
}

func newHashQueue() *hashQueue { return &hashQueue{turn: make(chan struct{}, 1)} }

var hashing = newHashQueue()

// run calls hash in its turn, unless ctx has ended by then. A full queue takes only a request with priority.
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
