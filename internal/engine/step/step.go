// Package step is the second of a table's four stages: load, step, commit and publish. It takes a batch of actions through the
// game, player protection and the ledger, and says what to store, whom to tell and what to answer.
//
// A step has no database, network or goroutine, and is handed its clock and its random numbers. The same input therefore always
// gives the same result.
package step

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/turnover"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

// ErrSetAside refuses a command that a table cannot carry out while it is set aside.
var ErrSetAside = refusal.Conflict("table_set_aside", "A fault has stopped this table, so it did nothing. Stakes on it stand.")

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
		if answer.Waits = errors.Is(err, errWaits); answer.Waits {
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

// command carries a command out at most once. It looks for a receipt before it checks the round, so that a retry succeeds however
// late it comes.
func (s *step) command(c *Command, key store.ReceiptKey) error {
	if verdict, hasWaited := s.verdicts[c.Book]; hasWaited {
		return s.keepReceipt(c, key, s.playDebited(c, verdict))
	}
	if s.mustWait(c, key) {
		return errWaits
	}
	if digest, seen := s.Receipts[key]; seen && key.Book == c.Book.Name {
		if !bytes.Equal(digest, c.Digest) {
			return wire.IDReused()
		}
		return nil
	}
	// A correction names the round that it amends, so its sender need not know which round is in play.
	if c.Past == nil && c.Round != c.Book.Round() {
		return refusal.Conflict("wrong_round", "The command is for another round: the table is at %s.", c.Book.Round())
	}
	if s.cameAfterFailingMove(c) {
		return ErrSetAside
	}
	askedBefore := s.ready.Asking[c.Book]
	err := s.carryOut(c.Book, c.Command, c.Past)
	asking := s.ready.Asking[c.Book]
	if err != nil || asking == askedBefore {
		return s.keepReceipt(c, key, err)
	}
	asking.Asker = key
	// A close has been made, whatever the wallets say. A private game's stake has not.
	if c.Book.Place.Player == 0 {
		err = s.keepReceipt(c, key, nil)
	}
	return cmp.Or(err, errWaits)
}

// keepReceipt stores a command's receipt, unless carrying it out has ended in an error. It returns that error.
func (s *step) keepReceipt(c *Command, key store.ReceiptKey, err error) error {
	if err != nil {
		return err
	}
	s.Receipts[key] = c.Digest
	s.ready.Store.Receipts = append(s.ready.Store.Receipts, store.Receipt{ReceiptKey: key, Digest: c.Digest})
	return nil
}

// cameAfterFailingMove reports whether a player sent a command after the move that keeps failing was due. Such commands are
// refused, since a close that cannot be stored would otherwise leave betting open.
func (s *step) cameAfterFailingMove(c *Command) bool {
	_, isPlayer := c.Sender.Player()
	return isPlayer && s.Table.SetAside && s.clock.DueBy(c.Book.State, c.Queued) != nil
}

func (s *step) envOf(book *Book, sender game.Sender, past *game.PastRound) game.Env {
	player, _ := sender.Player()
	env := game.Env{
		Now: s.clock.Now(), Random: s.random, Balance: s.balance,
		LastBets: s.LastBets[store.Seat{Book: book.Name, Player: player}],
		Past:     past, Paused: s.Paused, Closed: s.Table.IsClosed(),
		Tariff: s.Roster.Tariff(s.Players[player].Home, s.Table.ID), DenominationOf: s.denominationOf, Heaviest: s.heaviest,
		HasWallet: s.hasWallet, NewID: s.newID, IsDebited: s.verdicts[book].Code == game.DebitAccepted,
	}
	env.Tariff.HasWallet = s.hasWallet(player)
	return env
}

// carryOut takes a move through the game and the ledger. A refusal from either leaves everything as it was.
func (s *step) carryOut(book *Book, cmd game.Command, past *game.PastRound) error {
	env := s.envOf(book, cmd.Sender, past)
	event, err := book.State.Decide(cmd, env)
	if err != nil || event == nil {
		return err
	}
	happened := game.Step{At: env.Now, By: cmd.Sender, Event: event}
	if asked, asks := event.(game.DebitsAsked); asks && book.Place.Player != 0 {
		if err := s.admitPrivateDebit(book, asked); err != nil {
			return err
		}
		// The player's command gets its entry and its receipt only when it is played.
		happened.By = game.TheTable
	}
	outcome, err := book.State.Outcome(happened)
	if err != nil {
		return err
	}
	if err := s.checkSecondPerson(cmd.Sender, &outcome); err != nil {
		return err
	}
	transfers, err := s.moveMoney(book, happened, &outcome)
	if err != nil {
		return err
	}

	concerned := outcome.Concerns(cmd.Sender)
	wallets := s.walletsBefore(book, concerned)
	s.apply(book, happened, concerned)
	if err := s.record(book, happened, &outcome, transfers); err != nil {
		return err
	}
	if asked, asks := event.(game.DebitsAsked); asks {
		s.ask(book, asked)
	}
	s.callWallets(book, wallets, cmd.Move, &outcome, transfers)
	return s.collectDebts(book, outcome.Ended)
}

// apply changes a book's state, and notes whom that concerns.
func (s *step) apply(book *Book, happened game.Step, concerned []ledger.PlayerID) {
	before := book.State.Status()
	outdated := s.pinnedToOldMultiplier(book, concerned)
	book.State.Apply(happened)
	s.restartUnpinned(book, outdated)
	after := book.State.Status()
	if after.Round != before.Round && !book.hasFreshLargeSnapshot() {
		s.write(book).needsSnapshot = true
	}
	if happened.By.Role != game.RolePlayer || after.Round != before.Round || after.Phase != before.Phase {
		s.ready.Tell.Urgent = true
	}
	if book.Place.Player == 0 {
		s.Paused = after.Floor.Paused
	}
	s.tellPlayers(book, concerned)
}

func (s *step) tellPlayers(book *Book, players []ledger.PlayerID) {
	for _, player := range players {
		if seat := (Seat{book, player}); !s.told[seat] {
			s.told[seat] = true
			s.ready.Tell.Seats = append(s.ready.Tell.Seats, seat)
		}
	}
}
