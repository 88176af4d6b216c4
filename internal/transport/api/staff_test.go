package api_test

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/games"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/staff"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

func TestEveryStaffCommandIsRefusedToAPlayerAndASupervisorsToADealer(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		supervisorsOwn := strings.Fields(`
			void correct adjust goodwill write-off move-pool pause resume release suspend-side-bets resume-side-bets`)
		playersOwn := strings.Fields("bet undo clear double rebet deal shuffle seed pick sit leave take-down ride collect throw join ready")
		var settings strings.Builder
		for _, g := range games.All {
			fmt.Fprintf(&settings, "[[table]]\nid = %q\ngame = %[1]q\n", g.Name)
		}
		c := start(t, "[limits]\ncommands_per_second = 0\n"+settings.String())
		player, dealer, supervisor := c.Guest(), c.staff("Dealer", game.RoleDealer), c.staff("Supervisor", game.RoleSupervisor)
		for _, g := range games.All {
			for _, move := range g.Moves {
				isPlayers, isSupervisors := slices.Contains(playersOwn, move.Name), slices.Contains(supervisorsOwn, move.Name)
				callers := map[*apitest.Client]bool{&player: isPlayers, &dealer: !isPlayers && !isSupervisors, &supervisor: !isPlayers}
				for caller, allowed := range callers {
					response := caller.Post("/tables/"+g.Name+"/commands", fields{"id": "a", "round": "none.0", "type": move.Name})
					if forbidden := strings.Contains(string(response.Body), `"forbidden"`); forbidden == allowed {
						t.Errorf("%s at %s, which is allowed: %t, got %s", move.Name, g.Name, allowed, response.Body)
					}
				}
			}
		}
	})
}

const password = "correct horse ♞"

// invited returns a dealer's browser, once they have chosen their password.
func (c casino) invited(name string) apitest.Client {
	invitation, err := staff.Invite(c.T.Context(), c.db, staff.CommandLine, name)
	gametest.Must(c.T, err)
	c.Post("/staff/accept", fields{"invitation": invitation, "password": "too short"}).Refused(422, "bad_password")
	return c.browserAfter(c.Post("/staff/accept", fields{"invitation": invitation, "password": password}))
}

func (c casino) browserAfter(signIn apitest.Response) apitest.Client {
	cookie, err := http.ParseSetCookie(signIn.Header.Get("Set-Cookie"))
	if err != nil || !cookie.HttpOnly {
		c.T.Fatalf("%s gave the cookie %v, %v", signIn.Body, cookie, err)
	}
	return c.With("Cookie", cookie.Name+"="+cookie.Value)
}

func TestStaffSignInWithAPasswordBesideAnyGuestInTheSameBrowser(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "")
		signIn := func(name, password string) apitest.Response {
			return c.Post("/staff/sign-in", fields{"name": name, "password": password})
		}
		program := c.staff("Ana", game.RoleDealer)
		signIn("Ana", "").Refused(401, "wrong_password")
		old := c.invited("Ana")
		wrong, unknown := signIn("Ana", "wrong password").Refused(401, "wrong_password"), signIn("Bo", password).Refused(401, "wrong_password")
		if wrong != unknown {
			t.Errorf("%+v differs from %+v", wrong, unknown)
		}
		browser := c.browserAfter(signIn(" ana ", password))
		browser.Get("/me").Refused(401, "no_token")
		stream := browser.AsStaff().Stream(studio)
		stream.Send(program.Command(studio, "new-shoe"))
		if answer := stream.Next("answer").Answer; answer.Problem != nil {
			t.Fatal(answer.Problem)
		}
		if dealer := program.Look(studio).Dealer; dealer != "Ana" {
			t.Errorf("the table's dealer is %q", dealer)
		}

		apitest.Into[wire.Done](browser.AsStaff().Post("/staff/sign-out", nil))
		browser.AsStaff().Get("/me").Refused(401, "no_token")
		_ = stream.Socket.WriteJSON(program.Command(studio, "open")) // The server may have closed the stream already.
		wantBadToken(t, stream)
		apitest.Into[wire.Me](old.AsStaff().Get("/me"))
		c.invited("Ana")
		old.AsStaff().Get("/me").Refused(401, "no_token")
		if strings.Contains(c.log.String(), "password") {
			t.Errorf("the log has %s", c.log)
		}
	})
}

// wantBadToken fails unless the stream's next answer is that refusal, or the periodic check of tokens closes the stream first.
func wantBadToken(t *testing.T, stream *apitest.Stream) {
	t.Helper()
	message, err := stream.Read()
	for err == nil && message.Answer == nil {
		message, err = stream.Read()
	}
	isRefused := err == nil && message.Answer.Problem != nil && message.Answer.Problem.Code == "bad_token"
	if !isRefused && !websocket.IsCloseError(err, websocket.ClosePolicyViolation) {
		t.Errorf("after signing out, the stream answered %+v, %v", message.Answer, err)
	}
}

func TestSignInIsRateLimitedByNameAndByAddress(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "")
		c.staff("Ana", game.RoleDealer)
		c.invited("Ana")
		attempts := func(nameOf func(int) string) (count int) {
			for count < 100 && c.Post("/staff/sign-in", fields{"name": nameOf(count), "password": "a guess"}).Status == 401 {
				count++
			}
			return count
		}
		// On a slow machine a further attempt can fall due meanwhile.
		if count := attempts(func(i int) string { return []string{"Ana", "ANA", " ana"}[i%3] }); count < 5 || count > 6 {
			t.Errorf("one name could be tried %d times", count)
		}
		c.Post("/staff/sign-in", fields{"name": "Ana", "password": password}).Refused(429, "rate_limited")
		if count := attempts(strconv.Itoa); count > 20 {
			t.Errorf("one address could try %d more names", count)
		}
	})
}

func TestStrangersCannotLockOutABrowserThatHasSignedInBefore(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "")
		c.staff("Sam", game.RoleSupervisor)
		c.invited("Sam")
		right := fields{"name": "Sam", "password": password}
		mark, err := http.ParseSetCookie(c.Post("/staff/sign-in", right).Header.Values("Set-Cookie")[1])
		gametest.Must(t, err)
		for c.Post("/staff/sign-in", fields{"name": "Sam", "password": "a guess"}).Status == 401 {
			t.Log("a stranger has guessed")
		}
		c.With("Cookie", mark.Name+"=forged").Post("/staff/sign-in", right).Refused(429, "rate_limited")
		known := c.With("Cookie", mark.Name+"="+mark.Value)
		browser := c.browserAfter(known.Post("/staff/sign-in", right))

		gametest.Must(t, staff.Revoke(t.Context(), c.db, staff.CommandLine, "Sam"))
		browser.AsStaff().Get("/me").Refused(401, "no_token")
		if answer := known.Post("/staff/sign-in", right); answer.Status == 200 {
			t.Error("a revoked password signs in")
		}
	})
}
