package live

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
	"github.com/sabot-games/sabot/money"
)

// corrected amends a round that was paid. It carries all that its money depends on, since the state has forgotten the round.
type corrected struct {
	Round  int64  `json:"round"`
	Reason string `json:"reason"`
	Before Record `json:"before"`
	Terms  Terms  `json:"terms"`
	// Coup is nil for a void.
	Coup    *baccarat.Coup   `json:"coup"`
	Players []correctedWager `json:"players"`
}

type correctedWager struct {
	Player ledger.PlayerID `json:"player"`
	Bets   common.Stakes   `json:"bets"`
	OnDebt money.Amount    `json:"on_debt"`
}

// correct gives a past round other hands or, with none, voids it.
func (s *state) correct(coup *baccarat.Coup, reason string, env game.Env) (_ game.Event, err error) {
	event := corrected{Coup: coup}
	if event.Reason, err = game.Reason(reason); err != nil {
		return nil, err
	}
	if env.Past == nil {
		return nil, game.ErrWhichRound
	}
	event.Round = env.Past.Number
	if err := errors.Join(json.Unmarshal(env.Past.Record, &event.Before), json.Unmarshal(env.Past.Terms, &event.Terms)); err != nil {
		return nil, err
	}
	if err := s.corrects(event); err != nil {
		return nil, err
	}
	for _, result := range env.Past.Results {
		if w := (correctedWager{Player: result.Player}); len(result.Bets) > 0 {
			if w.Bets, err = common.StakesOf(result.Bets); err != nil {
				return nil, err
			}
			w.OnDebt = env.Change(w.Player, event.change(w).Difference).OnDebt
			event.Players = append(event.Players, w)
		}
	}
	return event, nil
}

func (s *state) corrects(event corrected) error {
	switch {
	case event.Before.VoidReason != "":
		return game.ErrRoundVoid
	case event.Coup == nil:
		return nil
	case event.Before.Commitment != "":
		return game.ErrAutomaticResult
	}
	if err := followsTheRules(*event.Coup); err != nil {
		return err
	}
	if reflect.DeepEqual(event.Before.coup(), *event.Coup) {
		return refusal.Conflict("same_coup", "The round has these cards already.")
	}
	// A preview runs on a new state, which has no shoe.
	if s.Shoe == nil || event.Before.Shoe != s.Shoe.Number {
		return nil
	}
	if s.spoilsTheCarry(event) {
		return refusal.Conflict("carried_first", "This plays a carried card. Have the carried cards discarded at the table first.")
	}
	out := without(s.shownCards(), event.Before.cards()...)
	for _, c := range laidAs(*event.Coup, time.Time{}).cards() {
		if err := s.Shoe.holds(c, out); err != nil {
			return err
		}
		out = append(out, c)
	}
	return nil
}

func followsTheRules(hands baccarat.Coup) error {
	if coup, _, err := baccarat.Play(laidAs(hands, time.Time{}).cards()); err != nil || !reflect.DeepEqual(coup, hands) {
		return refusal.Invalid("bad_coup", "These hands do not follow the drawing rules.")
	}
	return nil
}

func (e corrected) change(w correctedWager) game.Change {
	settle := common.StakeBack
	if e.Coup != nil {
		settle = e.Terms.Settlement(*e.Coup)
	}
	change := game.Change{Player: w.Player, Bets: settle.All(w.Bets), OnDebt: w.OnDebt}
	_, paid := game.Totals(e.Terms.Settlement(e.Before.coup()).All(w.Bets))
	_, due := game.Totals(change.Bets)
	change.Difference = due - paid
	return change
}

func (s *state) correctionOutcome(event corrected, at time.Time) (game.Outcome, error) {
	if err := s.corrects(event); err != nil {
		return game.Outcome{}, err
	}
	kind, record := "correct", event.Before
	if event.Coup == nil {
		kind, record.Winner, record.VoidReason = "void", "", event.Reason
	} else {
		record.setCards(laidAs(*event.Coup, at))
	}
	correction := game.Correction{Round: event.Round, Reason: event.Reason, Void: event.Coup == nil, Record: record}
	for _, w := range event.Players {
		correction.Changes = append(correction.Changes, event.change(w))
	}
	outcome := correction.Outcome(kind, ledger.House(s.table))
	outcome.Players = append(outcome.Players, s.Round.players()...)
	return outcome, nil
}

// applyCorrection mends whatever is still in sight: the roads, the shoe's count and the cards on the table.
func (s *state) applyCorrection(event corrected, at time.Time) {
	s.Floor.Corrected = game.Notice{Round: fmt.Sprintf("%s.%d", s.table, event.Round), Reason: event.Reason, At: at}
	s.Shoe.Roads = s.Shoe.Roads.corrected(event)
	for i := range s.PastShoes {
		s.PastShoes[i].Roads = s.PastShoes[i].Roads.corrected(event)
	}
	onTable := s.Phase == paid && s.Round.Number == event.Round
	if event.Coup == nil {
		if onTable {
			s.Phase, s.Round.VoidReason = void, event.Reason
		}
		return
	}
	cards := laidAs(*event.Coup, at)
	if event.Before.Shoe == s.Shoe.Number {
		counted := slices.Concat(event.Before.cards(), s.scannedAlready(event))
		s.Shoe.Out = append(without(s.Shoe.Out, counted...), cards.cards()...)
		s.Shoe.Shown = append(without(s.Shoe.Shown, event.Before.cards()...), cards.cards()...)
	}
	if onTable {
		s.Round.Laid = cards
		s.Round.Winners = s.Round.countWinners()
	}
}
