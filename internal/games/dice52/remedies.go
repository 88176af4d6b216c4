package dice52

import (
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

type (
	voidMove struct {
		Reason string `json:"reason" doc:"Up to 200 characters. Players see it."`
	}
	voided struct {
		Reason string `json:"reason"`
	}
)

func (voidMove) Needs(s *state) game.Needs { return s.needsToPay() }

func (m voidMove) Decide(*state, game.Env) (event, error) {
	reason, err := game.Reason(m.Reason)
	return voided{Reason: reason}, err
}

// round returns the round that the void ends. Between throws the last round already has its record, so it is a new one.
func (e voided) round(s *state) round {
	r := s.Round
	if !s.roundInPlay() {
		r = r.next()
	}
	r.VoidReason = e.Reason
	return r
}

// Outcome allows a void between rounds too, as long as a series is under way or any stake is on the table.
func (e voided) Outcome(s *state, step game.Step, outcome *game.Outcome) error {
	if !s.roundInPlay() && !s.Status().Busy {
		return game.ErrNoRound
	}
	verdict := s.verdictOnVoid()
	s.pay(verdict, outcome)
	outcome.Ended = s.ended(e.round(s), verdict, step)
	outcome.Disclosure = s.disclosure()
	outcome.Log("void", outcome.Ended.Round, e.Reason)
	return nil
}

func (e voided) Apply(s *state, step game.Step) {
	s.Round = e.round(s)
	s.settle(s.verdictOnVoid())
	s.endSeries()
	s.endRound(void, step)
}

// WindUp returns the white stakes and the sevens on the ladder, which would have stood for another series.
func (s *state) WindUp() game.MoveOf[*state] {
	if !s.Status().Busy {
		return nil
	}
	return voidMove{Reason: game.ClosingReason}
}

type (
	adjustMove struct {
		Of     string          `json:"of" doc:"The id of a croupier's throw that is paid."`
		Player ledger.PlayerID `json:"player" doc:"The player's number."`
		Amount money.Amount    `json:"amount" doc:"What the player gets in their currency, or gives back if it is negative."`
		Reason string          `json:"reason" doc:"Up to 200 characters. The player sees it."`
	}
	// adjusted pays or charges one player for a throw that was confirmed wrongly. The throw stands, since later ones build on it.
	adjusted struct {
		game.Aside

		Round  int64       `json:"round"`
		Reason string      `json:"reason"`
		Change game.Change `json:"change"`
	}
)

func (m adjustMove) Needs(*state) game.Needs { return game.Needs{Round: m.Of, Player: m.Player} }

func (m adjustMove) Decide(_ *state, env game.Env) (event, error) {
	var record Record
	reason, err := env.ReadPast(m.Reason, &record, nil)
	switch {
	case err != nil:
		return nil, err
	case m.Player == 0:
		return nil, refusal.Invalid("malformed", `The command needs a "player".`)
	}
	purse := env.PurseOf(m.Player)
	switch err := game.AdmitRemedy(purse.Denomination, max(m.Amount, -m.Amount), "An adjustment is %s to %s, either way."); {
	case err != nil:
		return nil, err
	case record.Commitment != "":
		return nil, game.ErrAutomaticResult
	case len(record.Dice) == 0:
		return nil, refusal.Conflict("no_throw", "That round had no throw.")
	}
	return adjusted{Round: env.Past.Number, Reason: reason, Change: env.Change(purse, m.Amount)}, nil
}

func (e adjusted) Outcome(_ *state, _ game.Step, outcome *game.Outcome) error {
	outcome.Correct("adjust", game.Correction{Round: e.Round, Reason: e.Reason, Changes: []game.Change{e.Change}})
	return nil
}

func (adjusted) Apply(*state, game.Step) {}
