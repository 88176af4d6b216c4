package api_test

import (
	"bytes"
	"fmt"
	"net/http"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
	"github.com/sabot-games/sabot/internal/transport/office"
)

// secrets are what the operator "victim" has and nobody else's people may see: its id, a player's and a transaction's id, its exclusive
// table, its player's bet, chat message and limit, and its revenue share.
var secrets = []string{"victim", "secret-player", "secret-payment", "vault", "77.77", "whisper", "4321", "13.13"}

const rivalsSettings = `
[[table]]
id = "vault"
game = "baccarat"
dealer = "human"
burn = false
betting_time = "1h"
exclusive = true
[[table]]
id = "solo"
game = "solo-baccarat"
`

// rivals is a studio with two operators. The victim's player has the number 1, and the intruder's the number 2.
type rivals struct {
	studioOf
	victimsKey, victim apitest.Client
	// These three belong to the operator "intruder".
	key, partner, player apitest.Client
}

func startRivals(t *testing.T) rivals {
	r := rivals{studioOf: startStudio(t, rivalsSettings)}
	r.victimsKey = r.brand("victim", fields{"exclusive_tables": []string{"vault"}, "shared_chat": false, "revenue_share": "13.13%"})
	r.victim = launchedWith(r.victimsKey, fields{"player": "secret-player"}, "900.00")
	r.key = r.brand("intruder", fields{})
	r.player = launched(r.key, "own")
	r.partner = r.studioOf.partner("intruder")
	apitest.Into[any](r.victimsKey.Post(transactions, payment("secret-payment", "secret-player", "deposit", "77.77")))
	apitest.Into[any](r.victim.Post("/me/protection", fields{"daily_loss_limit": "4321"}))
	for _, table := range []string{studio, "vault"} {
		r.admin.Do(table, "new-shoe")
		r.play(table)
	}
	r.victim.Do("solo", "deal", "bets", fields{"player": "77.77"})
	r.admin.Do(studio, "goodwill", "of", "studio.1", "player", 1, "amount", "77.77", "reason", "whisper")
	r.admin.Form("/office/players/2/notes", "text", "The same person as secret-player")
	return r
}

// play has the victim lose a round and chat at a table. Stakes are public, so the secret one hides in a sum.
func (r rivals) play(table string) {
	r.admin.Do(table, "open")
	r.victim.Do(table, "bet", "bets", fields{"banker": "77.77"})
	if table == studio {
		r.Guest().Do(table, "bet", "bets", fields{"banker": "1.00"})
		r.player.Do(table, "bet", "bets", fields{"player": "1.00"})
	}
	apitest.Into[any](r.victim.Post("/tables/"+table+"/chat", fields{"text": "whisper"}))
	r.admin.Do(table, "close")
	r.admin.Deal(table, playerWins)
	r.admin.Do(table, "confirm")
}

// victimsState is all that the victim's key and player can read about themselves.
func (r rivals) victimsState() string {
	return string(slices.Concat(
		r.victim.Get("/me").Body, r.victimsKey.Get("/operator/players/secret-player").Body,
		r.victimsKey.Get("/operator/transactions/secret-payment").Body, r.victimsKey.Get("/operator/protection").Body,
	))
}

// attempt is a request with the victim's ids, and the status that it must get from a caller whose role may use the route.
type attempt struct {
	path   string
	body   fields
	status int
}

const victimsPlayer = "/operator/players/secret-player"

// attempts has an entry for every route that a key, a partner or a player may use. An empty one is for a route that takes no id of
// anything that belongs to an operator.
var attempts = map[string][]attempt{
	"POST /operator/players":                     {{"/operator/players", fields{"player": "mine", "group": "none"}, 422}},
	"GET /operator/players/{player}":             {{victimsPlayer, nil, 404}, {"/operator/players/1", nil, 404}},
	"POST /operator/players/{player}/protection": {{victimsPlayer + "/protection", fields{"time_out_hours": 24}, 404}},
	"PUT /operator/players/{player}/limits":      {{victimsPlayer + "/limits", fields{"daily_loss_limit": "1"}, 404}},
	"PUT /operator/players/{player}/group":       {{victimsPlayer + "/group", fields{"group": ""}, 404}},
	"PUT /operator/players/{player}/block":       {{victimsPlayer + "/block", fields{"blocked": true}, 404}},
	"DELETE /operator/players/{player}/sessions": {{victimsPlayer + "/sessions", nil, 404}},
	"POST /operator/players/{player}/erasure":    {{victimsPlayer + "/erasure", nil, 404}},
	"GET /operator/players/{player}/export":      {{victimsPlayer + "/export", nil, 404}, {"/operator/players/own/export", nil, 200}},
	"POST /operator/players/{player}/launches": {
		{victimsPlayer + "/launches", fields{}, 404}, {"/operator/players/own/launches", fields{"table": "vault"}, 404},
	},
	"POST /operator/players/{player}/round-links": {
		{victimsPlayer + "/round-links", fields{"round": "studio.1"}, 404},
		{"/operator/players/own/round-links", fields{"round": "vault.1"}, 404},
		{"/operator/players/own/round-links", fields{"round": "solo.1.1"}, 404},
	},
	"POST /operator/transactions": {
		{transactions, payment("theft", "secret-player", "withdrawal", "1.00"), 404},
		{transactions, payment("secret-payment", "own", "withdrawal", "999.00"), 409},
	},
	"GET /operator/transactions/{id}": {{transactions + "/secret-payment", nil, 404}},
	"GET /operator/transactions":      {{transactions, nil, 200}, {transactions + "?player=secret-player", nil, 200}},
	"GET /operator/rounds": {
		{"/operator/rounds", nil, 200}, {"/operator/rounds?player=secret-player", nil, 200}, {"/operator/rounds?table=vault", nil, 200},
	},
	"GET /operator/protection":         {{"/operator/protection", nil, 200}, {"/operator/protection?player=secret-player", nil, 200}},
	"GET /operator/statements/{month}": {{"/operator/statements/" + thisMonth(), nil, 200}},

	"GET /office/{$}":          {{"/office/", nil, 200}},
	"GET /office/players":      {{"/office/players", nil, 200}, {"/office/players?q=1", nil, 200}},
	"GET /office/players.csv":  {{"/office/players.csv", nil, 200}, {"/office/players.csv?q=secret-player", nil, 200}},
	"GET /office/players/{id}": {{"/office/players/1", nil, 404}, {"/office/players/2", nil, 200}, {"/office/players/2?cursor=1", nil, 200}},
	"GET /office/players/{id}/rounds/{round}": {
		{"/office/players/1/rounds/studio.1", nil, 404}, {"/office/players/2/rounds/studio.1", nil, 200},
		{"/office/players/2/rounds/vault.1", nil, 404}, {"/office/players/2/rounds/solo.1.1", nil, 404},
	},
	"GET /office/statements":     {{"/office/statements", nil, 200}, {"/office/statements?operator=victim", nil, 404}},
	"GET /office/wallets":        {{"/office/wallets", nil, 200}},
	"GET /office/wallets.csv":    {{"/office/wallets.csv", nil, 200}, {"/office/wallets.csv?operator=victim", nil, 404}},
	"GET /office/statements.csv": {{"/office/statements.csv", nil, 200}, {"/office/statements.csv?operator=victim", nil, 404}},

	"GET /tables":                {{"/tables", nil, 200}},
	"GET /tables/{id}":           {{"/tables/vault", nil, 404}, {"/tables/studio", nil, 200}, {"/tables/solo", nil, 200}},
	"GET /tables/{id}/stream":    {{"/tables/vault/stream", nil, 404}},
	"GET /tables/{id}/chat":      {{"/tables/vault/chat", nil, 404}, {"/tables/studio/chat", nil, 200}},
	"POST /tables/{id}/chat":     {{"/tables/vault/chat", fields{"text": "hello"}, 404}},
	"POST /tables/{id}/commands": {{"/tables/vault/commands", fields{"id": "a", "round": "vault.1", "type": "clear"}, 404}},
	"GET /rounds/{id}":           {{"/rounds/vault.1", nil, 404}, {"/rounds/solo.1.1", nil, 404}, {"/rounds/studio.1", nil, 200}},
	"GET /me/history":            {{"/me/history", nil, 200}, {"/me/history?cursor=1", nil, 200}},
	"GET /me/transactions":       {{"/me/transactions", nil, 200}},
	"GET /me/statement":          {{"/me/statement", nil, 200}},
	"GET /signing-key":           {{"/signing-key", nil, 200}},
	"GET /site":                  {{"/site", nil, 200}},
	"GET /me":                    {{"/me", nil, 200}},

	"GET /tables/{id}/cameras/{camera}/whep":  {{"/tables/vault/cameras/main/whep", nil, 409}},
	"POST /tables/{id}/cameras/{camera}/whep": {{"/tables/vault/cameras/main/whep", nil, 409}},

	"POST /tables/{id}/cameras/{camera}/whep-grants": {{"/tables/vault/cameras/main/whep-grants", nil, 409}},
	"GET /tables/{id}/cameras/{camera}/still": {
		{"/tables/vault/cameras/main/still", nil, 409}, {"/tables/studio/cameras/main/still", nil, 204},
	},
	"GET /rounds/{id}/clips":          {{"/rounds/vault.1/clips", nil, 404}, {"/rounds/studio.1/clips", nil, 200}},
	"GET /rounds/{id}/clips/{camera}": {{"/rounds/vault.1/clips/main", nil, 404}},
	// TestWhoCanSeeARoundsClip tries this where there are recordings.
	"GET /office/players/{id}/rounds/{round}/clips/{camera}": {{"/office/players/1/rounds/studio.1/clips/main", nil, 404}},

	// These act on the caller alone, or take only a secret of the caller's own.
	"POST /mediamtx/auth": {},
	"POST /guests":        {}, "POST /passes": {}, "GET /disclosures/{commitment}": {}, "PUT /me/nickname": {}, "POST /me/transactions": {},
	"POST /me/protection": {}, "POST /me/protection/acknowledgement": {}, "POST /office/sign-out": {},
	"POST /staff/sign-in": {}, "POST /staff/accept": {}, "POST /staff/second-factor": {}, "POST /staff/sign-out": {}, "POST /staff/lock": {},
	"GET /video-sessions/{session}": {}, "PATCH /video-sessions/{session}": {}, "DELETE /video-sessions/{session}": {},
	"OPTIONS /video-sessions/{session}":          {},
	"OPTIONS /tables/{id}/cameras/{camera}/whip": {}, "OPTIONS /tables/{id}/cameras/{camera}/whep": {},
	// The next test has this one.
	"GET /stream": {},
}

// checkKeepsSecrets allows an answer to repeat what the request has named.
func checkKeepsSecrets(t *testing.T, request string, answer []byte) {
	t.Helper()
	for _, secret := range secrets {
		isEcho := strings.Contains(request, secret) && !bytes.Contains(answer, []byte(`"player_id":1,`))
		// A time or a random id can have a secret's digits in it.
		if regexp.MustCompile(`(^|[^\w:.])`+regexp.QuoteMeta(secret)).Match(answer) && !isEcho {
			t.Errorf("%s gives %q away:\n%s", request, secret, answer)
		}
	}
}

func (a attempt) sendAs(caller apitest.Client, method string) apitest.Response {
	switch {
	case !strings.HasPrefix(a.path, office.Path):
		return caller.Send(method, a.path, a.body)
	case method == http.MethodGet:
		return caller.Page(a.path)
	}
	return caller.Form(a.path)
}

func TestNoRouteGivesOneOperatorAnythingOfAnothers(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		r := startRivals(t)
		before := r.victimsState()
		for _, route := range r.allRoutes() {
			method, pattern, _ := strings.Cut(route, " ")
			for role, caller := range map[string]apitest.Client{"operator": r.key, "partner": r.partner, "player": r.player} {
				tries, isListed := attempts[route]
				if !slices.Contains(strings.Fields(whoMay[route]), role) {
					tries = []attempt{{regexp.MustCompile(`\{\w+\}`).ReplaceAllString(pattern, "1"), nil, 403}}
					tries[0].path = strings.TrimSuffix(tries[0].path, "{$}")
				} else if !isListed {
					t.Errorf("the %s can use %s, and this test does not try it", role, route)
				}
				for _, try := range tries {
					request, response := fmt.Sprint(role, " ", method, " ", try.path, " ", try.body), try.sendAs(caller, method)
					if response.Status != try.status {
						t.Errorf("%s gets %d %.300s, want %d", request, response.Status, response.Body, try.status)
					}
					checkKeepsSecrets(t, request, response.Body)
				}
			}
		}
		if after := r.victimsState(); after != before {
			t.Errorf("the victim had\n%s\nand now has\n%s", before, after)
		}
	})
}

func TestNoStreamMessageGivesOneOperatorAnythingOfAnothers(t *testing.T) {
	r := startRivals(t)
	stream, seen := r.player.SharedStream(), map[string]bool{}
	until := func(kind string) wire.Message {
		return stream.Until(func(m wire.Message) bool {
			seen[m.Type] = true
			if text := m.Encode(); m.Answer == nil || m.Answer.Problem == nil {
				checkKeepsSecrets(t, "the stream", text)
			}
			return m.Type == kind
		})
	}
	for _, kind := range []string{"subscribe", "unsubscribe", "clear"} {
		stream.Send(fields{"type": kind, "table_id": "vault", "id": "a", "round": "vault.1"})
		if problem := until("answer").Answer.Problem; problem == nil || problem.Code != "unknown_table" {
			t.Errorf("%s at the victim's table gets %+v", kind, problem)
		}
	}
	stream.Send(fields{"type": "subscribe", "lobby": true})
	until("jackpot")
	stream.Send(fields{"type": "subscribe", "table_id": studio})
	until("last_bets")

	// The vault changes first, so the listings that show the studio's change would show the vault's too.
	r.play("vault")
	r.play(studio)
	until("listings")
	apitest.Into[any](r.victimsKey.Post(transactions, payment("secret-payment-2", "secret-player", "deposit", "77.77")))
	apitest.Into[any](r.key.Post(transactions, payment("second", "own", "deposit", "1.00")))
	said := apitest.Into[wire.Remark](r.Guest().Post("/tables/studio/chat", fields{"text": "hello"}))
	if remark := until("chat").Chat; remark.Sender != 0 || remark.Tag != said.Tag {
		t.Errorf("another operator's player appears as %+v", remark)
	}
	r.admin.Form(fmt.Sprint("/office/chat/", said.ID))
	until("retracted")
	r.victim.Stream(studio)
	until("players")
	apitest.Into[any](r.admin.Send("PUT", "/admin/tables/studio", fields{"exclusive": true}))
	until("resync")
	stream.Send(fields{"type": "ping"})
	until("pong")

	field, _ := reflect.TypeFor[wire.Message]().FieldByName("Type")
	for kind := range strings.SplitSeq(field.Tag.Get("enum"), ",") {
		if !seen[kind] {
			t.Errorf("this test has not looked at a %s message", kind)
		}
	}
}
