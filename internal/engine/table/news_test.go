package table_test

import (
	"encoding/json"
	"maps"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/tabletest"
)

// inbox is where a reader's messages go.
type inbox struct {
	messages [][]byte
	closed   bool
}

func (in *inbox) Write(messages []feed.Message) error {
	for _, message := range messages {
		in.messages = append(in.messages, message.Text)
	}
	return nil
}

func (in *inbox) Close() { in.closed = true }

func watch(t *testing.T, room *tabletest.Room, at int, sender game.Sender) *inbox {
	reader, in := feed.NewReader(room.Lobby[at].Spec().ID), &inbox{}
	reader.Connect(in)
	gametest.Must(t, room.Lobby[at].Watch(t.Context(), sender, reader))
	return in
}

// heard takes the messages that have come, and returns them with their types.
func heard(t *testing.T, in *inbox) (messages []wire.Message, types string) {
	synctest.Wait()
	for _, text := range in.messages {
		var message wire.Message
		gametest.Must(t, json.Unmarshal(text, &message))
		messages, types = append(messages, message), types+" "+message.Type
	}
	in.messages = nil
	return messages, strings.TrimSpace(types)
}

func TestNobodyHearsOfWhatIsNotCommitted(t *testing.T) {
	whileBetting(t, func(t *testing.T, room *tabletest.Room) {
		reader, closing := watch(t, room, 0, p1), room.Command(0, dealer("close"))
		heard(t, reader)
		room.Inject(tabletest.CommitLost)
		release := stall(room)
		answer := enqueue(t, room, gametest.Dealer, closing)
		release()
		if err := <-answer; refusal.CodeOf(err) != "outcome_unknown" {
			t.Errorf("got %v", err)
		}
		if _, types := heard(t, reader); types != "" || room.Look(0, p1).Phase != "betting" {
			t.Errorf("the reader heard %q, and the table is %s", types, room.Look(0, p1).Phase)
		}
		if !reader.closed {
			t.Error("the reader was not made to start again")
		}
	})
}

func TestBetsReachTheirPlayerAtOnceAndTheCrowdTwiceASecond(t *testing.T) {
	whileBetting(t, func(t *testing.T, room *tabletest.Room) {
		own, ownElsewhere, other := watch(t, room, 0, p1), watch(t, room, 1, p1), watch(t, room, 0, p2)
		room.Do(0, bet(p1, "1.00"))
		room.Do(0, bet(p1, "2.00"))
		time.Sleep(time.Second)
		playerWins(room)
		for reader, want := range map[*inbox]string{
			own:          "table protection standing standing update players update update update update update update standing",
			ownElsewhere: "table protection balance balance players balance",
			other:        "table update players update update update update update update",
		} {
			messages, types := heard(t, reader)
			if types != want {
				t.Errorf("heard %s\nwant  %s", types, want)
			}
			if reader != ownElsewhere {
				checkUpdatesAddUp(t, messages, room.Look(0, p2))
			}
		}
	})
}

func checkUpdatesAddUp(t *testing.T, messages []wire.Message, want wire.Table) {
	t.Helper()
	seen := messages[0].Table
	for _, message := range messages {
		if update := message.Update; update != nil {
			if update.After != seen.Seq {
				t.Errorf("an update follows %d, and the reader is at %d", update.After, seen.Seq)
			}
			seen.Seq = update.Seq
			maps.Copy(seen.View, update.Changes)
		}
	}
	if got, want := gametest.JSON(t, seen.View), gametest.JSON(t, want.View); got != want {
		t.Errorf("the updates add up to\n%s\nand the view is\n%s", got, want)
	}
}

func TestTheOddsShownAreThoseOfTheRoundInPlay(t *testing.T) {
	whileBetting(t, func(t *testing.T, room *tabletest.Room) {
		gametest.Must(t, room.Restart(gametest.Table(t, "a", "baccarat", "dealer = \"human\"\nburn = false\nbanker_pays = \"half-on-six\"")))
		reader := watch(t, room, 0, p1)
		playerWins(room)
		messages, _ := heard(t, reader)
		during, after := string(messages[0].Table.Rules), string(messages[len(messages)-1].Update.Rules)
		if !strings.Contains(during, `"commission"`) || !strings.Contains(after, `"half-on-six"`) {
			t.Errorf("the rules were %s during the round and %s after it", during, after)
		}
	})
}
