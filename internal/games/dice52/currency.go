package dice52

import (
	"maps"
	"math/big"

	"github.com/sabot-games/sabot/dice52"
	"github.com/sabot-games/sabot/internal/core/betting"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/odds"
	"github.com/sabot-games/sabot/money"
)

// The board's fixed amounts are multiplied by each player's multiplier. Where that gives no whole coin, a stake is rounded up and
// a prize down, so that no currency gets a better return than the board's.

func baseStakeIn(board dice52.Board, d ledger.Denomination) money.Amount {
	return d.Ceil(d.Scale(board.BaseStake))
}

func chipPrizeIn(board dice52.Board, field int, d ledger.Denomination) money.Amount {
	return d.Floor(d.Scale(board.ChipFields[field]))
}

// Pinned keeps a player's denomination for as long as they have a stake, a seven on the ladder or a part in the series.
func (s *state) Pinned(player ledger.PlayerID) (ledger.Denomination, bool) {
	h := s.Holdings[player]
	if h == nil {
		return ledger.Denomination{}, false
	}
	return h.Denomination, len(s.held(player)) > 0 || len(h.Ladder) > 0 || s.inSeries(player)
}

// purseOf returns a player with the denomination of their latest stake. Unlike a slip's, it outlasts the stake.
func (s *state) purseOf(player ledger.PlayerID) ledger.Purse {
	return ledger.Purse{Player: player, Denomination: s.holdingOf(player).Denomination}
}

// inProportion returns an amount multiplied by a fraction, rounded down.
func inProportion(amount money.Amount, factor *big.Rat) money.Amount {
	product := new(big.Int).Mul(big.NewInt(int64(amount)), factor.Num())
	return money.Amount(product.Quo(product, factor.Denom()).Int64())
}

// Convert implements [game.Converter].
func (r *Rules) Convert(viewer game.Viewpoint) {
	board, d := &r.Terms.Board, viewer.Denomination
	for bet, limit := range r.Terms.Limits {
		r.Terms.Limits[bet] = limit.For(viewer.Tariff)
	}
	for field := range board.ChipFields {
		board.ChipFields[field] = chipPrizeIn(*board, field, d)
	}
	board.BaseStake = baseStakeIn(*board, d)
	board.ToBonus = d.Scale(board.ToBonus)
	if share := odds.Float(bonusShare(d, viewer.Heaviest)); share < 1 {
		r.BonusShare = share
	}
}

// Convert implements [game.Converter].
func (v *View) Convert(viewer game.Viewpoint) {
	betting.ConvertCrowds(v.Crowd, viewer)
	v.Pool = viewer.Shown(v.Pool)
	v.Throw.Bonus = ledger.Mixed{Amount: v.Throw.Bonus, Foreign: v.Throw.ForeignBonus}.In(viewer.Denomination).Amount
	v.Throw.ForeignBonus = nil
	for i, seat := range v.Seats {
		for bet, value := range seat.Bets {
			seat.Bets[bet] = viewer.Shown(value)
		}
		if seat.Currency == viewer.Currency {
			maps.Copy(seat.Bets, seat.ForeignBets)
		}
		v.Seats[i].Currency = ledger.Currency{}
		v.Seats[i].ForeignBets = nil
	}
}

// Convert implements [game.Converter].
func (l *LobbySummary) Convert(viewer game.Viewpoint) { l.Pool = viewer.Shown(l.Pool) }
