package api_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

const annex = "annex"

func subscribe(stream *apitest.Stream, table string) wire.Message {
	stream.Send(fields{"type": "subscribe", "table_id": table})
	return stream.Next("table")
}

// betOn sends a bet of 10.00 on the stream, and returns the answer.
func betOn(stream *apitest.Stream, player apitest.Client, table, side string) wire.Message {
	command := player.Command(table, "bet", "bets", fields{side: "10.00"})
	command["table_id"] = table
	stream.Send(command)
	return stream.Next("answer")
}

// untilPong returns the type and the table of each message that comes before the answer to a ping. It leaves out the counts of
// players, which come on a timer.
func untilPong(stream *apitest.Stream) (heard []string) {
	stream.Send(fields{"type": "ping"})
	stream.Until(func(m wire.Message) bool {
		if m.Type != "pong" && m.Type != "players" {
			heard = append(heard, m.Type+" "+m.TableID)
		}
		return m.Type == "pong"
	})
	return heard
}

func joinAndBet(t *testing.T, stream *apitest.Stream, player apitest.Client, table string) {
	t.Helper()
	if first := subscribe(stream, table); first.TableID != table || first.Table.ID != table || first.Table.Players != 1 {
		t.Fatalf("the subscription to %s starts with %+v", table, first)
	}
	if answer := betOn(stream, player, table, "banker"); answer.TableID != table || answer.Answer.Problem != nil {
		t.Fatalf("the bet at %s got %+v", table, answer.Answer)
	}
}

func TestOneSocketPlaysTwoTables(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "")
		dealer, player := c.openRound(), c.Guest()
		dealer.Do(annex, "new-shoe")
		dealer.Do(annex, "open")
		stream := player.SharedStream()
		if you := stream.Next("welcome").Welcome.You; you.Balance != 10000_00 || you.Protection == nil {
			t.Fatalf("the welcome has %+v", you)
		}
		joinAndBet(t, stream, player, studio)
		joinAndBet(t, stream, player, annex)

		finishRound(dealer, bankerWins)
		paid := stream.Until(func(m wire.Message) bool {
			if m.Type == "balance" {
				t.Error("a balance came apart from the table that paid it")
			}
			return m.Standing != nil && m.Standing.Phase == "paid"
		})
		if paid.TableID != studio || paid.Standing.Balance.Amount != 9999_50 {
			t.Errorf("the round ended with %+v", paid)
		}

		stream.Send(fields{"type": "unsubscribe", "table_id": annex})
		if answer := betOn(stream, player, annex, "banker"); answer.Answer.Problem != nil {
			t.Fatalf("a bet without a subscription got %+v", answer.Answer.Problem)
		}
		dealer.Do(annex, "close")
		dealer.Deal(annex, bankerWins)
		dealer.Do(annex, "confirm")
		if heard := fmt.Sprint(untilPong(stream)); heard != "[balance ]" {
			t.Errorf("after the unsubscribe, the round brought %s", heard)
		}

		subscribe(stream, annex)
		if bets := stream.Next("last_bets"); bets.TableID != annex || fmt.Sprint(bets.LastBets) != "[{banker 20.00 39.00}]" {
			t.Errorf("the last bets are %+v", bets)
		}
	})
}

func TestTheSharedStreamNamesWhatIsWrongWithAMessage(t *testing.T) {
	c := start(t, "")
	stream := c.SharedStream()
	if welcome := stream.Next("welcome").Welcome; welcome.You != nil || welcome.Now.IsZero() {
		t.Errorf("a visitor's welcome is %+v", welcome)
	}
	for _, step := range []struct {
		message     any
		table, code string
	}{
		{fields{"type": "subscribe", "table_id": "nowhere"}, "nowhere", "unknown_table"},
		{fields{"type": "subscribe", "table_id": "/lobby"}, "/lobby", "unknown_table"},
		{fields{"type": "subscribe"}, "", "malformed"},
		{fields{"type": "subscribe", "table_id": studio, "lobby": true}, studio, "malformed"},
		{fields{"type": "undo", "lobby": true}, "", "malformed"},
		{"[1", "", "malformed"},
		{fields{"type": "undo", "id": "a", "round": "studio.0", "table_id": studio}, studio, "no_token"},
	} {
		stream.Send(step.message)
		if answer := stream.Next("answer"); answer.TableID != step.table || answer.Answer.Problem.Code != step.code {
			t.Errorf("%v got %+v for %q, want %s", step.message, answer.Answer.Problem, answer.TableID, step.code)
		}
	}
}

func TestTheLobbySendsOnlyWhatHasChanged(t *testing.T) {
	c := start(t, "[[table]]\nid = \"solo\"\ngame = \"solo-baccarat\"\n")
	dealer := c.openRound()
	stream := c.SharedStream()
	stream.Send(fields{"type": "subscribe", "lobby": true})
	if tables := stream.Next("lobby").Lobby.Tables; len(tables) != 3 || tables[1].Phase != "betting" {
		t.Fatalf("the lobby has %+v", tables)
	}
	if jackpot := stream.Next("jackpot"); jackpot.TableID != "" || len(jackpot.Jackpot.Pools) != 4 {
		t.Errorf("the jackpot is %+v", jackpot)
	}
	dealer.Do(studio, "close")
	changes, _ := json.Marshal(stream.Next("listings").Listings)
	if string(changes) != `{"studio":{"closes_at":null,"phase":"dealing"}}` {
		t.Errorf("the close changed %s", changes)
	}
}
