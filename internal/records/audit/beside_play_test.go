package audit_test

import (
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/funds/cashier"
	"github.com/sabot-games/sabot/internal/games/baccarat/live"
	"github.com/sabot-games/sabot/internal/records/audit"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

func TestTheReplayLetsPlayGoOnAndTheWriteAheadLogBeEmptied(t *testing.T) {
	room := playedRoom(t)
	supervisorVoids := func(of string) {
		room.Do(0, gametest.Order{Sender: gametest.Supervisor, Type: "void", Fields: map[string]any{"of": of, "reason": "test"}})
	}
	hands := map[string]any{"of": "t.1", "reason": "test", "player": []string{"2H", "5C"}, "banker": []string{"9S", "KD"}}
	room.Do(0, gametest.Order{Sender: gametest.Supervisor, Type: "correct", Fields: hands})
	before := room.Audit()

	// The audit makes a state to read the snapshot into, and then a second one to replay the journal on.
	watched, states := *live.Game, 0
	var logIsHeld bool
	watched.New = func(place game.Place) game.State {
		states++
		if states == 2 {
			supervisorVoids("")
			supervisorVoids("t.1")
			room.Do(0, gametest.Order{Sender: gametest.Dealer, Type: "open"})
			_, err := cashier.AddGuest(t.Context(), room.DB, 5_00)
			gametest.Must(t, err)
			checkpoint := servers.SQL(t, store.Where{Folder: room.Folder}).QueryRowContext(t.Context(), `PRAGMA wal_checkpoint(TRUNCATE)`)
			gametest.Must(t, checkpoint.Scan(&logIsHeld, new(int), new(int)))
		}
		return live.Game.New(place)
	}
	report, err := audit.Run(t.Context(), room.DB, []*game.Game{&watched})
	if err != nil || len(report.Findings) > 0 || report.Inventory != before.Inventory {
		t.Errorf("the audit looked at %+v and found %q, %v", report.Inventory, report.Findings, err)
	}
	if logIsHeld || room.Audit().Entries != before.Entries+3 {
		t.Errorf("the log was held: %t, while play went on to %d entries", logIsHeld, room.Audit().Entries)
	}
}
