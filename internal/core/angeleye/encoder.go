package angeleye

import (
	"io"
	"slices"

	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/shoereader"
)

// The errors that an [Encoder] can raise.
const (
	notRead  = payloadBit | 1
	overdraw = payloadBit | 2
)

// Encoder sends what a shoe would. It knows nothing of the drawing rules. Places count from 1 to 6, in the order of the deal.
type Encoder struct {
	// Line takes the bytes. A write that fails is lost, as it would be on a serial line.
	Line io.Writer

	seq       byte
	losesNext bool
}

func (e *Encoder) send(kind byte, payload ...byte) {
	e.seq = seqAfter(max(e.seq, '0'))
	if kind == powerOn {
		e.seq = '0'
	}
	if !e.losesNext {
		_, _ = e.Line.Write(slices.Repeat(frame{seq: e.seq, kind: kind, payload: string(payload)}.encode(), copies))
	}
	e.losesNext = false
}

// LoseNextFrame makes all three copies of the next frame go missing.
func (e *Encoder) LoseNextFrame() { e.losesNext = true }

// PowerOn reports that the shoe has been switched on.
func (e *Encoder) PowerOn() { e.send(powerOn) }

// NewShoe shows a card, and burns the others.
func (e *Encoder) NewShoe(shown card.Card, burnt ...card.Card) {
	e.send(drawn, shownCard, cardByte(shown))
	for i, c := range burnt {
		e.send(drawn, firstBurnt+byte(i), cardByte(c))
	}
}

// CutCard reports that the cut card has come out.
func (e *Encoder) CutCard() { e.send(cutCard) }

// Draw reports a card, whose face is withheld if the card is blank.
func (e *Encoder) Draw(place int, c card.Card) { e.send(drawn, places[place-1], cardByte(c)) }

// Reuse is Draw for an overdrawn card that was kept.
func (e *Encoder) Reuse(place int, c card.Card) { e.send(reused, places[place-1], cardByte(c)) }

// Face reports a face that was withheld.
func (e *Encoder) Face(place int, c card.Card) { e.send(face, places[place-1], cardByte(c)) }

// Misread raises the error for a card that could not be read.
func (e *Encoder) Misread() { e.send(errorRaised, notRead) }

// ClearError clears the error of [Encoder.Misread].
func (e *Encoder) ClearError() { e.send(errorCleared, notRead) }

// Overdraw reports a card too many. It is thrown away, or else kept for the next round.
func (e *Encoder) Overdraw(c card.Card, isKept bool) {
	e.send(errorRaised, overdraw)
	e.send(overdrawn, payloadBit, cardByte(c))
	if !isKept {
		e.send(thrownAway, payloadBit, cardByte(c))
	}
	e.send(errorCleared, overdraw)
}

// Result ends a round.
func (e *Encoder) Result(verdict shoereader.Verdict) {
	e.send(result, verdictByte(verdict))
	e.send(standBy)
}
