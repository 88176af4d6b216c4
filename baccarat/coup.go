package baccarat

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sabot-games/sabot/card"
)

// Side is one of the two hands, or a tie between them. Its value is the letter that scorecards use: 'P', 'B' or 'T'.
// The zero value is no side.
type Side byte

// The three results of a coup.
const (
	Player Side = 'P'
	Banker Side = 'B'
	Tie    Side = 'T'
)

// String returns "player", "banker" or "tie", and "" for the zero Side.
func (s Side) String() string {
	switch s {
	case Player:
		return "player"
	case Banker:
		return "banker"
	case Tie:
		return "tie"
	}
	return ""
}

// MarshalText returns the side's name, as [Side.String] does.
func (s Side) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads "player", "banker" or "tie". It reads empty text as the zero Side.
func (s *Side) UnmarshalText(text []byte) error {
	for _, side := range []Side{Player, Banker, Tie, 0} {
		if side.String() == string(text) {
			*s = side
			return nil
		}
	}
	return fmt.Errorf(`%.24q is not "player", "banker" or "tie"`, text)
}

// Value returns a card's points: 1 for an ace, the face value for two to nine, and 0 for a ten, jack, queen or king.
func Value(c card.Card) int {
	if c.Rank() >= card.Ten {
		return 0
	}
	return int(c.Rank())
}

// Hand is one side's cards, in the order dealt.
type Hand []card.Card

// Total returns the hand's score from 0 to 9, which is the last digit of the sum of its cards' values.
func (h Hand) Total() int {
	sum := 0
	for _, c := range h {
		sum += Value(c)
	}
	return sum % 10
}

// Natural reports whether the first two cards total 8 or 9. If either hand is a natural, neither draws a third card.
func (h Hand) Natural() bool { return len(h) >= 2 && isNatural(h[:2].Total()) }

// Pair reports whether the first two cards have the same rank. A king and a queen are not a pair, although both count 0.
func (h Hand) Pair() bool { return len(h) >= 2 && h[0].Rank() == h[1].Rank() }

// PerfectPair reports whether the first two cards have the same rank and the same suit.
func (h Hand) PerfectPair() bool { return len(h) >= 2 && h[0] == h[1] }

// Coup is the two hands of one round, finished or not. The zero value is a coup before its first card.
type Coup struct {
	Player Hand `json:"player"`
	Banker Hand `json:"banker"`
}

// Play deals one coup from the front of cards, and returns it with the cards that are left. The first four cards go to
// Player, Banker, Player and Banker.
//
// It fails if the cards run out or if it meets an invalid card. In that case rest is all of cards.
func Play(cards []card.Card) (coup Coup, rest []card.Card, err error) {
	for rest = cards; !coup.Finished(); rest = rest[1:] {
		if len(rest) == 0 {
			return Coup{}, cards, fmt.Errorf("the coup needs more than %d cards", len(cards))
		}
		coup, err = coup.Deal(rest[0])
		if err != nil {
			return Coup{}, cards, err
		}
	}
	return coup, rest, nil
}

// Deal returns a copy of the coup with c added to the hand that [Coup.Next] names. The original coup is not changed.
// It fails if c is invalid or the coup is finished.
func (coup Coup) Deal(c card.Card) (Coup, error) {
	side, more := coup.Next()
	switch {
	case !c.Valid():
		return coup, fmt.Errorf("%d is %w", uint8(c), card.ErrInvalid)
	case !more:
		return coup, errors.New("the coup is finished")
	case side == Player:
		coup.Player = append(slices.Clip(coup.Player), c)
	default:
		coup.Banker = append(slices.Clip(coup.Banker), c)
	}
	return coup, nil
}

// Next applies the drawing rules. It returns the hand that gets the next card, or false if the coup is finished.
func (coup Coup) Next() (Side, bool) {
	player, banker := coup.Player, coup.Banker
	switch {
	case len(player) < 2 && len(player) <= len(banker):
		return Player, true
	case len(banker) < 2:
		return Banker, true
	case player.Natural() || banker.Natural() || len(banker) > 2:
		return 0, false
	case len(player) == 2 && drawsAlone(player.Total()):
		return Player, true
	case len(player) == 2 && drawsAlone(banker.Total()):
		return Banker, true
	case len(player) == 3 && bankerDraws(banker.Total(), Value(player[2])):
		return Banker, true
	}
	return 0, false
}

// Finished reports whether both hands have all their cards.
func (coup Coup) Finished() bool {
	_, more := coup.Next()
	return !more
}

// Winner returns the side with the higher total, or [Tie]. It is the result of the coup only once the coup is finished.
func (coup Coup) Winner() Side { return winner(coup.Player.Total(), coup.Banker.Total()) }

// Natural reports whether either hand is a natural.
func (coup Coup) Natural() bool { return coup.Player.Natural() || coup.Banker.Natural() }

func isNatural(total int) bool { return total >= 8 }

// drawsAlone reports whether a hand draws on its own total alone. Player always follows this rule, and Banker does if
// Player did not draw.
func drawsAlone(total int) bool { return total <= 5 }

// bankerDraws reports whether Banker draws on total, after Player has drawn a third card with the value third.
func bankerDraws(total, third int) bool {
	switch total {
	case 0, 1, 2:
		return true
	case 3:
		return third != 8
	case 4:
		return third >= 2 && third <= 7
	case 5:
		return third >= 4 && third <= 7
	case 6:
		return third == 6 || third == 7
	}
	return false
}

func winner(player, banker int) Side {
	switch {
	case player > banker:
		return Player
	case banker > player:
		return Banker
	}
	return Tie
}
