package load

import (
	"bytes"
	"context"
	"encoding/json"
	"math/rand/v2"
	"time"

	"github.com/sabot-games/sabot/internal/news/wire"
)

// answer is the reply to a bet. Problem is nil if the bet was accepted.
type answer struct {
	ID      string        `json:"id"`
	Problem *wire.Problem `json:"problem"`
	// Standing is read only at a solo table.
	Standing status `json:"standing"`
}

func (a answer) isAccepted() bool { return a.ID != "" && a.Problem == nil }

// code is empty unless the bet was refused.
func (a answer) code() string {
	if a.Problem == nil {
		return ""
	}
	return a.Problem.Code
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
		p.table.follow(ctx, p.socket.Load(), func(message []byte) {
			if !isIrrelevant(message) {
				p.handle(message)
			}
		})

		reopened := p.reconnect(ctx)
		if reopened == nil {
			return
		}
		p.socket.Store(reopened)
		trySend(p.answers, answer{}) // A bet that is waiting for its answer must be sent again.
	}
}

// reconnect tries to open the stream again, with random delays. It returns nil if the run ends first.
func (p *player) reconnect(ctx context.Context) *socket {
	for sleep(ctx, retryDelay+rand.N(4*retryDelay)) {
		if socket, err := p.table.server.openStream(ctx, p.token, tablePath(p.table.ID)); err == nil {
			p.table.tally.reconnections.Add(1)
			return socket
		}
	}
	return nil
}

// isIrrelevant recognises most of the messages that a player need not act on, by their bytes. Decoding them all would take
// processor time from the server that is being measured.
func isIrrelevant(message []byte) bool {
	is := func(start string) bool { return bytes.HasPrefix(message, []byte(start)) }
	return is(`{"type":"update"`) || is(`{"type":"players"`) || is(`{"type":"pong"`) || is(`{"type":"chat"`) ||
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
	if id, isOne := acknowledged(message); isOne && !p.table.Private {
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
