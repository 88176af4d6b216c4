package dice52

import (
	"slices"

	"github.com/sabot-games/sabot/dice52"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// These stand in history where a bet's name would.
const (
	bonusName = "bonus"
	// ladderName has no amounts. It tells of a seven that has won and is not paid yet.
	ladderName = "ladder"
)

// verdict is all that a close, a throw or a void does with money. The ledger and the state both follow it.
type verdict struct {
	// payments are in the order of the players' numbers.
	payments []payment
	// toPool is what the house puts into the bonus pool, or takes back out if it is negative.
	toPool money.Amount
}

// payment decides one stake, or pays a win that leaves the stake where it is.
type payment struct {
	player ledger.PlayerID
	bet    dice52.Bet
	// stake leaves the table, and returned goes to the player.
	stake, returned money.Amount
	// sevens is the rung that the stake is on, or 0 if it is not on the ladder.
	sevens   int
	isRefund bool
	isBonus  bool
}

func (p payment) settled() game.SettledBet {
	if p.isBonus {
		return game.SettledBet{Bet: bonusName, Returned: p.returned}
	}
	return game.SettledBet{Bet: p.bet.String(), Stake: p.stake, Returned: p.returned}
}

// judge gathers each player's payments.
func (s *state) judge(paymentsOf func(ledger.PlayerID, *holding) []payment) (v verdict) {
	for _, player := range s.players() {
		for _, p := range paymentsOf(player, s.holdingOf(player)) {
			p.player = player
			v.payments = append(v.payments, p)
		}
	}
	return v
}

func refunds(stakes Stakes) (payments []payment) {
	for _, bet := range stakes.bets() {
		payments = append(payments, payment{bet: bet, stake: stakes[bet], returned: stakes[bet], isRefund: true})
	}
	return payments
}

func (h *holding) collected() (payments []payment) {
	for _, r := range h.Ladder {
		payments = append(payments, payment{bet: seven, stake: r.Stake, returned: r.worth(r.Sevens), sevens: r.Sevens})
	}
	return payments
}

// verdictAtClose pays the sevens that are collected. Before a series it feeds the pool or, with nobody in the main
// game, returns the black stakes and pays every seven.
func (s *state) verdictAtClose() verdict {
	noThrow := s.nobodyEntered()
	v := s.judge(func(_ ledger.PlayerID, h *holding) []payment {
		switch {
		case noThrow:
			return append(refunds(h.Bets.only(dice52.Bet.IsBlack)), h.collected()...)
		case !h.Rides:
			return h.collected()
		}
		return nil
	})
	if !s.Series.Started {
		v.toPool = money.Amount(len(s.entrants())) * s.terms().Board.ToBonus
	}
	return v
}

// verdictOnVoid takes out of the pool only what the base stakes that are still on the table put in.
func (s *state) verdictOnVoid() verdict {
	v := s.judge(func(_ ledger.PlayerID, h *holding) []payment { return append(refunds(h.Bets), h.collected()...) })
	if s.Series.underWay() {
		v.toPool = -money.Amount(s.Crowd[base].Players) * s.terms().Board.ToBonus
	}
	return v
}

func (s *state) verdictOnThrow() verdict {
	return s.judge(func(player ledger.PlayerID, h *holding) []payment {
		return slices.Concat(s.trackPayments(player, h), s.sidePayments(h), s.ladderPayments(h))
	})
}

func (s *state) trackPayments(player ledger.PlayerID, h *holding) (payments []payment) {
	if s.Round.Dice.IsSeven() {
		for _, bet := range h.Bets.only(dice52.Bet.IsMain).bets() {
			payments = append(payments, payment{bet: bet, stake: h.Bets[bet]})
		}
		return payments
	}
	board, field := s.terms().Board, s.Series.Field+1
	// Only at the first chip field is there still a base stake to give back.
	if prize := board.ChipFields[field]; prize > 0 && s.inSeries(player) {
		payments = append(payments, payment{bet: base, stake: h.Bets[base], returned: h.Bets[base] + prize})
	}
	if bet := (dice52.Bet{Kind: dice52.OddsField, Number: field}); h.Bets[bet] > 0 {
		payments = append(payments, payment{bet: bet, stake: h.Bets[bet], returned: h.Bets[bet] + board.Pays[bet].Winnings(h.Bets[bet])})
	}
	if field == dice52.LastField && player == s.Series.Shooter {
		payments = append(payments, payment{returned: board.ShootersBonus(s.Pool), isBonus: true})
	}
	return payments
}

func (s *state) sidePayments(h *holding) (payments []payment) {
	board, roll := s.terms().Board, s.Round.Dice
	for _, bet := range h.Bets.bets() {
		stake := h.Bets[bet]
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
			payments = append(payments, payment{bet: seven, stake: r.Stake, returned: r.worth(top), sevens: r.Sevens})
		}
	}
	return payments
}

// climbs reports whether this round's throw puts a stake of the holding on a rung below the top.
func (s *state) climbs(h *holding) bool {
	isNew := h.Bets[seven] > 0 && len(s.terms().Board.Ladder) > 1
	return s.Round.Dice.IsSeven() && (isNew || slices.ContainsFunc(h.Ladder, func(r rung) bool { return r.Sevens+1 < len(r.Ladder) }))
}

// settle takes a verdict into the state.
func (s *state) settle(v verdict) {
	s.Pool += v.toPool
	for _, p := range v.payments {
		h, w := s.keepHolding(p.player), s.Round.keepWager(p.player)
		w.Settled = append(w.Settled, p.settled())
		switch {
		case p.sevens > 0:
			h.Ladder = slices.DeleteFunc(h.Ladder, func(r rung) bool { return r.Sevens == p.sevens })
			h.Rides = h.Rides && len(h.Ladder) > 0
			s.Riding -= p.stake
		case p.isBonus:
			s.Pool, s.Round.Bonus = s.Pool-p.returned, p.returned
		case p.stake > 0:
			s.move(p.player, Stakes{p.bet: p.stake}, -1)
		}
		if p.bet.IsMain() && !p.isRefund {
			h.Secured += p.returned
		}
	}
}
