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

var sideNames = map[baccarat.Side]string{baccarat.Player: "Player", baccarat.Banker: "Banker", baccarat.Tie: "a tie"}

// roundOfHands computes a round from an entry's cards or totals. written is the results in the entry's result cell, if any,
// and it is an error if they disagree.
func roundOfHands(e entry, written []roads.Round) (round roads.Round, err error) {
	// A lone digit in a hand's column is its total.
	if len(e.cells[playersCards]) == 1 && len(e.cells[bankersCards]) == 1 {
		e.cells[playersTotal] = e.cells[playersCards]
		e.cells[bankersTotal] = e.cells[bankersCards]
		e.cells[playersCards] = ""
		e.cells[bankersCards] = ""
	}
	totals, err := totalsOf(e)
	if err != nil {
		return round, err
	}
	if e.cells[playersCards]+e.cells[bankersCards] == "" {
		round = roads.Round{Winner: baccarat.Ending{PlayerTotal: totals[0], BankerTotal: totals[1]}.Winner()}
	} else {
		round, totals, err = roundOfCards(e, totals)
		if err != nil {
			return round, err
		}
	}
	round.Total = slices.Max(totals)
	if len(written) > 1 || len(written) == 1 && written[0].Winner != round.Winner {
		return round, fmt.Errorf("the wrong winner is given: Player has %d and Banker %d, which is %s and not %.24q",
			totals[0], totals[1], sideNames[round.Winner], e.cells[result])
	}
	return round, nil
}

// totalsOf returns Player's total and Banker's total, or nil if the entry has neither.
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

// roundOfCards computes a round and the two totals from an entry's cards. It fails if the cards break the drawing rules,
// or disagree with the written totals.
func roundOfCards(e entry, written []int) (round roads.Round, totals []int, err error) {
	playersHand, playerErr := handOf(e.cells[playersCards])
	bankersHand, bankerErr := handOf(e.cells[bankersCards])
	if err := cmp.Or(playerErr, bankerErr); err != nil {
		return round, nil, err
	}
	coup := baccarat.Coup{Player: playersHand, Banker: bankersHand}
	totals = []int{coup.Player.Total(), coup.Banker.Total()}
	if written != nil && !slices.Equal(totals, written) {
		return round, nil, fmt.Errorf("the cards make %d and %d, not %d and %d", totals[0], totals[1], written[0], written[1])
	}
	return roads.Of(coup), totals, checkDraws(coup)
}

var writtenCards = regexp.MustCompile(`(10|1[1-3]\b|[0-9atjqk])[cdhs♣♦♥♠♧♢♡♤]?`)

// handOf reads a hand such as "9S KD" or "9-K". Suits are optional and ignored, because the roads do not need them.
// A 1 is an ace, and a 0 is any ten or picture card.
func handOf(cell string) (hand baccarat.Hand, _ error) {
	text := fold(cell)
	cards := writtenCards.FindAllStringSubmatch(text, -1)
	for _, written := range cards {
		rank, err := strconv.Atoi(written[1])
		switch {
		case err != nil:
			c, _ := card.Parse(written[1] + "C")
			rank = int(c.Rank())
		case rank == 0:
			rank = int(card.Ten)
		}
		hand = append(hand, card.New(card.Rank(rank), card.Clubs))
	}
	leftOver := writtenCards.ReplaceAllString(strings.ReplaceAll(text, "+", " "), " ")
	if len(tokensIn(leftOver)) > 0 || len(hand) < 2 || len(hand) > 3 {
		return nil, fmt.Errorf("%.24q is not two or three cards, such as 9S KD or 9-K: to read the results alone, give --column", cell)
	}
	// A 0 does not say which card it stands for, so it never makes a pair. If it was read as one, both cards are tens.
	if hand.Pair() && (cards[0][1] == "0" || cards[1][1] == "0") {
		hand[1] = card.New(card.Jack, card.Clubs)
	}
	return hand, nil
}

// checkDraws returns an error if a hand has a third card that the rules do not give it, or lacks one that they do.
func checkDraws(written baccarat.Coup) error {
	coup := baccarat.Coup{Player: written.Player[:2], Banker: written.Banker[:2]}
	for _, side := range []baccarat.Side{baccarat.Player, baccarat.Banker} {
		hand := written.Player
		against := fmt.Sprint("Banker's ", coup.Banker.Total())
		if side == baccarat.Banker {
			hand = written.Banker
			against = fmt.Sprint("Player's ", coup.Player.Total())
		}
		if len(coup.Player) == 3 {
			against = fmt.Sprint("a third card worth ", baccarat.Value(coup.Player[2]))
		}
		next, _ := coup.Next()
		mustDraw := next == side
		switch {
		case mustDraw && len(hand) != 3:
			return fmt.Errorf("%s must draw a third card on %d against %s", sideNames[side], hand[:2].Total(), against)
		case !mustDraw && len(hand) == 3:
			return fmt.Errorf("%s must not draw a third card on %d against %s", sideNames[side], hand[:2].Total(), against)
		case mustDraw:
			coup, _ = coup.Deal(hand[2]) // This cannot fail, because it is this side's turn.
		}
	}
	return nil
}
