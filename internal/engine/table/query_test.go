package table_test

import (
	"encoding/json"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/engine/table"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/tabletest"
	"github.com/sabot-games/sabot/money"
)

// A query that waited for a stalled commit would wait for ever in these tests, which package synctest reports as a deadlock.

// wantStake checks what the first player's look, an onlooker's look and a supervisor's risk show of that player's bet.
func wantStake(t *testing.T, room *tabletest.Room, want money.Amount) {
	t.Helper()
	var own struct{ Bets map[string]money.Amount }
	var crowd map[string]struct{ Amount money.Amount }
	gametest.Must(t, json.Unmarshal(room.Look(0, p1).You, &own))
	gametest.Must(t, json.Unmarshal(room.Look(0, game.Sender{}).View["crowd"], &crowd))
	risk, err := room.Lobby[0].Risk(t.Context(), gametest.Supervisor)
	gametest.Must(t, err)
	if own.Bets["player"] != want || crowd["player"].Amount != want || risk.Stakes != want {
		t.Errorf("the player sees %v, an onlooker %v and a supervisor %s, want %s", own.Bets, crowd, risk.Stakes, want)
	}
}

func TestQueriesAreAnsweredWhileACommitIsStalledAndTheQueueIsFull(t *testing.T) {
	whileBetting(t, func(t *testing.T, room *tabletest.Room) {
		room.Do(0, bet(p1, "1.00"))
		second, release := room.Command(0, bet(p1, "2.00")), stall(room)
		answer := enqueue(t, room, p1, second)
		fillQueue(t, room, table.QueueLength)
		if queued := room.Lobby[0].Queued(); queued != table.QueueLength {
			t.Fatalf("the queue holds only %d requests", queued)
		}

		wantStake(t, room, 1_00)
		reader := watch(t, room, 0, p1)
		first, types := heard(t, reader)
		if types != "table" || !strings.Contains(string(first[0].Table.You), `"1.00"`) {
			t.Fatalf("the stream began with %q: %s", types, gametest.JSON(t, first))
		}

		release()
		gametest.Must(t, <-answer)
		wantStake(t, room, 3_00)
		if next, types := heard(t, reader); types != "standing" || next[0].Standing.Seq != first[0].Table.Seq+1 {
			t.Errorf("the stream began at %d, and went on with %s", first[0].Table.Seq, gametest.JSON(t, next))
		}
	})
}

func TestALookAfterAFailedCommitShowsWhatIsStored(t *testing.T) {
	for fault, want := range map[tabletest.Fault]money.Amount{tabletest.CommitLost: 1_00, tabletest.AnswerLost: 3_00} {
		whileBetting(t, func(t *testing.T, room *tabletest.Room) {
			room.Do(0, bet(p1, "1.00"))
			second := room.Command(0, bet(p1, "2.00"))
			room.Inject(fault)
			release := stall(room)
			answer := enqueue(t, room, p1, second)
			early := watch(t, room, 0, p2)
			release()
			if err := <-answer; refusal.CodeOf(err) != "outcome_unknown" {
				t.Errorf("the bet got %v", err)
			}
			late := watch(t, room, 0, p1)
			wantStake(t, room, want)
			messages, _ := heard(t, late)
			if !early.closed || late.closed || !strings.Contains(string(messages[0].Table.You), want.String()) {
				t.Errorf("the early reader was dropped: %t, and the late one: %t, after %s", early.closed, late.closed, messages[0].Table.You)
			}
		})
	}
}

func TestSoloQueriesAreAnsweredWhileACommitIsStalledAndTheQueueIsFull(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		room := tabletest.Open(t, t.TempDir(), 100_00, soloTable(t, "a"))
		first := room.Do(0, deal(p1))
		room.Do(0, deal(p2))
		second, release := room.Command(0, deal(p1)), stall(room)
		answer := enqueue(t, room, p1, second)
		fillQueue(t, room, table.QueueLength)

		if seen := room.Look(0, p1); seen.Round != "a.1.1" || string(seen.You) != string(first.You) {
			t.Errorf("during the commit, the player is in round %s and sees %s", seen.Round, seen.You)
		}
		for sender, want := range map[game.Sender]string{p2: "a.2.1", gametest.Supervisor: "a.0"} {
			if messages, types := heard(t, watch(t, room, 0, sender)); types != "table" || messages[0].Table.Round != want {
				t.Errorf("the stream of %+v began with %s", sender, gametest.JSON(t, messages))
			}
		}

		release()
		gametest.Must(t, <-answer)
		if seen := room.Look(0, p1); seen.Round != "a.1.2" {
			t.Errorf("after the answer, the player is in round %s", seen.Round)
		}
	})
}

func TestASoloStreamStartsBehindItsPlayersOwnCommit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		room := tabletest.Open(t, t.TempDir(), 100_00, soloTable(t, "a"))
		command, release := room.Command(0, deal(p1)), stall(room)
		enqueue(t, room, p1, command)
		started := make(chan *inbox)
		go func() { started <- watch(t, room, 0, p1) }()
		synctest.Wait()
		release()
		if messages, types := heard(t, <-started); types != "table" || messages[0].Table.Round != "a.1.1" {
			t.Errorf("the stream has %s", gametest.JSON(t, messages))
		}
	})
}

func TestASoloStreamDoesNotMissADealThatOvertakesItsRead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		room := tabletest.Open(t, t.TempDir(), 100_00, soloTable(t, "a"))
		command := room.Command(0, deal(p1))
		room.AfterRead.Store(new(func() {
			_, err := room.Lobby[0].Do(t.Context(), p1, command)
			gametest.Must(t, err)
		}))
		if messages, types := heard(t, watch(t, room, 0, p1)); types != "table" || messages[0].Table.Round != "a.1.1" {
			t.Errorf("the stream has %s", gametest.JSON(t, messages))
		}
	})
}

func TestStreamsThatStartAmidCommandsGetEachLaterOneOnceAndNoEarlierOne(t *testing.T) {
	const commands = 60
	for _, c := range []struct {
		spec  config.Table
		first []gametest.Order
		order gametest.Order
	}{
		{studio(t, "a"), []gametest.Order{dealer("new-shoe"), dealer("open")}, bet(p1, "1.00")},
		{soloTable(t, "a"), nil, deal(p1)},
	} {
		synctest.Test(t, func(t *testing.T) {
			room := tabletest.Open(t, t.TempDir(), 1000_00, c.spec)
			for _, order := range c.first {
				room.Do(0, order)
			}
			var readers []*inbox
			var last wire.Standing
			for range commands {
				var both sync.WaitGroup
				both.Go(func() { last = room.Do(0, c.order) })
				both.Go(func() {
					for range 8 {
						readers = append(readers, watch(t, room, 0, p1))
					}
				})
				both.Wait()
				synctest.Wait()
			}
			for _, reader := range readers {
				checkStandingsFollow(t, reader, last.Seq)
			}
		})
	}
}

// checkStandingsFollow checks that a reader got a standing for each entry after its first message, up to the last.
func checkStandingsFollow(t *testing.T, reader *inbox, last int64) {
	t.Helper()
	messages, _ := heard(t, reader)
	seq := messages[0].Table.Seq
	for _, message := range messages[1:] {
		if message.Standing == nil {
			continue
		}
		seq++
		if message.Standing.Seq != seq {
			t.Fatalf("a stream that began at %d got %d in place of %d", messages[0].Table.Seq, message.Standing.Seq, seq)
		}
	}
	if seq != last {
		t.Fatalf("a stream that began at %d ended at %d, want %d", messages[0].Table.Seq, seq, last)
	}
}

func TestTheNewsIsHeldBackWhileAStreamGetsItsFirstMessage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		room := tabletest.Open(t, t.TempDir(), 100_00, studio(t, "a"), soloTable(t, "b"))
		room.Look(1, p1) // A player's first visit to a solo table is answered by the table's own goroutine, which needs no lock.
		synctest.Wait()  // The look is answered before its batch ends. Until the batch has ended, p1's stream would join the queue.
		for _, each := range room.Lobby {
			for _, sender := range []game.Sender{p1, gametest.Supervisor} {
				runner, held := each.(table.Runner), false
				err := runner.Welcome(t.Context(), sender, func([]byte) { held = table.IsNewsHeldBack(runner) })
				if err != nil || !held {
					t.Errorf("at %s, the news was held back for %+v: %t, %v", each.Spec().ID, sender, held, err)
				}
			}
		}
	})
}

func TestATableThatHasStoppedAnswersNoQuery(t *testing.T) {
	room := tabletest.Open(t, t.TempDir(), 100_00, studio(t, "a"), soloTable(t, "b"))
	room.Look(1, p1)
	stopped := room.Lobby
	gametest.Must(t, room.Restart())
	for _, each := range stopped {
		_, lookErr := each.Look(t.Context(), p1)
		watchErr := each.Watch(t.Context(), p1, feed.NewReader(each.Spec().ID))
		if refusal.CodeOf(lookErr) != "unavailable" || refusal.CodeOf(watchErr) != "unavailable" {
			t.Errorf("%s answered a look with %v, and a stream with %v", each.Spec().ID, lookErr, watchErr)
		}
	}
}

// soloTable returns a solo baccarat table at which no deal starts a bonus, so that each deal is one entry and one round.
func soloTable(t gametest.TB, id string) config.Table {
	return gametest.Table(t, id, "solo-baccarat", "[jackpot]\nstake_per_bonus = \"999999999999\"")
}

func deal(player game.Sender) gametest.Order {
	order := bet(player, "1.00")
	order.Type = "deal"
	return order
}
