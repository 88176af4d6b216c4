package load

import (
	"bytes"
	"context"
	"encoding/json"
	"math/rand/v2"
	"time"

	"github.com/gorilla/websocket"

	"github.com/sabot-games/sabot/internal/news/wire"
)

type answer struct {
	ID      string        `json:"id"`
	Problem *wire.Problem `json:"problem"`
}

// heading is as much of a [wire.Message] as a player acts on.
type heading struct {
	Answer   *answer `json:"answer"`
	Standing *status `json:"standing"`
	Table    *status `json:"table"`
}

type status struct {
	Round string `json:"round"`
	Phase string `json:"phase"`
}

// listen reads the player's stream, and opens it again whenever it ends, until the run is over.
func (p *player) listen(ctx context.Context) {
	for socket, again := p.socket.Load(), false; socket != nil; socket, again = p.reconnect(ctx), true {
		p.socket.Store(socket)
		stay := context.AfterFunc(ctx, func() { _ = socket.Close() })
		if again {
			offer(p.answers, answer{})
		}
		p.read(socket)
		stay()
		_ = socket.Close()
	}
}

func (p *player) reconnect(ctx context.Context) *websocket.Conn {
	for sleep(ctx, pause+rand.N(4*pause)) {
		if socket, err := p.run.server.openStream(ctx, p.token, p.run.Table); err == nil {
			p.run.tally.reconnections.Add(1)
			return socket
		}
	}
	return nil
}

func (p *player) read(socket *websocket.Conn) {
	var message bytes.Buffer
	for {
		_, content, err := socket.NextReader()
		if err != nil {
			return
		}
		message.Reset()
		if _, err := message.ReadFrom(content); err != nil {
			return
		}
		if !isChatter(message.Bytes()) {
			p.hear(message.Bytes())
		}
		// The whole table comes once, and is far longer than all else.
		if message.Cap() > 4096 {
			message = bytes.Buffer{}
		}
	}
}

// isChatter knows most of what a player need not act on without decoding it, which would take the cores from the server.
func isChatter(message []byte) bool {
	is := func(start string) bool { return bytes.HasPrefix(message, []byte(start)) }
	return is(`{"type":"update"`) || is(`{"type":"players"`) ||
		is(`{"type":"standing"`) && bytes.Contains(message, []byte(`"phase":"betting"`))
}

// acknowledged returns the id in an answer that has a standing, likewise.
func acknowledged(message []byte) (id string, isOne bool) {
	rest, isAnswer := bytes.CutPrefix(message, []byte(`{"type":"answer","answer":{"id":"`))
	text, rest, _ := bytes.Cut(rest, []byte(`"`))
	if !isAnswer || !bytes.HasPrefix(rest, []byte(`,"standing":`)) {
		return "", false
	}
	return string(text), true
}

func (p *player) hear(message []byte) {
	if id, isOne := acknowledged(message); isOne {
		offer(p.answers, answer{ID: id})
		return
	}
	var h heading
	if json.Unmarshal(message, &h) != nil {
		return
	}
	if h.Answer != nil {
		offer(p.answers, *h.Answer)
	}
	round := p.round.Load()
	if round == nil {
		return
	}
	// Someone who was away when the round ended learns of it with the whole table.
	wasAway := h.Table != nil && (h.Table.Round != *round || h.Table.hasEnded())
	if wasAway || h.Standing != nil && h.Standing.Round == *round && h.Standing.hasEnded() {
		offer(p.results, time.Now())
	}
}

func (s status) hasEnded() bool { return s.Phase != "betting" && s.Phase != "dealing" }

func offer[Item any](to chan Item, item Item) {
	select {
	case to <- item:
	default:
	}
}
