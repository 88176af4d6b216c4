package solo

import (
	"slices"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/games/jackpot"
	"github.com/sabot-games/sabot/money"
)

// bonus is a jackpot bonus that is being picked, or that has been won.
type bonus struct {
	Script jackpot.Script `json:"script"`
	Picks  []Pick         `json:"picks"`
	Prize  money.Amount   `json:"prize"`
	// Denomination is that of the stake which started the bonus. The prize is paid at its rate.
	Denomination ledger.Denomination `json:"denomination,omitzero"`
}

// Pick is a card of the bonus that has been turned.
type Pick struct {
	Position int           `json:"position"`
	Suit     jackpot.Level `json:"suit" enum:"clubs,diamonds,hearts,spades"`
	At       time.Time     `json:"at"`
}

// Bonus is what has been shown of a bonus.
type Bonus struct {
	Picks []Pick        `json:"picks" doc:"In the order turned."`
	Level string        `json:"level,omitempty" enum:"clubs,diamonds,hearts,spades" doc:"Missing until the third match."`
	Prize *money.Amount `json:"prize,omitempty"`
}

func (b *bonus) won() bool { return len(b.Picks) == len(b.Script) }

// after returns the bonus once a card has been turned.
func (b *bonus) after(event picked, at time.Time) *bonus {
	pick := Pick{Position: event.Position, Suit: b.Script[len(b.Picks)], At: at}
	next := &bonus{Script: b.Script, Picks: append(slices.Clip(b.Picks), pick), Denomination: b.Denomination}
	if next.won() {
		next.Prize = event.Pools.Prize(b.Script.Level(), b.Denomination)
	}
	return next
}

func (b *bonus) shown() *Bonus {
	switch {
	case b == nil:
		return nil
	case b.won():
		return &Bonus{Picks: game.List(b.Picks), Level: b.Script.Level().String(), Prize: new(b.Prize)}
	}
	return &Bonus{Picks: game.List(b.Picks)}
}

func (s *state) picking() bool { return s.Bonus != nil && !s.Bonus.won() }

func (b *bonus) isTurned(position int) bool {
	return slices.ContainsFunc(b.Picks, func(p Pick) bool { return p.Position == position })
}

// WindUp turns the next card of a bonus that its player has left. The prize does not depend on which card is picked.
func (s *state) WindUp() game.MoveOf[*state] {
	if !s.picking() {
		return nil
	}
	position := 0
	for s.Bonus.isTurned(position) {
		position++
	}
	return pickMove{Position: &position}
}

var errBonusFirst = refusal.Conflict("bonus_first", "Finish the jackpot bonus first.")

type (
	pickMove struct {
		Position *int `json:"position" doc:"0 to 11." nullable:"false"`
	}
	picked struct {
		Position int           `json:"position"`
		Pools    jackpot.Pools `json:"pools"`
	}
)

func (m pickMove) Decide(s *state, env game.Env) (event, error) {
	if m.Position == nil {
		return nil, refusal.Invalid("malformed", `The command needs a "position".`)
	}
	pools := jackpot.Read(env.Balance)
	if s.picking() {
		pools = pools.ToppedUp(s.Config.Terms.Jackpot, s.Bonus.Script.Level())
	}
	return picked{Position: *m.Position, Pools: pools}, nil
}

func (e picked) Outcome(s *state, step game.Step, outcome *game.Outcome) error {
	switch {
	case e.Position < 0 || e.Position >= jackpot.Cards:
		return refusal.Invalid("bad_position", "The cards are at positions 0 to %d.", jackpot.Cards-1)
	case !s.picking():
		return refusal.Conflict("no_bonus", "No bonus is being played.")
	case s.Bonus.isTurned(e.Position):
		return refusal.Conflict("already_turned", "That card has been turned.")
	}
	if after := s.Bonus.after(e, step.At); after.won() {
		purse := ledger.Purse{Player: s.Place.Player, Denomination: after.Denomination}
		e.Pools.Pay(outcome, s.Config.Terms.Jackpot, purse, after.Script.Level())
		outcome.TakePayout(purse.Denomination, game.JackpotLine, after.Prize)
		record := Record{Shoe: s.Latest.Shoe, RoundInShoe: s.Latest.InShoe, Bonus: after.shown()}
		won := []game.SettledBet{{Bet: game.JackpotLine, Returned: after.Prize}}
		outcome.Ended = s.ended(s.Latest.Number+1, record, game.Result{Purse: purse, Bets: won, Detail: Detail{}})
	}
	return nil
}

func (e picked) Apply(s *state, step game.Step) { s.Bonus = s.Bonus.after(e, step.At) }
