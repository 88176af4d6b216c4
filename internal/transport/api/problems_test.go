package api_test

import (
	"encoding/json"
	"net/http"
	"strconv"
	"testing"

	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

func TestAWrongMethodIsToldTheRightOnes(t *testing.T) {
	t.Parallel()
	c := start(t, "")
	for _, wrong := range []struct{ method, path, allowed string }{
		{http.MethodDelete, "/me", "GET, HEAD"},
		{http.MethodGet, "/guests", "POST"},
		{http.MethodPut, "/tables/studio/chat", "GET, HEAD, POST"},
		{http.MethodPost, "/tables/studio/stream", "GET, HEAD"},
		{http.MethodPost, "/openapi.json", "GET, HEAD"},
	} {
		response := c.Send(wrong.method, wrong.path, nil)
		response.Refused(405, "wrong_method")
		if got := response.Header.Get("Allow"); got != wrong.allowed {
			t.Errorf("%s %s allows %q, want %q", wrong.method, wrong.path, got, wrong.allowed)
		}
	}
	for _, path := range []string{"/", "/healthz", "/staff", "/assets/main.js", "/office/reports"} {
		if response := c.Form(path); response.Status != 405 || response.Header.Get("Allow") != "GET, HEAD" {
			t.Errorf("POST %s got %d and allows %q", path, response.Status, response.Header.Get("Allow"))
		}
	}
}

func TestEvery401NamesTheWayToSignIn(t *testing.T) {
	t.Parallel()
	c := start(t, "")
	const plain, invalid = `Bearer realm="Sabot"`, `Bearer realm="Sabot", error="invalid_token"`
	_, handshake := c.As("made-up").TryStream(studio)
	for name, refused := range map[string]struct {
		response  apitest.Response
		challenge string
	}{
		"no token":         {c.Get("/me"), plain},
		"a wrong password": {c.Post("/staff/sign-in", fields{"name": "Ana", "password": password}), plain},
		"the back office":  {c.Page("/office/"), plain},
		"a bad token":      {c.As("made-up").Get("/me"), invalid},
		"a bad handshake":  {handshake, invalid},
	} {
		if got := refused.response.Header.Get("WWW-Authenticate"); refused.response.Status != 401 || got != refused.challenge {
			t.Errorf("%s got %d with the challenge %q", name, refused.response.Status, got)
		}
	}
}

func TestEvery429SaysWhenToTryAgain(t *testing.T) {
	t.Parallel()
	c := start(t, "[guests]\nper_minute = 3\n[limits]\ncommands_per_second = 4")
	flooder, talker, watcher := c.Guest(), c.Guest(), c.Guest()
	for range 32 {
		watcher.Stream(studio)
	}
	for name, limit := range map[string]struct {
		request     func() apitest.Response
		longestWait int
	}{
		"commands": {func() apitest.Response { return flooder.Post(commands, "{}") }, 1},
		"guests":   {func() apitest.Response { return c.Post("/guests", nil) }, 20},
		"chat":     {func() apitest.Response { return talker.Post("/tables/studio/chat", fields{"text": "hi"}) }, 2},
		"sign-ins": {func() apitest.Response { return c.Post("/staff/sign-in", fields{"name": "Ana", "password": password}) }, 12},
		"sockets": {func() apitest.Response {
			_, refused := watcher.TryStream(studio)
			return refused
		}, 5},
	} {
		response := firstRefusal(limit.request)
		var problem struct {
			RetryAfter int `json:"retry_after"`
		}
		gametest.Must(t, json.Unmarshal(response.Body, &problem))
		header := response.Header.Get("Retry-After")
		if header != strconv.Itoa(problem.RetryAfter) || problem.RetryAfter < 1 || problem.RetryAfter > limit.longestWait {
			t.Errorf("%s: Retry-After is %q in the answer %s", name, header, response.Body)
		}
	}
}
