package table

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/store"
)

func (b *batch) placeOf(r *request) game.Place {
	place := game.Place{Table: b.table.spec.ID}
	if !b.table.spec.Game.Private {
		return place
	}
	// A supervisor's correction goes to the state whose round it names.
	if place.Player, _ = r.sender.Player(); place.Player == 0 && r.command != nil && r.command.first {
		place.Player = b.ownerOf(r)
	}
	return place
}

// ownerOf returns the player whose private round a command corrects, or 0.
func (b *batch) ownerOf(r *request) ledger.PlayerID {
	place := game.Place{Table: b.table.spec.ID}
	needs := b.table.spec.Game.New(place).Needs(game.Command{Sender: r.sender, Move: r.command.move})
	number, isHere := strings.CutPrefix(store.ParseRoundID(needs.Round).Book, place.Table+".")
	if player, err := strconv.ParseInt(number, 10, 64); isHere && err == nil && player > 0 {
		return ledger.PlayerID(player)
	}
	return 0
}

func (b *batch) bookOf(r *request) *book { return b.books[b.placeOf(r)] }

// commandOf returns what a request asks of the game, and false for a look or a tick with nothing due.
func (b *batch) commandOf(r *request) (game.Command, bool) {
	switch {
	case r.isRefused():
	case r.command != nil:
		return game.Command{Sender: r.sender, Move: r.command.move}, true
	case r.isTick():
		move := b.table.clock.dueBy(b.bookOf(r).state, r.queued)
		return game.Command{Sender: r.sender, Move: move}, move != nil
	}
	return game.Command{}, false
}

func (b *batch) configure() game.Command {
	return game.Command{Sender: game.TheTable, Move: game.Configure{Config: b.table.spec.Setup.Config}}
}

func (b *batch) restore() game.Command {
	return game.Command{Sender: game.TheTable, Move: game.Restore{Restores: b.table.Restores}}
}

// readBooks reads the books that the batch needs and that are not in memory, and returns them.
func (b *batch) readBooks(tx *store.Tx) (fresh []*book, err error) {
	var names []string
	for _, r := range b.requests {
		if b.bookOf(r) == nil {
			names = append(names, store.BookName(b.placeOf(r)))
		}
	}
	marks, err := tx.Bookmarks(names...)
	if err != nil {
		return nil, err
	}
	for _, r := range b.requests {
		if b.bookOf(r) != nil {
			continue
		}
		place := b.placeOf(r)
		switch book, err := readBook(tx, b.table.spec.Game, place, marks[store.BookName(place)]); {
		case err == nil && book.entries == 0 && place.Player != 0 && r.sender.Role != game.RolePlayer:
			r.refused = refusal.NotFound("unknown_round", "That player has not played at this table.")
		case err == nil:
			b.books[place], fresh = book, append(fresh, book)
		case place.Player == 0:
			return nil, err
		default:
			// One player's damaged book must not stop the others' games.
			b.table.Log.Error("a player's game cannot be read", "player", place.Player, "error", err)
			r.refused = refusal.Unavailable("unavailable", "Your game cannot be read just now. Try again.")
		}
	}
	return fresh, nil
}

// readNeeds reads the accounts, players, receipts and last bets for the whole batch before any command runs.
func (b *batch) readNeeds(tx *store.Tx, fresh []*book) (err error) {
	accounts := []ledger.Account{ledger.House(b.table.spec.ID), ledger.Stakes(b.table.spec.ID)}
	keys := make([]store.ReceiptKey, 0, len(b.requests))
	var players []ledger.PlayerID
	var rebetting []store.Seat
	for _, book := range fresh {
		accounts = slices.Concat(accounts, book.state.Needs(b.restore()).Accounts, book.state.Needs(b.configure()).Accounts)
	}
	for _, r := range b.requests {
		cmd, isCommand := b.commandOf(r)
		if !isCommand {
			continue
		}
		book := b.bookOf(r)
		needs := book.state.Needs(cmd)
		named, err := b.readNamed(tx, r, needs)
		if err != nil {
			return err
		}
		accounts = append(append(accounts, needs.Accounts...), named...)
		if r.command != nil {
			keys = append(keys, r.receiptKey())
		}
		if player, isPlayer := r.sender.Player(); isPlayer {
			accounts, players = append(accounts, ledger.Player(player)), append(players, player)
			if needs.LastBets {
				rebetting = append(rebetting, store.Seat{Book: book.name, Player: player})
			}
		}
	}
	if b.receipts, err = tx.Receipts(keys); err != nil {
		return err
	}
	if b.lastBets, err = tx.LastBets(rebetting); err != nil {
		return err
	}
	if b.writes.Sheet, err = tx.Sheet(accounts...); err != nil {
		return err
	}
	// Only now that their accounts are locked do the players stay as they are read.
	b.players, err = tx.Players(players)
	return err
}

// readNamed reads the round and the player that a correction names, and returns the accounts that it may move.
func (b *batch) readNamed(tx *store.Tx, r *request, needs game.Needs) (accounts []ledger.Account, err error) {
	if needs.Player != 0 {
		if _, err := tx.NameOf(game.PlayerSender(needs.Player)); errors.Is(err, store.ErrNotFound) {
			r.refused = refusal.NotFound("unknown_player", "There is no player %d.", needs.Player)
		} else if err != nil {
			return nil, err
		}
		accounts = game.AccountsOf(needs.Player)
	}
	if needs.Round == "" {
		return accounts, nil
	}
	id := store.ParseRoundID(needs.Round)
	if r.past, err = tx.PastRound(id); errors.Is(err, store.ErrNotFound) || id.Book != b.bookOf(r).name {
		r.refused = refusal.NotFound("unknown_round", "No round %.80q has ended at this table.", needs.Round)
		return nil, nil
	}
	r.amends = id
	for _, result := range r.past.Results {
		accounts = append(accounts, game.AccountsOf(result.Player)...)
	}
	return accounts, err
}
