package api_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

func TestBadCommandsAreRefusedAlikeOverHTTPAndTheStreamAndMoveNothing(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "[guests]\nbalance = \"50.00\"")
		c.openRound()
		player := c.Guest()
		stream := player.Stream(studio)
		const start = `{"id": "a", "round": "studio.1", `
		bet := func(bets string) string { return start + `"type": "bet", "bets": ` + bets + `}` }
		for _, bad := range []struct {
			command string
			status  int
			code    string
		}{
			{bet(`{"banker": "-5.00"}`), 422, "bad_amount"},
			{bet(`{"banker": "0.00"}`), 422, "bad_amount"},
			{bet(`{"banker": "5.001"}`), 422, "bad_amount"},
			{bet(`{"banker": "92233720368547758.08"}`), 422, "bad_amount"},
			{bet(`{"banker": "92233720368547758.07"}`), 422, "bad_amount"},
			{bet(`{"banker": 5}`), 422, "bad_amount"},
			{bet(`{"banker": null}`), 422, "bad_amount"},
			{bet(`{"banker": "5.00", "dragon": "5.00"}`), 422, "unknown_bet"},
			{bet(`{"banker": "999999999999.99"}`), 409, "above_maximum"},
			{bet(`{"banker": "30.00", "tie": "20.01"}`), 409, "insufficient_funds"},
			{bet(`{}`), 422, "malformed"},
			{bet(`["banker"]`), 422, "malformed"},
			{bet(`{"tie": "1.00"}, "extra": 1`), 422, "malformed"},
			{bet(`{"tie": "1.00"}`) + "{}", 422, "malformed"},
			{bet(`{"tie": "1.00"}`) + strings.Repeat(" ", 4096), 413, "too_large"},
			{strings.Replace(bet(`{"tie": "1.00"}`), "studio.1", "studio.0", 1), 409, "wrong_round"},
			{strings.Replace(bet(`{"tie": "1.00"}`), `"a"`, `"`+strings.Repeat("a", 65)+`"`, 1), 422, "malformed"},
			{`{"id": "a", "type": "undo"}`, 422, "malformed"},
			{`{"round": "studio.1", "type": "undo"}`, 422, "malformed"},
			{start + `"type": "cheat"}`, 422, "unknown_command"},
			{start + `"type": "close"}`, 403, "forbidden"},
			{start + `"type": "card", "card": "7H"}`, 403, "forbidden"},
			{start + `"type": "void", "reason": "I am losing"}`, 403, "forbidden"},
			{start, 422, "malformed"},
			{"null", 422, "malformed"},
			{"\x00\xff", 422, "malformed"},
		} {
			overHTTP := player.Post(commands, bad.command).Refused(bad.status, bad.code)
			stream.Send(bad.command)
			if answer := stream.Next("answer").Answer; answer.Problem == nil || *answer.Problem != overHTTP {
				t.Errorf("%.80s: the stream answered %+v, and HTTP %+v", bad.command, answer.Problem, overHTTP)
			}
		}
		wantBalance(player, "50.00")
	})
}

func TestARefusalNamesItsBetAndLimit(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "")
		c.openRound()
		player := c.Guest()
		problem := player.Post(commands, player.Command(studio, "bet", "bets", fields{"tie": "0.50"})).Refused(409, "below_minimum")
		if problem.Bet != "tie" || problem.Limit != 1_00 {
			t.Errorf("got %+v", problem)
		}
	})
}

func TestADealersBadCardsAndALateBetAreRefused(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "")
		dealer, player := c.openRound(), c.Guest()
		dealer.Do(studio, "close")
		player.Post(commands, player.Command(studio, "bet", "bets", fields{"tie": "1.00"})).Refused(409, "betting_closed")
		for range 8 {
			dealer.Do(studio, "discard", "card", "7♥")
		}
		dealer.Post(commands, dealer.Command(studio, "card", "card", "7h")).Refused(409, "impossible_card")
		dealer.Post(commands, dealer.Command(studio, "card", "card", "7X")).Refused(422, "bad_card")
		dealer.Post(commands, dealer.Command(studio, "card", "card", 7)).Refused(422, "malformed")
		dealer.Post(commands, dealer.Command(studio, "card")).Refused(422, "malformed")
	})
}

func TestRoutesRefuseTheWrongCaller(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "")
		c.Get("/me").Refused(401, "no_token")
		c.Post(commands, "{}").Refused(401, "no_token")
		c.Post("/tables/studio/chat", fields{"text": "hello"}).Refused(401, "no_token")
		c.As("made-up").Get("/tables").Refused(401, "bad_token")
		c.staff("Admin", game.RoleAdmin).Get("/me/history").Refused(403, "forbidden")
	})
}

func TestWhatDoesNotExistOrDoesNotParseIsAProblemToo(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		player := start(t, "").Guest()
		player.Get("/tables/nowhere").Refused(404, "unknown_table")
		player.Get("/tables/nowhere/chat").Refused(404, "unknown_table")
		player.Get("/nothing").Refused(404, "unknown_route")
		player.Send(http.MethodDelete, "/me", nil).Refused(405, "wrong_method")
		player.Get("/tables/studio/stream").Refused(400, "malformed")
		player.Get("/me/history?limit=101").Refused(422, "malformed")
		player.Get("/me/history?cursor=x").Refused(422, "malformed")
		player.Post(commands, nil).Refused(400, "malformed")
		player.Send(http.MethodPut, "/me/nickname", "{").Refused(400, "malformed")
		player.Send(http.MethodPut, "/me/nickname", fields{"nickname": strings.Repeat("a", 5000)}).Refused(413, "too_large")
	})
}
