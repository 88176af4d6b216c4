package dice52_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/sabot-games/sabot/dice52"
	"github.com/sabot-games/sabot/internal/core/betting"
	"github.com/sabot-games/sabot/internal/core/fair"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

func TestAChoiceMadeBetweenThrowsIsInTheNextThrowsRecord(t *testing.T) {
	table := gametest.NewSandbox(t, gametest.Table(t, "t", "dice52", `dealer = "human"`), 1)
	var commands []string
	table.Observe = func(_ game.Step, outcome game.Outcome) {
		if outcome.Ended != nil {
			for _, action := range outcome.Ended.Results[0].Detail.(betting.Detail[dice52.Bet]).Actions {
				commands = append(commands, fmt.Sprint(outcome.Ended.Round, " ", action.Command))
			}
		}
	}
	player, croupier := game.PlayerSender(1), gametest.Dealer
	for _, order := range []gametest.Order{
		{Sender: player, Type: "sit", Fields: fields{"seat": 1}},
		{Sender: croupier, Type: "open"},
		{Sender: player, Type: "bet", Fields: fields{"bets": fields{"base": "5", "odds-4": "5", "seven": "5"}}},
		{Sender: croupier, Type: "close"},
		{Sender: croupier, Type: "roll", Fields: fields{"dice": []int{3, 4}}},
		{Sender: croupier, Type: "confirm"},
		{Sender: player, Type: "ride"},
		{Sender: gametest.Supervisor, Type: "void", Fields: fields{"reason": "test"}},
	} {
		gametest.Must(t, table.Send(order))
	}
	if want := []string{"1 sit", "1 bet", "2 ride"}; !slices.Equal(commands, want) {
		t.Errorf("the records have %q, want %q", commands, want)
	}
}

func TestASeedThatACroupierHasNoUseForIsDisclosed(t *testing.T) {
	table := gametest.NewSandbox(t, gametest.Table(t, "t", "dice52", ""), 1)
	table.Wait(20 * time.Second)
	promised, disclosed := viewOf(table).Series.Commitment, ""
	table.Observe = func(_ game.Step, outcome game.Outcome) { disclosed += outcome.Disclosure.Text }
	table.Configure(gametest.Table(t, "t", "dice52", `dealer = "human"`))
	gametest.Must(t, table.Send(gametest.Order{Sender: gametest.Dealer, Type: "open"}))
	if fair.CommitmentOf(disclosed) != promised || table.State.Status().Automatic {
		t.Errorf("%q was disclosed for %s", disclosed, promised)
	}
}
