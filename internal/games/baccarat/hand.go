package baccarat

import (
	"fmt"
	"iter"
	"regexp"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/baccarat/roads"
	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/game"
)

// Hand is one side's cards.
type Hand struct {
	Cards []card.Card `json:"cards"`
	Total int         `json:"total"`
}

// Mark is a round on the roads: the winner (P, B or T) and the winning total, then p for a Player pair,
// b for a Banker pair and n for a natural. "B9pn" is one.
type Mark string

// MarkOf returns a finished coup's mark.
func MarkOf(coup baccarat.Coup) Mark {
	r := roads.Of(coup)
	letterIf := func(holds bool, letter string) string {
		if holds {
			return letter
		}
		return ""
	}
	flags := letterIf(r.PlayerPair, "p") + letterIf(r.BankerPair, "b") + letterIf(r.Natural, "n")
	return Mark(fmt.Sprintf("%c%d%s", byte(r.Winner), r.Total, flags))
}

// HandOf returns a hand as it is shown.
func HandOf(hand baccarat.Hand) Hand { return Hand{Cards: game.List(hand), Total: hand.Total()} }

var writtenMark = regexp.MustCompile(`^([PBT])(\d)(p?)(b?)(n?)$`)

// Round parses a mark. It returns false if the text is not a valid mark.
func (m Mark) Round() (roads.Round, bool) {
	parts := writtenMark.FindStringSubmatch(string(m))
	if parts == nil {
		return roads.Round{}, false
	}
	return roads.Round{
		Winner: baccarat.Side(m[0]), Total: int(m[1] - '0'), PlayerPair: parts[3] != "", BankerPair: parts[4] != "", Natural: parts[5] != "",
	}, true
}

// Result says how two hands ended, for a round's story.
func Result(player, banker Hand, winner string) game.Moment {
	verdict := map[string]string{"player": "Player wins", "banker": "Banker wins", "tie": "a tie"}[winner]
	text := fmt.Sprintf("Player %v = %d, Banker %v = %d: %s", player.Cards, player.Total, banker.Cards, banker.Total, verdict)
	return game.Moment{Text: text}
}

// InOrderDealt yields two hands' cards as they left the shoe, each with the name of its place: "Player's first card".
func InOrderDealt(player, banker Hand) iter.Seq2[string, card.Card] {
	return func(yield func(string, card.Card) bool) {
		for i := range LongestCoup {
			c, isDealt := cardAt(player.Cards, banker.Cards, i)
			if isDealt && !yield(placeName(i), c) {
				return
			}
		}
	}
}

// cardAt returns the card at a place of the deal, or false if that hand has no such card. The places are counted from 0, and
// alternate between Player and Banker.
func cardAt(player, banker []card.Card, place int) (card.Card, bool) {
	hand := player
	if place%2 == 1 {
		hand = banker
	}
	if place/2 >= len(hand) {
		return 0, false
	}
	return hand[place/2], true
}

// placeName names the places of a deal, counted from 0. A fourth card is one too many, which only a false record has.
func placeName(place int) string {
	return []string{"Player", "Banker"}[place%2] + "'s " + []string{"first", "second", "third", "fourth"}[place/2] + " card"
}
