package live

import (
	"errors"
	"fmt"
	"strings"

	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
	"github.com/sabot-games/sabot/money"
)

// Outcome checks again whatever money depends on, because the audit has nothing else to go by.
func (s *state) Outcome(step game.Step) (game.Outcome, error) {
	if player, ok := step.By.Player(); ok {
		return s.playerOutcome(player, step.Event)
	}
	switch event := step.Event.(type) {
	case shoeStarted:
		outcome := game.Outcome{Players: s.Round.players()}
		if s.Shoe != nil {
			first := s.Round.Number - int64(s.Shoe.Rounds) + 1
			outcome.Disclosure = game.Disclosure{Text: s.Shoe.Sealed.disclosure(), FirstRound: first, LastRound: s.Round.Number}
		}
		return outcome, s.betweenRounds()
	case opened:
		return game.Outcome{Players: s.Round.players()}, s.opens()
	case closed:
		return game.Outcome{}, s.closes()
	case sideBetsSet:
		return s.logged(map[bool]string{true: "suspend-side-bets", false: "resume-side-bets"}[event.Suspended], event.Reason), nil
	case game.FloorEvent:
		return event.Outcome(s.Round.Number), nil
	case corrected:
		return s.correctionOutcome(event, step.At)
	case confirmed:
		if err := s.confirms(); err != nil {
			return game.Outcome{}, err
		}
		return s.payOut(step), nil
	case voided:
		if !s.inPlay() {
			return game.Outcome{}, game.ErrNoRound
		}
		return s.refund(step, event.Reason), nil
	}
	return s.cardOutcome(step.Event)
}

func (s *state) cardOutcome(event game.Event) (game.Outcome, error) {
	switch event := event.(type) {
	case cutCardOut:
		return game.Outcome{}, s.takesCutCard()
	case discarded:
		return s.logged("discard", naming(event.Card, event.Reason)), s.discards(event.Card)
	case carriedDiscarded:
		return s.logged("discard-carried", event.Reason), s.discardsCarried()
	case burnt:
		return game.Outcome{}, s.Shoe.yields(event.Shown, s.Shoe.Out)
	case dealt:
		return game.Outcome{}, s.deals(event)
	case revealed:
		return game.Outcome{}, s.reveals()
	case tookBack:
		return s.logged("take-back", naming(s.cardToTakeBack(), event.Reason)), s.takesBack()
	}
	return game.Outcome{}, nil
}

func (s *state) logged(kind, reason string) game.Outcome {
	return game.Outcome{Incident: game.Incident{Kind: kind, Round: s.Round.Number, Reason: reason}}
}

// naming puts a card that everyone has seen before the reason in the log.
func naming(c card.Card, reason string) string {
	if c == 0 {
		return reason
	}
	return strings.TrimSpace(c.String() + " " + reason)
}

func (s *state) playerOutcome(player ledger.PlayerID, event game.Event) (outcome game.Outcome, err error) {
	if s.Phase != betting {
		return outcome, errors.New("stakes moved while betting was closed")
	}
	w := s.Round.wagerOf(player)
	switch event := event.(type) {
	case staked:
		_, err = s.Round.stake(w, event)
		outcome.Transfer(ledger.Player(player), ledger.Stakes(s.table), game.Sum(event.Bets), ledger.Stake)
	case undone, cleared:
		outcome.Transfer(ledger.Stakes(s.table), ledger.Player(player), game.Sum(w.takenBack(event)), ledger.Refund)
	default:
		err = fmt.Errorf("%T is no player's event", event)
	}
	return outcome, err
}

// payOut gives every stake to the house, which then pays each player what comes back, stakes included.
func (s *state) payOut(step game.Step) game.Outcome {
	outcome := game.Outcome{Ended: s.ended(s.record(step), s.Round.settlement())}
	outcome.Transfer(ledger.Stakes(s.table), ledger.House(s.table), game.Staked(s.Round.Crowd), ledger.Collection)
	for _, result := range outcome.Ended.Results {
		_, returned := game.Totals(result.Bets)
		outcome.Transfer(ledger.House(s.table), ledger.Player(result.Player), returned, ledger.Payout)
		common.Take(&outcome, result.Bets, s.Round.Rules.Returns)
	}
	return outcome
}

func (s *state) refund(step game.Step, reason string) game.Outcome {
	record := s.record(step)
	record.Winner, record.VoidReason = "", reason
	if s.Phase == dealing {
		record.FaceDown = max(len(s.Round.Laid), len(s.Shoe.Carried)) - len(record.Cards)
	}
	outcome := s.logged("void", reason)
	outcome.Ended = s.ended(record, common.StakeBack)
	for _, result := range outcome.Ended.Results {
		stakes, _ := game.Totals(result.Bets)
		outcome.Transfer(ledger.Stakes(s.table), ledger.Player(result.Player), stakes, ledger.Refund)
	}
	return outcome
}

func (s *state) ended(record Record, settle common.Settlement) *game.EndedRound {
	ended := &game.EndedRound{Round: s.Round.Number, Void: record.VoidReason != "", Record: record, Terms: s.Round.Rules.Terms}
	// A player who took everything back has a result without bets: that too can be disputed.
	for _, player := range s.Round.players() {
		w := s.Round.Wagers[player]
		ended.Results = append(ended.Results, game.Result{Player: player, Bets: settle.All(w.Bets), Detail: Detail{w.Actions}})
	}
	return ended
}

func (r *round) settlement() common.Settlement { return r.Rules.Terms.Settlement(r.coup()) }

// countWinners returns the players with a winning bet, and all that their winning bets bring back.
func (r *round) countWinners() (winners game.Crowd) {
	settle, coup := r.settlement(), r.coup()
	for _, w := range r.Wagers {
		var won money.Amount
		for bet, stake := range w.Bets {
			if bet.Wins(coup) {
				won += settle(bet, stake)
			}
		}
		if won > 0 {
			winners.Players++
			winners.Amount += won
		}
	}
	return winners
}
