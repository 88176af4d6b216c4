package game

import (
	"cmp"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// A remedy changes one player's money on account of a round that has ended, and leaves the round as it is. Every game has the
// remedies, and none sees them.

// The kinds of remedy. Each is also the name of its line in the reports, and of its entry in the log.
const (
	Goodwill   = "goodwill"
	WriteOff   = "write-off"
	Collection = "collect-debt"
	Unpaid     = "unpaid"
)

// remedyMove is a remedy that staff send.
type remedyMove interface {
	needs() Needs
	decide(Env) (remedied, error)
}

type (
	goodwill struct {
		Of     string          `json:"of" doc:"The id of the round that the payment is about."`
		Player ledger.PlayerID `json:"player" doc:"The player's number."`
		Amount money.Amount    `json:"amount" doc:"In the player's currency. It first pays off any debt."`
		Reason string          `json:"reason" doc:"Up to 200 characters. The player sees it."`
	}
	writeOff struct {
		Of     string          `json:"of" doc:"The id of the round that the debt comes from."`
		Player ledger.PlayerID `json:"player" doc:"The player's number."`
		Reason string          `json:"reason" doc:"Up to 200 characters. The player sees it."`
	}
	// CollectDebt is the move with which the table takes an amount that a player has just won in a round off their debt.
	CollectDebt struct {
		Round  int64
		Purse  ledger.Purse
		Amount money.Amount
	}

	// LeaveOwing is the move with which the table makes a debt of an amount that a player's wallet has refused to give back.
	LeaveOwing CollectDebt
	remedied   struct {
		Aside

		Round  int64  `json:"round"`
		Reason string `json:"reason"`
		Change Change `json:"change"`
	}
)

// RemedyMoves are the remedies that staff can send to every table.
var RemedyMoves = []MoveType{
	{Name: Goodwill, Role: RoleSupervisor, Zero: goodwill{}, First: true, Doc: "Pays a player out of goodwill. The round stands."},
	{Name: WriteOff, Role: RoleSupervisor, Zero: writeOff{}, First: true, Doc: "Writes off all that a player owes."},
}

func (m goodwill) needs() Needs { return Needs{Round: m.Of, Player: m.Player} }
func (m writeOff) needs() Needs { return Needs{Round: m.Of, Player: m.Player} }

func (m goodwill) decide(env Env) (remedied, error) {
	return env.pay(Goodwill, m.Player, m.Reason, func() (money.Amount, error) {
		return m.Amount, AdmitRemedy(env.PurseOf(m.Player).Denomination, m.Amount, "The amount must be %s to %s.")
	})
}

func (m writeOff) decide(env Env) (remedied, error) {
	return env.pay(WriteOff, m.Player, m.Reason, func() (money.Amount, error) {
		owed := -env.Balance(ledger.Debt(m.Player))
		return owed, Require(owed > 0, refusal.Conflict("no_debt", "Player %d owes nothing.", m.Player))
	})
}

func (m CollectDebt) event() remedied {
	change := Change{Kind: Collection, Player: m.Purse.Player, Denomination: m.Purse.Denomination, OnDebt: m.Amount}
	return remedied{Round: m.Round, Reason: "A win has gone towards a debt.", Change: change}
}

func (m LeaveOwing) event() remedied {
	change := Change{Kind: Unpaid, Player: m.Purse.Player, Denomination: m.Purse.Denomination, OnDebt: -m.Amount}
	return remedied{Round: m.Round, Reason: "The wallet did not give this back, so it is a debt.", Change: change}
}

// pay returns the event that pays a player. It asks for the amount only once the player is known to exist.
func (env Env) pay(kind string, player ledger.PlayerID, reason string, amountOf func() (money.Amount, error)) (remedied, error) {
	reason, err := Reason(reason)
	namesPlayer := Require(player != 0, refusal.Invalid("malformed", `The command needs a "player".`))
	if err := cmp.Or(err, Require(env.Past != nil, ErrWhichRound), namesPlayer); err != nil {
		return remedied{}, err
	}
	amount, err := amountOf()
	change := env.Change(env.PurseOf(player), amount)
	change.Kind = kind
	return remedied{Round: env.Past.Number, Reason: reason, Change: change}, err
}

func (e remedied) outcome(at Place, outcome *Outcome) error {
	if at.Player != 0 && at.Player != e.Change.Player {
		return refusal.Invalid("malformed", "That round is player %d's own, and not player %d's.", at.Player, e.Change.Player)
	}
	outcome.correctInLine(e.Change.Kind, e.Change.Kind, Correction{Round: e.Round, Reason: e.Reason, Changes: []Change{e.Change}})
	if e.Change.Kind == Collection {
		outcome.Incident.Taken = e.Change.Denomination.Value(e.Change.OnDebt)
	}
	return nil
}
