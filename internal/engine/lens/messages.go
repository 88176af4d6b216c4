package lens

import (
	"bytes"
	"encoding/json"
	"errors"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
)

// adaptedKinds are the types of the messages that a lens may have to change. Every other one is about its reader alone, or has no amount.
var adaptedKinds = []string{"table", "update", "jackpot", "chat", "lobby", "listings"}

// kindOf returns the type of a message that may have to be changed, or "". An encoded message starts with its type.
func kindOf(message []byte) string {
	rest, _ := bytes.CutPrefix(message, []byte(`{"type":"`))
	kind, _, _ := bytes.Cut(rest, []byte(`"`))
	for _, adapted := range adaptedKinds {
		if string(kind) == adapted {
			return adapted
		}
	}
	return ""
}

// See implements [feed.Lens]. It withholds a message that it cannot convert, since that would show amounts in the wrong currency.
func (l Lens) See(topic string, note feed.Note) []byte {
	v, kind := l.viewer.Value(), kindOf(note.Here)
	if kind == "" || v.isStudio() || v.seesAmountsAsTheyAre() && !v.Tables.HasExclusive() {
		return note.Here
	}
	var message wire.Message
	err := json.Unmarshal(note.Here, &message)
	isSeen := false
	if err == nil && topic == feed.Lobby {
		isSeen, err = l.adaptInLobby(&message)
	} else if err == nil {
		isSeen, err = l.adaptAtTable(&message, topic, note.Speaker)
	}
	if err != nil {
		v.Log.Error("a message could not be converted for its reader", "type", kind, "table", topic, "error", err)
	}
	if err != nil || !isSeen {
		return nil
	}
	return message.Encode()
}

func (l Lens) adaptInLobby(message *wire.Message) (isSeen bool, err error) {
	v := l.viewer.Value()
	switch {
	case message.Lobby != nil:
		return true, l.Lobby(message.Lobby)
	case message.Jackpot != nil:
		message.Jackpot = v.jackpot(message.Jackpot)
		return v.hasJackpot(), nil
	}
	for id, changes := range message.Listings {
		t, unreachable := l.Reach(id)
		if unreachable != nil {
			delete(message.Listings, id)
			continue
		}
		if err := convertChanges(changes, t.Spec().Game.Name, v.viewpoint(id, t.Spec().Exclusive)); err != nil {
			return false, err
		}
	}
	return len(message.Listings) > 0, nil
}

// convertChanges converts the changed fields of a listing in place. The lobby sends the two limits together.
func convertChanges(changes wire.ListingChanges, gameName string, viewpoint game.Viewpoint) error {
	listing := wire.Listing{Game: gameName, LobbySummary: changes["glance"]}
	var limitsErr error
	hasLimits := changes["min_bet"] != nil
	if hasLimits {
		limitsErr = errors.Join(json.Unmarshal(changes["min_bet"], &listing.MinBet), json.Unmarshal(changes["max_bet"], &listing.MaxBet))
	}
	err := errors.Join(limitsErr, convertListing(&listing, viewpoint))
	if hasLimits {
		changes["min_bet"] = wire.AppendText(nil, listing.MinBet.String())
		changes["max_bet"] = wire.AppendText(nil, listing.MaxBet.String())
	}
	if changes["glance"] != nil {
		changes["glance"] = listing.LobbySummary
	}
	return err
}

func (l Lens) adaptAtTable(message *wire.Message, id, speaker string) (isSeen bool, err error) {
	v := l.viewer.Value()
	t, unreachable := l.Reach(id)
	switch {
	case unreachable != nil:
		return false, nil //nolint:nilerr // The viewer has just lost the table, and is about to be dropped from it.
	case message.Table != nil:
		return true, l.Table(message.Table)
	case message.Update != nil:
		return true, convertUpdate(message.Update, t.Spec().Game.Shapes, v.viewpoint(id, t.Spec().Exclusive))
	case message.Chat != nil:
		*message.Chat, isSeen = l.Hear(*message.Chat, speaker)
		return isSeen, nil
	}
	message.Jackpot = v.jackpot(message.Jackpot)
	return true, nil
}

func convertUpdate(update *wire.Update, shapes game.Shapes, viewpoint game.Viewpoint) error {
	if update.Name != nil {
		update.MinBet, update.MaxBet = viewpoint.Limit(update.MinBet, update.MaxBet)
	}
	if winners := update.Winners; winners != nil {
		winners.Mixed = winners.In(viewpoint.Denomination)
		for i, winner := range winners.Top {
			winners.Top[i].Mixed = winner.In(viewpoint.Denomination)
		}
	}
	var rulesErr, viewErr error
	update.Rules, rulesErr = game.Convert(shapes.Rules, update.Rules, viewpoint)
	update.Changes, viewErr = convertFields(shapes.View, update.Changes, viewpoint)
	return errors.Join(rulesErr, viewErr)
}
