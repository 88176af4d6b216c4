package api_test

import (
	"strings"
	"testing"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/people/sessions"
	"github.com/sabot-games/sabot/internal/records/privacy"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

func TestWhatIsTooOldIsDeletedAndTheAuditStillAgrees(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		s := startStudio(t, threeGames)
		s.leaveTraces()
		guest := s.Guest()
		first := guest.Command("solo", "deal", "bets", fields{"banker": "1.00"})
		apitest.Into[any](guest.Post("/tables/solo/commands", first))
		guest.Do("solo", "deal", "bets", fields{"banker": "1.00"})
		shuffle := guest.Command("solo", "shuffle")
		apitest.Into[any](guest.Post("/tables/solo/commands", shuffle))
		counts := func() (text string) {
			const query = `SELECT (SELECT count(*) FROM chat) || ' ' || (SELECT count(*) FROM sessions) || ' ' ||
				(SELECT count(*) FROM receipts WHERE sender = 'player:2') || ' ' || (SELECT count(*) FROM tokens WHERE player_id > 0)`
			gametest.Must(t, servers.SQL(t, s.where).QueryRowContext(t.Context(), query).Scan(&text))
			return text
		}
		const hour, day = time.Hour, 24 * time.Hour
		keeping := privacy.Retention{Store: s.db, Chat: hour, Receipts: hour, Sessions: day, Tokens: 3 * day}
		apply := func(r privacy.Retention, later time.Duration, want string) {
			t.Helper()
			if gametest.Must(t, r.Apply(t.Context(), store.Now().Add(later))); counts() != want {
				t.Errorf("%s later there are %s of chat, sessions, receipts and tokens; want %s", later, counts(), want)
			}
		}
		apply(privacy.Retention{Store: s.db}, 2*hour, "1 1 3 2")
		apply(keeping, hour/2, "1 1 3 2")
		apply(keeping, 2*hour, "0 1 1 2")
		balance := guest.Balance()
		guest.Post("/tables/solo/commands", first).Refused(409, "wrong_round")
		apitest.Into[any](guest.Post("/tables/solo/commands", shuffle))
		wantBalance(guest, balance)
		apply(keeping, 2*day, "0 0 1 1")
		apply(keeping, 4*day, "0 0 1 0")
		s.checkAudit()
	})
}

func TestASessionIsRecordedWithItsAddressAndEndsWhenIdle(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		s := startStudio(t, "")
		key := s.operator()
		idle, busy, guest := launched(key, "idle"), launched(key, "busy"), s.Guest()
		tracker, began := &sessions.Tracker{Store: s.db, Records: true, IdleLimit: 30 * time.Minute}, store.Now()
		after := func(minutes time.Duration, address string) {
			at := began.Add(minutes * time.Minute)
			tracker.Note(at, 1, idle.Token, address, false)
			tracker.Note(at, 2, busy.Token, address, true)
			gametest.Must(t, tracker.Flush(t.Context(), at))
		}
		after(1, "192.0.2.1")
		after(29, "192.0.2.1")
		apitest.Into[any](idle.Get("/me"))
		after(31, "192.0.2.2")
		idle.Get("/me").Refused(401, "bad_token")
		apitest.Into[any](busy.Get("/me"))
		apitest.Into[any](guest.Get("/me"))
		after(70, "192.0.2.2")
		page := textOf(s.staff("Support", game.RoleSupport).Page("/office/players/2"))
		if strings.Count(page, "192.0.2.1") != 1 || strings.Count(page, "192.0.2.2") != 2 {
			t.Error(page)
		}
	})
}
