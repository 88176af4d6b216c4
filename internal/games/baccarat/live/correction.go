package live

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/betting"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
	"github.com/sabot-games/sabot/money"
)

type correctMove struct {
	Of     string      `json:"of" doc:"The id of a round that a person dealt and that is paid."`
	Player []card.Card `json:"player" doc:"The hand as it really was, such as 9S KD."`
	Banker []card.Card `json:"banker" doc:"The hand as it really was, such as 2H 5C 3D."`
	Reason string      `json:"reason" doc:"Up to 200 characters. Players see it."`
}

// corrected amends a round that was paid. It carries all that its money depends on, because the state has forgotten the round.
type corrected struct {
	game.Aside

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

	Denomination ledger.Denomination `json:"denomination,omitzero"`
}

func (m correctMove) Needs(*state) game.Needs { return game.Needs{Round: m.Of} }

func (m correctMove) Decide(_ *state, env game.Env) (event, error) {
	return correctionOf(&baccarat.Coup{Player: m.Player, Banker: m.Banker}, m.Reason, env)
}

// correctionOf returns the event that replaces the hands of the round env.Past with coup. If coup is nil, the event voids that round.
func correctionOf(coup *baccarat.Coup, reason string, env game.Env) (_ event, err error) {
	e := corrected{Coup: coup}
	if e.Reason, err = env.ReadPast(reason, &e.Before, &e.Terms); err != nil {
		return nil, err
	}
	e.Round = env.Past.Number
	if err := e.check(); err != nil {
		return nil, err
	}
	for _, result := range env.Past.Results {
		wager := correctedWager{Player: result.Player, Denomination: result.Denomination}
		if wager.Bets, err = betting.StakesOf[common.Bet](result.Bets); err != nil {
			return nil, err
		}
		if len(wager.Bets) > 0 {
			wager.OnDebt = env.Change(result.Purse, e.change(wager).Difference).OnDebt
			e.Players = append(e.Players, wager)
		}
	}
	return e, nil
}

// check refuses a correction for the reasons that do not depend on the shoe. [corrected.checkShoe] has the others.
func (e corrected) check() error {
	switch {
	case e.Before.VoidReason != "":
		return game.ErrRoundVoid
	case e.Coup == nil:
		return nil
	case e.Before.Commitment != "":
		return game.ErrAutomaticResult
	}
	if dealt, _, err := baccarat.Play(e.cards()); err != nil || !reflect.DeepEqual(dealt, *e.Coup) {
		return refusal.Invalid("bad_coup", "These hands do not follow the drawing rules.")
	}
	isNew := !reflect.DeepEqual(e.Before.coup(), *e.Coup)
	return game.Require(isNew, refusal.Conflict("same_coup", "The round has these cards already."))
}

// cards returns the corrected hands in the order of the deal.
func (e corrected) cards() []card.Card { return laidAs(*e.Coup, time.Time{}).cards() }

// checkShoe refuses cards that the shoe in use cannot have dealt. A preview has no shoe, because it runs on a new state.
func (e corrected) checkShoe(s *state) error {
	if e.Coup == nil || s.Shoe == nil || e.Before.Shoe != s.Shoe.Number {
		return nil
	}
	if s.spoilsTheCarry(e) {
		return refusal.Conflict("carried_first", "This plays a carried card. Have the carried cards discarded at the table first.")
	}
	out := without(s.shownCards(), e.Before.cards()...)
	for _, c := range e.cards() {
		if err := s.Shoe.requireCopy(c, out); err != nil {
			return err
		}
		out = append(out, c)
	}
	return nil
}

// change settles one player's stakes again, and returns how that differs from what they were paid.
func (e corrected) change(wager correctedWager) game.Change {
	settle := common.StakeBack
	if e.Coup != nil {
		settle = e.Terms.Settlement(*e.Coup)
	}
	d := wager.Denomination
	bets := settle.In(d).All(wager.Bets)
	_, paid := game.Totals(e.Terms.Settlement(e.Before.coup()).In(d).All(wager.Bets))
	_, due := game.Totals(bets)
	return game.Change{Player: wager.Player, Denomination: d, Bets: bets, Difference: due - paid, OnDebt: wager.OnDebt}
}

func (e corrected) Outcome(s *state, step game.Step, outcome *game.Outcome) error {
	if err := cmp.Or(e.check(), e.checkShoe(s)); err != nil {
		return err
	}
	command, record := "correct", e.Before
	if e.Coup == nil {
		command = "void"
		record.setVoid(e.Reason)
	} else {
		record.setCards(laidAs(*e.Coup, step.At))
	}
	correction := game.Correction{Round: e.Round, Reason: e.Reason, Void: e.Coup == nil, Record: record}
	for _, wager := range e.Players {
		correction.Changes = append(correction.Changes, e.change(wager))
	}
	outcome.Players = s.Bettors()
	outcome.Correct(command, correction)
	return nil
}

// Apply mends whatever can still be seen of the round: the roads, the shoe's count and the cards on the table.
func (e corrected) Apply(s *state, step game.Step) {
	s.Floor.Corrected = game.Notice{Round: fmt.Sprintf("%s.%d", s.Place.Table, e.Round), Reason: e.Reason, At: step.At, Void: e.Coup == nil}
	s.Shoe.Roads = s.Shoe.Roads.corrected(e)
	for i := range s.PastShoes {
		s.PastShoes[i].Roads = s.PastShoes[i].Roads.corrected(e)
	}
	if e.Coup != nil && e.Before.Shoe == s.Shoe.Number {
		counted := slices.Concat(e.Before.cards(), s.scannedAlready(e))
		s.Shoe.Out = append(without(s.Shoe.Out, counted...), e.cards()...)
		s.Shoe.Shown = append(without(s.Shoe.Shown, e.Before.cards()...), e.cards()...)
	}
	isOnTable := s.Phase == paid && s.Round.Number == e.Round
	switch {
	case isOnTable && e.Coup == nil:
		s.Phase = void
		s.Round.VoidReason = e.Reason
	case isOnTable:
		s.Round.Laid = laidAs(*e.Coup, step.At)
		s.Round.Winners = s.countWinners()
	}
}
