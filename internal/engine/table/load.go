package table

import (
	"errors"
	"log/slog"
	"slices"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/engine/step"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/store"
)

// loader is the first stage. It reads all that one batch needs, and changes nothing in the table.
//
// It reads the books first, asks their games what each request needs, and then reads each kind of row once for the whole batch.
// So the number of queries does not grow with the number of bets.
type loader struct {
	tx        *store.Tx
	log       *slog.Logger
	directory *operators.Directory
	// rebuilt has the books that were replayed from their first entry, because an earlier load found no usable snapshot.
	rebuilt map[game.Place]rebuiltBook
	recent  *recentBooks

	loaded step.Loaded
	// books has the books in memory. Its entry is nil for a book that could not be read.
	books map[game.Place]*step.Book
	// opened has those that are up to date with the settings, or that the step has been asked to bring up to date.
	opened map[*step.Book]bool

	// These are the rows that are still to be read.
	accounts []ledger.Account
	players  []ledger.PlayerID
	receipts []store.ReceiptKey
	lastBets []store.Seat
	// lastPools has pools that are among the accounts already.
	lastPools []ledger.Account
}

// newLoader takes the table's own book if that is in memory, and otherwise nil.
func (l *loop) newLoader(tx *store.Tx, table step.Table, own *step.Book, rebuilt map[game.Place]rebuiltBook) *loader {
	ld := &loader{
		tx: tx, log: l.Log, directory: l.Directory, rebuilt: rebuilt, recent: &recentBooks{},
		loaded: step.Loaded{Table: table, Calendar: tx.Calendar()},
		books:  map[game.Place]*step.Book{}, opened: map[*step.Book]bool{},
		accounts: []ledger.Account{ledger.House(table.ID), ledger.Stakes(table.ID)},
	}
	if own != nil {
		ld.books[own.Place] = own
		ld.opened[own] = true
	}
	return ld
}

// load returns the step's input for some requests, each of which is about the book at the place with the same index.
// It returns a [*noSnapshotError] if some of those books must be rebuilt first.
func (ld *loader) load(requests []request, places []game.Place) (step.Loaded, error) {
	if err := ld.readBooks(places); err != nil {
		return step.Loaded{}, err
	}
	ld.loaded.Actions = make([]step.Action, len(requests))
	for i, r := range requests {
		action, err := ld.actionOf(r, places[i])
		if _, isRefusal := refusal.Of(err); isRefusal {
			action = step.Refused{Refusal: err}
		} else if err != nil {
			return step.Loaded{}, err
		}
		ld.loaded.Actions[i] = action
	}
	if own := ld.books[game.Place{Table: ld.loaded.Table.ID}]; own != nil {
		ld.loaded.Own = own
		ld.loaded.Paused = own.State.Status().Floor.Paused
		ld.players = append(ld.players, own.State.Seated()...)
	}
	err := ld.readRows()
	return ld.loaded, err
}

// readBooks reads the books at those places that are not in memory.
func (ld *loader) readBooks(places []game.Place) error {
	var names []string
	for _, place := range places {
		if ld.books[place] == nil {
			names = append(names, store.BookName(place))
		}
	}
	marks, err := ld.tx.Bookmarks(names...)
	if err != nil {
		return err
	}
	var lacking noSnapshotError
	for _, place := range places {
		if _, tried := ld.books[place]; tried {
			continue
		}
		book, err := ld.recoverBook(place, marks[store.BookName(place)])
		ld.books[place] = book
		noSnapshot, mustRebuild := errors.AsType[*noSnapshotError](err)
		switch {
		case err == nil:
		case mustRebuild:
			lacking.books = append(lacking.books, noSnapshot.books...)
		case place.Player == 0:
			return err
		default:
			// One player's damaged book must not stop the others' games.
			ld.log.Error("a player's game cannot be read", "player", place.Player, "error", err)
		}
	}
	if len(lacking.books) > 0 {
		return &lacking
	}
	return nil
}

// actionOf turns a request into what the step must do for it, and notes the rows that this needs.
func (ld *loader) actionOf(r request, place game.Place) (step.Action, error) {
	if _, hasNewSettings := r.(*change); hasNewSettings {
		delete(ld.opened, ld.books[place])
	}
	book, err := ld.open(place, r.sender())
	if err != nil {
		return nil, err
	}
	switch r := r.(type) {
	case *commandRequest:
		return ld.commandOf(r, book)
	case *decision:
		ld.needsOf(book, game.Command{Sender: game.TheTable, Move: game.DebitsDecided{}})
		return step.Decision{Book: book, Verdicts: r.verdicts}, nil
	case nudge:
		return ld.nudgeOf(r, book)
	case tick:
		// The loop leaves out a tick that finds nothing due.
		move := book.State.Due().Move
		ld.needsOf(book, game.Command{Sender: game.TheTable, Move: move})
		return step.DueMove{Book: book, Move: move}, nil
	default:
		player, _ := r.sender().Player()
		return step.Visit{Seat: step.Seat{Book: book, Player: player}}, nil
	}
}

// open returns the book at a place. The first time that it returns a book which was just read, it has the step bring that up to date.
func (ld *loader) open(place game.Place, sender game.Sender) (*step.Book, error) {
	book := ld.books[place]
	switch {
	case book == nil:
		return nil, refusal.Unavailable("unavailable", "Your game cannot be read just now. Try again.")
	case book.Entries == 0 && place.Player != 0 && sender.Role != game.RolePlayer:
		// Only its player can start a book. A supervisor gets here by correcting a round that was never played.
		return nil, refusal.NotFound("unknown_round", "That player has not played at this table.")
	case !ld.opened[book]:
		ld.opened[book] = true
		ld.loaded.Opened = append(ld.loaded.Opened, book)
		ld.needsOf(book, game.Command{Sender: game.TheTable, Move: game.DebitsDecided{}})
		ld.needsOf(book, ld.loaded.Table.Restore())
		ld.needsOf(book, ld.loaded.Table.Configure())
		ld.needsOf(book, ld.loaded.Table.Closing(book))
	}
	return book, nil
}

// needsOf asks the game what a command needs, and notes the accounts among that.
func (ld *loader) needsOf(book *step.Book, cmd game.Command) game.Needs {
	needs := book.State.Needs(cmd)
	unnoted := needs
	// Every command at a solo table names the same pools, and sorting them out of the list later would cost more than this.
	if slices.Equal(needs.Pools, ld.lastPools) {
		unnoted.Pools = nil
	}
	ld.lastPools = needs.Pools
	ld.accounts = append(ld.accounts, unnoted.Accounts()...)
	return needs
}

func (ld *loader) commandOf(r *commandRequest, book *step.Book) (step.Action, error) {
	command := &step.Command{
		Command: game.Command{Sender: r.from, Move: r.move},
		Book:    book, ID: r.id, Digest: r.digest, Round: r.round, Queued: r.queued,
	}
	needs := ld.needsOf(book, command.Command)
	if needs.Round != "" {
		if err := ld.readPastRound(command, needs.Round); err != nil {
			return nil, err
		}
	}
	if needs.Player != 0 {
		if err := ld.findPlayer(needs.Player); err != nil {
			return nil, err
		}
	}
	ld.receipts = append(ld.receipts, command.ReceiptKey())
	if player, isPlayer := r.from.Player(); isPlayer {
		ld.accounts = append(ld.accounts, ledger.Player(player))
		ld.players = append(ld.players, player)
		if needs.LastBets {
			ld.lastBets = append(ld.lastBets, store.Seat{Book: book.Name, Player: player})
		}
	}
	return command, nil
}

// readPastRound reads the round that a correction names, and notes the accounts of those who played in it.
func (ld *loader) readPastRound(command *step.Command, round string) error {
	id := store.ParseRoundID(round)
	past, err := ld.tx.PastRound(id)
	if errors.Is(err, store.ErrNotFound) || id.Book != command.Book.Name {
		return refusal.NotFound("unknown_round", "No round %.80q has ended at this table.", round)
	}
	if err != nil {
		return err
	}
	command.Amends = id
	command.Past = past
	for _, result := range past.Results {
		ld.accounts = append(ld.accounts, game.AccountsOf(result.Player)...)
	}
	return nil
}

// findPlayer checks that a player whom a command names exists, and notes their accounts.
func (ld *loader) findPlayer(player ledger.PlayerID) error {
	_, err := ld.tx.NameOf(game.PlayerSender(player))
	if errors.Is(err, store.ErrNotFound) {
		return store.ErrUnknownPlayer(player)
	}
	ld.accounts = append(ld.accounts, game.AccountsOf(player)...)
	return err
}
