package api_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/funds/wallet"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

const watched = "[limits]\ncommands_per_second = 0\n[risk]\ninterval = \"100ms\"\nlarge_stake = \"500\"\nlarge_win = \"0\"\n"

func awaitPage(staff apitest.Client, path, text string) (page apitest.Response) {
	staff.T.Helper()
	servers.Until(staff.T, path+" says "+text, func() bool {
		page = staff.Page(path)
		return strings.Contains(textOf(page), text)
	})
	return page
}

func TestAPairReachesTheQueueAcrossManyScansAndRiskStaffLimitOneOfThem(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, watched)
		dealer, manager, ana, ben := c.staff("Dealer", game.RoleDealer), c.staff("Risk", game.RoleRisk), c.guestNamed("Ana"), c.guestNamed("Ben")
		for round := range 63 {
			if round%8 == 0 {
				dealer.Do(studio, "new-shoe")
			}
			dealer.Do(studio, "open")
			ana.Do(studio, "bet", "bets", fields{"banker": "10.00"})
			ben.Do(studio, "bet", "bets", fields{"player": "9.00"})
			finishRound(dealer, []string{playerWins, bankerWins}[round%2])
		}
		awaitPage(manager, "/office/alerts", "1: Opposite bets")
		wantPage(t, manager.Page("/office/alerts/1"), 200, "Ana", "Ben", "in 63 of the last 63 rounds", "about 10.00 and 9.00", "studio.63")

		const limits = "/office/players/1/limits"
		wantPage(t, manager.Form(limits, "period", "daily", "kind", "stake", "amount", "0"), 422, "above zero")
		limited := manager.Form(limits, "period", "daily", "kind", "stake", "amount", "12,50")
		wantPage(t, limited, 200, "daily stake none none 12.50", "Opposite bets")
		apitest.Into[any](ana.Post("/me/protection", fields{"daily_stake_limit": "100"}))
		dealer.Do(studio, "open")
		tryCommand(ana, studio, "bet", "bets", fields{"banker": "13.00"}).Refused(409, "stake_limit")
		manager.Form(limits, "period", "daily", "kind", "stake", "do", "remove")
		ana.Do(studio, "bet", "bets", fields{"banker": "13.00"})

		rows := download(t, manager, "/office/pay-tables.csv", ',')
		columns := [][]string{column(t, rows, "stakes"), column(t, rows, "theoretical_rtp")}
		wantJSON(t, "the pay tables", columns, `["567.00","630.00"],["0.987649","0.989421"]`)
		c.checkAudit()
	})
}

func TestAnAlertIsNotDismissedOverNewEvidenceAndComesBackAfterIt(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, watched+threeGames)
		manager, player := c.staff("Risk", game.RoleRisk), c.Guest()
		stake := func(amount string) { player.Do("solo", "deal", "bets", fields{"banker": amount}) }
		const alert = "/office/alerts/1"
		stake("499.99")
		stake("500.00")
		open := awaitPage(manager, alert, "Staked 500.00 in one round")
		stake("600.00")
		awaitPage(manager, alert, "Staked 600.00 in one round")
		stale := manager.Form(alert, hiddenFields(open, "do", "dismiss", "text", "<b>a regular</b>")...)
		wantPage(t, stale, 409, "new evidence", "solo.1.2", "solo.1.3")
		for range 2 {
			page := manager.Form(alert, hiddenFields(stale, "do", "dismiss", "text", "<b>a regular</b>")...)
			if wantPage(t, page, 200, "Risk dismissed this"); strings.Count(string(page.Body), "&lt;b&gt;a regular") != 1 {
				t.Error(string(page.Body))
			}
		}
		wantPage(t, manager.Page("/office/alerts"), 200, "None.")
		wantPage(t, manager.Page("/office/alerts?state=dismissed"), 200, "1: Large stake")
		stake("700.00")
		awaitPage(manager, "/office/alerts", "2: Large stake")
		events := download(t, manager, "/office/log.csv?q=large-stake", ',')
		wantJSON(t, "the events", column(t, events, "to"), `["round solo.1.2, player 1","round solo.1.3, player 1","round solo.1.4, player 1"]`)
	})
}

func TestAnAlertIsSignedAndSentToTheWebhookUntilItIsTaken(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		type call struct{ body, signature string }
		var isUp atomic.Bool
		calls := make(chan call, 100)
		webhook := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			if !isUp.Load() {
				http.Redirect(w, r, "/elsewhere", http.StatusTemporaryRedirect)
			}
			calls <- call{string(body), r.Header.Get(wallet.AlertSignatureHeader)}
		}))
		defer webhook.Close()
		c := start(t, watched+fmt.Sprintf("webhook_url = %q\n", webhook.URL+"/secret-path")+threeGames)
		manager := c.staff("Risk", game.RoleRisk)
		c.guestNamed("Ana").Do("solo", "deal", "bets", fields{"banker": "500.00"})
		first := await(t, "the first attempt", calls)
		awaitPage(manager, "/office/alerts", "ended with: HTTP 307")
		isUp.Store(true)
		awaitPage(manager, "/office/alerts/1", "Sent to the webhook 1")

		keys := operators.Wallet{PublicKey: apitest.Into[wallet.PublicKeys](c.Get("/signing-key")).Current}.PublicKeys()
		if again := await(t, "the second attempt", calls); again != first || !wallet.IsSigned(keys, []byte(first.body), first.signature) {
			t.Errorf("the calls were %v and %v", first, again)
		}
		wantJSON(t, "the call", json.RawMessage(first.body), `"kind":"large-stake"`, `"player_id":1`, `"alert_id":1`, `"round":"solo.1.1"`)
		if strings.Contains(first.body, "Ana") || len(c.tablesWith("secret-path")) > 0 {
			t.Error("a nickname was sent, or the address was stored")
		}
	})
}

func TestAChangeOfOddsStartsANewPayTable(t *testing.T) {
	s := startStudio(t, threeGames)
	player := s.Guest()
	wantPage(t, s.admin.Page("/office/reports/pay-tables"), 200, "No activity")
	for _, pays := range []string{"8:1", "9:1"} {
		apitest.Into[any](putTable(s.admin, "solo", fields{"bets": fields{"tie": fields{"pays": pays}}}))
		player.Do("solo", "deal", "bets", fields{"tie": "2.00"})
	}
	// A win that leaves its stake on the table counts with that stake.
	s.admin.Do("dice", "open")
	player.Do("dice", "join", "bets", fields{"base": "5.00", "odds-4": "5.00", "white-6": "10.00"})
	finishThrow(s.admin, 2, 4)
	rows := download(t, s.admin, "/office/pay-tables.csv", ',')
	var lines []string
	for _, row := range rows[1:] {
		lines = append(lines, strings.Join([]string{row[0], row[4], row[5], row[7], row[10]}, " "))
	}
	want := `["dice white-6 1 to 1 10.00 0.909091","solo tie 9 to 1 2.00 0.951560","solo tie 8 to 1 2.00 0.856404"]`
	if wantJSON(t, "the pay tables", lines, want); rows[2][1] == rows[3][1] {
		t.Errorf("both have the id %s", rows[2][1])
	}
}
