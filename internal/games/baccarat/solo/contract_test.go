package solo_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/tabletest"
)

type fields = map[string]any

const (
	noStarts = "starts = { clubs = 0, diamonds = 0, hearts = 0, spades = 0 }"
	// everyRound makes each deal start a bonus.
	everyRound = "[jackpot]\nstake_per_bonus = \"1\"\n" + noStarts
)

var p1 = game.PlayerSender(1)

func order(sender game.Sender, kind, field string, value any) gametest.Order {
	return gametest.Order{Sender: sender, Type: kind, Fields: fields{field: value}}
}

func subject(players ...ledger.PlayerID) gametest.Subject {
	return gametest.Subject{
		Game: "solo-baccarat",
		Settings: []string{
			"", "decks = 1\ncut_card = 35\n" + everyRound,
			"decks = 1\n[jackpot]\nstake_per_bonus = \"60\"\ncontribution = \"0.3333%\"\n" +
				"starts = { clubs = 0.1, diamonds = 0.2, hearts = 0, spades = 1 }",
		},
		Draw: func(t *rapid.T, sight gametest.Sight) gametest.Order {
			sender := game.PlayerSender(gametest.Pick(t, players...))
			switch roll := gametest.Percent(t); {
			case roll < 5:
				return gametest.Order{Sender: sender, Type: "shuffle"}
			case roll < 10:
				return order(sender, "seed", "seed", gametest.Pick(t, "", "a", "b"))
			case roll < 55 || roll < 90 && sight.Phase == "bonus":
				return order(sender, "pick", "position", gametest.Percent(t)%13)
			}
			amount := gametest.Pick(t, "1.00", "1.01", "5.55", "10.15", "25", "99.99", "0.50")
			return order(sender, "deal", "bets", fields{gametest.Pick(t, "player", "banker", "tie", "banker-pair", "big"): amount})
		},
	}
}

func TestContract(t *testing.T) { gametest.CheckContract(t, subject(1)) }

func TestMoneySurvivesRetriesFaultsAndRestarts(t *testing.T) {
	tabletest.CheckMoney(t, subject(gametest.Players...))
}
