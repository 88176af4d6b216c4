package load

import (
	"bytes"
	"encoding/json"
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

// hear takes a message from the player's stream, and decodes it only if the player must act on it.
func (p *player) hear(message []byte) {
	if p.number == 0 && isOfType(message, "table", "update") {
		trySend(p.table.changed, struct{}{})
	}
	if isOfType(message, "table") {
		if p.hasSnapshot {
			trySend(p.answers, answer{}) // A bet that is waiting for its answer must be sent again.
		}
		p.hasSnapshot = true
	}
	mayHaveEnded := isOfType(message, "table") || isOfType(message, "standing") && !bytes.Contains(message, []byte(`"phase":"betting"`))
	if isOfType(message, "answer") || mayHaveEnded && p.round.Load() != nil {
		p.handle(message)
	}
}

// acknowledged returns the command's id if message is the answer to an accepted command. Like [isOfType], it avoids decoding JSON.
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

func (s status) hasEnded() bool { return !isInPlay(s.Phase) }

// trySend sends item unless the channel is full.
func trySend[Item any](to chan Item, item Item) {
	select {
	case to <- item:
	default:
	}
}
