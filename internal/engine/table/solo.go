package table

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"strconv"
	"strings"
	"sync"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/engine/step"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

// soloRunner runs a game that each player has to themselves. A player's book stays in memory only while they play, so an
// idle player costs none. The table's own book holds the pause, and is what the lobby, onlookers and staff see.
type soloRunner struct {
	*loop

	joining joining
	// rebuilding lets one query at a time replay a journal. After an upgrade every player's book needs that, and together they
	// would take all of the database's read connections.
	rebuilding sync.Mutex
}

func (r *soloRunner) placeOf(asked request) game.Place {
	place := r.ownPlace()
	place.Player, _ = asked.sender().Player()
	// A supervisor's correction goes to the book whose round it names.
	if command, isCommand := asked.(*commandRequest); isCommand && command.first && place.Player == 0 {
		place.Player = r.ownerOfRound(command)
	}
	return place
}

// ownerOfRound returns the player whose round a command corrects, such as 7 for "solo.7.12". It returns 0 for any other round.
func (r *soloRunner) ownerOfRound(command *commandRequest) ledger.PlayerID {
	needs := r.game.New(r.ownPlace()).Needs(game.Command{Sender: command.from, Move: command.move})
	number, isHere := strings.CutPrefix(store.ParseRoundID(needs.Round).Book, r.id+".")
	if player, err := strconv.ParseInt(number, 10, 64); isHere && err == nil && player > 0 {
		return ledger.PlayerID(player)
	}
	return 0
}

func (r *soloRunner) answerAtOnce(ctx context.Context, q query) bool {
	place := r.placeOf(q)
	if place.Player == 0 {
		return r.answerFromReplica(q)
	}
	stored, err := r.readStored(ctx, q, place)
	return err == nil && r.finish(q, stored)
}

// subscribeAtOnce gives up if a batch has the player's book at any time between the read and the first message. What was read could
// then be ahead of the news or behind it. The stream waits in the queue instead, behind the player's own command.
func (r *soloRunner) subscribeAtOnce(ctx context.Context, s *subscription) bool {
	place := r.placeOf(s)
	if place.Player == 0 {
		return r.subscribeFromReplica(s)
	}
	joiner := r.joining.add(place)
	defer r.joining.remove(joiner)
	stored, err := r.readStored(ctx, s, place)
	if err != nil {
		return false
	}
	r.published.order.Lock()
	defer r.published.order.Unlock()
	return !joiner.overtaken.Load() && r.finish(s, stored)
}

func (r *soloRunner) beginBatch(places []game.Place) { r.joining.beginBatch(places) }
func (r *soloRunner) endBatch()                      { r.joining.endBatch() }

// storedBook is a player's book as a query has read it.
type storedBook struct {
	status wire.Status
	view   bookView
}

var errNeedsBatch = errors.New("the query needs a batch")

// readStored loads and steps a player's book in a read-only transaction, on the caller's goroutine, and lets a query read it.
// It fails if the step has anything to store, as it has for a new player and after a change of the settings.
//
// It logs no failure: the query then joins the queue, whose batch meets the same failure and deals with it. A book that has no
// usable snapshot is rebuilt first, so that the other players' commands do not wait for its journal.
func (r *soloRunner) readStored(ctx context.Context, q query, place game.Place) (stored storedBook, err error) {
	own := r.published.committed.Load()
	if own == nil {
		return stored, errNeedsBatch
	}
	silent := slog.New(slog.DiscardHandler)
	err = safely(func() error {
		var loaded step.Loaded
		err := r.lease.Read(ctx, func(tx *store.Tx) (err error) {
			reader := r.newLoader(tx, r.stepTable(own.status.SetAside), nil, nil)
			reader.log = silent
			loaded, err = reader.load([]request{q}, []game.Place{place})
			return err
		})
		if lacking, mustRebuild := errors.AsType[*noSnapshotError](err); mustRebuild {
			q.bring(r.rebuildInTurn(lacking.books[0]))
		}
		if err != nil {
			return err
		}
		loaded.Paused = own.status.Floor.Paused
		ready, err := step.Run(loaded, newClock(silent, r.ClockOffset), rand.Reader)
		if err != nil {
			return err
		}
		if ready.ChangesBooks() || ready.Answers[0].Refusal != nil {
			return errNeedsBatch
		}
		book := ready.Answers[0].Seat.Book
		stored.status = statusOf(book)
		if stored.view, err = encodeBook(book, bookView{}); err != nil {
			return err
		}
		return q.read(book.State)
	})
	return stored, err
}

func (r *soloRunner) rebuildInTurn(book bookToRebuild) rebuiltBook {
	r.rebuilding.Lock()
	defer r.rebuilding.Unlock()
	return r.rebuild(book, false)
}

// finish completes a query with a player's book and the table's latest status, and reports whether there is such a status.
func (r *soloRunner) finish(q query, stored storedBook) bool {
	own := r.published.committed.Load()
	if own == nil {
		return false
	}
	q.finish(r.tableOf(atTable(stored.status, own.status), stored.view))
	return true
}

// announce makes every reader start again. Each player's updates are numbered by their own book, so a change to the table's own
// book, such as a pause, can only reach them as the whole table.
func (r *soloRunner) announce(wire.Update) feed.Note { return feed.Note{Drop: true} }

// dropsAfterFailure drops nobody else, because a batch changes only the books of its own players.
func (r *soloRunner) dropsAfterFailure() []feed.Note { return nil }
