package history

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

const (
	mostPlayersShown = 100
	mostDebtsShown   = 1000
)

// Incidents returns a page of a table's log.
func Incidents(tx *store.Tx, table string, page Page) (wire.Incidents, error) {
	lines, err := tx.Incidents(table, page.Cursor.line, page.Limit+1)
	log := wire.Incidents{Incidents: []wire.Incident{}}
	lines, log.Next = cut(page, lines, func(i store.Incident) int64 { return i.ID })
	for _, i := range lines {
		round := store.RoundID{Book: i.Book, Number: i.Round}.String()
		line := wire.Incident{Sums: i.Sums, At: i.At, By: i.Staff, Kind: i.Kind, Round: round, Reason: i.Reason}
		if i.Player != 0 {
			line.Player, line.Nickname, line.Tag = int64(i.Player), i.Nickname, i.Player.Tag()
		}
		log.Incidents = append(log.Incidents, line)
	}
	return log, err
}

// Debts returns who owes what, the largest first.
func Debts(tx *store.Tx) (wire.Debts, error) {
	stored, err := tx.Debts(mostDebtsShown)
	debts := wire.Debts{Debts: []wire.Debt{}}
	for _, debt := range stored {
		debts.Debts = append(debts.Debts, wire.Debt{
			Player: int64(debt.Player), Nickname: debt.Nickname, Tag: debt.Player.Tag(), Amount: debt.Amount,
		})
	}
	return debts, err
}

// Players returns those who played a round at a shared table as it was last corrected, the largest return first.
// Without losersToo it has only those with a winning bet.
func Players(tx *store.Tx, id string, losersToo bool) (wire.RoundPlayers, error) {
	list := wire.RoundPlayers{Players: []wire.RoundPlayer{}}
	if _, err := Round(tx, id, 0, losersToo); err != nil {
		return list, err
	}
	results, err := lastResults(tx, store.ParseRoundID(id))
	for _, result := range results {
		if losersToo || slices.ContainsFunc(result.Bets, func(bet game.SettledBet) bool { return bet.Returned > bet.Stake }) {
			staked, returned := game.Totals(result.Bets)
			list.Players = append(list.Players, wire.RoundPlayer{
				Player: int64(result.Player), Tag: result.Player.Tag(), Staked: staked, Returned: returned,
			})
		}
	}
	slices.SortStableFunc(list.Players, func(a, b wire.RoundPlayer) int { return cmp.Compare(b.Returned, a.Returned) })
	list.Count, list.Players = len(list.Players), list.Players[:min(len(list.Players), mostPlayersShown)]
	for i := 0; i < len(list.Players) && err == nil; i++ {
		list.Players[i].Nickname, err = tx.NameOf(game.PlayerSender(ledger.PlayerID(list.Players[i].Player)))
	}
	return list, err
}

// lastResults returns the players' bets as the round's latest correction settled them, or else as they were first paid.
func lastResults(tx *store.Tx, id store.RoundID) ([]store.Result, error) {
	corrections, err := tx.Corrections(id)
	if err != nil {
		return nil, err
	}
	corrections = slices.DeleteFunc(corrections, func(c store.Correction) bool { return !c.HasRecord() })
	if len(corrections) == 0 {
		return tx.Results(id, 0)
	}
	results, err := tx.Results(id, corrections[len(corrections)-1].Entry)
	for i := 0; i < len(results) && err == nil; i++ {
		var change game.Change
		err = json.Unmarshal(results[i].Detail, &change)
		results[i].Bets = change.Bets
	}
	return results, err
}
