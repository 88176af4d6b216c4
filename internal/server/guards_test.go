package server_test

import (
	"bytes"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/apitest"
	"github.com/sabot-games/sabot/internal/game"
	"github.com/sabot-games/sabot/internal/game/gametest"
	"github.com/sabot-games/sabot/internal/wire"
)

func TestABrowserIsKnownByItsCookieAndOtherSitesCannotUseIt(t *testing.T) {
	c := start(t, "")
	cookie, err := http.ParseSetCookie(c.Post("/guests", nil).Header.Get("Set-Cookie"))
	if err != nil || !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode || cookie.MaxAge < 30*24*3600 {
		t.Fatalf("the cookie is %v, %v", cookie, err)
	}
	browser := c.With("Cookie", cookie.Name+"="+cookie.Value)
	wantBalance(browser.With("Origin", c.URL).With("Sec-Fetch-Site", "same-origin"), "10000.00")
	browser.With("Origin", c.URL).Stream(studio).Next("balance")

	for _, foreign := range []apitest.Client{
		browser.With("Origin", "https://other.example"), browser.With("Origin", "null"),
		browser.With("Sec-Fetch-Site", "cross-site"), browser.With("Sec-Fetch-Site", "same-site"),
	} {
		foreign.Post("/tables/studio/chat", fields{"text": "hello"}).Refused(403, "cross_site")
		foreign.Get("/me").Refused(403, "cross_site")
		_, refused := foreign.TryStream(studio)
		refused.Refused(403, "cross_site")
	}

	if other := start(t, "").Post("/guests", nil).Header.Get("Set-Cookie"); strings.HasPrefix(other, cookie.Name+"=") {
		t.Error("two servers on one host would overwrite each other's cookie")
	}
	if site := apitest.Into[wire.Site](c.With("Cookie", cookie.Name+"=stale").Get("/site")); site.You != nil {
		t.Errorf("a stale cookie is %+v", site.You)
	}
}

func TestTokensAreNotStored(t *testing.T) {
	c := start(t, "")
	tokens := []string{c.Guest().Token, c.staff("Findable", game.RoleDealer).Token}
	backup := filepath.Join(t.TempDir(), "all.db")
	gametest.Must(t, c.db.Backup(t.Context(), backup))
	stored, _ := os.ReadFile(backup)
	if !bytes.Contains(stored, []byte("Findable")) {
		t.Fatal("the test does not see what is stored")
	}
	for _, token := range tokens {
		if bytes.Contains(stored, []byte(token)) {
			t.Error("a token is in the database")
		}
	}
}

func TestPagesHaveAStrictPolicyAndLoadFromTheRoot(t *testing.T) {
	c := start(t, "")
	for path, holds := range map[string]string{
		"/": `src="/assets/main.js"`, "/tables/studio": `src="/assets/main.js"`,
		"/assets/main.js": "customElements", "/assets/main.css": "{", "/healthz": "ok",
	} {
		page := c.Page(path)
		policy := page.Header.Get("Content-Security-Policy")
		if page.Status != 200 || !strings.Contains(string(page.Body), holds) {
			t.Errorf("%s: %d %.80s", path, page.Status, page.Body)
		}
		if !strings.Contains(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") || strings.Contains(policy, "*") {
			t.Errorf("%s has the policy %q", path, policy)
		}
	}
}

// firstRefusal repeats a request until it is refused as a flood, a bounded number of times.
func firstRefusal(request func() apitest.Response) (response apitest.Response) {
	for range 200 {
		if response = request(); response.Status == 429 {
			break
		}
	}
	return response
}

func TestFloodsAreRefusedAndOthersCanGoOn(t *testing.T) {
	c := start(t, "[guests]\nper_minute = 4\n[limits]\ncommands_per_second = 4\nreads_per_second = 4")
	c.openRound()
	flooder, talker, other := c.Guest(), c.Guest(), c.Guest()
	command := flooder.Command(studio, "bet", "bets", fields{"tie": "1.00"})

	firstRefusal(func() apitest.Response { return flooder.Post(commands, command) }).Refused(429, "rate_limited")
	firstRefusal(func() apitest.Response { return c.Post("/guests", nil) }).Refused(429, "rate_limited")
	firstRefusal(func() apitest.Response { return c.Get("/tables") }).Refused(429, "rate_limited")
	firstRefusal(func() apitest.Response { return talker.Post("/tables/studio/chat", fields{"text": "hi"}) }).Refused(429, "rate_limited")

	for _, request := range []func() apitest.Response{
		func() apitest.Response { return c.Send(http.MethodHead, "/tables/studio", nil) },
		func() apitest.Response { return c.As("made-up").Post("/guests", nil) },
	} {
		if status := firstRefusal(request).Status; status != 429 {
			t.Errorf("a flood from someone who has not signed in got %d", status)
		}
	}

	other.Do(studio, "bet", "bets", fields{"tie": "1.00"})
	wantBalance(flooder, "9999.00")
}

func TestAFloodOnAStreamIsRefused(t *testing.T) {
	stream := start(t, "[limits]\ncommands_per_second = 1").Guest().Stream(studio)
	for range 100 {
		stream.Send(`{"type": "ping"}`)
	}
	if problem := stream.Next("answer").Answer.Problem; problem.Code != "rate_limited" {
		t.Errorf("got %+v", problem)
	}
}

func TestConnectionsAreBounded(t *testing.T) {
	c := start(t, "[limits]\nconnections = 33")
	player := c.Guest()
	for range 32 {
		player.Stream(studio)
	}
	_, refused := player.TryStream(studio)
	refused.Refused(429, "too_many_connections")
	c.Stream(studio)
	_, refused = c.TryStream(studio)
	refused.Refused(503, "busy")
}

func TestRealMoneyHasNoGuests(t *testing.T) {
	start(t, `money = "real"`).Post("/guests", nil).Refused(403, "no_guests")
}
