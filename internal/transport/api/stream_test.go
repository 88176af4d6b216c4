package api_test

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/sabot-games/sabot/internal/core/fair"
	"github.com/sabot-games/sabot/internal/games/baccarat/live"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

func TestARoundOverTheStream(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "")
		dealer, player := c.openRound(), c.Guest()
		stream, onlooker := c.Stream(studio), c.Stream(studio)
		if table := stream.Next("table").Table; table.You != nil || table.Phase != "betting" {
			t.Fatalf("before signing in, the table is %+v", table)
		}
		stream.Send(fields{"type": "auth", "token": player.Token})
		if table := stream.Next("table").Table; table.You == nil || table.Players != 1 {
			t.Fatalf("after signing in, the table is %+v", table)
		}

		stream.Send(player.Command(studio, "bet", "bets", fields{"banker": "10.00"}))
		if answer := stream.Next("answer").Answer; answer.Problem != nil || answer.Standing.Balance.Amount != 9990_00 {
			t.Fatalf("the bet got %+v", answer)
		}
		onlooker.Until(func(m wire.Message) bool {
			return m.Update != nil && string(m.Update.Changes["crowd"]) == `{"banker":{"players":1,"amount":"10.00"}}`
		})

		finishRound(dealer, bankerWins)
		stream.Phase("paid")
		if standing := stream.Next("standing").Standing; standing.Balance.Amount != 10009_50 || !bytes.Contains(standing.You, []byte(`"19.50"`)) {
			t.Errorf("after the round: %+v", standing)
		}
		stream.Send(`{"type": "ping"}`)
		if stream.Next("pong").Pong.IsZero() {
			t.Error("the pong has no time")
		}
	})
}

func TestAStreamTakesCommandsOnlyFromSomeoneWhoSignedInFirst(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "")
		c.openRound()
		stream := c.Stream(studio)
		for _, step := range []struct {
			message fields
			code    string
		}{
			{fields{"type": "auth", "token": "made-up"}, "bad_token"},
			{c.Command(studio, "undo"), "no_token"},
			{fields{"type": "auth", "token": c.Guest().Token}, "malformed"},
		} {
			stream.Send(step.message)
			if problem := stream.Next("answer").Answer.Problem; problem == nil || problem.Code != step.code {
				t.Errorf("%v got %+v, want %s", step.message, problem, step.code)
			}
		}
	})
}

func TestAShoesSeedCanBeLookedUpOnceItIsOverAndNoSooner(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		const quick = "[[table]]\nid = \"quick\"\ngame = \"baccarat\"\ndecks = 1\ncut_card = 41\n" +
			"betting_time = \"10ms\"\ncard_time = \"0s\"\nresult_time = \"0s\"\n"
		c := start(t, quick+"shuffle_time = \"10m\"")
		c.Stream("quick").Phase("shuffling")
		var view live.View
		gametest.Must(t, json.Unmarshal([]byte(gametest.JSON(t, c.Look("quick").View)), &view))
		past := view.PastShoes[0]
		if got := apitest.Into[fair.Record](c.Get("/disclosures/" + past.Commitment)).Disclosure; got != past.Disclosure || got == "" {
			t.Errorf("the disclosure is %q, and the table showed %q", got, past.Disclosure)
		}
		c.Get("/disclosures/"+view.Shoe.Commitment).Refused(404, "not_disclosed")
		c.Get("/disclosures/"+view.Shoe.NextCommitment).Refused(404, "not_disclosed")
	})
}
