package pages

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/web"
)

func fetch(t *testing.T, path string, headers ...string) *httptest.ResponseRecorder {
	t.Helper()
	handler, err := Handler()
	if err != nil {
		t.Fatal(err)
	}
	request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, http.NoBody)
	if len(headers) > 0 {
		request.Header.Set(headers[0], headers[1])
	}
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, request)
	return response
}

func TestAPlayerDownloadsOneLanguageAndLessThan150KB(t *testing.T) {
	placeYourBets := map[string]string{"de": "Ihre Einsätze", "en": "Place your bets", "ro": "pariurile", "zh": "请下注"}
	languages := languagesIn(web.Sources, players.ownWords)
	if len(languages) != len(placeYourBets) {
		t.Fatalf("the languages are %v", languages)
	}
	for _, language := range languages {
		size, text := 0, ""
		for _, path := range []string{"/assets/main.js", "/assets/main." + language + ".js"} {
			size += fetch(t, path, "Accept-Encoding", "gzip").Body.Len()
			text += fetch(t, path).Body.String()
		}
		t.Logf("%s: %d bytes", language, size)
		if size >= 150_000 {
			t.Errorf("the script in %s has %d bytes when compressed", language, size)
		}
		for other, phrase := range placeYourBets {
			if strings.Contains(text, phrase) != (other == language) {
				t.Errorf("the script in %s is wrong about %q", language, phrase)
			}
		}
	}
}

// Chrome 120 and Safari 17.0 lack these, and the bundler cannot rewrite them.
func TestTheStylesAvoidWhatTheOldestBrowsersLack(t *testing.T) {
	for _, path := range []string{"/assets/main.css", "/assets/dealer.css"} {
		for _, feature := range []string{"light-dark(", "@scope", "@starting-style", "field-sizing", "anchor("} {
			if strings.Contains(fetch(t, path).Body.String(), feature) {
				t.Errorf("%s uses %s", path, feature)
			}
		}
	}
}

func TestAnUnknownAddressGetsThePageOnlyInABrowser(t *testing.T) {
	inBrowser, inScript := fetch(t, "/nowhere", "Accept", "text/html,*/*"), fetch(t, "/assets/nothing.js")
	if inBrowser.Code != http.StatusNotFound || !strings.Contains(inBrowser.Body.String(), "/assets/main.js") {
		t.Errorf("a browser got %d %s", inBrowser.Code, inBrowser.Body)
	}
	if inScript.Code != http.StatusNotFound || strings.Contains(inScript.Body.String(), "<html") {
		t.Errorf("a script got %d %s", inScript.Code, inScript.Body)
	}
}
