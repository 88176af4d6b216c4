package table

import (
	"context"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/wire"
)

// request is something for a table to do: a [*commandRequest], a [tick], a [reload], a [*change], a [*decision], a [nudge] or a [query].
type request interface {
	sender() game.Sender
	// queuedAt returns when the request joined the queue, on the monotonic clock.
	queuedAt() time.Time
	// answer wakes whoever waits for the request. With a nil error, the request's own fields hold its result.
	answer(err error)
}

// call is the part of a request that somebody waits for.
type call struct {
	from     game.Sender
	queued   time.Time
	answered chan error
}

func newCall(from game.Sender) call {
	return call{from: from, queued: time.Now(), answered: make(chan error, 1)}
}

func (c *call) sender() game.Sender { return c.from }
func (c *call) queuedAt() time.Time { return c.queued }
func (c *call) answer(err error)    { c.answered <- err }

// commandRequest asks the table to carry out a command.
type commandRequest struct {
	call
	*checkedCommand

	standing wire.Standing
}

// tick asks the table to make the move that was due when the tick was queued. It waits in the same queue as the bets, so the close
// of betting cannot overtake a bet that came in time.
type tick struct{ queued time.Time }

func (tick) sender() game.Sender   { return game.TheTable }
func (t tick) queuedAt() time.Time { return t.queued }
func (tick) answer(error)          {}

// reload asks the table to read its own book, without making a move that is due. It never waits in the queue.
type reload struct{}

func (reload) sender() game.Sender { return game.TheTable }
func (reload) queuedAt() time.Time { return time.Time{} }
func (reload) answer(error)        {}

func isTick(r request) bool {
	_, is := r.(tick)
	return is
}

// startsBatch reports whether r must be the first request of its batch. A batch is loaded before any of it runs, and a request
// ahead of r could change what r has to load: the move that a tick makes, the past round that a correction amends, or the charges
// that a nudge books. New settings apply to a whole batch.
func startsBatch(r request) bool {
	command, isCommand := r.(*commandRequest)
	_, isChange := r.(*change)
	_, isNudge := r.(nudge)
	return isTick(r) || isChange || isNudge || isCommand && command.first
}

func (l *loop) Do(ctx context.Context, sender game.Sender, text []byte) (wire.Standing, error) {
	command, err := l.parse(sender, text)
	if err != nil {
		return wire.Standing{}, err
	}
	return l.carryOut(ctx, sender, command)
}

func (l *loop) Submit(ctx context.Context, sender game.Sender, typed Command) (wire.Standing, error) {
	command, err := typed.check(l.game, sender)
	if err != nil {
		return wire.Standing{}, err
	}
	return l.carryOut(ctx, sender, command)
}

func (l *loop) carryOut(ctx context.Context, sender game.Sender, command *checkedCommand) (wire.Standing, error) {
	r := &commandRequest{call: newCall(sender), checkedCommand: command}
	if err := l.enqueue(ctx, r, r.answered); err != nil {
		return wire.Standing{}, err
	}
	return r.standing, nil
}

// enqueue puts a request in the queue and waits for its answer. The request keeps its place if the caller stops waiting, so the
// caller must not read its result after an error.
func (l *loop) enqueue(ctx context.Context, r request, answered <-chan error) error {
	select {
	case l.queue <- r:
	default:
		return refusal.Unavailable("busy", "The table is overloaded and did nothing. Try again.")
	}
	select {
	case err := <-answered:
		return err
	case <-l.stopped:
	case <-ctx.Done():
	}
	return unanswered(r)
}

// unanswered returns the error for a request whose batch failed or was not waited for.
func unanswered(r request) error {
	_, isCommand := r.(*commandRequest)
	return Unanswered(isCommand)
}

// Unanswered returns the error for a command or a query that got no answer. A command may have been carried out even so.
func Unanswered(isCommand bool) error {
	if isCommand {
		return refusal.Unavailable("outcome_unknown", "It is not known whether the command was done. Send it again with the same id.")
	}
	return refusal.Unavailable("unavailable", "The table cannot be reached just now. Try again.")
}
