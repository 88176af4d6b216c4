package cluster

import (
	"testing"
	"time"

	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

func TestOnlyANodeThatWatchesATableGetsItsGamesNews(t *testing.T) {
	url := servers.StartNATS(t).URL()
	sender, _ := joinBus(t, url, "a")
	near, heardNear := joinBus(t, url, "b")
	_, heardFar := joinBus(t, url, "c")
	var watched watching
	gametest.Must(t, watched.start(near, "7"))
	gametest.Must(t, near.conn.Flush())
	// notesOf returns all that a node has heard until the next heartbeat.
	notesOf := func(heard chan packet) (text string) {
		for p := <-heard; p.News != nil; p = <-heard {
			for _, note := range p.News.Notes {
				text += string(note.Here) + string(note.Elsewhere)
			}
		}
		return text
	}
	relay := func() {
		n := &Node{bus: sender}
		n.relay(feed.News{Table: "7", Fence: 1, Notes: []feed.Note{{Here: []byte("1")}, {Player: 5, Here: []byte("2"), Elsewhere: []byte("3")}}})
		n.relay(feed.ToTable("7", []byte("4")))
		sender.post(everyone, packet{Beat: &beat{}})
	}

	relay()
	if near, far := notesOf(heardNear), notesOf(heardFar); near != "1234" || far != "34" {
		t.Errorf("the watcher has heard %s, and the other node %s", near, far)
	}

	later := time.Now().Add(time.Minute)
	for _, c := range []struct {
		at         time.Time
		isFollowed bool
		want       string
	}{{time.Now(), false, "1234"}, {later, true, "1234"}, {later, false, "34"}} {
		watched.stopUnwanted(c.at, func(string) bool { return c.isFollowed })
		gametest.Must(t, near.conn.Flush())
		relay()
		if got := notesOf(heardNear); got != c.want {
			t.Errorf("%+v: the watcher has heard %s", c, got)
		}
	}
}

func TestMissingNewsOfAWatchedTableIsNoticed(t *testing.T) {
	news := func(serial int64) packet { return packet{Table: "t", Serial: serial, News: &feed.News{}} }
	welcome := func(serial int64) packet { return packet{Table: "t", Serial: serial, Answer: &answer{}} }
	heartbeat := func(serial int64) packet { return packet{Beat: &beat{Serials: map[string]int64{"t": serial}}} }
	for name, c := range map[string]struct {
		packets []packet
		missed  int
	}{
		"none":                        {[]packet{heartbeat(2), news(4), welcome(4), news(5), heartbeat(5)}, 0},
		"the first after the welcome": {[]packet{welcome(4), news(6), news(7)}, 1},
		"the last":                    {[]packet{welcome(4), heartbeat(5), heartbeat(5)}, 1},
	} {
		watched, missed := watching{byTable: map[string]*watch{"t": {serials: map[string]int64{}}}}, 0
		for _, p := range c.packets {
			missed += len(watched.count(p))
		}
		if missed != c.missed {
			t.Errorf("%s: %d gaps were noticed", name, missed)
		}
	}
}

func TestATableMovesOnlyIfThatMakesTheNodesMoreEven(t *testing.T) {
	for _, c := range []struct {
		counts map[string]int
		want   string
	}{
		{map[string]int{"self": 1}, ""},
		{map[string]int{"self": 3, "a": 2, "b": 2}, ""},
		{map[string]int{"self": 3, "a": 2, "b": 1, "placed by hand": 0}, "b"},
	} {
		if got := chooseTaker(c.counts, "self", []string{"a", "b"}); got != c.want {
			t.Errorf("%v: got %q", c.counts, got)
		}
	}
}
