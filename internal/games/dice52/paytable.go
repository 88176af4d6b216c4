package dice52

import (
	"encoding/json"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/odds"
)

// payTableOf implements [game.Watched.PayTable]. A stored result does not say how far a seven has ridden, so that bet gets the RTP of
// the ladder's first rung and the variance of its last.
func payTableOf(_ any, stored []byte) (game.PayTable, error) {
	var terms Terms
	if err := json.Unmarshal(stored, &terms); err != nil {
		return game.PayTable{}, err
	}
	m := model{terms.Board}
	figures, err := m.Odds()
	byName := map[string]odds.Odds{}
	for _, o := range figures {
		byName[o.Bet] = o
	}
	table := game.PayTable{Bets: map[string]game.Chance{}}
	for _, bet := range m.board.Bets() {
		o := byName[bet.String()]
		chance := game.Chance{RTP: odds.Float(o.Return), Variance: odds.Float(o.Variance), SpansRounds: bet.IsMain() || bet == seven}
		if pays, hasOdds := m.board.Pays[bet]; hasOdds {
			chance.Pays = pays.String()
		}
		if bet.IsWhite() {
			chance.StandingOdds = m.board.Pays[bet].Float()
		}
		if bet == seven {
			chance.Variance = odds.Float(m.ladderOdds()[len(m.board.Ladder)-1].Variance)
		}
		table.Bets[bet.String()] = chance
	}
	return table, err
}
