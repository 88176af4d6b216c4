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

// answer is the reply to a bet. Problem is nil if the bet was accepted.
type answer struct {
	ID      string        `json:"id"`
	Problem *wire.Problem `json:"problem"`
}

// streamMessage is the part of a [wire.Message] that a player acts on.
type streamMessage struct {
	Answer   *answer `json:"answer"`
	Standing *status `json:"standing"`
	Table    *status `json:"table"`
}

type status struct {
	Round string `json:"round"`
	Phase string `json:"phase"`
}

// listen reads the player's stream until the run is over, and reconnects whenever the stream ends.
func (p *player) listen(ctx context.Context) {
	for {
		socket := p.socket.Load()
		cancelClose := context.AfterFunc(ctx, func() { _ = socket.Close() })
		p.read(socket)
		cancelClose()
		_ = socket.Close()

		reopened := p.reconnect(ctx)
		if reopened == nil {
			return
		}
		p.socket.Store(reopened)
		trySend(p.answers, answer{}) // A bet that is waiting for its answer must be sent again.
	}
}

// reconnect tries to open the stream again, with random delays. It returns nil if the run ends first.
func (p *player) reconnect(ctx context.Context) *websocket.Conn {
	for sleep(ctx, retryDelay+rand.N(4*retryDelay)) {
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
		if !isIrrelevant(message.Bytes()) {
			p.handle(message.Bytes())
		}
		// The first message, the table's snapshot, is far longer than the others. Do not keep a buffer that large for every player.
		if message.Cap() > 4096 {
			message = bytes.Buffer{}
		}
	}
}

// isIrrelevant recognises most of the messages that a player need not act on, by their bytes. Decoding them all would take
// processor time from the server that is being measured.
func isIrrelevant(message []byte) bool {
	is := func(start string) bool { return bytes.HasPrefix(message, []byte(start)) }
	return is(`{"type":"update"`) || is(`{"type":"players"`) ||
		is(`{"type":"standing"`) && bytes.Contains(message, []byte(`"phase":"betting"`))
}

// acknowledged returns the command's id if message is the answer to an accepted command. It too avoids decoding JSON.
func acknowledged(message []byte) (id string, isOne bool) {
	rest, isAnswer := bytes.CutPrefix(message, []byte(`{"type":"answer","answer":{"id":"`))
	text, rest, _ := bytes.Cut(rest, []byte(`"`))
	if !isAnswer || !bytes.HasPrefix(rest, []byte(`,"standing":`)) {
		return "", false
	}
	return string(text), true
}

// handle passes an answer, or the news of a round's end, to the goroutine that waits for it.
func (p *player) handle(message []byte) {
	if id, isOne := acknowledged(message); isOne {
		trySend(p.answers, answer{ID: id})
		return
	}
	var got streamMessage
	if json.Unmarshal(message, &got) != nil {
		return
	}
	if got.Answer != nil {
		trySend(p.answers, *got.Answer)
	}
	round := p.round.Load()
	if round == nil {
		return
	}
	// A player who was disconnected when the round ended learns of it from the snapshot after reconnecting.
	wasAway := got.Table != nil && (got.Table.Round != *round || got.Table.hasEnded())
	isSettled := got.Standing != nil && got.Standing.Round == *round && got.Standing.hasEnded()
	if wasAway || isSettled {
		trySend(p.results, time.Now())
	}
}

func (s status) hasEnded() bool { return s.Phase != "betting" && s.Phase != "dealing" }

// trySend sends item unless the channel is full.
func trySend[Item any](to chan Item, item Item) {
	select {
	case to <- item:
	default:
	}
}
