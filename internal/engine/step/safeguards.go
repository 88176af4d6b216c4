package step

import (
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// CodeNeedsApproval refuses a command that moves more than one member of staff may move alone.
const CodeNeedsApproval = "needs_approval"

// checkSecondPerson applies to whatever staff do outside ordinary dealing, such as a void. It adds up what is paid and what is
// taken, so that the two cannot cancel out. The sum is in the base currency.
// An approval holds only for the very sum that it was given for.
func (s *step) checkSecondPerson(by game.Sender, outcome *game.Outcome) error {
	limit := s.Table.SecondPersonAbove
	if limit == nil || !by.Role.IsStaff() || outcome.Incident.Kind == "" {
		return nil
	}
	var moved money.Amount
	for _, movement := range outcome.Movements {
		switch size := max(movement.Amount, -movement.Amount); {
		case movement.Kind == ledger.PoolCorrected:
			// Money that goes from one pool to another has two movements.
			moved = size
		case movement.Player != 0 && movement.Kind != ledger.Decided:
			moved += movement.Denomination.Cost(size)
		}
	}
	if moved <= limit.Amount || moved == by.Approved {
		return nil
	}
	refused := refusal.Conflict(CodeNeedsApproval, "This moves %s, so it waits for a second person in the back office.", moved)
	refused.Amount = moved
	return refused
}

// collectDebts takes what debtors have gained in a round off their debts. Their stakes stay theirs.
func (s *step) collectDebts(book *Book, ended *game.EndedRound) error {
	if len(s.Debtors) == 0 || ended == nil || ended.Void {
		return nil
	}
	for _, result := range ended.Results {
		if !s.Debtors[result.Player] {
			continue
		}
		staked, returned := game.Totals(result.Bets)
		amount := min(returned-staked, -s.balance(ledger.Debt(result.Player)), s.balance(ledger.Player(result.Player)))
		if amount <= 0 {
			continue
		}
		move := game.CollectDebt{Round: ended.Round, Purse: result.Purse, Amount: amount}
		if err := s.carryOut(book, game.Command{Sender: game.TheTable, Move: move}, nil); err != nil {
			return err
		}
		if s.ready.Tell.Collected == nil {
			s.ready.Tell.Collected = map[ledger.PlayerID]money.Amount{}
		}
		s.ready.Tell.Collected[result.Player] += amount
	}
	return nil
}
