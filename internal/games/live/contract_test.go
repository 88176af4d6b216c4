package live_test

import (
	"encoding/json"
	"testing"

	"pgregory.net/rapid"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/game"
	"github.com/sabot-games/sabot/internal/game/gametest"
	"github.com/sabot-games/sabot/internal/games/live"
	"github.com/sabot-games/sabot/internal/table/tabletest"
)

type fields = map[string]any

var subject = gametest.Subject{
	Game: "baccarat",
	Settings: []string{
		`dealer = "human"`,
		"dealer = \"human\"\nburn = false\ndecks = 1\nbanker_pays = \"half-on-six\"\nopposite_bets = true",
		"decks = 1\ncut_card = 35\nside_bets_until_round = 2\nbetting_time = \"4s\"\ncard_time = \"200ms\"\nresult_time = \"1s\"",
	},
	Draw: func(t *rapid.T, sight gametest.Sight) gametest.Order {
		switch roll := gametest.Percent(t); {
		case roll < 2:
			return gametest.Order{Sender: gametest.Supervisor, Type: "void", Fields: fields{"reason": "test"}}
		case roll < 10:
			return dealerOrder(t, gametest.Pick(t, "new-shoe", "cut-card", "open", "close", "card", "discard", "confirm", "hand-over"))
		case roll < 15 || roll < 80 && sight.Phase == "betting":
			return playerOrder(t)
		}
		return dealerOrder(t, nextForDealer(t, sight))
	},
}

func TestContract(t *testing.T) { gametest.CheckContract(t, subject) }

func TestMoneySurvivesRetriesFaultsAndRestarts(t *testing.T) { tabletest.CheckMoney(t, subject) }

func playerOrder(t *rapid.T) gametest.Order {
	order := gametest.Order{
		Sender: game.PlayerSender(gametest.Pick(t, gametest.Players...)),
		Type:   gametest.Pick(t, "bet", "bet", "bet", "bet", "bet", "undo", "clear", "double", "rebet"),
	}
	if order.Type == "bet" {
		amount := func() string {
			return gametest.Pick(t, "1.00", "1.01", "5.55", "10.15", "25", "99.99", "250.00", "0.50", "-1.00")
		}
		order.Fields = fields{"bets": fields{
			gametest.Pick(t, "player", "banker", "tie"): amount(), gametest.Pick(t, baccarat.Bets()...).String(): amount(),
		}}
	}
	return order
}

func dealerOrder(t *rapid.T, kind string) gametest.Order {
	order := gametest.Order{Sender: gametest.Dealer, Type: kind}
	if kind == "card" || kind == "discard" {
		order.Fields = fields{"card": gametest.Pick(t, card.Decks(1)...)}
	}
	return order
}

func nextForDealer(t *rapid.T, sight gametest.Sight) string {
	var view live.View
	gametest.Must(t, json.Unmarshal(sight.View, &view))
	switch {
	case sight.Phase == "betting":
		return "close"
	case view.Shoe.Finished:
		return "new-shoe"
	case sight.Phase == "shuffling" || view.NextCard != "":
		return "card"
	case sight.Phase == "dealing":
		return "confirm"
	}
	return "open"
}
