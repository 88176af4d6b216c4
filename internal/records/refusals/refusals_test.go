package refusals_test

import (
	"log/slog"
	"testing"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/engine/table"
	"github.com/sabot-games/sabot/internal/records/refusals"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

func TestMain(m *testing.M) { servers.Main(m) }

func TestRefusalsAreBoundedInNumberAndInTime(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		db, err := store.Open(t.Context(), servers.Database(t), store.ToServe)
		gametest.Must(t, err)
		defer db.Close()
		recorder, bet := refusals.NewRecorder(db, 2*time.Hour, slog.New(slog.DiscardHandler)), []byte(`{"type": "bet", "round": "t.1"}`)
		wantKept := func(want int) {
			t.Helper()
			kept, err := store.Get(t.Context(), db, func(tx *store.Tx) ([]refusals.Refusal, error) { return refusals.OfRound(tx, "t.1", 0) })
			if len(kept) != want || err != nil {
				t.Errorf("%d are kept, want %d (%v)", len(kept), want, err)
			}
		}
		for range 100 {
			recorder.Note(time.Now().Add(-3*time.Hour), "t", 1, bet, game.ErrBettingClosed)
		}
		recorder.Note(time.Now().Add(-110*time.Minute), "t", 2, bet, game.ErrBettingClosed)
		recorder.Note(time.Now(), "t", 3, bet, table.Unanswered(true))
		recorder.Flush(t.Context())
		wantKept(31)
		for range 2 {
			recorder.Expire(t.Context())
			wantKept(1)
		}
	})
}
