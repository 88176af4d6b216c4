package api_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
)

// sending returns a client that also sends headers, which are written as "Name: value; Name: value". The Host header is
// among those that a WebSocket handshake takes.
func sending(c apitest.Client, headers string) apitest.Client {
	for header := range strings.SplitSeq(headers, "; ") {
		name, value, _ := strings.Cut(header, ": ")
		c = c.With(name, value)
	}
	return c
}

func TestAPageBehindAProxyOpensItsStreamAndOtherSitesDoNot(t *testing.T) {
	t.Parallel()
	const (
		page  = "Origin: https://games.example:8443; "
		nginx = "Host: games.example; X-Forwarded-For: 192.0.2.1"
	)
	for settings, cases := range map[string]map[string]bool{
		"": {
			page + nginx:                              true,
			page + "Host: games.example:8443":         true,
			page + nginx + "; X-Forwarded-Port: 8443": true,
			page + "Host: 127.0.0.1:8080; X-Forwarded-Host: games.example:8443":   true,
			"Origin: http://[::1]:8443; Host: [::1]; X-Real-IP: ::1":              true,
			"Origin: https://games.example; " + nginx + "; X-Forwarded-Port: 444": true,

			page + "Host: games.example":                                  false,
			page + nginx + "; X-Forwarded-Port: 443":                      false,
			page + nginx + "; Sec-Fetch-Site: same-site":                  false,
			page + "Host: games.example:9000; X-Forwarded-For: 192.0.2.1": false,
			"Origin: https://other.example:8443; " + nginx:                false,
			"Origin: null; " + nginx:                                      false,
		},
		"[network]\ntrusted_proxies = [\"127.0.0.1\"]\n": {
			page + "Host: games.example":                              true,
			"Origin: https://other.example:8443; Host: games.example": false,
		},
		"[network]\npublic_url = \"https://games.example:8443\"\n": {
			page + "Host: 127.0.0.1:8080":                  true,
			"Origin: https://games.example:9000; " + nginx: false,
		},
	} {
		c := start(t, settings)
		for headers, opens := range cases {
			if stream, refused := sending(c.Client, headers).TryStream(studio); (stream != nil) != opens {
				t.Errorf("with the settings %q, %q got %d", settings, headers, refused.Status)
			}
		}
	}
}

func TestAForwardedAddressCountsWithOrWithoutAPort(t *testing.T) {
	t.Parallel()
	c := start(t, "[guests]\nper_minute = 1\n[network]\ntrusted_proxies = [\"127.0.0.1\", \"10.0.0.0/8\"]\n")
	apitest.Into[wire.Guest](c.Post("/guests", nil))
	for _, visitor := range []struct{ forwarded, plain string }{
		{"192.0.2.1:50123", "192.0.2.1"},
		{"[2001:db8:1::1]:443", "2001:db8:1::1"},
		{"[2001:db8:2::1]", "2001:db8:2::1"},
		{"198.51.100.9, 192.0.2.2:1, 10.0.0.1:2", "192.0.2.2"},
	} {
		apitest.Into[wire.Guest](c.With("X-Forwarded-For", visitor.forwarded).Post("/guests", nil))
		c.With("X-Forwarded-For", visitor.plain).Post("/guests", nil).Refused(429, "rate_limited")
	}
}

func TestAProxyThatIsNotListedIsNamedInTheLogOnce(t *testing.T) {
	t.Parallel()
	c := start(t, "")
	for i := range 3 {
		c.With("X-Forwarded-For", fmt.Sprint("192.0.2.", i)).Get("/tables")
	}
	if log := c.log.String(); strings.Count(log, "network.trusted_proxies") != 1 {
		t.Errorf("the log has %s", log)
	}
}
