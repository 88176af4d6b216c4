package rehearsal

import (
	"errors"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/angeleye"
	"github.com/sabot-games/sabot/internal/core/shoereader"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
)

// shoe follows the drawing rules as a real one does, and sends what it sees.
type shoe struct {
	line angeleye.Encoder
	// withholds selects the mode in which the faces follow the round's last draw.
	withholds bool

	coup baccarat.Coup
	// withheld has the faces that are still to be sent, by place.
	withheld [7]card.Card
	// kept is an overdrawn card that opens the next round.
	kept card.Card
}

func (s *shoe) clearRound() {
	s.coup = baccarat.Coup{}
	clear(s.withheld[:])
}

// powerOn forgets the round in play.
func (s *shoe) powerOn() {
	s.clearRound()
	s.kept = 0
	s.line.PowerOn()
}

func (s *shoe) startAgain(shown card.Card, burnt []card.Card) {
	s.clearRound()
	s.kept = 0
	s.line.NewShoe(shown, burnt...)
}

func (s *shoe) opensWithKeptCard() bool { return s.kept != 0 && len(s.coup.Player) == 0 }

func (s *shoe) draw(c card.Card) error {
	send := s.line.Draw
	if s.opensWithKeptCard() {
		send = s.line.Reuse
		s.kept = 0
	}
	place, err := s.deal(c)
	if err != nil {
		return err
	}
	if s.withholds {
		s.withheld[place] = c
		c = 0
	}
	send(place, c)
	return nil
}

func (s *shoe) misread(c card.Card) error {
	_, err := s.deal(c)
	if err == nil {
		s.line.Misread()
	}
	return err
}

// deal adds a card to the coup, and returns its place.
func (s *shoe) deal(c card.Card) (place int, err error) {
	side, takesMore := s.coup.Next()
	if !takesMore {
		return 0, errors.New("the round takes no more cards")
	}
	place = 2*len(s.coup.Player) + 1
	if side == baccarat.Banker {
		place = 2*len(s.coup.Banker) + 2
	}
	s.coup, err = s.coup.Deal(c)
	return place, err
}

func (s *shoe) overdraw(c card.Card, isKept bool) {
	if isKept {
		s.kept = c
	}
	s.line.Overdraw(c, isKept)
}

// verdict returns the result of the round, and false if it takes more cards.
func (s *shoe) verdict() (shoereader.Verdict, bool) {
	if _, takesMore := s.coup.Next(); takesMore {
		return shoereader.Verdict{}, false
	}
	return common.VerdictOf(s.coup), true
}

// end sends the faces that were withheld, and then the given result, which a rehearsal may make wrong on purpose.
func (s *shoe) end(verdict shoereader.Verdict) {
	for place, c := range s.withheld {
		if c != 0 {
			s.line.Face(place, c)
		}
	}
	s.line.Result(verdict)
	s.clearRound()
}
