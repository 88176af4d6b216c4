package office_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"regexp"
	"testing"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/game"
	"github.com/sabot-games/sabot/internal/game/gametest"
	"github.com/sabot-games/sabot/internal/office"
	"github.com/sabot-games/sabot/internal/table"
	"github.com/sabot-games/sabot/internal/table/tabletest"
	"github.com/sabot-games/sabot/internal/wire"
)

type cutOff struct{ table.Table }

func (cutOff) Risk(context.Context, game.Sender) (wire.Risk, error) {
	return wire.Risk{}, table.Unanswered(false)
}

func TestATableThatDoesNotAnswerHidesNoOther(t *testing.T) {
	room := tabletest.Open(t, t.TempDir(), 0, gametest.Table(t, "near", "baccarat", ""), gametest.Table(t, "far", "baccarat", ""))
	o := office.Office{
		Store: room.DB, Config: &config.Config{}, Lobby: table.Lobby{room.Lobby[0], cutOff{room.Lobby[1]}},
		Visitor: func(*http.Request) (game.Sender, string) { return gametest.Supervisor, "" },
	}
	for path, want := range map[string]string{
		"/office/":           `(?s)>near<.*0\.00.*>far<.*does not answer`,
		"/office/tables/far": `does not answer`,
	} {
		page := httptest.NewRecorder()
		o.Handler().ServeHTTP(page, httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil))
		if page.Code != http.StatusOK || !regexp.MustCompile(want).Match(page.Body.Bytes()) {
			t.Errorf("%s is %d: %s", path, page.Code, page.Body)
		}
	}
}
