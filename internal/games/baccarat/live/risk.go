package live

import (
	"maps"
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
	added, _ := event.(staked)
	stakes := common.Stakes{}
	maps.Copy(stakes, added.Bets)
	for bet, crowd := range s.Round.Crowd {
		stakes[bet] += crowd.Amount
	}
	return s.Round.Rules.Terms.Exposure(stakes)
}

// returns has each bet's from the cards that have not been shown, or nothing if they make no coup.
func (s *state) returns(offer common.Offer) []float64 {
	if s.Shoe == nil {
		return nil
	}
	analysis, err := common.Analyse(s.Shoe.Plan.Decks, s.shownCards())
	if err != nil {
		return nil
	}
	return analysis.AppendReturns(nil, offer.PayTable())
}

func (s *state) Edges() (edges []game.Edge) {
	offer := s.rules().Terms.Offer
	for i, share := range s.returns(offer) {
		bet := baccarat.Bet(i)
		if _, offered := offer.Bets[bet]; offered {
			edges = append(edges, game.Edge{Bet: bet.String(), Edge: 1 - share, Closed: slices.Contains(s.Shoe.ClosedBets, bet)})
		}
	}
	return edges
}

// betsToClose returns the side bets that have come to favour the player, where the table closes those.
func (s *state) betsToClose() (bets []baccarat.Bet) {
	terms := s.Config.Rules.Terms
	if !terms.CloseFavourable {
		return nil
	}
	for i, share := range s.returns(terms.Offer) {
		bet := baccarat.Bet(i)
		if _, offered := terms.Bets[bet]; offered && share > 1 && bet.IsSideBet() && !slices.Contains(s.Shoe.ClosedBets, bet) {
			bets = append(bets, bet)
		}
	}
	return bets
}
