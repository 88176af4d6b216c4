package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pquerna/otp/totp"

	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

const (
	studioSettings = `time_zone = "Europe/Bucharest"
` + recorded + `[staff]
second_person_above = "50"
[privacy]
keep_sessions = "720h"
[risk]
interval = "100ms"
large_stake = "10"
`
	seedKeyFile    = "seed.key"
	checkpointFile = "checkpoint.json"
)

// leftEmpty says of each database table that the studio's database has no row in why that is so.
var leftEmpty = map[string]string{
	"disclosures": "in the other database", "prizes": "in the other database",
	"corrections": "in the other database", "incidents": "in the other database",
	"wallet_players": "in the other database", "wallet_calls": "in the other database",
	"recordings": "needs video", "recording_holds": "needs video", "video_key": "needs video", "video_publishers": "needs video",
	"statements": "the month has not ended, so a later program freezes it",
}

// This is [TestADatabaseWithEveryKindOfEventCanBeKept] for what a studio stores around its games. The journal is encrypted, and a
// checkpoint goes with the database.
func TestAStudiosDatabaseCanBeKept(t *testing.T) {
	t.Parallel()
	webhook := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer webhook.Close()
	in := install(t, studioSettings+fmt.Sprintf("webhook_url = %q\n", webhook.URL))
	where := in.where()
	kept := keepsake{Settings: studioSettings, Files: map[string]string{seedKeyFile: "this-seed-key-is-not-a-secret-at-all"}}
	gametest.Must(t, os.WriteFile(filepath.Join(in.folder, seedKeyFile), []byte(kept.Files[seedKeyFile]), 0o600))
	in = in.withSeedKey()
	server := in.serve()
	kept.Tokens = map[string]string{"admin": in.run("staff", "add", "Admin", "--role", "admin")}
	admin := server.As(kept.Tokens["admin"])
	apitest.Into[any](admin.Send("PUT", "/admin/currencies/JPY", fields{"rate": "160", "multiplier": 100}))
	brand := fields{"name": "桜", "currencies": []string{"JPY"}, "time_zone": "Asia/Tokyo", "revenue_share": "12%"}
	apitest.Into[any](admin.Send("PUT", "/admin/operators/sakura", brand))
	kept.Tokens["operator"] = in.run("key", "add", "site", "--operator", "sakura")
	operator := server.As(kept.Tokens["operator"])

	playInYen(admin, operator)
	lookAfterPlayers(admin, operator)
	kept.Tokens["second factor"] = enrolSupervisor(in, server.Client)
	servers.Until(t, "no other database table is empty", func() bool { return hasRowsEverywhere(t, where) })
	kept.noteAnswers(server.Client, map[string][]string{
		"admin":    {"/admin/operators/sakura", "/admin/currencies/JPY", "/admin/tables/t", "/rounds/t.1/players"},
		"operator": {"/operator/rounds", "/operator/transactions", "/operator/protection"},
	})
	server.kill()
	in.run("checkpoint", checkpointFile)
	checkpoint, err := os.ReadFile(filepath.Join(in.folder, checkpointFile))
	gametest.Must(t, err)
	kept.Files[checkpointFile] = string(checkpoint)

	in, kept = unpack(t, kept.pack(t, where.Folder, releasedStudios))
	kept.checkStudio(in)
}

// playInYen plays a round that Yuki wins, and leaves the next one closed, with a bet of hers on it.
func playInYen(admin, operator apitest.Client) {
	yuki := launch(operator, "yuki")
	apitest.Into[any](operator.Post("/operator/transactions", fields{"id": "in", "player": "yuki", "type": "deposit", "amount": "50000"}))
	apitest.Into[any](operator.Send("PUT", "/operator/players/yuki/limits", fields{"daily_loss_limit": "40000"}))
	apitest.Into[any](yuki.Post("/tables/t/chat", fields{"text": "こんばんは"}))
	send(admin, "t", "new-shoe open")
	yuki.Do("t", "bet", "bets", fields{"player": "16000"})
	admin.Do("t", "close")
	yuki.Post("/tables/t/commands", yuki.Command("t", "bet", "bets", fields{"tie": "100"})).Refused(409, "betting_closed")
	admin.Deal("t", "9S 2H KD 5C")
	send(admin, "t", "confirm open")
	yuki.Do("t", "bet", "bets", fields{"banker": "1000"})
	admin.Do("t", "close")
	apitest.Into[any](operator.Post("/operator/players/yuki/round-links", fields{"round": "t.1"}))
	apitest.Into[any](operator.Post("/operator/players/yuki/launches", fields{}))
}

// lookAfterPlayers leaves notes, a request for a second person, and the self-exclusion of a player who has been erased.
func lookAfterPlayers(admin, operator apitest.Client) {
	apitest.Into[any](launch(operator, "gone").Post("/me/protection", fields{"self_exclusion_months": 1200}))
	apitest.Into[any](operator.Post("/operator/players/gone/erasure", nil))
	admin.Form("/office/players/1/notes", "id", "a", "text", "Asked about her limit")
	admin.Form("/office/players/1", "do", "mute", "reason", "Too cheerful")
	goodwill := admin.Command("t", "goodwill", "of", "t.1", "player", 1, "amount", "16000", "reason", "for the wait")
	admin.Post("/tables/t/commands", goodwill).Refused(409, "needs_approval")
	servers.Until(admin.T, "the large stake has its alert", func() bool { return admin.Page("/office/alerts/1").Status == http.StatusOK })
	admin.Form("/office/alerts/1", "id", "a", "text", "A known high roller")
}

// enrolSupervisor returns the secret of the new supervisor's second factor.
func enrolSupervisor(in installation, server apitest.Client) string {
	in.run("staff", "add", "Ioana", "--role", "supervisor")
	_, invitation, _ := strings.Cut(in.run("staff", "invite", "Ioana"), "=")
	apitest.Into[any](server.Post("/staff/accept", fields{"invitation": invitation, "password": adminsPassword}))
	credentials := fields{"name": "Ioana", "password": adminsPassword}
	secret := apitest.Into[wire.Enrolment](server.Post("/staff/second-factor", credentials)).Secret
	code, err := totp.GenerateCode(secret, time.Now())
	gametest.Must(in.t, err)
	credentials["code"] = code
	apitest.Into[any](server.Post("/staff/sign-in", credentials))
	in.run("staff", "invite", "Admin")
	return secret
}

// hasRowsEverywhere reports whether only the database tables in [leftEmpty] are empty, and logs any other.
func hasRowsEverywhere(t *testing.T, where store.Where) bool {
	db := servers.SQL(t, where)
	var names string
	gametest.Must(t, db.QueryRowContext(t.Context(), `SELECT group_concat(name) FROM sqlite_schema WHERE type = 'table'`).Scan(&names))
	empty := slices.DeleteFunc(strings.Split(names, ","), func(name string) (hasRows bool) {
		gametest.Must(t, db.QueryRowContext(t.Context(), `SELECT count(*) > 0 FROM `+name).Scan(&hasRows))
		return hasRows || leftEmpty[name] != ""
	})
	if len(empty) > 0 {
		t.Log("still empty:", empty)
	}
	return len(empty) == 0
}
