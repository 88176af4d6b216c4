package table

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/engine/step"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
)

const (
	queueLength = 16_384
	// mostOverdue limits the moves that a table makes while it opens. A table whose waits are all zero always has one due.
	mostOverdue = 8
)

// loop is what both runners have in common: the queue, and the goroutine that takes batches from it through the four stages.
type loop struct {
	Options

	// id and game never change. The rest of spec does, on the table's goroutine.
	id     string
	game   *game.Game
	spec   atomic.Pointer[config.Table]
	lease  Lease
	runner runner

	// Any goroutine can use these.

	unparsed chan *parsing
	queue    chan request
	stop     chan struct{}
	stopped  chan struct{}
	// running is cancelled when the table has stopped.
	running  context.Context
	cancel   context.CancelFunc
	failures atomic.Int64
	// answeredAtOnce counts the queries of this crowd interval that did not join the queue.
	answeredAtOnce atomic.Int64
	published      published
	replica        replica

	// The rest belongs to the table's goroutine.

	// book is the table's own book, or nil while it must be read again. During a batch it is ahead of what is committed.
	book   *step.Book
	recent recentBooks
	// unsent is what readers have not yet been told of that book.
	unsent unsent
	crowd  crowd
	clock  *clock
	// asking has the debits that are on their way, by the name of their book.
	asking map[string]*asking
	// alarm puts a tick in the queue when the game has something due.
	alarm *time.Timer
	// fault is why the table is set aside, or nil. retryAt is when it next tries to go on.
	fault   error
	retryAt time.Time
	// failedMove is the move that was due and failed, or nil if the fault is one of loading.
	failedMove game.Move
	// dealerFault is the dealer's command that has failed, or nil.
	dealerFault *dealerFault
}

func newLoop(spec config.Table, lease Lease, options Options) *loop {
	options.Log = options.Log.With("table", spec.ID)
	l := &loop{
		Options: options, id: spec.ID, game: spec.Game, lease: lease, clock: newClock(options.Log, options.ClockOffset),
		unparsed: make(chan *parsing), queue: make(chan request, queueLength),
		stop: make(chan struct{}), stopped: make(chan struct{}),
	}
	l.running, l.cancel = context.WithCancel(context.Background())
	l.asking = map[string]*asking{}
	l.spec.Store(&spec)
	l.published.listing.Store(&wire.Listing{
		ID: spec.ID, Name: spec.Name, Game: spec.Game.Name, Private: spec.Game.Private, Hidden: spec.Hidden,
		MinBet: spec.Setup.MinBet, MaxBet: spec.Setup.MaxBet, ForJackpot: spec.Setup.Jackpot, Exclusive: spec.Exclusive,
	})
	return l
}

func (l *loop) start() {
	// Readers of the table's last owner may have missed its last news.
	l.send(feed.Note{Drop: true})
	l.ensureLoaded()
	for range mostOverdue {
		if l.isSetAside() || !l.hasWork(time.Now()) {
			break
		}
		l.catchUp(time.Now())
	}
	go l.run()
	for range parsers {
		go l.runParser()
	}
}

func (*loop) RunsHere() bool { return true }

func (l *loop) Queued() int     { return len(l.queue) }
func (l *loop) Failures() int64 { return l.failures.Load() }

func (l *loop) Close() {
	close(l.stop)
	<-l.stopped
}

// ownPlace returns the place of the table's own book.
func (l *loop) ownPlace() game.Place { return game.Place{Table: l.id} }

// run is the table's goroutine.
func (l *loop) run() {
	defer close(l.stopped)
	defer l.cancel()
	defer l.published.withdraw()
	defer l.clearAlarm()
	intervals := time.NewTicker(crowdInterval)
	defer intervals.Stop()
	l.setAlarm()
	for {
		select {
		case <-l.stop:
			return
		case <-intervals.C:
			l.watchClock()
			l.announceCrowd()
			l.recent.forgetOld(time.Now())
		case first := <-l.queue:
			for first != nil {
				l.letBetsGather(first)
				var requests []request
				requests, first = l.gather(first)
				l.serve(requests)
				l.setAlarm()
			}
		}
	}
}

// gather takes the requests that are waiting behind first. If it meets one that must start the next batch, it returns that as next.
func (l *loop) gather(first request) (requests []request, next request) {
	requests = []request{first}
	for len(requests) < l.LargestBatch {
		select {
		case r := <-l.queue:
			if startsBatch(r) {
				return requests, r
			}
			requests = append(requests, r)
		default:
			return requests, nil
		}
	}
	return requests, nil
}

// serve answers every request, whatever fails. Only the first request can be a tick or a change.
func (l *loop) serve(requests []request) {
	requests = withWaiting(requests)
	defer l.forgetDecided(requests)
	first := requests[0]
	if changed, isChange := first.(*change); isChange {
		l.adopt(changed.spec)
	}
	// After a failure, a move that fell due before the first request was queued still comes ahead of it.
	recovering := l.book == nil || isTick(first) && l.isSetAside()
	if recovering {
		l.catchUp(first.queuedAt())
	}
	if isTick(first) && (recovering || !l.hasWork(first.queuedAt())) {
		requests = requests[1:]
	}
	if l.book == nil || len(requests) == 0 {
		for _, r := range requests {
			r.answer(unanswered(r))
		}
		return
	}
	b, before := &batch{requests: requests}, l.published.listing.Load().Status
	if err := l.runBatch(b); err != nil {
		l.Log.Error("a batch failed, so the table goes back to what is stored", "error", err)
		// Readers who have been told that the dealer is stuck stay connected through further attempts that store nothing.
		readersKnow := l.isDealerStuck() && b.notSaved
		l.noteDealerFault(b, before, err)
		if !readersKnow {
			l.dropReaders(b)
		}
		l.answerFailed(b)
	}
}

// hasWork reports whether the table must be read again, or has a move due by a moment.
func (l *loop) hasWork(by time.Time) bool {
	return l.book == nil || l.clock.DueBy(l.book.State, by) != nil
}

// setAlarm has a tick join the queue when the next move is due, or when it is time to try again after a failure.
func (l *loop) setAlarm() {
	l.clearAlarm()
	var wait time.Duration
	if l.book == nil || l.isSetAside() {
		wait = time.Until(l.retryAt)
	}
	if l.book != nil {
		due := l.book.State.Due()
		if due.Move == nil {
			return
		}
		wait = max(wait, time.Until(l.clock.deadline(due)))
	}
	// A command is refused when the queue is full. A tick waits for room instead, and so keeps its place.
	l.alarm = time.AfterFunc(wait, func() {
		select {
		case l.queue <- tick{queued: time.Now()}:
		case <-l.stop:
		}
	})
}

func (l *loop) clearAlarm() {
	if l.alarm != nil {
		l.alarm.Stop()
	}
}

// watchClock makes the readers start again after a jump of the system's clock, since their countdowns go by the old time.
func (l *loop) watchClock() {
	if l.clock.hasJumped() {
		l.republish(feed.Note{Drop: true})
	}
}
