package table_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/tabletest"
)

const (
	// failPayment keeps the table "a" from storing a round that is paid, and failClose from storing the end of betting.
	failPayment = `CREATE TRIGGER fault BEFORE INSERT ON rounds WHEN NEW.book = 'a' AND NEW.void = 0 BEGIN SELECT RAISE(ABORT, 'jammed'); END`
	failClose   = `CREATE TRIGGER fault BEFORE INSERT ON journal WHEN NEW.book = 'a' AND NEW.event = 'closed'
		BEGIN SELECT RAISE(ABORT, 'jammed'); END`
	mendFault = `DROP TRIGGER fault`
)

func automaticTables(t *testing.T) []config.Table {
	return []config.Table{gametest.Table(t, "a", "baccarat", ""), gametest.Table(t, "b", "baccarat", "")}
}

// whileSetAside runs a test at two automatic tables. The first holds a stake of 10.00, and has met a fault for two minutes.
func whileSetAside(t *testing.T, fault string, test func(*testing.T, *tabletest.Room)) {
	synctest.Test(t, func(t *testing.T) {
		room := tabletest.Open(t, t.TempDir(), 1000_00, automaticTables(t)...)
		room.Do(0, bet(p1, "10.00"))
		room.Exec(fault)
		time.Sleep(2 * time.Minute)
		wantSetAside(t, room, true)
		wantBalance(t, room, ledger.Stakes("a"), 10_00)
		test(t, room)
		room.Audit()
	})
}

func wantSetAside(t *testing.T, room *tabletest.Room, want bool) {
	t.Helper()
	if seen, listed := room.Look(0, p1).SetAside, room.Lobby[0].Listing().SetAside; seen != want || listed != want {
		t.Errorf("set aside: %t in a look and %t in the lobby, want %t", seen, listed, want)
	}
}

func supervisor(kind string) gametest.Order {
	return gametest.Order{Sender: gametest.Supervisor, Type: kind, Fields: map[string]any{"reason": "a fault"}}
}

func TestATableWhoseDueMoveFailsIsSetAsideAndGoesOnByItself(t *testing.T) {
	whileSetAside(t, failPayment, func(t *testing.T, room *tabletest.Room) {
		if other := room.Look(1, p1); other.Round == "b.1" || other.SetAside {
			t.Errorf("the other table is at %+v", other.Status)
		}
		if times := strings.Count(room.Log.String(), "set aside"); times != 1 || !strings.Contains(room.Log.String(), "jammed") {
			t.Errorf("the log tells of it %d times:\n%s", times, room.Log)
		}
		reader := watch(t, room, 0, p1)
		time.Sleep(time.Minute)
		if _, types := heard(t, reader); types != "table players" || reader.closed {
			t.Errorf("while nothing changed, a reader heard %q and was dropped: %t", types, reader.closed)
		}

		room.Exec(mendFault)
		// Looks that keep coming must not put the next attempt off.
		for range 11 {
			room.Look(0, p1)
			time.Sleep(100 * time.Millisecond)
		}
		wantSetAside(t, room, false)
		wantBalance(t, room, ledger.Stakes("a"), 0)
		if messages, types := heard(t, reader); !strings.HasPrefix(types, "update") || messages[0].Update.SetAside {
			t.Errorf("the reader heard %q", types)
		}
	})
}

func TestStaffCanPauseAndVoidATableThatIsSetAside(t *testing.T) {
	whileSetAside(t, failPayment, func(t *testing.T, room *tabletest.Room) {
		room.Do(0, supervisor("pause"))
		wantSetAside(t, room, true)
		room.Do(0, supervisor("void"))
		wantSetAside(t, room, false)
		wantBalance(t, room, ledger.Player(1), 1000_00)
	})
}

func TestAVoidThatMeetsTheSameFaultIsRefusedAndAPauseStillWorks(t *testing.T) {
	whileSetAside(t, strings.Replace(failPayment, "AND NEW.void = 0", "", 1), func(t *testing.T, room *tabletest.Room) {
		_, err := room.Lobby[0].Do(t.Context(), gametest.Supervisor, room.Command(0, supervisor("void")))
		if refusal.CodeOf(err) != "table_set_aside" {
			t.Errorf("the void got %v", err)
		}
		room.Do(0, supervisor("pause"))
		wantBalance(t, room, ledger.Stakes("a"), 10_00)
	})
}

func TestACloseThatKeepsFailingLeavesNoBettingOpen(t *testing.T) {
	whileSetAside(t, failClose, func(t *testing.T, room *tabletest.Room) {
		for _, order := range []gametest.Order{bet(p2, "5.00"), {Sender: p1, Type: "clear"}} {
			if _, err := room.Lobby[0].Do(t.Context(), order.Sender, room.Command(0, order)); refusal.CodeOf(err) != "table_set_aside" {
				t.Errorf("%s got %v", order.Type, err)
			}
		}
		wantBalance(t, room, ledger.Stakes("a"), 10_00)
	})
}

func TestTheTablesStartWhileOneIsSetAside(t *testing.T) {
	whileSetAside(t, failPayment, func(t *testing.T, room *tabletest.Room) {
		gametest.Must(t, room.Restart(automaticTables(t)...))
		wantSetAside(t, room, true)

		gametest.Must(t, room.Restart(automaticTables(t)[0]))
		room.Exec(mendFault)
		gametest.Must(t, room.Restart(automaticTables(t)...))
		wantSetAside(t, room, false)
		wantBalance(t, room, ledger.Stakes("a"), 0)
	})
}

func TestATableThatCannotBeReadStopsNoOther(t *testing.T) {
	whileBetting(t, func(t *testing.T, room *tabletest.Room) {
		room.Do(0, bet(p1, "10.00"))
		room.Damage(`UPDATE journal SET data = 'x' || data WHERE book = 'a'`)
		gametest.Must(t, room.Restart(studio(t, "a"), studio(t, "b")))
		room.Do(1, bet(p2, "5.00"))
		_, err := room.Lobby[0].Look(t.Context(), p1)
		if refusal.CodeOf(err) != "unavailable" || !room.Lobby[0].Listing().SetAside || len(room.Registry.Listing().Tables) != 1 {
			t.Errorf("a look got %v, and the lobby has %+v", err, room.Registry.Listing())
		}

		room.Exec(`UPDATE journal SET data = substr(data, 2) WHERE book = 'a'`)
		time.Sleep(2 * time.Second)
		if listing := room.Lobby[0].Listing(); listing.SetAside || listing.Round != "a.1" {
			t.Errorf("once it is mended, the table is at %+v", listing.Status)
		}
	})
}
