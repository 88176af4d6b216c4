package table_test

import (
	"context"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/engine/table"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/tabletest"
	"github.com/sabot-games/sabot/money"
)

// These tests run on the clock of package synctest, so their sleeps take no time.

var p1, p2 = game.PlayerSender(1), game.PlayerSender(2)

func studio(t *testing.T, id string) config.Table {
	return gametest.Table(t, id, "baccarat", "dealer = \"human\"\nburn = false")
}

func dealer(kind string) gametest.Order { return gametest.Order{Sender: gametest.Dealer, Type: kind} }

func bet(player game.Sender, amount string) gametest.Order {
	return gametest.Order{Sender: player, Type: "bet", Fields: map[string]any{"bets": map[string]string{"player": amount}}}
}

// whileBetting runs a test in a room whose two tables are taking bets, from players who have 1,000.00 each.
func whileBetting(t *testing.T, test func(*testing.T, *tabletest.Room)) {
	synctest.Test(t, func(t *testing.T) {
		room := tabletest.Open(t, t.TempDir(), 1000_00, studio(t, "a"), studio(t, "b"))
		for at := range room.Lobby {
			room.Do(at, dealer("new-shoe"))
			room.Do(at, dealer("open"))
		}
		test(t, room)
		room.Audit()
	})
}

func playerWins(room *tabletest.Room) {
	room.Do(0, dealer("close"))
	for name := range strings.FieldsSeq("9S 2H KD 5C") {
		room.Do(0, gametest.Order{Sender: gametest.Dealer, Type: "card", Fields: map[string]any{"card": name}})
	}
	room.Do(0, dealer("confirm"))
}

// stall holds up the next commit until the function that it returns is called.
func stall(room *tabletest.Room) (release func()) {
	gate := make(chan struct{})
	room.BeforeCommit.Store(new(func() { <-gate }))
	return func() { close(gate) }
}

// enqueue returns once a command is waiting in the first table's queue or commit.
func enqueue(t *testing.T, room *tabletest.Room, sender game.Sender, command []byte) <-chan error {
	done := make(chan error, 1)
	go func() {
		_, err := room.Lobby[0].Do(t.Context(), sender, command)
		done <- err
	}()
	synctest.Wait()
	return done
}

// fillQueue adds commands to the first table's queue, which will all be refused. A command keeps its place when its sender has gone.
func fillQueue(t *testing.T, room *tabletest.Room, count int) {
	gone, leave := context.WithCancel(t.Context())
	leave()
	for range count {
		_, _ = room.Lobby[0].Submit(gone, gametest.Supervisor, table.Command{ID: "filler", Round: "elsewhere.1", Move: game.Resume("")})
	}
}

func wantBalance(t *testing.T, room *tabletest.Room, account ledger.Account, want money.Amount) {
	t.Helper()
	if got := room.Balances()[account]; got != want {
		t.Errorf("%s holds %s, want %s", account, got, want)
	}
}

func TestWaitingCommandsShareOneCommitAndARefusalSpoilsNoOther(t *testing.T) {
	whileBetting(t, func(t *testing.T, room *tabletest.Room) {
		var commands [][]byte
		for range 60 {
			commands = append(commands, room.Command(0, bet(p1, "20.00")))
		}
		commands = append(commands[:2], commands[1:]...) // one command is there twice
		before, release := room.Commits.Load(), stall(room)
		var answers []<-chan error
		for _, command := range commands {
			answers = append(answers, enqueue(t, room, p1, command))
		}
		release()
		for i, answer := range answers {
			if err := <-answer; (err == nil) != (i <= 50) {
				t.Errorf("command %d: %v", i, err)
			}
		}
		if commits := room.Commits.Load() - before; commits != 2 {
			t.Errorf("%d commits, want one for the first command and one for the rest", commits)
		}
		wantBalance(t, room, ledger.Stakes("a"), 1000_00)
	})
}

func TestABetInTheQueueBeforeTheCloseCountsHoweverLongItWaits(t *testing.T) {
	whileBetting(t, func(t *testing.T, room *tabletest.Room) {
		first, timely, late := room.Command(0, bet(p1, "1.00")), room.Command(0, bet(p1, "2.00")), room.Command(0, bet(p1, "4.00"))
		room.Do(1, dealer("close")) // so that the other table has no commit to wait for
		release := stall(room)
		enqueue(t, room, p1, first)
		time.Sleep(14 * time.Second)
		timelyAnswer := enqueue(t, room, p1, timely)
		time.Sleep(2 * time.Second)
		lateAnswer := enqueue(t, room, p1, late)
		time.Sleep(time.Minute)
		release()
		if timely, late := <-timelyAnswer, <-lateAnswer; timely != nil || refusal.CodeOf(late) != "betting_closed" {
			t.Errorf("the timely bet got %v, and the late one %v", timely, late)
		}
	})
}

func TestAFullQueueRefusesAtOnceAndLosesNothingThatItTook(t *testing.T) {
	whileBetting(t, func(t *testing.T, room *tabletest.Room) {
		first, last, tooMany := room.Command(0, bet(p1, "1.00")), room.Command(0, bet(p1, "2.00")), room.Command(0, bet(p2, "4.00"))
		release := stall(room)
		enqueue(t, room, p1, first)
		fillQueue(t, room, table.QueueLength-1)
		taken := enqueue(t, room, p1, last)
		if err := <-enqueue(t, room, p2, tooMany); refusal.CodeOf(err) != "busy" {
			t.Errorf("a bet beyond the queue's end got %v", err)
		}
		release()
		gametest.Must(t, <-taken)
		wantBalance(t, room, ledger.Stakes("a"), 3_00)
	})
}

func TestAnOverdueCloseFiresFirstAfterARestart(t *testing.T) {
	whileBetting(t, func(t *testing.T, room *tabletest.Room) {
		late := room.Command(0, bet(p1, "1.00"))
		gametest.Must(t, room.Restart())
		time.Sleep(time.Minute)
		gametest.Must(t, room.Restart(studio(t, "a")))
		if _, err := room.Lobby[0].Do(t.Context(), p1, late); refusal.CodeOf(err) != "betting_closed" {
			t.Errorf("got %v", err)
		}
	})
}

func TestACloseThatFailsToCommitIsTriedAgainByItself(t *testing.T) {
	whileBetting(t, func(t *testing.T, room *tabletest.Room) {
		room.Do(1, dealer("close"))
		room.Inject(tabletest.CommitLost)
		time.Sleep(15500 * time.Millisecond)
		failed := room.Lobby[0].Listing().Phase
		time.Sleep(time.Second)
		if retried := room.Lobby[0].Listing().Phase; failed != "betting" || retried != "dealing" {
			t.Errorf("the phase was %s after the failure and %s a second later", failed, retried)
		}
	})
}

func TestOneBalanceCannotBeSpentAtTwoTables(t *testing.T) {
	whileBetting(t, func(t *testing.T, room *tabletest.Room) {
		var all sync.WaitGroup
		for i := range 100 {
			command := room.Command(i%2, bet(p1, "15.00"))
			all.Go(func() { _, _ = room.Lobby[i%2].Do(t.Context(), p1, command) })
		}
		all.Wait()
		wantBalance(t, room, ledger.Player(1), 10_00)
	})
}

func TestAnIDBelongsToItsSenderTableAndRound(t *testing.T) {
	whileBetting(t, func(t *testing.T, room *tabletest.Room) {
		send := func(at int, sender game.Sender, round, amount string) string {
			command := `{"id": "x", "round": "` + round + `", "type": "bet", "bets": {"player": "` + amount + `"}}`
			_, err := room.Lobby[at].Do(t.Context(), sender, []byte(command))
			return refusal.CodeOf(err)
		}
		codes := []string{
			send(0, p1, "a.1", "0.50"), send(0, p1, "a.1", "10.00"), send(0, p1, "a.1", "10"), send(0, p1, "a.1", "11.00"),
			send(0, p2, "a.1", "5.00"), send(1, p1, "b.1", "7.00"), send(1, p1, "a.1", "10.00"), send(0, p1, "a.2", "10.00"),
		}
		playerWins(room)
		room.Do(0, dealer("open"))
		codes = append(codes, send(0, p1, "a.1", "10.00"), send(0, p1, "a.2", "1.00"), send(0, game.PlayerSender(3), "a.1", "1.00"))
		const want = "below_minimum,,,id_reused,,,wrong_round,wrong_round,,,wrong_round"
		if got := strings.Join(codes, ","); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
		wantBalance(t, room, ledger.Player(1), 1000_00+10_00-7_00-1_00)
	})
}

func TestAFailedCommitDoesNotLetTheCloseOvertakeATimelyBet(t *testing.T) {
	whileBetting(t, func(t *testing.T, room *tabletest.Room) {
		doomed, timely := room.Command(0, bet(p1, "1.00")), room.Command(0, bet(p2, "2.00"))
		room.Do(1, dealer("close"))
		room.Inject(tabletest.CommitLost)
		release := stall(room)
		enqueue(t, room, p1, doomed)
		answer := enqueue(t, room, p2, timely)
		time.Sleep(time.Minute)
		release()
		if err := <-answer; err != nil {
			t.Error(err)
		}
	})
}

func TestTwoCorrectionsThatWaitTogetherPayOnce(t *testing.T) {
	whileBetting(t, func(t *testing.T, room *tabletest.Room) {
		room.Do(0, bet(p1, "10.00"))
		playerWins(room)
		void := gametest.Order{Sender: gametest.Supervisor, Type: "void", Fields: map[string]any{"of": "a.1", "reason": "test"}}
		cut, first, second := room.Command(0, dealer("cut-card")), room.Command(0, void), room.Command(0, void)
		release := stall(room)
		enqueue(t, room, gametest.Dealer, cut)
		paid, refused := enqueue(t, room, void.Sender, first), enqueue(t, room, void.Sender, second)
		release()
		if err, again := <-paid, <-refused; err != nil || refusal.CodeOf(again) != "round_void" {
			t.Errorf("the two voids gave %v and %v", err, again)
		}
		wantBalance(t, room, ledger.Player(1), 1000_00)
	})
}
