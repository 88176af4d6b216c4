package audit

import (
	"maps"
	"slices"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

type byPlayer = map[ledger.PlayerID]money.Amount

// walletCall is what one call has moved in a player's wallet.
type walletCall struct {
	player ledger.PlayerID
	amount money.Amount
}

// walletMoves returns what an entry must have moved in each wallet: the change of the player's balance, apart from chips that were
// only put down or taken back. Undebited has the wallet players whom the entry concerns, with their undebited stakes from before it.
func walletMoves(state game.State, undebited byPlayer, transfers []ledger.Transfer) byPlayer {
	changes, moves := ledger.ChangesOfBalances(transfers), map[ledger.PlayerID]money.Amount{}
	for player, before := range undebited {
		moves[player] = changes[player] + state.Undebited(player) - before
	}
	return moves
}

func (a *audit) undebitedAmong(state game.State, players []ledger.PlayerID) map[ledger.PlayerID]money.Amount {
	undebited := map[ledger.PlayerID]money.Amount{}
	for _, player := range players {
		if a.stored.hasWallet[player] {
			undebited[player] = state.Undebited(player)
		}
	}
	return undebited
}

// checkCalls compares the calls that are counted with an entry with what it has moved in the ledger.
func (a *audit) checkCalls(state game.State, entry store.Entry, undebited byPlayer, transfers []ledger.Transfer) error {
	if len(undebited) == 0 {
		return nil
	}
	for player, before := range undebited {
		a.undebited[player] += state.Undebited(player) - before
	}
	const query = `
		SELECT entry, player_id, CASE WHEN kind = 'bet' THEN -amount ELSE amount END FROM wallet_calls
		WHERE book = ?1 AND entry BETWEEN ?2 AND ?3
		UNION ALL SELECT undone_entry, player_id, amount FROM wallet_calls
		WHERE book = ?1 AND undone_entry BETWEEN ?2 AND ?3 AND undone_entry > 0
		ORDER BY 1 LIMIT ?4`
	calls, err := a.ahead.calls.at(a.tx, entry.Book, entry.Number, query, func(c *walletCall) []any { return []any{&c.player, &c.amount} })
	unexplained := walletMoves(state, undebited, transfers)
	for _, call := range calls {
		unexplained[call.player] -= call.amount
		a.WalletCalls++
	}
	for _, player := range slices.Sorted(maps.Keys(unexplained)) {
		if unexplained[player] != 0 {
			a.found("%s, entry %d: the calls to player %d's wallet are %s off the ledger", entry.Book, entry.Number, player, unexplained[player])
		}
	}
	return err
}

// checkWalletRounds checks that each bet is followed by the right calls. It is one statement, and so is safe during play.
func (a *audit) checkWalletRounds() error {
	const query = `
		WITH bets AS (
			SELECT b.id, b.state, b.entry, b.undone_entry, b.book, b.round, b.amount, b.attempts, b.answer,
				(SELECT count(*) FROM wallet_calls WHERE bet_id = b.id AND kind = 'win') AS wins,
				(SELECT count(*) FROM wallet_calls WHERE bet_id = b.id AND kind = 'rollback') AS rollbacks
			FROM wallet_calls b WHERE kind = 'bet'
		)
		SELECT id FROM bets WHERE wins + rollbacks > 1 OR CASE
			WHEN amount = 0 THEN wins = 0
			WHEN state = 'done' AND undone_entry > 0 THEN rollbacks = 0
			WHEN state = 'done' THEN entry = 0 OR rollbacks > 0
				OR wins = 0 AND EXISTS (SELECT 1 FROM rounds WHERE rounds.book = bets.book AND number = bets.round)
			WHEN state = 'refused' THEN wins > 0 OR (entry = 0) <> (undone_entry = 0)
				OR rollbacks = 0 AND answer NOT LIKE '%LIMIT%' AND answer NOT LIKE '%MONEY' AND entry = 0 AND attempts > 0
			ELSE wins > 0
		END
		UNION ALL SELECT id FROM wallet_calls c WHERE NOT EXISTS (SELECT 1 FROM wallet_calls WHERE id = c.bet_id AND player_id = c.player_id)
		LIMIT 100`
	ids, err := store.List(a.tx, query, nil, func(id *string) []any { return []any{id} })
	for _, id := range ids {
		a.found("the wallet round of the call %s does not have the win or rollback that it must", id)
	}
	return err
}
