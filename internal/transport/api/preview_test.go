package api_test

import (
	"reflect"
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

func TestAPreviewHasTheSumsOfTheCorrectionAndMovesNothing(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "[guests]\nbalance = \"100.00\"")
		dealer, supervisor, loser, winner := c.openRound(), c.staff("Sam", game.RoleSupervisor), c.Guest(), c.Guest()
		loser.Do(studio, "bet", "bets", fields{"banker": "20.00"})
		winner.Do(studio, "bet", "bets", fields{"player": "100.00"})
		finishRound(dealer, playerWins)
		winner.Post("/me/transactions", fields{"id": "a", "type": "withdrawal", "amount": "170.00"})
		lost, won := apitest.Into[wire.Me](loser.Get("/me")), apitest.Into[wire.Me](winner.Get("/me"))
		command := supervisor.Command(studio, "correct", "of", "studio.1",
			"player", []string{"6S", "KD"}, "banker", []string{"2H", "5C"}, "reason", "misread")

		got := apitest.Into[wire.Preview](supervisor.Post("/tables/studio/previews", command))
		want := wire.Preview{Sums: game.Sums{Paid: 39_00, Taken: 30_00, Debts: 170_00}, Count: 2, Changes: []wire.PreviewChange{
			{Player: 2, Nickname: won.Nickname, Tag: won.Tag, Difference: -200_00, InRound: true},
			{Player: 1, Nickname: lost.Nickname, Tag: lost.Tag, Difference: 39_00, InRound: true},
		}}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("the preview is %+v, want %+v", got, want)
		}
		wantBalance(loser, "80.00")
		apitest.Into[wire.Standing](supervisor.Post(commands, command))
		wantLogAndDebt(t, supervisor)
	})
}

func TestAPreviewRefusesWhatItCannotRead(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "")
		finishRound(c.openRound(), playerWins)
		supervisor := c.staff("Sam", game.RoleSupervisor)
		correct := func(table, of string, cards ...string) apitest.Response {
			command := fields{"type": "correct", "of": of, "player": cards, "banker": []string{"2H", "5C"}, "reason": "misread"}
			return supervisor.Post("/tables/"+table+"/previews", command)
		}
		correct(studio, "studio.1", "zz", "yy").Refused(422, "bad_card")
		correct(studio, "studio.1", "2S", "KD").Refused(422, "bad_coup")
		correct(studio, "studio.2", "6S", "KD").Refused(404, "unknown_round")
		correct("annex", "studio.1", "6S", "KD").Refused(404, "unknown_round")
		supervisor.Post("/tables/studio/previews", fields{"type": "void", "reason": "why"}).Refused(422, "malformed")
		supervisor.Post("/tables/studio/previews", fields{"type": "open", "of": "studio.1"}).Refused(422, "malformed")
	})
}
