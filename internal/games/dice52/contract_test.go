package dice52_test

import (
	"cmp"
	"encoding/json"
	"testing"

	"pgregory.net/rapid"

	"github.com/sabot-games/sabot/dice52"
	"github.com/sabot-games/sabot/internal/core/game"
	dicetable "github.com/sabot-games/sabot/internal/games/dice52"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/tabletest"
)

type fields = map[string]any

var subject = gametest.Subject{
	Game: "dice52",
	Settings: []string{
		`dealer = "human"`,
		`dealer = "human"
		untouched_seven = "ride"
		board.ladder = ["4", "20"]
		board.odds_fields = [{field = 1, pays = "0.1"}, {field = 4, pays = "1"}]
		board.chip_fields = [{field = 2, pays = "0.25"}, {field = 3, pays = "0.25"}]`,
		"betting_time = \"4s\"\nbetween_throws = \"2s\"\nthrow_time = \"1s\"\nroll_time = \"100ms\"\nresult_time = \"1s\"",
	},
	Draw: func(t *rapid.T, sight gametest.Sight) gametest.Order {
		var view dicetable.View
		gametest.Must(t, json.Unmarshal(sight.View, &view))
		switch roll := gametest.Percent(t); {
		case roll < 2:
			return gametest.Order{Sender: gametest.Supervisor, Type: "void", Fields: fields{"reason": "test"}}
		case roll < 4:
			of, amount := gametest.Pick(t, "t.1", "a.1", "b.2"), gametest.Pick(t, "5.00", "-5.00", "-400.00", "450.00")
			adjustment := fields{"of": of, "player": 1, "amount": amount, "reason": "test"}
			return gametest.Order{Sender: gametest.Supervisor, Type: "adjust", Fields: adjustment}
		case roll < 8:
			return croupierOrder(t, gametest.Pick(t, "open", "close", "roll", "no-roll", "take-back", "confirm", "hand-over"))
		case roll < 15 || sight.Phase == "betting" && (roll < 65 || roll < 90 && !view.Series.Started):
			return playerOrder(t, view)
		}
		next := map[string]string{"betting": "close", "throwing": "roll", "landed": "confirm"}
		return croupierOrder(t, cmp.Or(next[sight.Phase], "open"))
	},
}

func TestContract(t *testing.T) { gametest.CheckContract(t, subject) }

func TestMoneySurvivesRetriesFaultsAndRestarts(t *testing.T) { tabletest.CheckMoney(t, subject) }

func playerOrder(t *rapid.T, view dicetable.View) gametest.Order {
	order := gametest.Order{Sender: game.PlayerSender(gametest.Pick(t, gametest.Players...))}
	amount := gametest.Pick(t, "5.00", "5.00", "7.77", "10.00", "60.00", "1.00")
	afterSeven := len(view.Latest) > 0 && view.Latest[0][0]+view.Latest[0][1] == 7
	switch roll := gametest.Percent(t); {
	case afterSeven && roll >= 85:
		order.Type = "ride"
	case roll < 10 || roll < 40 && len(view.Seats) < 2:
		order.Type, order.Fields = "sit", fields{"seat": gametest.Pick(t, 1, 2, 3, 4, 5, 6)}
	case roll < 50 && !view.Series.Started:
		order.Type, order.Fields = "bet", fields{"bets": fields{"base": "5.00", "odds-4": amount, "seven": "5.00"}}
	case roll < 70:
		often, seldom := gametest.Pick(t, "seven", "white-6"), gametest.Pick(t, dice52.SideBets()...).String()
		order.Type, order.Fields = "bet", fields{"bets": fields{often: amount, seldom: amount}}
	case roll < 77:
		order.Type, order.Fields = "take-down", fields{"bets": fields{"white-6": amount}}
	case roll < 80:
		order.Type, order.Fields = "join", fields{"bets": fields{"base": "5.00", "odds-4": amount}}
	default:
		order.Type = gametest.Pick(t, "join", "ready", "undo", "clear", "double", "rebet", "ride", "ride", "collect", "throw", "leave")
	}
	return order
}

func croupierOrder(t *rapid.T, kind string) gametest.Order {
	order := gametest.Order{Sender: gametest.Dealer, Type: kind}
	if kind == "roll" {
		order.Fields = fields{"dice": gametest.Pick(t, []int{3, 4}, []int{3, 3}, []int{1, 1}, []int{2, 6}, []int{6, 5}, []int{1, 6})}
	}
	return order
}
