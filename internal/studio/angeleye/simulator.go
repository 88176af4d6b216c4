package angeleye

import (
	"errors"
	"io"
	"slices"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/shoereader"
)

const (
	notRead  = payloadBit | 1
	overdraw = payloadBit | 2
)

// Simulator sends what an Angel Eye would, so that a studio can rehearse without one. It is not safe for concurrent use.
type Simulator struct {
	// Line takes the bytes. A write that fails is lost, as it would be on a serial line.
	Line io.Writer
	// Withholds selects the mode in which the faces follow the round's last draw.
	Withholds bool

	seq  byte
	coup baccarat.Coup
	// faces has the payloads that are still to be sent for withheld cards.
	faces []string
	// kept is an overdrawn card that opens the next round.
	kept card.Card
	// losesNext makes the next frame go missing.
	losesNext bool
}

func (s *Simulator) send(kind byte, payload ...byte) {
	s.seq = seqAfter(max(s.seq, '0'))
	if kind == powerOn {
		s.seq = '0'
	}
	if !s.losesNext {
		_, _ = s.Line.Write(slices.Repeat(frame{seq: s.seq, kind: kind, payload: string(payload)}.encode(), copies))
	}
	s.losesNext = false
}

func (s *Simulator) clearRound() {
	s.coup = baccarat.Coup{}
	s.faces = nil
}

// PowerOn switches the shoe off and on. It forgets the round in play.
func (s *Simulator) PowerOn() {
	s.clearRound()
	s.kept = 0
	s.send(powerOn)
}

// NewShoe shows a card, and burns the others.
func (s *Simulator) NewShoe(shown card.Card, burnt ...card.Card) {
	s.clearRound()
	s.kept = 0
	s.send(drawn, shownCard, cardByte(shown))
	for i, c := range burnt {
		s.send(drawn, firstBurnt+byte(i), cardByte(c))
	}
}

// CutCard reports that the cut card has come out.
func (s *Simulator) CutCard() { s.send(cutCard) }

// LoseNextFrame makes all three copies of the next frame go missing.
func (s *Simulator) LoseNextFrame() { s.losesNext = true }

// Coup returns the cards of the round so far.
func (s *Simulator) Coup() baccarat.Coup { return s.coup }

// Kept returns the overdrawn card that the next call of Draw must be given, if there is one.
func (s *Simulator) Kept() card.Card {
	if len(s.coup.Player) > 0 {
		return 0
	}
	return s.kept
}

// Draw draws the round's next card. It fails if the drawing rules call for none.
func (s *Simulator) Draw(c card.Card) error {
	kind := byte(drawn)
	if s.Kept() != 0 {
		kind = reused
		s.kept = 0
	}
	place, err := s.deal(c)
	switch {
	case err != nil:
		return err
	case s.Withholds:
		s.faces = append(s.faces, string([]byte{place, cardByte(c)}))
		s.send(kind, place, withheld)
	default:
		s.send(kind, place, cardByte(c))
	}
	return nil
}

// Misread draws the round's next card without being able to read it. The dealer must then enter it by hand.
func (s *Simulator) Misread(c card.Card) error {
	_, err := s.deal(c)
	if err == nil {
		s.send(errorRaised, notRead)
	}
	return err
}

// ClearError clears the error that Misread has raised.
func (s *Simulator) ClearError() { s.send(errorCleared, notRead) }

func (s *Simulator) deal(c card.Card) (place byte, err error) {
	side, takesMore := s.coup.Next()
	if !takesMore {
		return 0, errors.New("the round takes no more cards")
	}
	place = places[2*len(s.coup.Player)%len(places)]
	if side == baccarat.Banker {
		place = places[2*len(s.coup.Banker)+1]
	}
	s.coup, err = s.coup.Deal(c)
	return place, err
}

// Overdraw draws a card too many. It is thrown away, or else kept for the next round.
func (s *Simulator) Overdraw(c card.Card, isKept bool) {
	s.send(errorRaised, overdraw)
	s.send(overdrawn, payloadBit, cardByte(c))
	if isKept {
		s.kept = c
	} else {
		s.send(thrownAway, payloadBit, cardByte(c))
	}
	s.send(errorCleared, overdraw)
}

// Verdict returns the result of the round, and false if it takes more cards.
func (s *Simulator) Verdict() (shoereader.Verdict, bool) {
	if _, takesMore := s.coup.Next(); takesMore {
		return shoereader.Verdict{}, false
	}
	return shoereader.VerdictOf(s.coup), true
}

// End sends the faces that were withheld, and then a result. That need not be the true one.
func (s *Simulator) End(verdict shoereader.Verdict) {
	for _, payload := range s.faces {
		s.send(face, []byte(payload)...)
	}
	s.send(result, verdictByte(verdict))
	s.send(standBy)
	s.clearRound()
}
