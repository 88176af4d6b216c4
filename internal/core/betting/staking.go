package betting

import (
	"cmp"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
)

// ErrNoBets refuses a command that should have stakes and has none.
var ErrNoBets = refusal.Invalid("malformed", `The command needs "bets", with an amount for each.`)

// nothingToStake has the refusal of each command when it comes to no stake at all.
var nothingToStake = map[string]error{
	"bet":    ErrNoBets,
	"double": refusal.Conflict("nothing_to_double", "There is no bet to double."),
	"rebet":  refusal.Conflict("nothing_to_rebet", "There is no bet to repeat."),
}

// takesBets never looks at the clock. A bet counts if it joined the table's queue before the close did.
func takesBets[B Bet[B]](table Table[B]) error {
	return game.Require(table.Status().Phase == game.Betting, game.ErrBettingClosed)
}

type betMove[S Table[B], B Bet[B]] struct {
	Bets Stakes[B] `json:"bets" doc:"Amounts by bet, added to what is there."`
}

func (m betMove[S, B]) Decide(table S, env game.Env) (game.EventOf[S], error) {
	return stakedBy(table, env, "bet", m.Bets), nil
}

type doubleMove[S Table[B], B Bet[B]] struct{}

func (doubleMove[S, B]) Decide(table S, env game.Env) (game.EventOf[S], error) {
	held := table.slips().SlipOf(env.Player()).Held
	return stakedBy(table, env, "double", held.Only(table.Doubles)), nil
}

type rebetMove[S Table[B], B Bet[B]] struct{}

func (rebetMove[S, B]) Needs(S) game.Needs { return game.Needs{LastBets: true} }

func (rebetMove[S, B]) Decide(table S, env game.Env) (game.EventOf[S], error) {
	if err := takesBets(table); err != nil {
		return nil, err
	}
	stakes, err := table.Repeatable(env)
	if err != nil {
		return nil, err
	}
	event := stakedBy(table, env, "rebet", stakes)
	for _, bet := range stakes.Bets() {
		why := table.LeavesOut(bet)
		if why == nil {
			continue
		}
		delete(event.Bets, bet)
		event.LeftOut = append(event.LeftOut, bet)
		if len(event.Bets) == 0 {
			return nil, why
		}
	}
	return event, nil
}

// Staked is the event of a bet, a double or a rebet.
type Staked[S Table[B], B Bet[B]] struct {
	Command string    `json:"command"`
	Bets    Stakes[B] `json:"bets"`
	// LeftOut is the bets that a rebet could not repeat.
	LeftOut []B         `json:"left_out,omitempty"`
	Tariff  game.Tariff `json:"tariff,omitzero"`
}

func stakedBy[S Table[B], B Bet[B]](table S, env game.Env, command string, stakes Stakes[B]) Staked[S, B] {
	return Staked[S, B]{Command: command, Bets: stakes, Tariff: env.TariffAt(table)}
}

func (e Staked[S, B]) added() Stakes[B] { return e.Bets.Value(e.Tariff.Denomination) }

// Outcome checks the stakes against the phase, the player's number of actions and the game's own rules.
func (e Staked[S, B]) Outcome(table S, step game.Step, outcome *game.Outcome) error {
	if err := e.Charge(table, step, outcome); err != nil {
		return err
	}
	return table.Admit(step.Player(), e.Tariff, e.Bets)
}

// Charge is [Staked.Outcome] without the game's own rules, for an event that embeds this one and applies other rules.
func (e Staked[S, B]) Charge(table S, step game.Step, outcome *game.Outcome) error {
	if err := takesBets(table); err != nil {
		return err
	}
	if len(e.Bets) == 0 {
		return nothingToStake[e.Command]
	}
	purse := ledger.Purse{Player: step.Player(), Denomination: e.Tariff.Denomination}
	if err := cmp.Or(e.Bets.AdmitCoins(purse.Denomination), table.slips().SlipOf(purse.Player).AdmitAction()); err != nil {
		return err
	}
	outcome.Stake(purse, e.Bets.Sum())
	return nil
}

// Apply puts the stakes on the player's slip.
func (e Staked[S, B]) Apply(table S, step game.Step) {
	table.slips().place(step, e.Command, e.Tariff, e.Bets, e.LeftOut)
	table.SlipChanged(step)
}
