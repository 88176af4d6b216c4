package history

import (
	"cmp"
	"slices"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

const mostPlayersShown = 100

// Players lists those who played a round, as it was last corrected, with the largest return first. Staff who see all players
// get all of them. Anyone else gets only those with a winning bet, and only at a shared table.
func Players(tx *store.Tx, id string, seesAllPlayers bool) (wire.RoundPlayers, error) {
	if _, err := Round(tx, id, 0, seesAllPlayers); err != nil {
		return wire.RoundPlayers{}, err
	}
	results, err := latestResults(tx, store.ParseRoundID(id))
	if err != nil {
		return wire.RoundPlayers{}, err
	}
	players := []wire.RoundPlayer{}
	for _, result := range results {
		if seesAllPlayers || slices.ContainsFunc(result.Bets, hasWon) {
			staked, returned := game.Totals(result.Bets)
			players = append(players, wire.RoundPlayer{
				Player: int64(result.Player), Tag: result.Player.Tag(), Staked: staked, Returned: returned, Denomination: result.Denomination,
			})
		}
	}
	slices.SortStableFunc(players, func(a, b wire.RoundPlayer) int {
		return cmp.Compare(b.Denomination.Value(b.Returned), a.Denomination.Value(a.Returned))
	})
	shown := players[:min(len(players), mostPlayersShown)]
	nicknames, err := Nicknames(tx, shown, func(p wire.RoundPlayer) ledger.PlayerID { return ledger.PlayerID(p.Player) })
	if err != nil {
		return wire.RoundPlayers{}, err
	}
	for i := range shown {
		shown[i].Nickname = nicknames[i]
	}
	return wire.RoundPlayers{Count: len(players), Players: shown}, nil
}

func hasWon(bet game.SettledBet) bool { return bet.Returned > bet.Stake }

// latestResults returns the players' bets as the round's latest correction settled them, or else as they were first paid.
func latestResults(tx *store.Tx, id store.RoundID) ([]store.Result, error) {
	corrections, err := tx.Corrections(id)
	if err != nil {
		return nil, err
	}
	var latest int64
	for _, correction := range corrections {
		if correction.HasRecord() {
			latest = correction.Entry
		}
	}
	return tx.SettledResults(id, latest)
}

// Nicknames returns the current nickname of each row's player, in the order of the rows. It is empty for an unknown player.
// Records name a player by number only, so every list that shows nicknames looks them up.
func Nicknames[Row any](tx *store.Tx, rows []Row, playerOf func(Row) ledger.PlayerID) ([]string, error) {
	players, err := playersOf(tx, rows, playerOf)
	nicknames := make([]string, len(rows))
	for i, row := range rows {
		nicknames[i] = players[playerOf(row)].Nickname
	}
	return nicknames, err
}

func playersOf[Row any](tx *store.Tx, rows []Row, playerOf func(Row) ledger.PlayerID) (map[ledger.PlayerID]store.Player, error) {
	ids := make([]ledger.PlayerID, len(rows))
	for i, row := range rows {
		ids[i] = playerOf(row)
	}
	return tx.Players(ids)
}
