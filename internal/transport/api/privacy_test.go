package api_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/games"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/people/sessions"
	"github.com/sabot-games/sabot/internal/records/audit"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
	"github.com/sabot-games/sabot/internal/testkit/wallettest"
)

const (
	hersID, hersNickname, hersAddress = "zelda@example.org", "Zeldarina", "203.0.113.77"

	hers = "/operator/players/" + hersID

	threeGames = `
[jackpot]
stake_per_bonus = "999999999999"
[[table]]
id = "solo"
game = "solo-baccarat"
[[table]]
id = "dice"
game = "dice52"
dealer = "human"
betting_time = "1h"
`
)

// tablesWith searches every row of every table, and returns the names of those that have a text in any case.
func (c casino) tablesWith(text string) (found []string) {
	db := servers.SQL(c.T, c.where)
	read := func(query string) (rows []string) {
		result, err := db.QueryContext(c.T.Context(), query)
		gametest.Must(c.T, err)
		defer result.Close()
		names, _ := result.Columns()
		values, into := make([]any, len(names)), make([]any, len(names))
		for i := range values {
			into[i] = &values[i]
		}
		for result.Next() {
			gametest.Must(c.T, result.Scan(into...))
			rows = append(rows, strings.Trim(fmt.Sprintf("%s", values), "[]"))
		}
		gametest.Must(c.T, result.Err())
		return rows
	}
	tables := `SELECT name FROM sqlite_schema WHERE type = 'table'`
	if c.where.URL != "" {
		tables = `SELECT CAST(tablename AS TEXT) FROM pg_tables WHERE schemaname = current_schema()`
	}
	for _, table := range read(tables) {
		if strings.Contains(strings.ToLower(strings.Join(read(`SELECT * FROM `+table), "\n")), strings.ToLower(text)) {
			found = append(found, table)
		}
	}
	slices.Sort(found)
	return found
}

// leaveTraces has player 1 play all three games, chat and be refused, and has staff write about her by name.
func (s studioOf) leaveTraces() (key, player apitest.Client) {
	key = s.operator()
	player = launchedWith(key, fields{"player": hersID, "nickname": hersNickname}, "100.00")
	tracker := &sessions.Tracker{Store: s.db, Records: true}
	tracker.Note(store.Now(), 1, player.Token, hersAddress, true)
	gametest.Must(s.T, tracker.Flush(s.T.Context(), store.Now()))

	tryCommand(player, studio, "bet", "bets", fields{hersNickname: "1.00"})
	send := s.admin.Do
	send(studio, "new-shoe")
	send(studio, "open")
	player.Do(studio, "bet", "bets", fields{"player": "10.00"})
	finishRound(s.admin, playerWins)
	player.Do("solo", "deal", "bets", fields{"banker": "1.00"})
	send("dice", "open")
	player.Do("dice", "join", "bets", fields{"base": "5.00", "odds-4": "5.00"})
	if seats := string(player.Look("dice").View["seats"]); !strings.Contains(seats, hersNickname) {
		s.T.Errorf("the seats are %s", seats)
	}
	finishThrow(s.admin, 3, 4)

	for _, text := range []string{"I am " + hersNickname, "Write to " + hersID} {
		apitest.Into[any](player.Post("/tables/studio/chat", fields{"text": text}))
	}
	s.admin.Form("/office/chat/2")
	s.admin.Form("/office/players/1/notes", "text", "Called from "+hersAddress)
	s.admin.Form("/office/players/1", "do", "mute", "reason", hersNickname+" is rude")
	apitest.Into[any](key.Send("PUT", hers+"/block", fields{"blocked": true, "reason": "asked by " + hersID}))
	apitest.Into[any](key.Send("PUT", hers+"/block", fields{"blocked": false}))
	apitest.Into[any](key.Post(hers+"/launches", fields{"lobby_url": "https://casino.example/?user=" + hersID}))
	servers.Until(s.T, "the refusal is stored", func() bool { return slices.Contains(s.tablesWith(hersNickname), "refusals") })
	return key, player
}

func withdrawAll(key, player apitest.Client) {
	apitest.Into[any](key.Post(transactions, payment("all", hersID, "withdrawal", player.Balance())))
}

func TestAfterAnErasureNoRowNamesThePlayerAndHerSelfExclusionStillHolds(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		s := startStudio(t, threeGames)
		key, player := s.leaveTraces()
		for text, want := range map[string]string{
			hersNickname: "chat log_texts players refusals", hersID: "launches log_texts payments players", hersAddress: "notes sessions",
		} {
			if found := strings.Join(s.tablesWith(text), " "); found != want {
				t.Errorf("before the erasure, %s is in: %s", text, found)
			}
		}
		apitest.Into[any](player.Post("/me/protection", fields{"self_exclusion_months": 6}))
		withdrawAll(key, player)
		watcher, own := s.Guest().Stream(studio), player.Stream(studio)
		watcher.Next("table")
		own.Next("table")
		apitest.Into[wire.Done](key.Post(hers+"/erasure", nil))

		for _, text := range []string{hersNickname, hersID, hersAddress} {
			if found := s.tablesWith(text); len(found) > 0 {
				t.Errorf("%s is still in %v", text, found)
			}
		}
		watcher.Next("retracted")
		wantClosed(t, own)
		player.Get("/me").Refused(401, "bad_token")
		key.Get(hers).Refused(404, "unknown_player")
		wantPage(t, s.admin.Page("/office/players/1"), 200, "Erased", "(erased)", "studio.1")
		s.admin.Do("dice", "open")
		wantJSON(t, "the seats", s.admin.Look("dice").View["seats"], `"nickname":"Erased"`)
		s.checkAudit()

		again := apitest.Into[wire.Me](key.Post("/operator/players", fields{"player": hersID}))
		if again.ID == 1 || !again.Protection.SelfExcluded {
			t.Errorf("she is back as %+v", again)
		}
		key.Post(transactions, payment("again", hersID, "deposit", "1.00")).Refused(403, "self_excluded")
		// A payment's id never expires, not even one that named her.
		for _, id := range []string{"all", "first-" + hersID} {
			key.Post(transactions, payment(id, hersID, "deposit", "100.00")).Refused(409, "id_reused")
		}
		s.checkAudit()
	})
}

func TestAnErasureIsRefusedWhileThePlayerHasMoneyOrAGame(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		const emptyPools = "\nstarts = { clubs = 0, diamonds = 0, hearts = 0, spades = 0 }"
		s := startStudio(t, strings.Replace(threeGames, `"999999999999"`, `"10"`+emptyPools, 1))
		key := s.operator()
		player := launchedWith(key, fields{"player": hersID}, "10.00")
		refused := func(code, detail string) {
			t.Helper()
			if problem := key.Post(hers+"/erasure", nil).Refused(409, code); !strings.Contains(problem.Detail, detail) {
				t.Error(problem.Detail)
			}
		}
		refused("has_balance", "10.00")
		wantPage(t, confirmed(s.admin, "/office/players/1/erasure"), 409, "Withdraw it first.", "Erase player 1")
		dealer := s.openRound()
		player.Do(studio, "bet", "bets", fields{"player": "10.00"})
		refused("still_playing", "table studio")
		finishRound(dealer, playerWins)

		s.admin.Do("dice", "open")
		player.Do("dice", "bet", "bets", fields{"white-6": "10.00"})
		player.Do("solo", "deal", "bets", fields{"tie": "10.00"})
		refused("still_playing", "table dice")
		player.Do("dice", "clear")
		refused("still_playing", "table solo")
		finishBonus(player)
		withdrawAll(key, player)
		s.admin.Do(studio, "void", "of", "studio.1", "reason", "a fault")
		refused("has_balance", "owes 10.00")
		s.admin.Do(studio, "write-off", "of", "studio.1", "player", 1, "reason", "gone")
		wantPage(t, confirmed(s.admin, "/office/players/1/erasure"), 200, "erased")
		const goodwill = "/office/rounds/studio.1?id=a&do=goodwill&player=1&amount=9&reason=late"
		wantPage(t, s.admin.Page(goodwill), 200, "Erased players among those who gain or lose: 1.")
		payment := fields{"type": "goodwill", "of": "studio.1", "player": 1, "amount": "9.00", "reason": "late"}
		if preview := apitest.Into[wire.Preview](s.admin.Post("/tables/studio/previews", payment)); preview.Erased != 1 {
			t.Errorf("the console's preview is %+v", preview)
		}
		if players := textOf(s.admin.Page("/office/players")); strings.Contains(players, "guest") {
			t.Errorf("she has become a guest: %s", players)
		}
	})
}

func TestAGuestIsErasedWithoutWithdrawingThePlayMoney(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		s := startStudio(t, "")
		guest := s.Guest()
		wantPage(t, confirmed(s.admin, "/office/players/1/erasure"), 200, "erased")
		guest.Get("/me").Refused(401, "bad_token")
		s.checkAudit()
	})
}

func TestOnlyTheStudioErasesAPlayerWhomItHasRestrained(t *testing.T) {
	s := startStudio(t, "")
	key := s.operator()
	apitest.Into[any](key.Post("/operator/players", fields{"player": hersID}))
	s.admin.Form("/office/players/1", "do", "block", "reason", "fraud")
	key.Post(hers+"/erasure", nil).Refused(409, "restrained_by_studio")
	wantPage(t, confirmed(s.admin, "/office/players/1/erasure"), 200, "erased")
	wantPage(t, s.admin.Form("/office/players/1/limits", "period", "daily", "kind", "stake", "amount", "5"), 404, "has been erased")
	wantPage(t, s.admin.Form("/office/players/1/notes", "text", hersID), 404, "has been erased")
	wantPage(t, s.admin.Form("/office/players/1", "do", "mute", "reason", hersID), 404, "has been erased")
	if page := string(s.admin.Page("/office/players/1").Body); strings.Contains(page, `action="/office/players/1`) {
		t.Errorf("the page of an erased player has a form:\n%s", page)
	}

	apitest.Into[any](key.Post("/operator/players", fields{"player": hersID}))
	s.admin.Form("/office/players/2/limits", "period", "daily", "kind", "stake", "amount", "5")
	key.Post(hers+"/erasure", nil).Refused(409, "restrained_by_studio")
}

func TestTheAuditFindsASelfExclusionThatALaterChangeHasEnded(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		s := startStudio(t, "")
		apitest.Into[any](s.Guest().Post("/me/protection", fields{"self_exclusion_months": 6}))
		for _, forgery := range []string{`UPDATE players SET guard = '{}'`, `INSERT INTO protection_changes VALUES (2, 1, 1, 'player', '{}')`} {
			_, err := servers.SQL(t, s.where).ExecContext(t.Context(), forgery)
			gametest.Must(t, err)
		}
		report, err := audit.Run(t.Context(), s.db, games.All)
		gametest.Must(t, err)
		wantJSON(t, "the findings", report.Findings, "has been cut short")
	})
}

func TestAWalletPlayerIsErasedOnceHerCallsAreFinished(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		s := startStudio(t, threeGames)
		operator, key := s.withWallet("walleted", operators.Hub88, nil), s.brand("walleted", fields{})
		operator.Deposit(hersID, 100_00)
		player := operator.Launch(hersID, "solo")
		apitest.Into[any](player.Get("/me"))
		operator.SetFaults(func(r wallettest.Request) wallettest.Fault {
			if r.Kind == "win" {
				return wallettest.Error500
			}
			return wallettest.None
		})
		player.Do("solo", "deal", "bets", fields{"banker": "1.00"})
		key.Post(hers+"/erasure", nil).Refused(409, "wallet_call_open")
		wantJSON(t, "the export", json.RawMessage(key.Get(hers+"/export").Body), `"kind":"bet"`, `"kind":"win"`)

		operator.SetFaults(nil)
		servers.Until(t, "the erasure is accepted", func() bool { return key.Post(hers+"/erasure", nil).Status == 200 })
		if found := s.tablesWith(hersID); len(found) > 0 {
			t.Errorf("her id is still in %v", found)
		}
		// A payment that is made later cannot reach her wallet. It waits for staff, and does not stop the outbox.
		s.admin.Do("solo", "goodwill", "of", "solo.1.1", "player", 1, "amount", "1.00", "reason", "late")
		servers.Until(t, "the call says why it waits", func() bool { return len(s.tablesWith("has been erased")) > 0 })
		s.checkAudit()
	})
}

func TestAnExportHasAllThatIsKeptAndOnlyTheStudiosHasItsOwnNotes(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		s := startStudio(t, threeGames)
		key, player := s.leaveTraces()
		apitest.Into[any](player.Post("/me/protection", fields{"daily_loss_limit": "77.00"}))
		parts := apitest.Into[map[string]json.RawMessage](key.Get(hers + "/export"))
		for part, wants := range map[string][]string{
			"account": {hersID, hersNickname}, "statement": {`"game":"dice52"`}, "transactions": {`"amount":"100.00"`},
			"rounds": {`"round":"studio.1"`, `"round":"solo.1.1"`, `"round":"dice.1"`, `"actions":[`}, "protection_changes": {`"limit":"77.00"`},
			"sessions": {hersAddress}, "sign_ins": {`"expires_at":"2`}, "chat": {"I am " + hersNickname}, "refusals": {`"code":`},
			"wallet_calls": {"[]"}, "audit_log": {`"mute"`, `"delete-remark"`, `"export"`}, "kept_by_the_studio": {`"notes":4`},
		} {
			wantJSON(t, part, parts[part], wants...)
			delete(parts, part)
		}
		if len(parts) > 0 || strings.Contains(string(key.Get(hers+"/export").Body), "is rude") {
			t.Errorf("the operator also gets %s, or a reason that staff gave", parts)
		}
		studios := json.RawMessage(s.admin.Page("/office/players/1/export").Body)
		wantJSON(t, "the studio's", studios, "is rude", "Called from", "Write to", `"alerts":[]`)
	})
}
