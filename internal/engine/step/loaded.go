package step

import (
	"cmp"
	"time"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/turnover"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/store"
)

// Loaded is all that a step knows: a batch's actions, and what was read from the database for them.
type Loaded struct {
	Table Table
	// Actions are carried out in this order.
	Actions []Action
	// Opened has the books that were read for this batch, as opposed to those that were in memory already. Before any action,
	// each is told of a restored backup, of the table's settings and of whether it is closed.
	Opened []*Book
	// Own is the table's own book, if it is in memory.
	Own *Book
	// Paused is the table's pause at the start of the batch. A player's own book does not hold it.
	Paused bool

	// Sheet has every account that an action can read or move.
	Sheet *ledger.Sheet
	// Players has the senders who are players, and those who have a seat in the table's own book.
	Players map[ledger.PlayerID]store.Player
	// Debtors has those of the sheet's players whose debts are to be collected. The sheet has their debt accounts too.
	Debtors map[ledger.PlayerID]bool
	// Roster has today's rates and the operators' limits. It knows every currency on the sheet.
	Roster *operators.Roster
	// Calendar says on which day of the reports a moment falls.
	Calendar turnover.Calendar
	// Receipts has the digests of those commands that were accepted before.
	Receipts map[store.ReceiptKey][]byte
	// LastBets has the previous round's bets of those who ask to repeat them.
	LastBets map[store.Seat][]game.SettledBet

	// AskerAt returns [Asking.Asker] for the book with a name, and reports whether the table is sending that book's debits.
	// WalletIsDown takes an operator's id. Both can be nil.
	AskerAt      func(book string) (store.ReceiptKey, bool)
	WalletIsDown func(operator string) bool
}

// Policy is the server's settings that hold at every table.
type Policy struct {
	// Reminder is the longest that a player can stake without acknowledging a reminder, or 0.
	Reminder time.Duration
	// Zone is where the days of the loss limits begin.
	Zone config.TimeZone
	// SecondPersonAbove is [config.Staff.SecondPersonAbove], and CollectsDebts is [config.Support.CollectDebts].
	SecondPersonAbove *game.Money
	CollectsDebts     bool
}

// PolicyOf returns the policy that a server's settings ask for.
func PolicyOf(cfg *config.Config) Policy {
	return Policy{
		Reminder: cfg.Protection.Reminder.Duration, Zone: cfg.TimeZone,
		SecondPersonAbove: cfg.Staff.SecondPersonAbove, CollectsDebts: cfg.Support.CollectDebts,
	}
}

// Table is the settings and the condition that a batch runs under.
type Table struct {
	config.Table
	Policy

	// Restores is [store.Installation.Restores].
	Restores int
	// SetAside is true while a fault keeps the table from making the move that is due.
	SetAside bool
}

// Restore returns the command that tells a book how many backups its database descends from.
func (t Table) Restore() game.Command {
	return game.Command{Sender: game.TheTable, Move: game.Restore{Restores: t.Restores}}
}

// Configure returns the command that gives a book the table's settings.
func (t Table) Configure() game.Command {
	return game.Command{Sender: game.TheTable, Move: game.Configure{Config: t.Setup.Config}}
}

// timeToFinish is how long players have to finish their private games at a table that has closed.
const timeToFinish = 5 * time.Minute

// Closing returns the command that tells a book whether its table is closed. For a player's book that is a [game.WindUp].
func (t Table) Closing(book *Book) game.Command {
	if book.Place.Player != 0 {
		return game.Command{Sender: game.TheTable, Move: game.WindUp{}}
	}
	return game.Command{Sender: game.TheTable, Move: game.SetOpen{IsOpen: !t.IsClosed()}}
}

// Book is one game state and the length of its journal. Every table has a book of its own, whose place has no player.
// A solo table has one more for each player.
type Book struct {
	Name    string
	Place   game.Place
	State   game.State
	Entries int64
	// Rebuilt is set if the state was replayed from the journal's first entry. The step that opens the book then takes a snapshot.
	Rebuilt bool
	// largeSnapshotAt is the entry of the latest snapshot if that was large and this process has taken it, and otherwise 0.
	largeSnapshotAt int64
}

// NewBook returns the book at a place, as it is before its first entry.
func NewBook(g *game.Game, place game.Place) *Book {
	return &Book{Name: store.BookName(place), Place: place, State: g.New(place)}
}

// Round returns the id of the book's current round.
func (b *Book) Round() store.RoundID {
	return store.RoundID{Book: b.Name, Number: b.State.Status().Round}
}

// Action is what one request asks of the step: a [*Command], a [DueMove], a [Visit], a [Refused], a [Decision] or a [Nudge].
type Action interface{ isAction() }

// Command is a move that a person has sent.
type Command struct {
	game.Command

	Book *Book
	// ID is the idempotency key, and Digest identifies the contents that it was sent with.
	ID     string
	Digest []byte
	// Round is the round that the sender means the command for.
	Round store.RoundID
	// Queued is when the command joined the table's queue, on the monotonic clock.
	Queued time.Time

	// Amends names the round that a correction is about, and Past is that round. Both are zero for any other command.
	Amends store.RoundID
	Past   *game.PastRound
}

// ReceiptKey returns the scope of the command's id. A correction is filed under the round that it amends and not under the round
// in play, so that a retry which names a newer round does not pay again.
func (c *Command) ReceiptKey() store.ReceiptKey {
	round := cmp.Or(c.Amends, c.Round)
	return store.ReceiptKey{Book: round.Book, Round: round.Number, Sender: c.Sender.Key(), ID: c.ID}
}

// DueMove is a move that the table makes by itself, such as the close of betting.
type DueMove struct {
	Book *Book
	Move game.Move
}

// Visit changes nothing. It stands for a request that only needs its book to be open and up to date.
type Visit struct{ Seat Seat }

// Refused stands for a request that the load has already found to be impossible, such as a correction of an unknown round.
type Refused struct{ Refusal error }

func (*Command) isAction() {}
func (DueMove) isAction()  {}
func (Visit) isAction()    {}
func (Refused) isAction()  {}
