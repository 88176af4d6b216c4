package api_test

import (
	"net/http"
	"testing"

	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

func TestFloodsAreRefusedAndOthersCanGoOn(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "[guests]\nper_minute = 4\n[limits]\ncommands_per_second = 4\nreads_per_second = 4")
		c.openRound()
		flooder, talker, other := c.Guest(), c.Guest(), c.Guest()
		command := flooder.Command(studio, "bet", "bets", fields{"tie": "1.00"})

		firstRefusal(func() apitest.Response { return flooder.Post(commands, command) }).Refused(429, "rate_limited")
		firstRefusal(func() apitest.Response { return c.Post("/guests", nil) }).Refused(429, "rate_limited")
		firstRefusal(func() apitest.Response { return c.Get("/tables") }).Refused(429, "rate_limited")
		firstRefusal(func() apitest.Response { return talker.Post("/tables/studio/chat", fields{"text": "hi"}) }).Refused(429, "rate_limited")

		for _, request := range []func() apitest.Response{
			func() apitest.Response { return c.Send(http.MethodHead, "/tables/studio", nil) },
			func() apitest.Response { return c.As("made-up").Post("/guests", nil) },
		} {
			if status := firstRefusal(request).Status; status != 429 {
				t.Errorf("a flood from someone who has not signed in got %d", status)
			}
		}

		other.Do(studio, "bet", "bets", fields{"tie": "1.00"})
		wantBalance(flooder, "9999.00")
	})
}

func TestAFloodOnAStreamIsRefused(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		stream := start(t, "[limits]\ncommands_per_second = 1").Guest().Stream(studio)
		for range 100 {
			stream.Send(`{"type": "ping"}`)
		}
		if problem := stream.Next("answer").Answer.Problem; problem.Code != "rate_limited" {
			t.Errorf("got %+v", problem)
		}
	})
}

func TestConnectionsAreBounded(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "[limits]\nconnections = 33")
		player := c.Guest()
		for range 32 {
			player.Stream(studio)
		}
		_, refused := player.TryStream(studio)
		refused.Refused(429, "too_many_connections")
		c.Stream(studio)
		_, refused = c.TryStream(studio)
		refused.Refused(503, "busy")
	})
}
