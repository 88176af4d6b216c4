package step

import (
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/store"
)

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
