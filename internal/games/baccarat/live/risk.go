package live

import (
	"iter"
	"slices"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/internal/core/game"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
	"github.com/sabot-games/sabot/money"
)

func (s *state) Exposure(event game.Event) money.Amount {
	if !s.inPlay() {
		return 0
	}
	return s.Round.Config.Terms.Exposure(s.AtRisk(event))
}

// rtpsNow yields each offered bet with its return from the cards that have not been shown. It yields nothing if those cards
// are too few for a coup.
func (s *state) rtpsNow(offer common.Offer) iter.Seq2[baccarat.Bet, float64] {
	return func(yield func(baccarat.Bet, float64) bool) {
		if s.Shoe == nil {
			return
		}
		analysis, err := common.Analyse(s.Shoe.Plan.Decks, s.shownCards())
		if err != nil {
			return
		}
		rtps := analysis.AppendReturns(nil, offer.PayTable())
		for _, bet := range offer.Offered() {
			if !yield(bet, rtps[bet]) {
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

// betsToClose returns the side bets that have come to favour the player, if the table closes such bets.
func (s *state) betsToClose() (bets []baccarat.Bet) {
	if !s.Config.Terms.CloseFavourable {
		return nil
	}
	for bet, rtp := range s.rtpsNow(s.Config.Terms.Offer) {
		if rtp > 1 && bet.IsSideBet() && !slices.Contains(s.Shoe.ClosedBets, bet) {
			bets = append(bets, bet)
		}
	}
	return bets
}
