package chat_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/funds/cashier"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/people/chat"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

// openChat returns a chat and twenty players, each of whom may send ten messages at once.
func openChat(t *testing.T) (talk *chat.Chat, crowd []game.Sender) {
	db, err := store.Open(t.Context(), store.Where{Folder: t.TempDir()}, store.ToPrepare)
	gametest.Must(t, err)
	t.Cleanup(func() { _ = db.Close() })
	for range 20 {
		guest, err := cashier.AddGuest(t.Context(), db, 0)
		gametest.Must(t, err)
		crowd = append(crowd, game.PlayerSender(ledger.PlayerID(guest.ID)))
	}
	return chat.New(db, feed.NewHub(), nil), crowd
}

// accepted has each speaker send four messages, and counts those that were accepted.
func accepted(t *testing.T, talk *chat.Chat, table string, speakers ...game.Sender) (count int) {
	for _, speaker := range speakers {
		for range 4 {
			_, err := talk.Say(t.Context(), table, speaker, "", "hello")
			if err == nil {
				count++
			} else if code := refusal.CodeOf(err); code != "rate_limited" && code != "muted" {
				t.Fatal(err)
			}
		}
	}
	return count
}

func TestACrowdCannotFloodATableOrSilenceItsStaff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		talk, crowd := openChat(t)
		if count := accepted(t, talk, "busy", crowd...); count != 50 {
			t.Errorf("the crowd said %d things at once", count)
		}
		if count := accepted(t, talk, "busy", game.Sender{Role: game.RoleDealer, ID: 1, Name: "Ana"}); count != 4 {
			t.Errorf("the dealer could say %d of 4 things", count)
		}
		if count := accepted(t, talk, "quiet", crowd[0]); count != 4 {
			t.Errorf("at another table, a player could say %d of 4 things", count)
		}
		time.Sleep(2 * time.Second) // on the test's own clock
		if count := accepted(t, talk, "busy", crowd...); count != 10 {
			t.Errorf("the crowd said %d more things in two seconds", count)
		}
	})
}

func TestMutedPlayersDoNotUseUpTheTablesLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		talk, crowd := openChat(t)
		for _, muted := range crowd[:len(crowd)-1] {
			gametest.Must(t, talk.Mute(t.Context(), "Sam", ledger.PlayerID(muted.ID), true, "spam"))
		}
		if count := accepted(t, talk, "busy", crowd...); count != 4 {
			t.Errorf("the one player who is not muted could say %d of 4 things", count)
		}
	})
}
