package cluster

import (
	"encoding/json"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

func joinBus(t *testing.T, url, name string) (*bus, chan packet) {
	b, err := connectBus(Broker{URL: url}, "test", name, slog.New(slog.DiscardHandler))
	gametest.Must(t, err)
	t.Cleanup(func() { b.close(packet{}) })
	heard := make(chan packet, 100)
	go b.receive(t.Context(), func(p packet) { heard <- p })
	return b, heard
}

func twoBuses(t *testing.T) (a *bus, heardByA, heardByB chan packet) {
	url := servers.StartNATS(t).URL()
	a, heardByA = joinBus(t, url, "a")
	_, heardByB = joinBus(t, url, "b")
	return a, heardByA, heardByB
}

func textOf(bytes int) json.RawMessage { return []byte(`"` + strings.Repeat("x", bytes) + `"`) }

func TestNewsOfSeveralMegabytesArrivesWholeInOrderAndBeforeItsAnswer(t *testing.T) {
	a, _, heard := twoBuses(t)
	news := feed.News{Table: "t", Fence: 3}
	for player := range ledger.PlayerID(1000) {
		news.Notes = append(news.Notes, feed.Note{Player: player, Here: textOf(3000)})
	}
	news.Notes[700].Here = textOf(2 << 20)
	a.post(everyone, packet{News: &news})
	a.post("b", packet{Answer: &answer{ID: 1, Document: textOf(2 << 20)}})

	var notes []feed.Note
	p := <-heard
	for number := int64(1); p.News != nil; p, number = <-heard, number+1 {
		if notes = append(notes, p.News.Notes...); p.Number != number || p.News.Fence != 3 {
			t.Errorf("packet %d has the number %d and the fence %d", number, p.Number, p.News.Fence)
		}
	}
	if len(notes) != 1000 || p.Answer.Refusal == nil {
		t.Fatalf("%d notes came, and then %+v", len(notes), p.Answer)
	}
	// The one note that can never fit makes its player start again.
	for i, note := range notes {
		if note.Player != ledger.PlayerID(i) || note.Drop != (i == 700) || (note.Here == nil) != note.Drop {
			t.Fatalf("note %d is for player %d, with drop %t", i, note.Player, note.Drop)
		}
	}
}

func TestAQuestionForANodeThatHasGoneComesBackAtOnce(t *testing.T) {
	a, heard, _ := twoBuses(t)
	a.post("gone", packet{Question: &question{ID: 7}})
	if p := <-heard; p.Answer == nil || p.Answer.ID != 7 || p.Answer.Document != nil {
		t.Errorf("got %+v", p)
	}
}

func TestAMissingPacketIsNoticed(t *testing.T) {
	for _, c := range []struct {
		listening time.Duration
		numbers   []int64
		missed    bool
	}{
		{0, []int64{40, 41, 42}, false},
		{0, []int64{40, 42}, true},
		{time.Hour, []int64{1, 2}, false},
		{time.Hour, []int64{2}, true},
	} {
		ps, missed := peers{since: time.Now().Add(-c.listening)}, false
		for _, number := range c.numbers {
			gap, _ := ps.count(packet{From: "a", Number: number})
			missed = missed || gap
		}
		if missed != c.missed {
			t.Errorf("%+v: missed is %t", c, missed)
		}
	}
}

func TestCamerasAreAnnouncedWhenTheyChangeAndWhenTheirNodeLeaves(t *testing.T) {
	var announced []int
	n := &Node{peers: peers{since: time.Now()}}
	n.CamerasChanged = func(table string) { announced = append(announced, len(n.Cameras(table))) }
	live := &beat{Cameras: map[string]map[string]wire.Camera{"t": {"main": {WHEP: "/a"}}}}
	for i, p := range []packet{{Beat: &beat{}}, {Beat: live}, {Beat: live}, {Farewell: true}} {
		p.From, p.Number = "a", int64(i+1)
		n.hear(p)
	}
	if len(announced) != 2 || announced[0] != 1 || announced[1] != 0 {
		t.Errorf("the numbers of cameras announced are %v", announced)
	}
}
