package rounds

import (
	"fmt"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

// Proposal is a command that would amend a round.
type Proposal struct {
	game.Command
	// Rates counts for a player whom the command names, and who had no bet in the round.
	Rates Rates
}

// Rates has today's denomination of each currency.
type Rates interface {
	Denomination(ledger.Currency) ledger.Denomination
}

// outcomeOf returns the outcome of a command that corrects a past round of the game g, and stores nothing.
//
// The game's own code works it out, from the stored round and the players' current balances. It runs on a new state, so
// that no hidden card is read. The table can therefore still refuse the command for what only its own state shows, such as
// a card of which the shoe has no copy left.
func outcomeOf(tx *store.Tx, g *game.Game, id store.RoundID, cmd Proposal) (game.Outcome, error) {
	book, err := tx.Book(id.Book)
	if err != nil {
		return game.Outcome{}, err
	}
	state := g.New(book.Place)
	needs := state.Needs(cmd.Command)
	if needs.Round != id.String() {
		return game.Outcome{}, game.ErrWhichRound
	}
	env, err := envOfCorrection(tx, id, needs.Player, cmd.Rates)
	if err != nil {
		return game.Outcome{}, err
	}
	event, err := state.Decide(cmd.Command, env)
	if err != nil {
		return game.Outcome{}, err
	}
	outcome, err := state.Outcome(game.Step{At: env.Now, By: cmd.Sender, Event: event})
	if err == nil && outcome.Correction == nil {
		err = fmt.Errorf("%T names the round %s and does not correct it", cmd.Move, id)
	}
	return outcome, err
}

// envOfCorrection reads a past round, and the accounts of its players and of the player whom the command names, if any.
func envOfCorrection(tx *store.Tx, id store.RoundID, named ledger.PlayerID, rates Rates) (game.Env, error) {
	past, err := tx.PastRound(id)
	if err != nil {
		return game.Env{}, err
	}
	var accounts []ledger.Account
	for _, result := range past.Results {
		accounts = append(accounts, game.AccountsOf(result.Player)...)
	}
	if named != 0 {
		found, err := tx.Players([]ledger.PlayerID{named})
		if err != nil {
			return game.Env{}, err
		}
		if len(found) == 0 {
			return game.Env{}, store.ErrUnknownPlayer(named)
		}
		accounts = append(accounts, game.AccountsOf(named)...)
	}
	sheet, err := tx.Sheet(accounts...)
	balance := func(account ledger.Account) money.Amount { return sheet.Balance(account).Amount }
	denominationOf := func(player ledger.PlayerID) ledger.Denomination {
		return rates.Denomination(sheet.Balance(ledger.Player(player)).Currency)
	}
	hasWallet := func(player ledger.PlayerID) bool { return sheet.Balance(ledger.Player(player)).HasWallet }
	return game.Env{Now: store.Now(), Past: past, Balance: balance, DenominationOf: denominationOf, HasWallet: hasWallet}, err
}
