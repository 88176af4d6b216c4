package game

import (
	"encoding/json"
	"reflect"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// Tariff is the terms on which one player stakes at a table. The zero value leaves the table's settings as they are.
// An event that places a stake carries it, so that a replay needs no rates.
type Tariff struct {
	ledger.Denomination
	Bounds
	// HasWallet is true if the stake must be debited from the player's operator.
	HasWallet bool `json:"wallet,omitempty"`
}

// Bounds narrow a table's limits for a group of players. Like the limits, they are multiplied by the currency's multiplier.
// An amount of 0 sets no bound.
type Bounds struct {
	MinBet money.Amount `json:"min_bet,omitempty"`
	MaxBet money.Amount `json:"max_bet,omitempty"`
}

// Limit returns the least and the most that the player can stake on a bet with those limits, in their currency. The bounds never take
// either outside the table's own limits, so a fixed stake stays fixed.
func (t Tariff) Limit(least, most money.Amount) (playersLeast, playersMost money.Amount) {
	if t.MaxBet > 0 {
		most = max(min(most, t.MaxBet), least)
	}
	least = t.Ceil(t.Scale(min(max(least, t.MinBet), most)))
	return least, max(t.Floor(t.Scale(most)), least)
}

// Pinner is a state in which stakes can stand while a rate or a multiplier changes.
type Pinner interface {
	// Pinned returns the denomination of what a player has in play. It reports false if they have nothing in play.
	Pinned(ledger.PlayerID) (ledger.Denomination, bool)
}

// TariffAt returns the tariff for a new stake by the sender. While they have anything in play, a new stake keeps its denomination.
func (env Env) TariffAt(state Pinner) Tariff {
	tariff := env.Tariff
	if pinned, isPinned := state.Pinned(env.Player()); isPinned {
		tariff.Denomination = pinned
	}
	return tariff
}

// Viewpoint is whom a document is converted for.
type Viewpoint struct {
	Tariff
	// Heaviest is [Env.Heaviest].
	Heaviest ledger.Denomination
}

// Converter is a pointer to a game's rules, view or lobby summary that has amounts which everyone is shown. A game makes those
// documents once, in the base currency. They are then converted for each kind of viewer.
type Converter interface {
	// Convert changes the amounts in place. It is called on a copy that was decoded from JSON, and in which any field can be missing.
	Convert(Viewpoint)
}

// Convert returns a document of one of a game's [Shapes] as it looks from a viewpoint.
func Convert(shape any, document json.RawMessage, viewpoint Viewpoint) (json.RawMessage, error) {
	if shape == nil || len(document) == 0 {
		return document, nil
	}
	decoded, hasAmounts := reflect.TypeAssert[Converter](reflect.New(reflect.TypeOf(shape)))
	if !hasAmounts {
		return document, nil
	}
	if err := json.Unmarshal(document, decoded); err != nil {
		return nil, err
	}
	decoded.Convert(viewpoint)
	return json.Marshal(decoded)
}

// Shown returns an amount of the base currency, such as a pool, in the viewer's currency.
func (v Viewpoint) Shown(value money.Amount) money.Amount { return v.Floor(v.Buys(value)) }
