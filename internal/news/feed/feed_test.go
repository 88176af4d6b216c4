package feed

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sabot-games/sabot/internal/core/ledger"
)

// tape is an [Outlet] that records each write as one string. If it has a gate, a write blocks until the gate is closed.
type tape struct {
	writes []string
	closed bool
	gate   chan struct{}
}

func (t *tape) Write(messages []Message) error {
	if t.gate != nil {
		<-t.gate
	}
	var texts []string
	for _, message := range messages {
		texts = append(texts, strings.TrimPrefix(message.Table+":"+string(message.Text), ":"))
	}
	t.writes = append(t.writes, strings.Join(texts, " "))
	return nil
}

func (t *tape) Close() { t.closed = true }

func (t *tape) String() string {
	synctest.Wait()
	return strings.Join(t.writes, ", ")
}

func join(hub *Hub, table string, player ledger.PlayerID) (*Reader, *tape) {
	reader, out := NewReader(table), &tape{}
	reader.Connect(out)
	hub.Join(reader, player)
	return reader, out
}

func TestASlowReaderIsDroppedAndHoldsNobodyUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hub := NewHub()
		_, slow := join(hub, "a", 1)
		_, quick := join(hub, "a", 2)
		slow.gate = make(chan struct{})
		for range 1 + backlog + 1 {
			hub.Send(ToTable("a", []byte("news")))
			synctest.Wait()
		}
		close(slow.gate)
		synctest.Wait()
		hub.Send(ToTable("a", []byte("after the gap")))
		if slow.String() != "news" || !slow.closed {
			t.Errorf("the slow reader got %q, and is closed: %t", slow, slow.closed)
		}
		if len(quick.writes) != backlog+3 || quick.closed {
			t.Errorf("the quick reader got %d messages, and is closed: %t", len(quick.writes), quick.closed)
		}
	})
}

func TestASlowReaderInACrowdHoldsTheOthersUpForAMomentAtMost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hub := NewHub()
		_, slow := join(hub, "a", 1)
		_, next := join(hub, "a", 2)
		for range 10 * queuesPerStep {
			join(hub, "a", 0)
		}
		slow.gate = make(chan struct{})
		defer close(slow.gate)
		hub.Send(ToTable("a", []byte("news")))
		time.Sleep(patience) // This is the bubble's clock.
		if next.String() != "news" {
			t.Errorf("the next reader got %q", next)
		}
	})
}

func TestNewsThatComesTogetherIsOneWrite(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hub := NewHub()
		reader, here := join(hub, "a", 1)
		_, elsewhere := join(hub, "b", 1)
		_, other := join(hub, "a", 2)
		news := News{Table: "a", Notes: []Note{{Here: []byte("cards")}, {Player: 1, Here: []byte("win"), Elsewhere: []byte("balance")}}}
		hub.Send(news)
		synctest.Wait()
		reader.Gather(func() {
			hub.Send(news)
			synctest.Wait()
			reader.Send([]byte("answer"))
		})
		for out, want := range map[*tape]string{here: "cards win, cards win answer", elsewhere: "balance, balance", other: "cards, cards"} {
			if out.String() != want {
				t.Errorf("got %q, want %q", out, want)
			}
		}
	})
}

func TestAnOwnerThatWasReplacedIsNotHeard(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hub := NewHub()
		_, out := join(hub, "a", 1)
		for _, fence := range []int64{1, 2, 1, 0, 2} {
			hub.Deliver(News{Table: "a", Fence: fence, Notes: []Note{{Here: fmt.Append(nil, fence)}}})
			synctest.Wait()
		}
		hub.Deliver(News{Table: "a", Fence: 1, Notes: []Note{{Drop: true}}})
		if out.String() != "1, 2, 0, 2" || out.closed {
			t.Errorf("got %q, and the reader is closed: %t", out, out.closed)
		}
	})
}

func TestAPlayerCountsOncePerTable(t *testing.T) {
	hub := NewHub()
	phone, laptop, onlooker, elsewhere := NewReader("a"), NewReader("a"), NewReader("a"), NewReader("b")
	for _, step := range []struct {
		do   func()
		want int
	}{
		{func() { hub.Join(phone, 1); hub.Join(laptop, 1); hub.Join(elsewhere, 1); hub.Join(onlooker, 0) }, 1},
		{func() { hub.Join(onlooker, 2) }, 2},
		{func() { hub.Leave(phone); hub.Leave(phone) }, 2},
		{func() { hub.Leave(laptop) }, 1},
		{func() { hub.Join(laptop, 1) }, 1},
		{func() { hub.Leave(onlooker); hub.Leave(elsewhere) }, 0},
	} {
		step.do()
		if hub.Players("a") != step.want {
			t.Fatalf("%d players, want %d", hub.Players("a"), step.want)
		}
	}
	if len(hub.byTable)+len(hub.byPlayer) > 0 {
		t.Error("the hub remembers readers that have left")
	}
}

// connectToBoth follows the tables a and b on one connection.
func connectToBoth(hub *Hub) (a, b *Reader, out *tape) {
	first, out := join(hub, NoTable, 1)
	a, b = first.Subscription("a", []byte("resync")), first.Subscription("b", []byte("resync"))
	hub.Join(a, 1)
	hub.Join(b, 1)
	return a, b, out
}

func payAt(hub *Hub, table string) {
	hub.Send(News{Table: table, Notes: []Note{{Player: 1, Here: []byte("win"), Elsewhere: []byte("balance")}}})
	synctest.Wait()
}

func TestOneSubscriptionEndsWithoutTheOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hub := NewHub()
		_, b, out := connectToBoth(hub)
		payAt(hub, "a")
		payAt(hub, "c")
		hub.DropAll("a")
		synctest.Wait()
		payAt(hub, "a")
		payAt(hub, "b")
		hub.Leave(b)
		payAt(hub, "b")
		if out.String() != "a:win, balance, a:resync, balance, b:win, balance" || out.closed {
			t.Errorf("got %q, and the connection is closed: %t", out, out.closed)
		}
		if here := hub.Here(); fmt.Sprint(here) != "map[a:1 b:0]" {
			t.Errorf("the players are counted as %v", here)
		}
	})
}

func TestASlowCommandHoldsUpNoOtherTablesNews(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hub := NewHub()
		a, _, out := connectToBoth(hub)
		a.Gather(func() {
			payAt(hub, "b")
			payAt(hub, "a")
			if out.String() != "b:win" {
				t.Errorf("during the command, got %q", out)
			}
		})
		if out.String() != "b:win, a:win" {
			t.Errorf("after the command, got %q", out)
		}
	})
}

func TestAFaultAtOneTableClosesOnlyTheConnectionsThatCannotResubscribeToIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hub := NewHub()
		_, _, both := connectToBoth(hub)
		_, elsewhere := join(hub, "b", 1)
		hub.Send(News{Table: "a", Notes: []Note{{Drop: true}, {Player: 1, Drop: true}}})
		if both.String() != "a:resync" || both.closed || !elsewhere.closed {
			t.Errorf("got %q; closed: %t and %t", both, both.closed, elsewhere.closed)
		}
	})
}
