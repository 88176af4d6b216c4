package load

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/wire"
)

func TestTheDealerWaitsForTheWalletsAndThenFinishesTheRound(t *testing.T) {
	var polls, commands atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		phase := "dealing"
		switch {
		case r.Method == http.MethodPost:
			commands.Add(1)
		case polls.Add(1) == 1:
			phase = game.Accepting
		case commands.Load() > 0:
			phase = "paid"
		}
		fmt.Fprintf(w, `{"round": "t.1", "phase": %q, "view": {"next": {"command": "confirm"}}}`, phase)
	}))
	defer server.Close()
	api, err := newClient(server.URL)
	if err != nil {
		t.Fatal(err)
	}
	studio := &table{run: &run{server: api}, Listing: wire.Listing{ID: "t"}, changed: make(chan struct{}, 1)}
	studio.dealer = &dealer{table: studio, shoe: card.Decks(1)}
	studio.changed <- struct{}{}

	studio.dealer.finish(t.Context())
	if commands.Load() != 1 || studio.dealer.confirmed.IsZero() {
		t.Errorf("the dealer sent %d commands, and confirmed at %s", commands.Load(), studio.dealer.confirmed)
	}
}

func TestAPlayerWhoReconnectsWhileTheWalletsAreAskedHasNotHeardTheResult(t *testing.T) {
	p := newPlayer(&table{}, 1)
	p.begin("t.1")
	p.hear([]byte(`{"type":"table","table":{"round":"t.1","phase":"accepting"}}`))
	if len(p.results) > 0 {
		t.Error("the round counts as ended")
	}
	p.hear([]byte(`{"type":"table","table":{"round":"t.1","phase":"paid"}}`))
	if len(p.results) == 0 {
		t.Error("the result is not heard")
	}
}
