package office_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/engine/registry"
	"github.com/sabot-games/sabot/internal/engine/table"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/tokens"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/tabletest"
	"github.com/sabot-games/sabot/internal/transport/office"
)

type cutOff struct{ table.Table }

func (cutOff) Risk(context.Context, game.Sender) (wire.Risk, error) {
	return wire.Risk{}, table.Unanswered(false)
}

type answerless struct{ table.Table }

func (answerless) Do(context.Context, game.Sender, []byte) (wire.Standing, error) {
	return wire.Standing{}, table.Unanswered(true)
}

func officeOf(t *testing.T, room *tabletest.Room, tables ...table.Table) http.Handler {
	lobby := &registry.Registry{}
	for _, each := range tables {
		gametest.Must(t, lobby.Add(each))
	}
	visitor := func(*http.Request) (tokens.Holder, string) { return tokens.Holder{Sender: gametest.Supervisor}, "" }
	return (&office.Office{Store: room.DB, Config: &config.Config{}, Lobby: lobby, Visitor: visitor}).Handler()
}

func TestATableThatDoesNotAnswerHidesNoOther(t *testing.T) {
	room := tabletest.Open(t, t.TempDir(), 0, gametest.Table(t, "near", "baccarat", ""), gametest.Table(t, "far", "baccarat", ""))
	o := officeOf(t, room, room.Lobby[0], cutOff{room.Lobby[1]})
	for path, want := range map[string]string{
		"/office/":           `(?s)>near<.*0\.00.*>far<.*does not answer`,
		"/office/tables/far": `does not answer`,
	} {
		page := httptest.NewRecorder()
		o.ServeHTTP(page, httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil))
		if page.Code != http.StatusOK || !regexp.MustCompile(want).Match(page.Body.Bytes()) {
			t.Errorf("%s is %d: %s", path, page.Code, page.Body)
		}
	}
}

func TestAnAmendmentWhoseAnswerIsLostIsOfferedAgainWithItsID(t *testing.T) {
	room := tabletest.Open(t, t.TempDir(), 100_00, gametest.Table(t, "solo", "solo-baccarat", ""))
	room.Do(0, gametest.Order{Sender: game.PlayerSender(1), Type: "deal", Fields: map[string]any{"bets": map[string]string{"tie": "1"}}})
	o := officeOf(t, room, answerless{room.Lobby[0]})
	const path = "/office/rounds/solo.1.1?do=void&reason=why&id=FIRST"
	review := httptest.NewRecorder()
	o.ServeHTTP(review, httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil))
	digest := regexp.MustCompile(`name="reviewed" value="(\w+)"`).FindStringSubmatch(review.Body.String())[1]
	confirmation := httptest.NewRequestWithContext(t.Context(), http.MethodPost, path, strings.NewReader("checked=yes&reviewed="+digest))
	confirmation.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	page := httptest.NewRecorder()
	o.ServeHTTP(page, confirmation)
	if again := regexp.MustCompile(`(?s)may have done this.*name="id" value="FIRST"`); page.Code != 503 || !again.Match(page.Body.Bytes()) {
		t.Errorf("got %d: %s", page.Code, page.Body)
	}
}
