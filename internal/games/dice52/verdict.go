package dice52

import (
	"slices"

	"github.com/sabot-games/sabot/dice52"
	"github.com/sabot-games/sabot/internal/core/ledger"
)

// verdict lists all that a close, a throw or a void does with money. An event works it out twice: [state.pay] books it in the
// outcome, and [state.settle] applies it to the state.
type verdict struct {
	// payments are in the order of the players' numbers.
	payments []payment
	toPool   []contribution
}

// judge gathers each player's payments, and rounds them down to whole coins.
func (s *state) judge(paymentsOf func(ledger.PlayerID) []payment) (v verdict) {
	for _, player := range s.players() {
		for _, p := range paymentsOf(player) {
			p.Purse = s.purseOf(player)
			p.returned = p.Floor(p.returned)
			v.payments = append(v.payments, p)
		}
	}
	return v
}

func refunds(stakes Stakes) (payments []payment) {
	for _, bet := range stakes.Bets() {
		payments = append(payments, payment{bet: bet, stake: stakes[bet], returned: stakes[bet], isRefund: true})
	}
	return payments
}

// collected returns the payments that collect all of a player's sevens from the ladder.
func (h *holding) collected() (payments []payment) {
	for _, r := range h.Ladder {
		payments = append(payments, payment{bet: seven, stake: r.Stake, returned: r.worth(h.Denomination, r.Sevens), sevens: r.Sevens})
	}
	return payments
}

// verdictAtClose pays the sevens that their players collect, and feeds the pool when a series starts. If nobody is in the main
// game, no dice will be thrown, so it refunds the black stakes and pays every seven.
func (s *state) verdictAtClose() verdict {
	noThrow := s.nobodyEntered()
	v := s.judge(func(player ledger.PlayerID) []payment {
		switch h := s.holdingOf(player); {
		case noThrow:
			return append(refunds(s.held(player).Only(dice52.Bet.IsBlack)), h.collected()...)
		case !h.Rides:
			return h.collected()
		}
		return nil
	})
	if !s.Series.Started {
		v.toPool = s.contributionsFor(+1)
	}
	return v
}

// verdictOnVoid refunds every stake and pays every seven that has won. The pool gives back only the contributions of the base
// stakes that are refunded.
func (s *state) verdictOnVoid() verdict {
	v := s.judge(func(player ledger.PlayerID) []payment {
		return append(refunds(s.held(player)), s.holdingOf(player).collected()...)
	})
	if s.Series.underWay() {
		v.toPool = s.contributionsFor(-1)
	}
	return v
}

func (s *state) verdictOnThrow() verdict {
	return s.judge(func(player ledger.PlayerID) []payment {
		return slices.Concat(s.trackPayments(player), s.sidePayments(s.held(player)), s.ladderPayments(s.holdingOf(player)))
	})
}

// trackPayments returns what the throw does to a player's stakes in the main game.
func (s *state) trackPayments(player ledger.PlayerID) (payments []payment) {
	held := s.held(player)
	if s.Round.Dice.IsSeven() {
		for _, bet := range held.Only(dice52.Bet.IsMain).Bets() {
			payments = append(payments, payment{bet: bet, stake: held[bet]})
		}
		return payments
	}
	board, field := s.terms().Board, s.Series.Field+1
	// The first chip field gives the base stake back with its prize. At the later ones, held[base] is 0.
	if board.ChipFields[field] > 0 && s.inSeries(player) {
		prize := chipPrizeIn(board, field, s.purseOf(player).Denomination)
		payments = append(payments, payment{bet: base, stake: held[base], returned: held[base] + prize})
	}
	if bet := (dice52.Bet{Kind: dice52.OddsField, Number: field}); held[bet] > 0 {
		payments = append(payments, payment{bet: bet, stake: held[bet], returned: held[bet] + board.Pays[bet].Winnings(held[bet])})
	}
	if field == dice52.LastField && player == s.Series.Shooter {
		payments = append(payments, payment{returned: s.shootersBonus(), isBonus: true})
	}
	return payments
}

func (s *state) sidePayments(held Stakes) (payments []payment) {
	board, roll := s.terms().Board, s.Round.Dice
	for _, bet := range held.Bets() {
		stake := held[bet]
		switch {
		case bet.IsMain():
		case bet.Loses(roll):
			payments = append(payments, payment{bet: bet, stake: stake})
		case bet == seven && len(board.Ladder) == 1:
			payments = append(payments, payment{bet: bet, stake: stake, returned: stake + board.Ladder[0].Winnings(stake)})
		case bet == seven:
			// It goes up the ladder unpaid.
		case bet.IsBlack():
			payments = append(payments, payment{bet: bet, stake: stake, returned: stake + board.Pays[bet].Winnings(stake)})
		case bet.Wins(roll):
			payments = append(payments, payment{bet: bet, returned: board.Pays[bet].Winnings(stake)})
		}
	}
	return payments
}

// ladderPayments decides the riding sevens that lose, and those that reach the top.
func (s *state) ladderPayments(h *holding) (payments []payment) {
	for _, r := range h.Ladder {
		switch top := len(r.Ladder); {
		case !s.Round.Dice.IsSeven():
			payments = append(payments, payment{bet: seven, stake: r.Stake, sevens: r.Sevens})
		case r.Sevens+1 == top:
			payments = append(payments, payment{bet: seven, stake: r.Stake, returned: r.worth(h.Denomination, top), sevens: r.Sevens})
		}
	}
	return payments
}
