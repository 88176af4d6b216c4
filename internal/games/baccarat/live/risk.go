package live

import (
	"encoding/json"
	"iter"
	"slices"

	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/game"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
	"github.com/sabot-games/sabot/money"
)

func (s *state) Exposure(event game.Event) money.Amount {
	if !s.inPlay() {
		return 0
	}
	if s.Round.exposures == nil {
		s.Round.exposures = s.Round.Config.Terms.Exposures(s.Shoe.Plan.Decks)
	}
	return s.Round.exposures.Of(s.AtRisk(event))
}

// rtpsNow yields each offered bet with its return from the cards that have not been shown. It yields nothing if those cards
// are too few for a coup.
func (s *state) rtpsNow(offer common.Offer) iter.Seq2[common.Bet, float64] {
	return func(yield func(common.Bet, float64) bool) {
		if s.Shoe == nil {
			return
		}
		analysis, err := common.Analyse(s.Shoe.Plan.Decks, s.shownCards())
		if err != nil {
			return
		}
		formulas := offer.Formulas()
		for i, bet := range offer.Offered() {
			if !yield(bet, formulas[i].FloatReturn(&analysis)) {
				return
			}
		}
	}
}

func (s *state) Edges() (edges []game.Edge) {
	for bet, rtp := range s.rtpsNow(s.config().Terms.Offer) {
		edges = append(edges, game.Edge{Bet: bet.String(), Edge: 1 - rtp, Closed: slices.Contains(s.Shoe.ClosedBets, bet)})
	}
	return edges
}

// betsToClose returns the side bets that close with the next round. They are those past their own last round and, if the table
// closes such bets, those that have come to favour the player.
func (s *state) betsToClose() (bets []common.Bet) {
	if s.Shoe == nil {
		return nil
	}
	terms, isFavourable := s.Config.Terms, map[common.Bet]bool{}
	if terms.CloseFavourable {
		for bet, rtp := range s.rtpsNow(terms.Offer) {
			isFavourable[bet] = rtp > 1
		}
	}
	for _, bet := range terms.Offered() {
		last := terms.Bets[bet].UntilRound
		isDue := isFavourable[bet] || last > 0 && s.Shoe.Rounds >= last
		if isDue && bet.IsSideBet() && !slices.Contains(s.Shoe.ClosedBets, bet) {
			bets = append(bets, bet)
		}
	}
	return bets
}

// payTableOf implements [game.Watched.PayTable].
func payTableOf(current any, terms []byte) (game.PayTable, error) {
	c, _ := current.(config)
	return common.PayTableOf(c.Plan.Decks, terms)
}

// cardsShownIn implements [game.Watched.Cards].
func cardsShownIn(stored []byte) (shoe int, shown []card.Card, _ error) {
	var record Record
	err := json.Unmarshal(stored, &record)
	for _, drawn := range slices.Concat(record.Discards, record.Cards) {
		shown = append(shown, drawn.Card)
	}
	return record.Shoe, shown, err
}
