package api_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

func TestTheFeedsTakeFiltersAndRefuseUnknownOnes(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		s := startStudio(t, "[jackpot]\nstake_per_bonus = \"999999999\"\n[[table]]\nid = \"solo\"\ngame = \"solo-baccarat\"\n")
		key := s.brand("acme", fields{"currencies": []string{"EUR", "RON"}})
		ana, bob := launched(key, "ana"), launchedWith(key, fields{"player": "bob", "currency": "RON"}, "100.00")
		dealer := s.openRound()
		for _, player := range []apitest.Client{ana, s.Guest(), bob} {
			player.Do(studio, "bet", "bets", fields{"player": "5.00"})
		}
		finishRound(dealer, playerWins)
		bob.Do("solo", "deal", "bets", fields{"player": "5.55"})

		soon := store.Now().Add(time.Hour).Format(time.RFC3339)
		for query, want := range map[string]string{
			"": "ana bob bob", "player=ana": "ana", "player=nobody": "", "currency=EUR": "ana", "currency=RON": "bob bob",
			"table=studio": "ana bob", "game=solo-baccarat": "bob", "player=bob&table=solo": "bob",
			"from=" + soon: "", "until=" + soon: "ana bob bob", "until=2020-01-01T00:00:00Z": "",
		} {
			var players []string
			for _, line := range wholeFeed(key, "limit=1&"+query) {
				players = append(players, line.Player)
			}
			if got := strings.Join(players, " "); got != want {
				t.Errorf("?%s gives %q, want %q", query, got, want)
			}
		}
		wantJSON(t, "the solo round", wholeFeed(key, "table=solo"), `"jackpot_contribution":"0.0222"`)
		if paid := apitest.Into[wire.AllTransactions](key.Get(transactions + "?currency=RON")).Transactions; len(paid) != 1 {
			t.Errorf("the transactions in RON are %+v", paid)
		}
		for _, path := range []string{"/operator/rounds?playr=ana", transactions + "?table=solo", "/operator/protection?from=today"} {
			_, query, _ := strings.Cut(path, "?")
			name, _, _ := strings.Cut(query, "=")
			if detail := key.Get(path).Refused(422, "malformed").Detail; !strings.Contains(detail, name) {
				t.Errorf("%s is refused with %q", path, detail)
			}
		}
	})
}

func wholeFeed(key apitest.Client, query string) (lines []wire.OwnedRound) {
	key.T.Helper()
	for cursor, more := "0", true; more; {
		page := apitest.Into[wire.AllRounds](key.Get("/operator/rounds?cursor=" + cursor + "&" + query))
		lines = append(lines, page.Rounds...)
		cursor, more = page.Next, page.More
	}
	return lines
}

func TestAnOperatorsLimitHoldsWhateverThePlayerAsksFor(t *testing.T) {
	s := startStudio(t, "")
	key, player := s.yenPlayer()
	s.openRound()
	impose := func(amount string) {
		apitest.Into[any](key.Send("PUT", "/operator/players/1001/limits", fields{"daily_loss_limit": amount}))
	}
	impose("500")
	wantJSON(t, "the limits", apitest.Into[any](player.Post("/me/protection", fields{"daily_loss_limit": "0"})), `"operator_limit":"500.00"`)
	apitest.Into[any](player.Post("/me/protection", fields{"daily_loss_limit": "900"}))
	tryCommand(player, studio, "bet", "bets", fields{"tie": "501"}).Refused(409, "loss_limit")
	impose("0")
	player.Do(studio, "bet", "bets", fields{"tie": "501"})
	// The operator has not lifted the player's own limit.
	tryCommand(player, studio, "bet", "bets", fields{"tie": "400"}).Refused(409, "loss_limit")
}

func TestTheOperatorAndTheStudioCannotLiftEachOthersBlockAndTheFeedHasEveryChange(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		s := startStudio(t, "")
		key, player := s.yenPlayer()
		s.openRound()
		block := func(blocked bool) {
			apitest.Into[any](key.Send("PUT", "/operator/players/1001/block", fields{"blocked": blocked}))
		}
		wantRefused := func(code string) { tryCommand(player, studio, "bet", "bets", fields{"tie": "100"}).Refused(403, code) }
		block(true)
		block(true)
		key.Post("/operator/players/1001/launches", fields{}).Refused(403, "blocked")
		s.admin.Form("/office/players/1", "do", "unblock", "reason", "test")
		wantRefused("blocked")
		s.admin.Form("/office/players/1", "do", "block", "reason", "test")
		block(false)
		wantRefused("blocked")
		s.admin.Form("/office/players/1", "do", "unblock", "reason", "test")
		apitest.Into[any](player.Post("/me/protection", fields{"self_exclusion_months": 6}))
		wantRefused("self_excluded")

		var got []string
		for _, c := range apitest.Into[wire.AllProtectionChanges](key.Get("/operator/protection")).Changes {
			got = append(got, fmt.Sprint(c.Player, " ", c.By, " ", c.BlockedByOperator, c.BlockedByStudio, c.SelfExcluded))
		}
		want := []string{
			"1001 operator true false false", "1001 studio true true false", "1001 operator false true false",
			"1001 studio false false false", "1001 player false false true",
		}
		if !slices.Equal(got, want) {
			t.Errorf("the feed has %q", got)
		}
	})
}

func TestEndingAPlayersSessionsClosesTheirStreamsAndSpoilsTheirLinks(t *testing.T) {
	s := startStudio(t, "")
	key, player := s.yenPlayer()
	one, many := player.Stream(studio), player.SharedStream()
	_, code, _ := strings.Cut(apitest.Into[wire.Launch](key.Post("/operator/players/1001/launches", fields{})).URL, "#launch=")
	apitest.Into[any](key.Send("DELETE", "/operator/players/1001/sessions", nil))
	wantClosed(t, one)
	wantClosed(t, many)
	player.Get("/me").Refused(401, "bad_token")
	s.Post("/passes", fields{"launch": code}).Refused(403, "bad_launch")
}

func TestARoundLinkShowsOnePlayersPartToAnyoneUntilItExpires(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		s := startStudio(t, "")
		key, player := s.yenPlayer()
		dealer, links := s.openRound(), "/operator/players/1001/round-links"
		player.Do(studio, "bet", "bets", fields{"player": "1234"})
		s.Guest().Do(studio, "bet", "bets", fields{"player": "77.77"})
		key.Post(links, fields{"round": "studio.1"}).Refused(404, "unknown_round")
		finishRound(dealer, playerWins)
		link := apitest.Into[wire.Link](key.Post(links, fields{"round": "studio.1", "minutes": 5}))
		path := strings.TrimPrefix(link.URL, s.URL)
		page := string(s.Page(path).Body)
		if !strings.Contains(page, "2,468\u00a0JPY") || !strings.Contains(page, "Player wins") || strings.Contains(page, "77.77") {
			t.Errorf("the page is\n%s", page)
		}
		if left := time.Until(link.ExpiresAt); left > 5*time.Minute {
			t.Errorf("the link lasts %s", left)
		}
		gametest.Must(t, s.db.Write(t.Context(), func(tx *store.Tx) error { return tx.Exec(`UPDATE round_links SET expires_at = 1`) }))
		if expired := s.Page(path); expired.Status != 404 || strings.Contains(string(expired.Body), "JPY") {
			t.Errorf("an expired link gives %d %s", expired.Status, expired.Body)
		}
	})
}
