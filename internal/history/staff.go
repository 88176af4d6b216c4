package history

import (
	"cmp"
	"slices"

	"github.com/sabot-games/sabot/internal/game"
	"github.com/sabot-games/sabot/internal/ledger"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/wire"
)

const (
	mostPlayersShown = 100
	mostDebtsShown   = 1000
)

// Incidents returns a page of a table's log.
func Incidents(tx *store.Tx, table string, page Page) (wire.Incidents, error) {
	lines, err := tx.Incidents(table, page.Cursor, page.Limit+1)
	log := wire.Incidents{Incidents: []wire.Incident{}}
	lines, log.Next = cut(page, lines, func(i store.Incident) int64 { return i.ID })
	for _, i := range lines {
		round := store.RoundID{Book: i.Book, Number: i.Round}.String()
		log.Incidents = append(log.Incidents, wire.Incident{Sums: i.Sums, At: i.At, By: i.Staff, Kind: i.Kind, Round: round, Reason: i.Reason})
	}
	return log, err
}

// Debts returns who owes what, the largest first.
func Debts(tx *store.Tx) (wire.Debts, error) {
	stored, err := tx.Debts(mostDebtsShown)
	debts := wire.Debts{Debts: []wire.Debt{}}
	for _, debt := range stored {
		debts.Debts = append(debts.Debts, wire.Debt{Player: int64(debt.Player), Nickname: debt.Nickname, Amount: debt.Amount})
	}
	return debts, err
}

// Players returns those who played a round at a shared table as it was first paid, the largest return first.
// Without losersToo it has only those with a winning bet.
func Players(tx *store.Tx, id string, losersToo bool) (wire.RoundPlayers, error) {
	list := wire.RoundPlayers{Players: []wire.RoundPlayer{}}
	if _, err := Round(tx, id, 0, losersToo); err != nil {
		return list, err
	}
	results, err := tx.Results(store.ParseRoundID(id), 0)
	for _, result := range results {
		if losersToo || slices.ContainsFunc(result.Bets, func(bet game.SettledBet) bool { return bet.Returned > bet.Stake }) {
			staked, returned := game.Totals(result.Bets)
			list.Players = append(list.Players, wire.RoundPlayer{Player: int64(result.Player), Staked: staked, Returned: returned})
		}
	}
	slices.SortStableFunc(list.Players, func(a, b wire.RoundPlayer) int { return cmp.Compare(b.Returned, a.Returned) })
	list.Count, list.Players = len(list.Players), list.Players[:min(len(list.Players), mostPlayersShown)]
	for i := 0; i < len(list.Players) && err == nil; i++ {
		list.Players[i].Nickname, err = tx.NameOf(game.PlayerSender(ledger.PlayerID(list.Players[i].Player)))
	}
	return list, err
}
