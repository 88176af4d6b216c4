package playerprotection_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/protection"
	"github.com/sabot-games/sabot/internal/funds/cashier"
	"github.com/sabot-games/sabot/internal/funds/playerprotection"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

func TestMain(m *testing.M) { servers.Main(m) }

// newService returns a service on a database that has the player 1.
func newService(t *testing.T) playerprotection.Service {
	t.Helper()
	db, err := store.Open(t.Context(), servers.Database(t), store.ToServe)
	gametest.Must(t, err)
	t.Cleanup(func() { gametest.Must(t, db.Close()) })
	_, err = cashier.AddGuest(t.Context(), db, 100_00)
	gametest.Must(t, err)
	return playerprotection.Service{Store: db, Hub: feed.NewHub(), Config: &config.Config{}}
}

func logOf(t *testing.T, db *store.Store) []string {
	t.Helper()
	entries, err := store.Get(t.Context(), db, func(tx *store.Tx) ([]store.AuditEntry, error) {
		return store.List(tx, store.SelectAuditEntries+`ORDER BY id`, nil, store.AuditEntryColumns)
	})
	gametest.Must(t, err)
	var lines []string
	for _, entry := range entries {
		lines = append(lines, strings.Join([]string{entry.Actor, entry.Action, entry.Subject, entry.Detail}, ", "))
	}
	return lines
}

func TestOnlyARealChangeIsStoredAndLogged(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		s := newService(t)
		_, err := s.Protect(t.Context(), playerprotection.ThePlayer, 1, protection.LimitRequest{Daily: new("20")})
		gametest.Must(t, err)
		_, err = s.Protect(t.Context(), playerprotection.ThePlayer, 1, protection.LimitRequest{Daily: new("5"), Weekly: new("-1")})
		if refusal.CodeOf(err) != "bad_amount" {
			t.Errorf("a negative limit got %v", err)
		}
		for _, blocked := range []bool{false, true, true, false} {
			gametest.Must(t, s.Block(t.Context(), playerprotection.ByStudio("Ada"), 1, blocked, "why"))
		}

		shown, err := s.Show(t.Context(), 1)
		gametest.Must(t, err)
		if shown.LossLimits[0].Limit != 20_00 || shown.Blocked {
			t.Errorf("the protection is %+v", shown)
		}
		want := []string{
			`the player, protect, player 1, {"daily_loss_limit":"20"}`, "Ada, block, player 1, why", "Ada, unblock, player 1, why",
		}
		if got := logOf(t, s.Store); !slices.Equal(got, want) {
			t.Errorf("the log has %q", got)
		}
	})
}

func TestAnUnknownPlayerIsRefused(t *testing.T) {
	s := newService(t)
	if _, err := s.Show(t.Context(), 2); refusal.CodeOf(err) != "unknown_player" {
		t.Errorf("showing their protection got %v", err)
	}
	if err := s.Block(t.Context(), playerprotection.ByStudio("Ada"), 2, true, "why"); refusal.CodeOf(err) != "unknown_player" {
		t.Errorf("blocking them got %v", err)
	}
}
