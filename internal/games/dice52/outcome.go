package dice52

import (
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// Record is what history keeps of a round: one throw, a window that nobody entered, or a void.
type Record struct {
	Series     int              `json:"series"`
	Throw      int              `json:"throw" doc:"The throw's number in its series."`
	Commitment string           `json:"commitment,omitempty" doc:"The automatic series' commitment."`
	Shooter    int              `json:"shooter,omitempty" doc:"The shooter's seat."`
	Dealer     string           `json:"dealer,omitempty" doc:"The croupier who held the table."`
	EndedBy    string           `json:"ended_by,omitempty" doc:"The member of staff who confirmed or voided the round."`
	OpenedAt   time.Time        `json:"opened_at,omitzero"`
	ClosedAt   time.Time        `json:"closed_at,omitzero"`
	RolledAt   time.Time        `json:"rolled_at,omitzero"`
	Dice       []int            `json:"dice" doc:"Empty if none were thrown."`
	NoRolls    []CancelledThrow `json:"no_rolls,omitempty"`
	TakenBack  []CancelledThrow `json:"taken_back,omitempty" doc:"Dice that the croupier had entered by mistake."`
	VoidReason string           `json:"void_reason,omitempty"`
}

// CancelledThrow is a throw that the croupier called void or took back.
type CancelledThrow struct {
	At   time.Time `json:"at"`
	Dice []int     `json:"dice" doc:"Empty if they had not been entered."`
}

// Detail is what a player did in a round's window.
type Detail struct {
	Actions []Action `json:"actions"`
}

// Action is one accepted command of a player.
type Action struct {
	At      time.Time `json:"at"`
	Command string    `json:"command" enum:"bet,double,rebet,undo,clear,take-down,sit,leave,ride,collect"`
	Bets    Stakes    `json:"bets" doc:"What it placed or took back."`
}

// Outcome checks again whatever money depends on, because the audit has nothing else to go by.
func (s *state) Outcome(step game.Step) (outcome game.Outcome, err error) {
	switch event := step.Event.(type) {
	case opened:
		outcome.Players = s.players()
		// A croupier's series has no use for the seed of a window that nobody entered.
		if !s.Series.Over && !s.Series.Started && !s.Config.Automatic {
			outcome.Disclosure = s.disclosure()
		}
		return outcome, s.betweenRounds()
	case restored:
		if !s.Series.Over {
			outcome.Disclosure = s.disclosure()
		}
	case rolled:
		return outcome, s.rolls(event.Dice)
	case noRoll:
		outcome.Incident = game.Incident{Kind: "no-roll", Round: s.Round.Number, Reason: event.Reason}
	case tookBack:
		return game.Outcome{Incident: game.Incident{Kind: "take-back", Round: s.Round.Number, Reason: event.Reason}}, s.takesBack()
	case adjusted:
		return event.outcome(ledger.House(s.table)), nil
	case game.FloorEvent:
		return event.Outcome(s.Round.Number), nil
	case closed:
		v := s.verdictAtClose()
		if outcome = s.outcomeOf(v); s.nobodyEntered() {
			round := s.Round
			round.ClosedAt = step.At
			outcome.Ended = s.ended(round, v, step)
		}
		return outcome, s.closes()
	case confirmed:
		v := s.verdictOnThrow()
		outcome = s.outcomeOf(v)
		outcome.Ended = s.ended(s.Round, v, step)
		if s.throwEndsSeries() {
			outcome.Disclosure = s.disclosure()
		}
		return outcome, s.confirms()
	case voided:
		return s.voidOutcome(event, step), s.voids()
	}
	if player, ok := step.By.Player(); ok {
		return s.playerOutcome(player, step.Event)
	}
	return outcome, nil
}

func (s *state) voidOutcome(event voided, step game.Step) (outcome game.Outcome) {
	v, round := s.verdictOnVoid(), s.voidedRound()
	outcome, round.VoidReason = s.outcomeOf(v), event.Reason
	outcome.Ended, outcome.Incident = s.ended(round, v, step), game.Incident{Kind: "void", Round: round.Number, Reason: event.Reason}
	if !s.Series.Over {
		outcome.Disclosure = s.disclosure()
	}
	return outcome
}

func (s *state) playerOutcome(player ledger.PlayerID, event game.Event) (outcome game.Outcome, err error) {
	switch event := event.(type) {
	case staked:
		err = s.takes(player, event.Bets)
		outcome.Transfer(ledger.Player(player), ledger.Stakes(s.table), game.Sum(event.Bets), ledger.Stake)
	case takenDown:
		err = s.takesDown(player, event.Bets)
	case chose:
		outcome.Restakes, err = event.Rides, s.chooses(player)
	}
	outcome.Transfer(ledger.Stakes(s.table), ledger.Player(player), game.Sum(s.takenBack(player, event)), ledger.Refund)
	if len(outcome.Transfers) > 0 && s.Phase != betting {
		return outcome, game.ErrBettingClosed
	}
	return outcome, err
}

// outcomeOf gives every decided stake to the house, which then pays what comes back, stakes included.
func (s *state) outcomeOf(v verdict) game.Outcome {
	house, stakes := ledger.House(s.table), ledger.Stakes(s.table)
	outcome := game.Outcome{Players: s.players()}
	var decided money.Amount
	for _, p := range v.payments {
		s.take(&outcome, p)
		switch {
		case p.isRefund:
			outcome.Transfer(stakes, ledger.Player(p.player), p.returned, ledger.Refund)
		case p.isBonus:
			outcome.Transfer(s.poolAccount(), ledger.Player(p.player), p.returned, ledger.Payout)
		default:
			decided += p.stake
			outcome.Transfer(house, ledger.Player(p.player), p.returned, ledger.Payout)
		}
	}
	outcome.Transfer(stakes, house, decided, ledger.Collection)
	outcome.Transfer(house, s.poolAccount(), max(v.toPool, 0), ledger.Contribution)
	outcome.Transfer(s.poolAccount(), house, max(-v.toPool, 0), ledger.Refund)
	return outcome
}

// take adds a payment to the sums for the reports. A refund is left out, since its stake was never decided.
func (s *state) take(outcome *game.Outcome, p payment) {
	exactReturn := s.Series.Config.Rules.Returns[p.bet]
	switch {
	case p.isRefund:
	case p.isBonus:
		outcome.TakePayout(bonusName, p.returned)
	case p.bet.IsWhite() && p.stake == 0:
		outcome.TakeStanding(p.bet.String(), s.holdingOf(p.player).Bets[p.bet], p.returned, exactReturn)
	default:
		outcome.Take(p.settled(), exactReturn)
	}
}

// voidedRound returns the round that a void ends. Between throws the last one has its record already, so it is a new one.
func (s *state) voidedRound() round {
	if s.roundInPlay() {
		return s.Round
	}
	return s.Round.next()
}

// ended adds a verdict to what the round has settled so far.
func (s *state) ended(r round, v verdict, end game.Step) *game.EndedRound {
	record := Record{
		Series: s.Series.Number, Throw: s.Series.Field + 1, Commitment: commitmentOf(s.Series.Seed),
		Shooter: s.seatOf(s.Series.Shooter), Dealer: s.Status().Dealer, EndedBy: end.By.Name,
		OpenedAt: r.OpenedAt, ClosedAt: r.ClosedAt, RolledAt: r.RolledAt,
		Dice: diceOf(r.Dice), NoRolls: r.NoRolls, TakenBack: r.TakenBack, VoidReason: r.VoidReason,
	}
	ended := &game.EndedRound{Round: r.Number, Void: r.VoidReason != "", Record: record, Terms: s.terms()}
	settled := map[ledger.PlayerID][]game.SettledBet{}
	for _, p := range v.payments {
		settled[p.player] = append(settled[p.player], p.settled())
	}
	for _, player := range s.players() {
		if _, isThrow := end.Event.(confirmed); isThrow && s.climbs(s.holdingOf(player)) {
			settled[player] = append(settled[player], game.SettledBet{Bet: ladderName})
		}
		w := r.wagerOf(player)
		if bets := append(game.List(w.Settled), settled[player]...); len(bets)+len(w.Actions) > 0 {
			ended.Results = append(ended.Results, game.Result{Player: player, Bets: bets, Detail: Detail{game.List(w.Actions)}})
		}
	}
	return ended
}
