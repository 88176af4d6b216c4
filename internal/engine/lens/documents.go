package lens

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/games"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/money"
)

// The methods here change their argument, but never a map or a list that it refers to, since other viewers share those.

// Table converts a snapshot of a table.
func (l Lens) Table(t *wire.Table) error {
	v := l.viewer.Value()
	g, isKnown := games.Named(t.Game)
	if v.seesAmountsAsTheyAre() || !isKnown {
		return nil
	}
	viewpoint := v.viewpoint(t.ID, t.Exclusive)
	if t.Pinned != nil {
		// The limits and prizes are those of the stakes in play. The totals go by today's rate, as those of the updates will.
		viewpoint.Multiplier = t.Pinned.Multiplier
	}
	t.Jackpot = v.jackpot(t.Jackpot)
	var rulesErr, viewErr error
	t.Rules, rulesErr = game.Convert(g.Shapes.Rules, t.Rules, viewpoint)
	t.View, viewErr = convertFields(g.Shapes.View, t.View, viewpoint)
	return errors.Join(rulesErr, viewErr, convertListing(&t.Listing, viewpoint))
}

// Lobby leaves out the tables that the viewer's operator does not have, and converts the others.
func (l Lens) Lobby(lobby *wire.Lobby) error {
	v := l.viewer.Value()
	isForeign := func(listing wire.Listing) bool {
		_, err := l.Reach(listing.ID)
		return err != nil
	}
	lobby.Tables = slices.DeleteFunc(slices.Clone(lobby.Tables), isForeign)
	if !v.hasJackpot() {
		lobby.Jackpot = nil
	}
	if v.seesAmountsAsTheyAre() {
		return nil
	}
	lobby.Jackpot = v.jackpot(lobby.Jackpot)
	for i, listing := range lobby.Tables {
		if err := convertListing(&lobby.Tables[i], v.viewpoint(listing.ID, listing.Exclusive)); err != nil {
			return err
		}
	}
	return nil
}

func (v viewer) hasJackpot() bool {
	return v.Tables.HasJackpotAmong(func(spec config.Table) bool { return v.has(spec.ID, spec.Exclusive) })
}

func convertListing(listing *wire.Listing, viewpoint game.Viewpoint) (err error) {
	listing.MinBet, listing.MaxBet = viewpoint.Limit(listing.MinBet, listing.MaxBet)
	if g, isKnown := games.Named(listing.Game); isKnown {
		listing.LobbySummary, err = game.Convert(g.Shapes.LobbySummary, listing.LobbySummary, viewpoint)
	}
	return err
}

// convertFields converts some or all fields of a view.
func convertFields(shape any, fields map[string]json.RawMessage, viewpoint game.Viewpoint) (map[string]json.RawMessage, error) {
	whole, err := json.Marshal(fields)
	if err != nil {
		return nil, err
	}
	if whole, err = game.Convert(shape, whole, viewpoint); err != nil {
		return nil, err
	}
	var converted map[string]json.RawMessage
	err = json.Unmarshal(whole, &converted)
	maps.DeleteFunc(converted, func(name string, _ json.RawMessage) bool { return fields[name] == nil })
	return converted, err
}

func (v viewer) jackpot(jackpot *wire.Jackpot) *wire.Jackpot {
	if jackpot == nil {
		return nil
	}
	viewpoint := v.viewpoint("", false)
	converted := wire.Jackpot{Version: jackpot.Version, Pools: map[string]money.Amount{}, Winners: slices.Clone(jackpot.Winners)}
	for level, pool := range jackpot.Pools {
		converted.Pools[level] = viewpoint.Shown(pool)
	}
	for i, winner := range converted.Winners {
		converted.Winners[i].Mixed = winner.In(viewpoint.Denomination)
	}
	return &converted
}
