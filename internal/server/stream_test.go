package server_test

import (
	"bytes"
	"testing"

	"github.com/sabot-games/sabot/internal/wire"
)

func TestARoundOverTheStream(t *testing.T) {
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
}

func TestAStreamTakesCommandsOnlyFromSomeoneWhoSignedInFirst(t *testing.T) {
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
}
