package api_test

import (
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
	"github.com/sabot-games/sabot/internal/transport/office"
)

const (
	forAdmins      = "admin"
	forSupervisors = "supervisor " + forAdmins
	forDealers     = "dealer " + forSupervisors
	forRisk        = "risk " + forSupervisors
	forDesk        = "support " + forRisk
	forOffice      = "finance " + forDesk
	forReviewers   = "risk finance " + forAdmins
	forStudio      = "dealer " + forOffice
	forAccountants = "finance " + forAdmins
	forStaff       = "partner " + forStudio
	forTheTable    = "player " + forDealers
	forPeople      = "player " + forStaff
	forAnyone      = "stranger operator " + forPeople
)

// whoMay lists every route with the roles that may use it.
var whoMay = map[string]string{
	"GET /signing-key": forAnyone, "POST /admin/signing-key/next": forAdmins, "POST /admin/signing-key/switch": forAdmins,

	"GET /site": forAnyone, "POST /guests": forAnyone, "POST /passes": forAnyone, "GET /disclosures/{commitment}": forAnyone,
	"GET /stream": forAnyone,
	"GET /tables": forAnyone, "GET /tables/{id}": forAnyone, "GET /tables/{id}/chat": forAnyone, "GET /tables/{id}/stream": forAnyone,
	"POST /staff/sign-in": forAnyone, "POST /staff/accept": forAnyone, "OPTIONS /video-sessions/{session}": forAnyone,
	"OPTIONS /tables/{id}/cameras/{camera}/whip": forAnyone, "OPTIONS /tables/{id}/cameras/{camera}/whep": forAnyone,

	"GET /me": forPeople, "GET /rounds/{id}": forPeople, "POST /tables/{id}/commands": forTheTable, "POST /tables/{id}/chat": forTheTable,
	"POST /tables/{id}/cameras/{camera}/whep": forPeople, "GET /tables/{id}/cameras/{camera}/whep": forPeople,
	"GET /rounds/{id}/clips": forPeople, "GET /rounds/{id}/clips/{camera}": forPeople, "GET /tables/{id}/cameras/{camera}/still": forPeople,
	"POST /tables/{id}/cameras/{camera}/whep-grants": forPeople, "POST /tables/{id}/cameras/{camera}/whip-grants": forDealers,
	"POST /mediamtx/auth":           forAnyone,
	"GET /video-sessions/{session}": forPeople, "PATCH /video-sessions/{session}": forPeople, "DELETE /video-sessions/{session}": forPeople,

	"PUT /me/nickname": "player", "GET /me/history": "player", "GET /me/transactions": "player", "POST /me/transactions": "player",
	"POST /me/protection": "player", "POST /me/protection/acknowledgement": "player",

	"POST /staff/sign-out": forStaff, "GET /rounds/{id}/players": forStudio,
	"POST /tables/{id}/cameras/{camera}/whip": forDealers, "GET /tables/{id}/cameras/{camera}/whip": forDealers,
	"GET /tables/{id}/log": forOffice, "GET /tables/{id}/risk": forRisk, "GET /debts": forOffice,
	"POST /tables/{id}/previews": forSupervisors,

	"POST /staff/lock": forStaff, "POST /staff/second-factor": forAnyone,
	"GET /approvals": forOffice, "POST /approvals/{id}/approve": forSupervisors, "POST /approvals/{id}/reject": forSupervisors,
	"GET /admin/tables": forAdmins, "GET /admin/tables/{id}": forAdmins, "PUT /admin/tables/{id}": forAdmins,
	"POST /admin/tables/{id}/close": forAdmins, "POST /admin/tables/{id}/reopen": forAdmins,
	"GET /admin/operators": forAdmins, "GET /admin/operators/{id}": forAdmins, "PUT /admin/operators/{id}": forAdmins,
	"GET /admin/operators/{id}/statements/{month}": forAdmins,

	"GET /admin/currencies": forAdmins, "GET /admin/currencies/{code}": forAdmins, "PUT /admin/currencies/{code}": forAdmins,

	"PUT /operator/players/{player}/limits": "operator", "PUT /operator/players/{player}/group": "operator",
	"PUT /operator/players/{player}/block": "operator", "DELETE /operator/players/{player}/sessions": "operator",
	"POST /operator/players/{player}/round-links": "operator",
	"GET /operator/protection":                    "operator", "GET /operator/statements/{month}": "operator",
	"POST /operator/players": "operator", "GET /operator/players/{player}": "operator", "GET /operator/rounds": "operator",
	"POST /operator/players/{player}/launches": "operator", "POST /operator/players/{player}/protection": "operator",
	"POST /operator/transactions": "operator", "GET /operator/transactions": "operator", "GET /operator/transactions/{id}": "operator",

	"GET /office/{$}": "partner " + forOffice, "GET /office/tables/{id}": forOffice, "GET /office/jackpots": forOffice,
	"GET /office/pause": forSupervisors, "POST /office/pause": forSupervisors,
	"GET /office/rounds": forOffice, "GET /office/rounds/{id}": forOffice, "POST /office/rounds/{id}": forSupervisors,
	"GET /office/players": "partner " + forOffice, "GET /office/players/{id}": "partner " + forOffice,
	"GET /office/players/{id}/rounds/{round}": "partner " + forOffice, "POST /office/players/{id}": forSupervisors,
	"GET /office/players/{id}/rounds/{round}/clips/{camera}": "partner " + forOffice,
	"GET /office/rounds/{id}/clips/{camera}":                 forOffice, "GET /office/recordings": forOffice,
	"POST /office/rounds/{id}/hold": forDesk, "POST /office/rounds/{id}/release": forSupervisors,
	"GET /office/chat": forDesk, "POST /office/chat/{id}": forSupervisors,
	"GET /office/reports": forReviewers, "GET /office/reports.csv": forReviewers, "GET /office/players.csv": "partner " + forReviewers,
	"GET /office/staff": forAdmins, "POST /office/staff": forAdmins, "GET /office/log": forReviewers,
	"GET /office/tables.toml": forAdmins, "GET /office/table-settings": forAdmins, "POST /office/table-settings": forAdmins,
	"GET /office/tables/{id}/close": forAdmins, "POST /office/tables/{id}/close": forAdmins, "POST /office/tables/{id}/reopen": forAdmins,
	"POST /office/sign-out": forStaff, "POST /office/players/{id}/notes": forDesk, "GET /office/dealers.csv": forReviewers,
	"GET /office/approvals": forOffice, "POST /office/approvals/{id}": forSupervisors,
	"GET /office/statements": "partner " + forAccountants, "GET /office/statements.csv": "partner " + forAccountants,

	"GET /office/wallets": "partner " + forOffice, "GET /office/wallets.csv": "partner " + forAccountants,
	"POST /office/wallets/retry": forSupervisors, "POST /office/wallets/settle": forAdmins, "POST /office/wallets/key": forAdmins,
	"GET /office/operators": forAccountants, "GET /office/operator-settings": forAdmins, "POST /office/operator-settings": forAdmins,
	"GET /me/statement": "player", "POST /admin/self-check": forAdmins,
	"GET /operator/players/{player}/export": "operator", "POST /operator/players/{player}/erasure": "operator",
	"GET /office/players/{id}/export": forDesk, "GET /office/players/{id}/erasure": forAdmins, "POST /office/players/{id}/erasure": forAdmins,
	"GET /office/alerts": forRisk, "GET /office/alerts/{id}": forRisk, "POST /office/alerts/{id}": forRisk,
	"POST /office/players/{id}/limits": forRisk, "GET /office/compliance": forReviewers, "POST /office/compliance": forReviewers,
	"GET /office/chat.csv": forDesk, "GET /office/log.csv": forReviewers, "GET /office/summary.csv": forReviewers,
	"GET /office/jackpots.csv": forOffice, "POST /office/jackpots/switch": forAdmins, "POST /office/jackpots/move": forSupervisors,
	"GET /office/reports/pay-tables": forReviewers, "GET /office/pay-tables.csv": forReviewers,
	"GET /office/currencies": forReviewers, "POST /office/currencies": forAdmins,
}

func (c casino) allRoutes() (routes []string) {
	described := apitest.Into[struct{ Paths map[string]map[string]any }](c.Get("/openapi.json"))
	for path, methods := range described.Paths {
		for method := range methods {
			routes = append(routes, strings.ToUpper(method)+" "+path)
		}
	}
	for _, route := range office.Routes() {
		routes = append(routes, route.Pattern)
	}
	return routes
}

func TestEveryRouteWithEveryRole(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "")
		callers := map[string]apitest.Client{"stranger": c.Client, "player": c.Guest(), "operator": c.operator()}
		callers["partner"] = c.partner(store.DefaultOperator)
		for role := range strings.FieldsSeq(forStudio) {
			callers[role] = c.staff(role, game.Role(role))
		}
		routes := c.allRoutes()
		if listed := slices.Sorted(maps.Keys(whoMay)); !slices.Equal(slices.Sorted(slices.Values(routes)), listed) {
			t.Fatalf("the server has the routes\n%q\nand this test\n%q", slices.Sorted(slices.Values(routes)), listed)
		}
		for _, route := range routes {
			method, pattern, _ := strings.Cut(route, " ")
			path := regexp.MustCompile(`\{\w+\}`).ReplaceAllString(strings.TrimSuffix(pattern, "{$}"), studio)
			for role, caller := range callers {
				var response apitest.Response
				switch {
				case !strings.HasPrefix(path, office.Path):
					response = caller.Send(method, path, nil)
				case method == http.MethodGet:
					response = caller.Page(path)
				default:
					response = caller.Form(path)
				}
				may, refused := slices.Contains(strings.Fields(whoMay[route]), role), response.Status == 401 || response.Status == 403
				if may == refused || response.Status >= 500 {
					t.Errorf("%s by the %s, who may: %t, gets %d %.300s", route, role, may, response.Status, response.Body)
				}
			}
		}
	})
}

func TestNoPlayerCanReadAnothersHistory(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "[[table]]\nid = \"solo\"\ngame = \"solo-baccarat\"\n")
		dealer, owner, other := c.openRound(), c.Guest(), c.Guest()
		owner.Do(studio, "bet", "bets", fields{"tie": "77.77"})
		finishRound(dealer, playerWins)
		owner.Do("solo", "deal", "bets", fields{"tie": "77.77"})
		owner.Post("/me/transactions", fields{"id": "a", "type": "deposit", "amount": "77.77"})
		if len(apitest.Into[wire.History](owner.Get("/me/history")).Rounds) < 2 {
			t.Fatal("the owner has no history")
		}
		other.Get("/rounds/studio.1?player=1").Refused(403, "forbidden")
		other.Get("/rounds/solo.1.1").Refused(404, "unknown_round")
		paths := []string{"/rounds/studio.1", "/me/history", "/me/history?cursor=1", "/me/history?cursor=2", "/me/transactions?cursor=2"}
		for _, path := range paths {
			if response := other.Get(path); response.Status != 200 || strings.Contains(string(response.Body), "77.77") {
				t.Errorf("%s gives another player %s", path, response.Body)
			}
		}
	})
}
