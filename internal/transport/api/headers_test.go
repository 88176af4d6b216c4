package api_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

func TestABrowserIsKnownByItsCookieAndOtherSitesCannotUseIt(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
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
	})
}

func TestPagesHaveAStrictPolicyAndLoadFromTheRoot(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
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
	})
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
