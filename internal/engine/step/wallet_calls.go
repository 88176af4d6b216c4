package step

import (
	"maps"
	"slices"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

// lapseTime is how long after its table's accept_time a debit counts as forgotten, so that the outbox has the table look at it.
const lapseTime = 5 * time.Second

// walletsBefore is what a step needs to remember of a book from before an event, to work out the event's calls to wallets.
type walletsBefore struct {
	// undebited has an entry for each wallet player whom the event concerns.
	undebited map[ledger.PlayerID]money.Amount
	// standing has the debits that still await their win.
	standing map[ledger.PlayerID]game.Debit
}

func (s *step) walletsBefore(book *Book, concerned []ledger.PlayerID) (before walletsBefore) {
	for _, player := range concerned {
		if !s.hasWallet(player) {
			continue
		}
		if before.undebited == nil {
			before.undebited = map[ledger.PlayerID]money.Amount{}
		}
		before.undebited[player] = book.State.Undebited(player)
	}
	if before.undebited != nil && book.State.Status().InPlay || s.verdicts[book].Code == game.DebitAccepted {
		before.standing = book.State.Debits().ByPlayer
	}
	return before
}

// callWallets stores the calls for an event that has been applied and recorded. What a wallet must move is the change of its player's
// balance, apart from chips that have only been put down or taken back.
func (s *step) callWallets(book *Book, before walletsBefore, move game.Move, outcome *game.Outcome, transfers []ledger.Transfer) {
	if before.undebited == nil {
		return
	}
	changes := ledger.ChangesOfBalances(transfers)
	for _, player := range slices.Sorted(maps.Keys(before.undebited)) {
		placed := book.State.Undebited(player) - before.undebited[player]
		if placed != 0 {
			s.Sheet.AddUndebited(player, placed)
		}
		switch move.(type) {
		case game.DebitsDecided, game.LeaveOwing:
			// The calls of these two exist already.
			continue
		}
		due, debit := changes[player]+placed, before.standing[player]
		if verdict, isPlayed := s.verdicts[book]; isPlayed && debit.ID != "" && outcome.Ended != nil {
			s.noteStanding(debit, verdict, book.Entries, outcome.Ended.Round)
			debit.Verdict = game.DebitAccepted
			due += debit.Amount
		}
		if debit.Verdict == game.DebitAccepted && outcome.Ended != nil {
			due = s.closeRound(book, debit, outcome.Ended.Void, due)
		}
		s.addOwnRound(book, player, roundOf(book, outcome), due)
	}
}

// closeRound adds the win or the rollback for a debit that has stood. It returns what the player is due besides.
func (s *step) closeRound(book *Book, debit game.Debit, isVoid bool, due money.Amount) money.Amount {
	bet := s.betOf(book, debit)
	if !isVoid || due < debit.Amount {
		s.addFollowing(bet, store.WinCall, due)
		return 0
	}
	s.addFollowing(bet, store.RollbackCall, 0)
	s.noteBet(store.DecidedBet{ID: debit.ID, State: store.CallDone, Undone: book.Entries})
	return due - debit.Amount
}

// addOwnRound adds the calls for money that moves without a new stake. A payment is a bet of 0 and a win. A charge is a bet, whose
// win of 0 the outbox adds if it stands.
func (s *step) addOwnRound(book *Book, player ledger.PlayerID, round int64, due money.Amount) {
	if due == 0 {
		return
	}
	bet := s.betOf(book, game.Debit{Player: player, Amount: max(-due, 0), ID: s.newID()})
	bet.Round.Number = round
	bet.State = store.CallOpen
	bet.DueAt = bet.At
	calls := &s.ready.Store.Wallets.Calls
	*calls = append(*calls, bet)
	if due > 0 {
		win := s.addFollowing(bet, store.WinCall, due)
		win.State = store.CallWaiting
		win.DueAt = time.Time{}
	}
}

func roundOf(book *Book, outcome *game.Outcome) int64 {
	switch {
	case outcome.Correction != nil:
		return outcome.Correction.Round
	case outcome.Ended != nil:
		return outcome.Ended.Round
	}
	return book.State.Status().Round
}

// ask stores the bets of debits that have just been asked for.
func (s *step) ask(book *Book, asked game.DebitsAsked) {
	for _, debit := range asked.Debits {
		bet := s.betOf(book, debit)
		bet.Entry = 0
		bet.State = store.CallAsking
		bet.DueAt = bet.At.Add(s.Table.AcceptTime + lapseTime)
		s.ready.Store.Wallets.Calls = append(s.ready.Store.Wallets.Calls, bet)
	}
	s.ready.Asking[book] = &Asking{Book: book, Debits: asked.Debits}
}

// betOf returns a debit's bet, as of the book's latest entry. In a private game its round is not known until it has been played.
func (s *step) betOf(book *Book, debit game.Debit) store.WalletCall {
	bet := store.WalletCall{
		ID: debit.ID, Bet: debit.ID, Kind: store.BetCall, Player: debit.Player, Table: s.Table.ID, Round: book.Round(),
		Amount: debit.Amount, At: s.clock.Now(), Entry: book.Entries,
	}
	if book.Place.Player != 0 && book.State.Debits().AreOpen {
		bet.Round.Number = 0
	}
	return bet
}

func (s *step) addFollowing(bet store.WalletCall, kind store.CallKind, amount money.Amount) *store.WalletCall {
	call := bet.FollowedBy(kind, s.newID(), bet.At)
	if kind == store.WinCall {
		call.Amount = amount
		call.Entry = bet.Entry
	}
	calls := &s.ready.Store.Wallets.Calls
	*calls = append(*calls, call)
	return &(*calls)[len(*calls)-1]
}

func (s *step) noteStanding(debit game.Debit, verdict store.Verdict, entry, round int64) {
	s.noteBet(store.DecidedBet{
		ID: debit.ID, State: store.CallDone, Entry: entry, Round: round, Attempts: verdict.Attempts, Answer: verdict.Answer,
	})
}

func (s *step) noteBet(decided store.DecidedBet) {
	s.ready.Store.Wallets.Bets = append(s.ready.Store.Wallets.Bets, decided)
}

func (s *step) newID() string { return store.NewCallID(s.clock.Now(), s.random) }
