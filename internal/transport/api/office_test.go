package api_test

import (
	"encoding/csv"
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/games"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/records/audit"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

const (
	soloTable = "[jackpot]\nstake_per_bonus = \"999999999999\"\n[[table]]\nid = \"solo\"\ngame = \"solo-baccarat\"\n"
	diceTable = "[[table]]\nid = \"dice\"\ngame = \"dice52\"\ndealer = \"human\"\n"
)

// textOf returns what a reader sees of a page, with single spaces.
func textOf(page apitest.Response) string {
	return html.UnescapeString(strings.Join(strings.Fields(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(string(page.Body), " ")), " "))
}

// wantPage checks a page's status, and what its text has.
func wantPage(t *testing.T, page apitest.Response, status int, parts ...string) {
	t.Helper()
	text := textOf(page)
	for _, part := range parts {
		if page.Status != status || !strings.Contains(text, part) {
			t.Errorf("got %d, and want %d with %q: %s", page.Status, status, part, text)
		}
	}
}

var hiddenField = regexp.MustCompile(`<input type="hidden" name="(\w+)" value="([^"]*)">`)

// hiddenFields returns the names and values that a page's forms carry, followed by some more.
func hiddenFields(page apitest.Response, more ...string) (form []string) {
	for _, field := range hiddenField.FindAllStringSubmatch(string(page.Body), -1) {
		form = append(form, field[1], html.UnescapeString(field[2]))
	}
	return append(form, more...)
}

// ticked returns the form of a page that asks for a confirmation, with its box ticked.
func ticked(page apitest.Response) []string { return hiddenFields(page, "checked", "yes") }

// confirmed sends a form, and confirms the page that it leads to.
func confirmed(staff apitest.Client, path string, form ...string) apitest.Response {
	staff.T.Helper()
	return staff.Form(path, ticked(staff.Form(path, form...))...)
}

// amend fills a round's form in, and confirms it twice. If the form is refused, it returns the refusal.
func amend(t *testing.T, staff apitest.Client, round string, form ...string) apitest.Response {
	t.Helper()
	review := staff.Form("/office/rounds/"+round, form...)
	if review.Status != 200 {
		return review
	}
	wantPage(t, review, 200, "Money moves at once")
	form = append(form, ticked(review)...)
	staff.Form("/office/rounds/"+round, form...)
	return staff.Form("/office/rounds/"+round, form...)
}

func (c casino) wantAudit() {
	c.T.Helper()
	if report, err := audit.Run(c.T.Context(), c.db, games.All); err != nil || len(report.Findings) > 0 {
		c.T.Errorf("the audit found %q, %v", report.Findings, err)
	}
}

func TestARoundIsToldCardByCardAndCorrectedAndReported(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "")
		dealer, admin, player := c.openRound(), c.staff("Ada", game.RoleAdmin), c.Guest()
		player.Send("PUT", "/me/nickname", fields{"nickname": "=1+1;@<b>"})
		player.Do(studio, "bet", "bets", fields{"player": "100.00", "tie": "10.00"})
		wantPage(t, admin.Page("/office/"), 200, "studio baccarat Dealer betting studio.1 0 110.00 90.00 none")
		finishRound(dealer, playerWins)
		wantPage(t, admin.Page("/office/rounds?id=%23studio.1"), 200,
			"Player's first card: 9S", "Banker's second card: 5C", "Player wins", "=1+1;@<b> (1)", "bet player 100.00 tie 10.00", "10,090.00")
		wantPage(t, admin.Page("/office/rounds/studio.2"), 404, "No round")
		wantPage(t, amend(t, admin, "studio.1", "do", "correct", "player", "9S KD", "banker", "2H 5C", "reason", "x"), 409, "these cards already")
		wantPage(t, amend(t, admin, "studio.1", "do", "correct", "player", "7s, kd", "banker", "2H 5C", "reason", "misread"),
			200, "Corrected by Ada", "a tie")
		wantBalance(player, "10080.00")

		wantPage(t, admin.Page("/office/reports"), 200, "player 1 100.00 100.00 0.00 100.00% 98.76%",
			"Total 2 110.00 190.00 −80.00", "This agrees")
		wantPage(t, admin.Page("/office/reports?from=2020-01-01"), 422, "366 days")
		for path, want := range map[string]string{
			"/office/reports.csv": "tie,1,10.00,90.00,-80.00,9.000000,0.856404", "/office/players.csv": "1,'=1+1;'@<b>,",
		} {
			file := strings.TrimPrefix(string(admin.Page(path).Body), "\ufeff")
			if _, err := csv.NewReader(strings.NewReader(file)).ReadAll(); err != nil || !strings.Contains(file, want) {
				t.Errorf("%s is %s", path, file)
			}
		}
		wantPage(t, admin.Page("/office/log"), 200, "Ada correct round studio.1 misread (paid 0.00, taken back 10.00",
			"command line add-staff staff Ada admin")
		c.wantAudit()
	})
}

func TestACorrectionIsReviewedFirstAndARefusalKeepsWhatWasTyped(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "")
		finishRound(c.openRound(), playerWins)
		supervisor := c.staff("Sam", game.RoleSupervisor)
		correct := func(playersCards string, more ...string) apitest.Response {
			form := []string{"do", "correct", "player", playersCards, "banker", "2H 5C", "reason", "misread"}
			return supervisor.Form("/office/rounds/studio.1", append(form, more...)...)
		}
		wantPage(t, correct("6s kd"), 200, "Player [6S KD] = 6, Banker [2H 5C] = 7: Banker wins")
		wantPage(t, correct("2S KD"), 422, "drawing rules")
		for typed, refused := range map[string]apitest.Response{"7h 5x": correct("7h 5x"), "2S KD": correct("2S KD", "id", "a")} {
			if wantPage(t, refused, 422, "Nothing was changed"); !strings.Contains(string(refused.Body), `value="`+typed+`"`) {
				t.Errorf("the form has lost %q: %s", typed, refused.Body)
			}
		}
	})
}

func TestASoloRoundIsVoidedAndAThrowAdjustedFromTheOffice(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, soloTable+diceTable)
		supervisor, player := c.staff("Sam", game.RoleSupervisor), c.Guest()
		player.Do("solo", "deal", "bets", fields{"tie": "10.00"})
		wantPage(t, amend(t, supervisor, "solo.1.1", "do", "void", "reason", "a fault"), 200, "Voided by Sam", "a fault")
		wantPage(t, amend(t, supervisor, "solo.1.1", "do", "void", "reason", "again"), 409, "was voided")
		ofNobody := supervisor.Command("solo", "void", "of", "solo.9.1", "reason", "x")
		supervisor.Post("/tables/solo/commands", ofNobody).Refused(404, "unknown_round")
		wantBalance(player, "10000.00")

		supervisor.Do("dice", "open")
		player.Do("dice", "sit", "seat", 1)
		player.Do("dice", "bet", "bets", fields{"base": "5.00", "odds-4": "5.00", "white-6": "10.00"})
		supervisor.Do("dice", "close")
		supervisor.Do("dice", "roll", "dice", []int{2, 4})
		supervisor.Do("dice", "confirm")
		wantPage(t, amend(t, supervisor, "dice.1", "do", "adjust", "player", "1", "amount", "-10", "reason", "a five"),
			200, "Seat 1 throws 2-4", "−10.00")
		wantBalance(player, "9980.00")
		wantPage(t, supervisor.Page("/office/players/1"), 200,
			"dice.1", "solo.1.1", "−10.00 9,980.00 correction", "voided later", "starting balance")
		wantPage(t, supervisor.Page("/office/jackpots"), 200, "dice52, dice 1.00", "jackpot, spades 200.01")
		wantPage(t, c.staff("Ada", game.RoleAdmin).Page("/office/reports?table=dice"), 200,
			"white-6 0 0.00 10.00 −10.00 200.00% 90.91%", "This agrees")
		c.wantAudit()
	})
}

func TestPausingAllBlockingMutingAndDeleting(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, soloTable)
		dealer, supervisor, player := c.openRound(), c.staff("Sam", game.RoleSupervisor), c.Guest()
		wantPage(t, supervisor.Form("/office/pause"), 422, "reason")
		wantPage(t, supervisor.Form("/office/pause", "reason", "power cut"), 200, "annex baccarat nobody paused: power cut")
		player.Post("/tables/solo/commands", player.Command("solo", "deal", "bets", fields{"tie": "1.00"})).Refused(409, "table_paused")
		confirmed(supervisor, "/office/pause", "do", "resume", "table", "solo")
		player.Do("solo", "deal", "bets", fields{"tie": "1.00"})

		stream := dealer.Stream(studio)
		remark := apitest.Into[wire.Remark](player.Post("/tables/studio/chat", fields{"text": "<i>rude"}))
		wantPage(t, supervisor.Page("/office/chat"), 200, "<i>rude")
		supervisor.Form("/office/chat/1")
		if stream.Next("retracted").Retracted != remark.ID || len(apitest.Into[wire.Chat](player.Get("/tables/studio/chat")).Remarks) > 0 {
			t.Error("the remark is still there")
		}
		wantPage(t, supervisor.Form("/office/players/1", "do", "mute", "reason", "rude"), 200, "muted")
		player.Post("/tables/studio/chat", fields{"text": "again"}).Refused(403, "muted")
		wantPage(t, supervisor.Form("/office/players/1", "do", "block", "reason", "fraud"), 200, "blocked, muted")
		player.Post(commands, player.Command(studio, "bet", "bets", fields{"tie": "1.00"})).Refused(403, "blocked")
		supervisor.Form("/office/players/1", "do", "unblock", "reason", "a mistake")
		player.Do(studio, "bet", "bets", fields{"tie": "1.00"})
		forged := supervisor.With("Sec-Fetch-Site", "cross-site").Form("/office/players/1", "do", "block", "reason", "x")
		if forged.Status != 403 {
			t.Errorf("another site's form gets %d", forged.Status)
		}
	})
}

func TestAnAdminManagesStaffAndKeysAndAllOfItIsLogged(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "[guests]\nbalance = \"5.00\"\n"+
			"[video]\nice_servers = [{url = \"turn:a.example\", username = \"a\", credential = \"hush\"}]\n")
		admin := c.staff("Ada", game.RoleAdmin)
		invitation := secretOn(t, admin.Form("/office/staff", "do", "add", "name", "Bo", "role", "dealer"))
		apitest.Into[wire.Me](c.Post("/staff/accept", fields{"invitation": invitation, "password": password}))
		c.Post("/staff/sign-in", fields{"name": "bo", "password": "a wrong guess"})
		c.Post("/staff/sign-in", fields{"name": password, "password": ""})
		bo := c.As(secretOn(t, confirmed(admin, "/office/staff", "do", "new-token", "name", "Bo")))
		key := secretOn(t, admin.Form("/office/staff", "do", "add-key", "name", "site"))
		wantPage(t, bo.Page("/office/"), 403, "supervisor")
		admin.Form("/office/staff", "do", "set-role", "name", "Bo", "role", "supervisor")
		wantPage(t, bo.Page("/office/"), 200, "Tables")
		wantPage(t, admin.Form("/office/staff", "do", "revoke", "name", "ada"), 403, "another admin")
		wantPage(t, admin.Form("/office/staff", "do", "set-role", "name", "Bo", "role", "operator"), 422, "A role is")
		confirmed(admin, "/office/staff", "do", "revoke", "name", "Bo")
		wantPage(t, confirmed(admin, "/office/staff", "do", "revoke-key", "name", "site"), 200, "Bo supervisor none none none revoked")
		c.As(key).Get("/operator/rounds").Refused(401, "bad_token")

		log := admin.Page("/office/log")
		wantPage(t, log, 200, "Ada add-staff staff Bo dealer", "Bo set-password",
			"Bo failed-sign-in from 127.0.0.1", "an unknown name failed-sign-in",
			"Ada set-role staff Bo supervisor", "Ada revoke-staff", "Ada revoke-key key site", "change-setting guests.balance from not set to 5.00")
		for _, secret := range []string{password, invitation, key, bo.Token, "hush"} {
			if strings.Contains(string(log.Body)+c.log.String(), secret) {
				t.Errorf("%s is in a log", secret)
			}
		}
	})
}
