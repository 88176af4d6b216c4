package solo_test

import (
	"encoding/json"
	"reflect"
	"runtime"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/funds/cashier"
	"github.com/sabot-games/sabot/internal/games/baccarat/solo"
	"github.com/sabot-games/sabot/internal/games/jackpot"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/tabletest"
	"github.com/sabot-games/sabot/money"
)

// These tests run on real tables and a real database.

func soloTable(t *testing.T, id, settings string) config.Table {
	return gametest.Table(t, id, "solo-baccarat", settings)
}

func finishBonus(room *tabletest.Room, player game.Sender) money.Amount {
	var you solo.PlayerView
	for position := 0; you.Bonus == nil || you.Bonus.Prize == nil; position++ {
		_ = json.Unmarshal(room.Do(0, order(player, "pick", "position", position)).You, &you)
	}
	return *you.Bonus.Prize
}

func TestTheFirstToFinishTakesThePoolAndTheSecondThePoolAsRestarted(t *testing.T) {
	const settings = `min_bet = "2000"
max_bet = "2000"
[jackpot]
stake_per_bonus = "2000"
weights = { clubs = 1000000000 }`
	room, p2 := tabletest.Open(t, t.TempDir(), 2000_00, soloTable(t, "a", settings), soloTable(t, "b", settings)), game.PlayerSender(2)
	room.Do(0, order(p1, "deal", "bets", fields{"tie": "2000"}))
	room.Do(0, order(p2, "deal", "bets", fields{"tie": "2000"}))
	gametest.Must(t, room.Restart(soloTable(t, "a", settings)))
	if first, second := finishBonus(room, p2), finishBonus(room, p1); first != 5_00+2*2_00 || second != 5_00 {
		t.Errorf("the first won %s, and the second %s", first, second)
	}
	room.Audit()
}

func TestAStartFillsThePoolsUpToTheirStartingValuesOnce(t *testing.T) {
	room := tabletest.Open(t, t.TempDir(), 1000_00, soloTable(t, "a", ""), soloTable(t, "b", ""))
	gametest.Must(t, room.Restart(soloTable(t, "a", "[jackpot]\nstarts = { clubs = \"7.50\", spades = \"100\" }")))
	var held []money.Amount
	for _, level := range jackpot.Levels {
		held = append(held, room.Balances()[level.Pool()])
	}
	if want := []money.Amount{7_50, 15_00, 40_00, 200_00}; !slices.Equal(held, want) {
		t.Errorf("the pools hold %v, want %v", held, want)
	}
	room.Audit()
}

func TestAPoolThatAnotherTableLeftLowIsFilledUpToo(t *testing.T) {
	room := tabletest.Open(t, t.TempDir(), 100_00, soloTable(t, "a", ""))
	gametest.Must(t, room.Restart(soloTable(t, "b", everyRound+"\nweights = { clubs = 1000000000 }")))
	room.Do(0, order(p1, "deal", "bets", fields{"tie": "1"}))
	finishBonus(room, p1)
	gametest.Must(t, room.Restart(soloTable(t, "a", "")))
	if held := room.Balances()[jackpot.Clubs.Pool()]; held != 5_00 {
		t.Errorf("clubs holds %s", held)
	}
}

func TestOnlyAPlayersFirstLookWrites(t *testing.T) {
	room := tabletest.Open(t, t.TempDir(), 100_00, soloTable(t, "a", ""))
	before, first := room.Commits.Load(), room.Look(0, p1)
	if again := room.Look(0, p1); room.Commits.Load() != before+1 || !reflect.DeepEqual(again.View, first.View) {
		t.Errorf("two looks took %d commits, and saw %s and %s", room.Commits.Load()-before, first.View["shoe"], again.View["shoe"])
	}
}

func TestAPauseStopsEveryPlayersDealsButNotTheirBonus(t *testing.T) {
	room := tabletest.Open(t, t.TempDir(), 100_00, soloTable(t, "a", everyRound))
	deal := order(p1, "deal", "bets", fields{"tie": "1"})
	room.Do(0, deal)
	room.Do(0, order(gametest.Supervisor, "pause", "reason", "maintenance"))
	finishBonus(room, p1)
	_, err := room.Lobby[0].Do(t.Context(), p1, room.Command(0, deal))
	if floor := room.Look(0, p1).Floor; refusal.CodeOf(err) != "table_paused" || floor.PauseReason != "maintenance" {
		t.Errorf("a deal got %v, and the floor is %+v", err, floor)
	}
	room.Do(0, gametest.Order{Sender: gametest.Supervisor, Type: "resume"})
	room.Do(0, deal)
	room.Audit()
}

func TestPlayersShareCommitsAndLeaveNothingRunning(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		room, running := tabletest.Open(t, t.TempDir(), 100_00, soloTable(t, "a", "")), runtime.NumGoroutine()
		commands := map[game.Sender][]byte{}
		for range 40 {
			guest, err := cashier.AddGuest(t.Context(), room.DB, 100_00)
			gametest.Must(t, err)
			player := game.PlayerSender(ledger.PlayerID(guest.ID))
			commands[player] = room.Command(0, order(player, "deal", "bets", fields{"tie": "1"}))
		}
		before, gate := room.Commits.Load(), make(chan struct{})
		room.BeforeCommit.Store(new(func() { <-gate }))
		for player, command := range commands {
			go func() { _, _ = room.Lobby[0].Do(t.Context(), player, command) }()
			synctest.Wait()
		}
		close(gate)
		synctest.Wait()
		if commits, rounds := room.Commits.Load()-before, room.Audit().Rounds; commits != 2 || rounds != 40 {
			t.Errorf("%d rounds took %d commits, want one for the first and one for the rest", rounds, commits)
		}
		if synctest.Wait(); runtime.NumGoroutine() > running+5 {
			t.Errorf("%d goroutines have become %d", running, runtime.NumGoroutine())
		}
	})
}

// BenchmarkIdlePlayers reports the memory that each player leaves behind after a round.
func BenchmarkIdlePlayers(b *testing.B) {
	room := tabletest.Open(b, b.TempDir(), 100_00, gametest.Table(b, "a", "solo-baccarat", ""))
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	before := heap()
	for b.Loop() {
		guest, err := cashier.AddGuest(b.Context(), room.DB, 100_00)
		gametest.Must(b, err)
		room.Do(0, order(game.PlayerSender(ledger.PlayerID(guest.ID)), "deal", "bets", fields{"tie": "1"}))
	}
	b.ReportMetric((heap()-before)/float64(b.N), "B-kept/player")
}

func TestAClosedTableLetsAPlayerFinishTheirBonusAndThenFinishesItForThem(t *testing.T) {
	spec := soloTable(t, "a", "max_bet = \"2000\"\n[jackpot]\nstake_per_bonus = \"2000\"\nweights = { clubs = 1000000000 }")
	room := tabletest.Open(t, t.TempDir(), 2000_00, spec)
	room.Do(0, order(p1, "deal", "bets", fields{"tie": "2000"}))
	spec.ClosedAt = time.Now()
	room.Lobby[0].Change(spec)
	if standing := room.Do(0, order(p1, "pick", "position", 0)); standing.Phase != "bonus" {
		t.Fatalf("after the first pick, the phase is %s", standing.Phase)
	}
	before := room.Balances()[ledger.Player(1)]
	room.MoveClock(6 * time.Minute)
	if phase, won := room.Look(0, p1).Phase, room.Balances()[ledger.Player(1)]-before; phase == "bonus" || won != 7_00 {
		t.Errorf("the phase is %s, and the player has won %s", phase, won)
	}
	room.Audit()
}
