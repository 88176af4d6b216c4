package table_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/tabletest"
)

// wantCloseIn checks the countdown that the first table shows, and that betting ends with it.
func wantCloseIn(t *testing.T, room *tabletest.Room, want time.Duration) {
	t.Helper()
	seen := room.Look(0, p1)
	if shown := seen.ClosesAt.Sub(seen.Now); shown != want || !room.Lobby[0].Listing().ClosesAt.Equal(seen.ClosesAt) {
		t.Errorf("the countdown shows %s, want %s", shown, want)
	}
	time.Sleep(want - time.Millisecond)
	room.Do(0, bet(p1, "1.00"))
	time.Sleep(2 * time.Millisecond)
	if phase := room.Look(0, p1).Phase; phase != "dealing" {
		t.Errorf("the phase is %s once the betting time is over", phase)
	}
}

func TestABettingWindowKeepsItsLengthWhenTheClockJumps(t *testing.T) {
	for jump, logged := range map[time.Duration]string{-time.Hour: "by=-1h0m0s", time.Hour: "by=1h0m0s"} {
		whileBetting(t, func(t *testing.T, room *tabletest.Room) {
			reader := watch(t, room, 0, p1)
			time.Sleep(4200 * time.Millisecond)
			room.MoveClock(jump)
			time.Sleep(800 * time.Millisecond)
			wantCloseIn(t, room, 10*time.Second)
			synctest.Wait()
			if !reader.closed || !strings.Contains(room.Log.String(), logged) {
				t.Errorf("the reader with the old countdown was dropped: %t, and the log has\n%s", reader.closed, room.Log)
			}
		})
	}
}

func TestAWindowFromBeforeARestartLastsNoLongerThanItsSetting(t *testing.T) {
	whileBetting(t, func(t *testing.T, room *tabletest.Room) {
		gametest.Must(t, room.Restart())
		room.MoveClock(-time.Hour)
		gametest.Must(t, room.Restart(studio(t, "a"), studio(t, "b")))
		wantCloseIn(t, room, 15*time.Second)
		if !strings.Contains(room.Log.String(), "clock is behind") {
			t.Errorf("the log has\n%s", room.Log)
		}
	})
}

func TestAutomaticTablesKeepTheirPaceWheneverTheClockIsSetBack(t *testing.T) {
	for _, name := range []string{"baccarat", "dice52"} {
		synctest.Test(t, func(t *testing.T) {
			room := tabletest.Open(t, t.TempDir(), 1000_00, gametest.Table(t, "a", name, ""))
			const longestWait = 20 * time.Second
			last, changed := room.Look(0, p1).Seq, time.Now()
			for range 120 {
				time.Sleep(time.Second)
				room.MoveClock(-time.Hour)
				if seq := room.Look(0, p1).Seq; seq != last {
					last, changed = seq, time.Now()
				}
				if time.Since(changed) > longestWait {
					t.Fatalf("%s has stood still in the phase %s", name, room.Look(0, p1).Phase)
				}
			}
			room.Audit()
		})
	}
}
