package live_test

import (
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/games/baccarat/live"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/tabletest"
)

type fields = map[string]any

var subject = gametest.Subject{
	Game: "baccarat",
	Settings: []string{
		`dealer = "human"`,
		"dealer = \"human\"\nburn = false\ndecks = 1\nbanker_pays = \"half-on-six\"\nopposite_bets = true",
		"decks = 1\ncut_card = 35\nside_bets_until_round = 2\nbetting_time = \"4s\"\ncard_time = \"200ms\"\nresult_time = \"1s\"",
		"dealer = \"human\"\nburn = false\nprocedure = \"squeeze\"\naway_time = \"2s\"",
		"dealer = \"human\"\nburn = false\nprocedure = \"squeeze\"\nscanner = false",
		"dealer = \"human\"\nburn = false\nprocedure = \"six-scanner\"",
		"decks = 1\nprocedure = \"six-scanner\"\nbetting_time = \"2s\"\ncard_time = \"100ms\"\nresult_time = \"1s\"\nshuffle_time = \"1s\"",
	},
	Draw: func(t *rapid.T, sight gametest.Sight) gametest.Order {
		switch roll := gametest.Percent(t); {
		case roll < 2:
			return gametest.Order{Sender: gametest.Supervisor, Type: "void", Fields: fields{"reason": "test"}}
		case roll < 6:
			return supervisorOrder(t)
		case roll < 14:
			return dealerOrder(t, gametest.Pick(t,
				"new-shoe", "cut-card", "open", "close", "card", "discard", "confirm", "hand-over", "reveal", "take-back", "take-back",
				"discard-carried"))
		case roll < 17 || roll < 75 && sight.Phase == "betting":
			return playerOrder(t)
		}
		return dealerOrder(t, nextForDealer(t, sight))
	},
}

func TestContract(t *testing.T) { gametest.CheckContract(t, subject) }

// A faulty shoe can send anything at any time.
func TestContractWithACardReadingShoe(t *testing.T) {
	const reader = "dealer = \"human\"\nshoe_reader = \"tcp://127.0.0.1:1\"\n"
	gametest.CheckContract(t, gametest.Subject{
		Game: "baccarat", Settings: []string{reader, reader + "decks = 1\nburn = false\nprocedure = \"squeeze\"", `dealer = "human"`},
		Draw: func(t *rapid.T, sight gametest.Sight) gametest.Order {
			switch roll := gametest.Percent(t); {
			case roll < 10:
				return gametest.Order{Sender: gametest.Supervisor, Type: "release"}
			case roll < 15 || roll < 60 && sight.Phase == "dealing":
				return shoesOrder(t)
			}
			return subject.Draw(t, sight)
		},
	})
}

func shoesOrder(t *rapid.T) gametest.Order {
	kind := gametest.Pick(t, "drawn", "face", "result", "new-shoe", "cut-card", "overdrawn", "thrown-away", "frames-lost", "power-on")
	if gametest.Percent(t) < 70 {
		kind = "face"
	}
	signal := fields{"kind": kind, "at": "2040-01-01T00:00:00Z", "verdict": fields{"winner": gametest.Pick(t, "player", "banker")}}
	if kind == "drawn" || kind == "face" {
		signal["place"] = gametest.Pick(t, 1, 2, 3, 4, 5, 6, 7)
	}
	if gametest.Percent(t) < 90 {
		signal["card"] = gametest.Pick(t, card.Decks(1)...)
	}
	return gametest.Order{Sender: game.TheTable, Type: "shoe-signal", Fields: signal}
}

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

func supervisorOrder(t *rapid.T) gametest.Order {
	order := gametest.Order{Sender: gametest.Supervisor, Fields: fields{"reason": "test"}}
	order.Type = gametest.Pick(t, "correct", "correct", "correct", "void", "take-over", "hand-over")
	if strings.HasSuffix(order.Type, "over") {
		return gametest.Order{Sender: order.Sender, Type: order.Type}
	}
	order.Fields["of"] = gametest.Pick(t, "t.", "a.", "b.") + gametest.Pick(t, "1", "1", "2", "3")
	if order.Type == "correct" {
		order.Fields["player"], order.Fields["banker"] = []string{gametest.Pick(t, "9S", "8S", "7S"), "KD"}, []string{"8C", "QH"}
	}
	return order
}

func dealerOrder(t *rapid.T, kind string) gametest.Order {
	if kind == "void" {
		return gametest.Order{Sender: gametest.Supervisor, Type: kind, Fields: fields{"reason": "test"}}
	}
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
	case sight.Phase == "shuffling":
		return "card"
	case view.Next.Carried:
		// Random play cannot guess a carried card.
		return "void"
	case sight.Phase == "dealing":
		return view.Next.Command
	}
	return "open"
}
