// Package step is the second of a table's four stages: load, step, commit and publish. It takes a batch of actions through the
// game, player protection and the ledger, and says what to store, whom to tell and what to answer.
//
// A step has no database, network or goroutine, and is handed its clock and its random numbers. The same input therefore always
// gives the same result.
package step

import (
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/turnover"
	"github.com/sabot-games/sabot/internal/store"
)

// Clock is a step's only source of time.
type Clock interface {
	// Now returns the time that an event is stamped with.
	Now() time.Time
	// DueBy returns the move that a state has due by a moment on the monotonic clock, or nil.
	DueBy(state game.State, moment time.Time) game.Move
}

// step is one call of [Run]. It keeps what was loaded up to date, so that each action sees the effects of those before it.
type step struct {
	Loaded

	clock  Clock
	random io.Reader
	// heaviest is [game.Env.Heaviest].
	heaviest ledger.Denomination

	ready Ready
	// written has the books that need saving, in the order in which they were first touched.
	written   []*writtenBook
	writtenBy map[*Book]*writtenBook
	// told has the members of ready.Tell.Seats.
	told map[Seat]bool
	// verdicts has the private books whose debit is decided, until the command that has waited for it is carried out.
	verdicts map[*Book]store.Verdict
}

// Run carries out a batch. A refused action changes nothing and does not affect the others.
//
// Run takes loaded over, and changes its books, sheet and maps in place, because copying a large table's state for every batch
// would cost too much. If Run or the commit fails, the caller must throw the books away and load them again.
func Run(loaded Loaded, clock Clock, random io.Reader) (Ready, error) {
	size := len(loaded.Actions)
	s := &step{Loaded: loaded, clock: clock, random: random, writtenBy: map[*Book]*writtenBook{}, told: make(map[Seat]bool, size)}
	s.heaviest = s.Roster.Heaviest(s.Table.ID, s.Table.Exclusive)
	s.verdicts = map[*Book]store.Verdict{}
	s.ready.Asking = map[*Book]*Asking{}
	s.ready.Answers = make([]Answer, 0, size)
	s.ready.Tell.Seats = make([]Seat, 0, size)
	s.ready.Store = store.Batch{
		Entries: make([]store.Entry, 0, size), Receipts: make([]store.Receipt, 0, size),
		Turnover: turnover.Daily{}, Guarded: map[ledger.PlayerID]store.Player{}, Sheet: loaded.Sheet,
	}
	for _, book := range loaded.Opened {
		if err := s.open(book); err != nil {
			return Ready{}, fmt.Errorf("applying the settings: %w", err)
		}
	}
	for _, action := range loaded.Actions {
		answer, err := s.act(action)
		if err != nil {
			return Ready{}, err
		}
		s.ready.Answers = append(s.ready.Answers, answer)
	}
	if err := s.closeBooks(); err != nil {
		return Ready{}, err
	}
	s.tellProtections()
	s.nameSeats()
	return s.ready, nil
}

func (s *step) nameSeats() {
	if s.Own != nil {
		s.Own.State.NameSeats(func(player ledger.PlayerID) string { return s.Players[player].Nickname })
	}
}

// open tells a book that has just been read of a restored backup, then of the settings, and then whether its table is closed.
func (s *step) open(book *Book) error {
	if book.Rebuilt {
		s.write(book).needsSnapshot = true
		book.Rebuilt = false
	}
	if err := s.decideLapsed(book); err != nil {
		return err
	}
	if s.Table.Restores > 0 {
		if err := s.repeat(book, s.Table.Restore()); err != nil {
			return err
		}
	}
	if err := s.carryOut(book, s.Table.Configure(), nil); err != nil {
		return err
	}
	mayPlayOn := !s.Table.IsClosed() || s.clock.Now().Sub(s.Table.ClosedAt) < timeToFinish
	if book.Place.Player != 0 && mayPlayOn {
		return nil
	}
	return s.repeat(book, s.Table.Closing(book))
}

// repeat carries a command out until nothing comes of it. A restore, for example, can take a void and then a new shoe.
func (s *step) repeat(book *Book, cmd game.Command) error {
	for {
		before := book.Entries
		if err := s.carryOut(book, cmd, nil); err != nil || book.Entries == before {
			return err
		}
	}
}

// act returns an error only for a fault that must fail the whole batch.
func (s *step) act(action Action) (Answer, error) {
	switch action := action.(type) {
	case *Command:
		player, _ := action.Sender.Player()
		answer := Answer{Seat: Seat{action.Book, player}, Receipt: action.ReceiptKey()}
		err := s.command(action, answer.Receipt)
		answer.Waits = errors.Is(err, errWaits)
		if answer.Waits {
			return answer, nil
		}
		if _, isRefusal := refusal.Of(err); isRefusal {
			answer.Refusal = err
			return answer, nil
		}
		return answer, err
	case DueMove:
		// Nobody can be told of a refusal here, so it counts as a fault.
		err := s.carryOut(action.Book, game.Command{Sender: game.TheTable, Move: action.Move}, nil)
		return Answer{Seat: Seat{Book: action.Book}}, err
	case Decision:
		return Answer{Seat: Seat{Book: action.Book}}, s.takeDecision(action)
	case Nudge:
		return Answer{Seat: Seat{Book: action.Book}}, s.takeNudge(action)
	case Visit:
		return Answer{Seat: action.Seat}, nil
	case Refused:
		return Answer{Refusal: action.Refusal}, nil
	}
	return Answer{}, fmt.Errorf("unknown action %T", action)
}
