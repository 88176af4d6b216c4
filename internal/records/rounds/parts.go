package rounds

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/records/history"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

// Parts is the players' side of a round.
type Parts struct {
	// Stakes and Payouts are the sums over all players, as the round was first paid. They are in the base currency.
	Stakes, Payouts money.Amount
	// Selected has the parts that were asked for, in the order of the players' numbers.
	Selected []Part
}

// Part is one player's part in a round. For a player who only had an adjustment, Result has nothing but their purse.
type Part struct {
	store.Result

	Nickname string
	Actions  []Action
	// Difference is what all amendments together have paid the player. It is negative if they took money back.
	Difference money.Amount
}

// Action is a command that the table accepted from a player. A game that keeps them lists them under "actions" in a result's detail.
type Action struct {
	At      time.Time
	Command string
	Bets    map[string]string
}

// Selection says which players' parts to return.
type Selection struct {
	// From is the lowest player's number to include.
	From ledger.PlayerID
	// Only is one player's number as it was typed, or empty for all players.
	Only  string
	Limit int
}

func (s Selection) includes(player ledger.PlayerID) bool {
	return player >= s.From && (s.Only == "" || s.Only == fmt.Sprint(player))
}

// PartsOf returns the sums of a round, and the parts of the selected players.
func PartsOf(tx *store.Tx, id store.RoundID, selection Selection) (Parts, error) {
	results, err := tx.Results(id, 0)
	if err != nil {
		return Parts{}, err
	}
	changes, err := allChanges(tx, id)
	if err != nil {
		return Parts{}, err
	}
	parts := newParts(results, changes, selection)
	nicknames, err := history.Nicknames(tx, parts.Selected, func(p Part) ledger.PlayerID { return p.Player })
	for i := range parts.Selected {
		parts.Selected[i].Nickname = nicknames[i]
	}
	return parts, err
}

func newParts(results []store.Result, changes []game.Change, selection Selection) Parts {
	var parts Parts
	byPlayer := map[ledger.PlayerID]Part{}
	for _, result := range results {
		staked, returned := game.Totals(result.Bets)
		parts.Stakes += result.Value(staked)
		parts.Payouts += result.Value(returned)
		byPlayer[result.Player] = Part{Result: result}
	}
	for _, change := range changes {
		part := byPlayer[change.Player]
		part.Purse = change.Purse()
		part.Difference += change.Difference
		byPlayer[change.Player] = part
	}
	for _, player := range slices.Sorted(maps.Keys(byPlayer)) {
		if selection.includes(player) && len(parts.Selected) < selection.Limit {
			part := byPlayer[player]
			part.Actions = actionsIn(part.Detail)
			parts.Selected = append(parts.Selected, part)
		}
	}
	return parts
}

func actionsIn(detail json.RawMessage) []Action {
	var decoded struct{ Actions []Action }
	_ = json.Unmarshal(detail, &decoded) // A detail of another shape, or none, has no actions to show.
	return decoded.Actions
}
