package api_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
)

func TestAnotherSiteCanPublishWithABearerTokenAndDoNothingElse(t *testing.T) {
	t.Parallel()
	c := start(t, "")
	elsewhere := c.With("Origin", "https://studio.example").With("Sec-Fetch-Site", "cross-site").With("Content-Type", sdpType)
	dealer := elsewhere.As(c.staff("Ana", game.RoleDealer).Token)
	wantCORS := func(response apitest.Response, header, value string) {
		t.Helper()
		isOpen := response.Header.Get("Access-Control-Allow-Origin") == "*" && response.Header.Get("Access-Control-Allow-Credentials") == ""
		if response.Status >= 300 || !isOpen || !strings.Contains(response.Header.Get(header), value) {
			t.Fatalf("got %d with the headers %v", response.Status, response.Header)
		}
	}
	preflight := elsewhere.With("Access-Control-Request-Method", "POST")
	wantCORS(preflight.Send(http.MethodOptions, whip, nil), "Access-Control-Allow-Headers", "Authorization")
	created := dealer.Post(whip, offerOf(sendsVP8))
	wantCORS(created, "Access-Control-Expose-Headers", "Location")
	wantCORS(preflight.Send(http.MethodOptions, sessionOf(t, created), nil), "Access-Control-Allow-Methods", "DELETE")
	wantCORS(dealer.Send(http.MethodDelete, sessionOf(t, created), nil), "Content-Type", "json")

	elsewhere.Post(whip, offerOf(sendsVP8)).Refused(403, "cross_site")
	elsewhere.With("Authorization", "Basic YTpi").Post(whip, offerOf(sendsVP8)).Refused(403, "cross_site")
	dealer.Get("/me").Refused(403, "cross_site")
	preflight.Send(http.MethodOptions, commands, nil).Refused(403, "cross_site")
}
