package api_test

import (
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

func roundsOn(page apitest.Response) string {
	var ids []string
	for _, link := range regexp.MustCompile(`<th><a href="/office/rounds/([^"]+)">`).FindAllStringSubmatch(string(page.Body), -1) {
		ids = append(ids, link[1])
	}
	return strings.Join(ids, " ")
}

func TestRoundsAreFoundByTimeTablePlayerDealerAndWin(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "time_zone = \"Asia/Kathmandu\"\n")
		support, other := c.staff("Sue", game.RoleSupport), c.staff("Ștefan", game.RoleDealer)
		dealer, _, ben := c.playFirstCoup()
		dealer.Do(studio, "open")
		ben.Do(studio, "bet", "bets", fields{"player": "30.00"})
		finishRound(dealer, playerWins)
		other.Do(annex, "new-shoe")
		other.Do(annex, "open")
		other.Do(annex, "close")
		other.Deal(annex, bankerWins)
		other.Do(annex, "confirm")

		minute := strings.Replace(regexp.MustCompile(`\d{4}-\d\d-\d\d \d\d:\d\d`).FindString(textOf(support.Page("/office/rounds"))), " ", "T", 1)
		for query, want := range map[string]string{
			"":                                   "annex.1 studio.2 studio.1",
			"table=studio":                       "studio.2 studio.1",
			"dealer=%C8%99TEF":                   "annex.1",
			"player=1":                           "studio.1",
			"player=" + ledger.PlayerID(2).Tag(): "studio.2 studio.1",
			"win=30":                             "studio.2 studio.1",
			"win=30.01":                          "studio.1",
			"win=1&player=2":                     "studio.2",
			"table=annex&from=" + minute + "&to=" + minute: "annex.1",
			"to=2020-01-01T00:00":                          "",
			"from=2999-01-01T00:00":                        "",
			"table=%00%ff&cursor=1,%00.1":                  "",
		} {
			if page := support.Page("/office/rounds?" + query); page.Status != 200 || roundsOn(page) != want {
				t.Errorf("%s gets %d with %q, want %q", query, page.Status, roundsOn(page), want)
			}
		}
		for query, field := range map[string]string{"from=today": "From", "win=lots": "Win of", "player=Pia": "Player"} {
			wantPage(t, support.Page("/office/rounds?"+query), 422, `The field "`+field)
		}
	})
}

func TestASearchGoesOnWhereItsPageEnded(t *testing.T) {
	c := start(t, "[jackpot]\nstake_per_bonus = \"999999999999\"\n[[table]]\nid = \"solo\"\ngame = \"solo-baccarat\"\n")
	support, player := c.staff("Sue", game.RoleSupport), c.Guest()
	for range 52 {
		player.Do("solo", "deal", "bets", fields{"tie": "1.00"})
	}
	more := regexp.MustCompile(`href="([^"]+)">More`).FindStringSubmatch(string(support.Page("/office/rounds?player=1").Body))
	if rest := roundsOn(support.Page(html.UnescapeString(more[1]))); rest != "solo.1.2 solo.1.1" {
		t.Errorf("the second page has %s", rest)
	}
}

func TestALateBetIsOnRecordWithWhenItArrived(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "")
		support, dealer, player := c.staff("Sue", game.RoleSupport), c.openRound(), c.Guest()
		player.Post(commands, player.Command(studio, "bet", "bets", fields{"tie": "5000.00"})).Refused(409, "above_maximum")
		player.Post(commands, `{"type": "bet\u0000", "id": "a", "round": "\u0000"}`).Refused(422, "unknown_command")
		dealer.Do(studio, "close")
		stream := player.Stream(studio)
		stream.Send(player.Command(studio, "bet", "bets", fields{"player": "10.00"}))
		stream.Next("answer")
		dealer.Deal(studio, playerWins)
		dealer.Do(studio, "confirm")
		servers.Until(t, "the refusals are stored", func() bool {
			return strings.Contains(textOf(support.Page("/office/players/1")), "studio.1 bet player 10.00 No more bets")
		})
		wantInOrder(t, support.Page("/office/rounds/studio.1"), "bet tie 5000.00 The maximum on tie", "after the close", "bet player 10.00")
	})
}

func TestAPlayersPageHasNotesAndWhoBlockedThemAndWhy(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "")
		support, admin := c.staff("Sue", game.RoleSupport), c.staff("Ádám", game.RoleAdmin)
		c.Guest()
		note := "<b>Called</b> " + strings.Repeat("𠮷", 380)
		for range 2 {
			support.Form("/office/players/1/notes", "id", "form", "text", note)
		}
		wantPage(t, support.Form("/office/players/1/notes", "text", strings.Repeat("x", 401)), 422, "longer than 400")
		admin.Form("/office/players/1", "do", "block", "reason", "a chargeback")
		page := support.Page("/office/players/1")
		wantPage(t, page, 200, "Sue "+note, "Ádám block a chargeback")
		if text := textOf(page); strings.Count(text, "Called") != 1 || strings.Contains(text, "Unblock") {
			t.Errorf("the page is %s", text)
		}
		wantPage(t, admin.Page("/office/log?q=%C3%A1D%C3%81M+BLOCK"), 200, "a chargeback")
	})
}

func TestTheDealersReportCountsRoundsAndMistakes(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "")
		admin := c.staff("Ada", game.RoleAdmin)
		dealer, _, _ := c.playFirstCoup()
		amend(t, admin, "studio.1", toBankerWins...)
		dealer.Do(studio, "open")
		dealer.Do(studio, "close")
		dealer.Deal(studio, "3C")
		dealer.Do(studio, "take-back")
		admin.Do(studio, "void", "reason", "a card fell")
		file := string(c.staff("Fay", game.RoleFinance).Page("/office/dealers.csv").Body)
		if !regexp.MustCompile(`amended\nDealer,2,\d+,1,0,1,1\n$`).MatchString(file) {
			t.Errorf("the file is %s", file)
		}
		wantPage(t, admin.Page("/office/reports"), 200, "1 0 1 1 150.0")
	})
}
