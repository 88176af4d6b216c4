package lobby

import (
	"context"
	"testing"

	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
)

func TestALobbyWithManyVisitorsIsAnnouncedLessOften(t *testing.T) {
	for visitors, want := range map[int]int{0: 0, 599: 12, 600: 6, 5000: 3} {
		hub, looks := feed.NewHub(), 0
		lobby := NewFeed(hub, func(context.Context) wire.Lobby {
			looks++
			return wire.Lobby{}
		})
		for range visitors {
			hub.Join(feed.NewReader(feed.Lobby), 0)
		}
		for range 12 {
			lobby.Announce(t.Context())
		}
		if looks != want {
			t.Errorf("%d visitors got %d announcements in 12 intervals", visitors, looks)
		}
	}
}
