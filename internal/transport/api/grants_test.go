package api_test

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/studio/mediamtx"
	"github.com/sabot-games/sabot/internal/studio/video"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

func TestATokenForMediaMTXAllowsOneActionAtOneCameraForAWhile(t *testing.T) {
	t.Parallel()
	api := httptest.NewServer(http.NotFoundHandler())
	defer api.Close()
	c := start(t, "[video]\nmediamtx_url = 'https://video.example.org/'\nmediamtx_api_url = '"+api.URL+"'\n")
	player, dealer := c.Guest(), c.staff("Ana", game.RoleDealer)
	watch := apitest.Into[wire.Grant](player.Post("/tables/studio/cameras/main/whep-grants", nil))
	publish := apitest.Into[wire.Grant](dealer.Post("/tables/studio/cameras/main/whip-grants", nil))
	if watch.URL != "https://video.example.org/studio/main/whep" || time.Until(watch.ExpiresAt) > 30*time.Second {
		t.Errorf("the grant is %+v", watch)
	}
	otherNode, err := mediamtx.Open(t.Context(), config.Video{}, c.db, nil, nil)
	gametest.Must(t, err)
	expiring := func(in time.Duration) string {
		return otherNode.Token(mediamtx.Claim{Action: "read", Camera: video.Camera{Table: studio, Name: "main"}, ExpiresAt: time.Now().Add(in)})
	}
	for _, try := range []struct {
		action, path, token string
		want                int
	}{
		{"read", "studio/main", watch.Token, 204},
		{"read", "studio/main", expiring(time.Hour), 204},
		{"read", "studio/main", expiring(-time.Second), 401},
		{"read", "studio/main", watch.Token[:len(watch.Token)-1], 401},
		{"read", "studio/main", player.Token, 401},
		{"read", "studio/main", "", 401},
		{"read", "annex/main", watch.Token, 401},
		{"playback", "studio/main", watch.Token, 401},
		{"api", "", watch.Token, 401},
		{"api", "", dealer.Token, 401},
		{"publish", "studio/main", publish.Token, 204},
		{"publish", "studio/main", dealer.Token, 204},
		{"publish", "studio/main", watch.Token, 401},
		{"publish", "studio/main", player.Token, 401},
		{"publish", "studio/main", c.staff("Sue", game.RoleSupport).Token, 401},
		{"publish", "studio/main", "", 401},
		{"publish", "annex/main", publish.Token, 401},
		{"publish", "studio/other", dealer.Token, 401},
		{"publish", "nowhere/main", dealer.Token, 409},
	} {
		question := fields{"action": try.action, "path": try.path, "token": try.token, "id": nil, "ip": "192.0.2.1"}
		if got := c.Post("/mediamtx/auth", question); got.Status != try.want {
			t.Errorf("%+v gets %d %s", try, got.Status, got.Body)
		}
	}
}
