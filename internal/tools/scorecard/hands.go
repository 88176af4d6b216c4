package scorecard

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/baccarat/roads"
	"github.com/sabot-games/sabot/card"
)

var names = map[baccarat.Side]string{baccarat.Player: "Player", baccarat.Banker: "Banker", baccarat.Tie: "a tie"}

// roundOfHands works a round out from its cards or its totals, and holds it to the result that is written beside them.
func roundOfHands(e entry, written []roads.Round) (round roads.Round, err error) {
	// A lone digit in a hand's column is its total.
	if len(e.cells[playersCards]) == 1 && len(e.cells[bankersCards]) == 1 {
		e.cells[playersTotal], e.cells[bankersTotal] = e.cells[playersCards], e.cells[bankersCards]
		e.cells[playersCards], e.cells[bankersCards] = "", ""
	}
	totals, err := totalsOf(e)
	if err != nil {
		return round, err
	}
	if e.cells[playersCards]+e.cells[bankersCards] == "" {
		round = roads.Round{Winner: []baccarat.Side{baccarat.Banker, baccarat.Tie, baccarat.Player}[1+cmp.Compare(totals[0], totals[1])]}
	} else if round, totals, err = roundOfCards(e, totals); err != nil {
		return round, err
	}
	round.Total = slices.Max(totals)
	if len(written) > 1 || len(written) == 1 && written[0].Winner != round.Winner {
		return round, fmt.Errorf("the wrong winner is given: Player has %d and Banker %d, which is %s and not %.24q",
			totals[0], totals[1], names[round.Winner], e.cells[result])
	}
	return round, nil
}

// totalsOf returns Player's and Banker's, or nil if they are not written.
func totalsOf(e entry) (totals []int, _ error) {
	if e.cells[playersTotal]+e.cells[bankersTotal] == "" {
		return nil, nil
	}
	for _, cell := range e.cells[playersTotal:playersPair] {
		total, err := strconv.Atoi(strings.TrimSuffix(cell, ".0"))
		if err != nil || total < 0 || total > 9 {
			return nil, fmt.Errorf("%.24q is no total, which is 0 to 9: to read the results alone, give --column", cell)
		}
		totals = append(totals, total)
	}
	return totals, nil
}

func roundOfCards(e entry, written []int) (round roads.Round, totals []int, err error) {
	playersHand, playerErr := handOf(e.cells[playersCards])
	bankersHand, bankerErr := handOf(e.cells[bankersCards])
	if err := cmp.Or(playerErr, bankerErr); err != nil {
		return round, nil, err
	}
	coup := baccarat.Coup{Player: playersHand, Banker: bankersHand}
	if totals = []int{coup.Player.Total(), coup.Banker.Total()}; written != nil && !slices.Equal(totals, written) {
		return round, nil, fmt.Errorf("the cards make %d and %d, not %d and %d", totals[0], totals[1], written[0], written[1])
	}
	return roads.Of(coup), totals, checkDraws(coup)
}

var writtenCards = regexp.MustCompile(`(10|1[1-3]\b|[0-9atjqk])[cdhs♣♦♥♠♧♢♡♤]?`)

// handOf reads cards with or without suits, which the roads do not need. 1 is an ace, and 0 any ten or picture.
func handOf(cell string) (hand baccarat.Hand, _ error) {
	text := fold(cell)
	for i, written := range writtenCards.FindAllStringSubmatch(text, -1) {
		rank, err := strconv.Atoi(written[1])
		switch {
		case err != nil:
			c, _ := card.Parse(written[1] + "C")
			rank = int(c.Rank())
		case rank == 0:
			// Two of these may be no pair.
			rank = int(card.Ten) + i%2
		}
		hand = append(hand, card.New(card.Rank(rank), card.Clubs))
	}
	if len(signsIn(writtenCards.ReplaceAllString(strings.ReplaceAll(text, "+", " "), " "))) > 0 || len(hand) < 2 || len(hand) > 3 {
		return nil, fmt.Errorf("%.24q is not two or three cards, such as 9S KD or 9-K: to read the results alone, give --column", cell)
	}
	return hand, nil
}

// checkDraws deals the hands again by the rules.
func checkDraws(written baccarat.Coup) error {
	coup := baccarat.Coup{Player: written.Player[:2], Banker: written.Banker[:2]}
	for _, side := range []baccarat.Side{baccarat.Player, baccarat.Banker} {
		hand, against := written.Player, fmt.Sprint("Banker's ", coup.Banker.Total())
		if side == baccarat.Banker {
			hand, against = written.Banker, fmt.Sprint("Player's ", coup.Player.Total())
		}
		if len(coup.Player) == 3 {
			against = fmt.Sprint("a third card worth ", baccarat.Value(coup.Player[2]))
		}
		next, _ := coup.Next()
		if draws := next == side; draws != (len(hand) == 3) {
			must := map[bool]string{true: "must", false: "must not"}[draws]
			return fmt.Errorf("%s %s draw a third card on %d against %s", names[side], must, hand[:2].Total(), against)
		} else if draws {
			coup, _ = coup.Deal(hand[2]) // It is this side's turn.
		}
	}
	return nil
}
