package ledger

import "github.com/sabot-games/sabot/money"

// Movement is what a game says has happened to some money, such as "player 7 stakes 10.00". It names no table's account and no
// currency: [Book] works out the transfers.
type Movement struct {
	Kind   MovementKind
	Amount money.Amount
	// Player and Pool are set for the kinds that concern a player or a pool.
	Player PlayerID
	Pool   Account
}

// MovementKind says what has happened to the money of a [Movement].
type MovementKind uint8

// The kinds. Where an amount can be negative, the money then goes the other way.
const (
	// Staked money leaves a player's balance and lies on the table.
	Staked MovementKind = iota + 1
	// Refunded money goes back from the table to its player, undecided.
	Refunded
	// Decided is a stake that leaves the table for the house, whether it has won or lost. What it wins is Returned.
	Decided
	// DecidedAtOnce is a stake that goes from its player straight to the house, because one step places and decides it.
	DecidedAtOnce
	// Returned is what the house pays a player for a decided stake, the stake itself included.
	Returned
	// Contributed is the house's contribution to a pool. It is negative when a void takes a contribution back.
	Contributed
	// Funded is a pool's starting value, which the house puts in.
	Funded
	// BonusPaid and JackpotPaid go from a pool to a player.
	BonusPaid
	JackpotPaid
	// Carried is a change, up or down, of the fractions of a cent that a [Fraction] account carries.
	Carried
	// BalanceCorrected and DebtCorrected are what a correction gives a player, or takes back if they are negative.
	BalanceCorrected
	DebtCorrected
)

// Book returns the transfers for what happened in one step at a table. The decided stakes become a single transfer, which comes
// first. The others keep their order.
func Book(table string, movements []Movement) []Transfer {
	var decided money.Amount
	for _, movement := range movements {
		if movement.Kind == Decided {
			decided += movement.Amount
		}
	}
	var transfers []Transfer
	if decided != 0 {
		transfers = append(transfers, Transfer{From: Stakes(table), To: House(table), Amount: decided, Reason: Collection})
	}
	for _, movement := range movements {
		if movement.Kind != Decided && movement.Amount != 0 {
			transfers = append(transfers, movement.transfer(table))
		}
	}
	return transfers
}

// transfer books one movement. An unknown kind, or a negative amount where there can be none, gives a transfer that no
// [Sheet] accepts.
func (m Movement) transfer(table string) Transfer {
	house, player := House(table), Player(m.Player)
	transfer := func(from, to Account, reason Reason) Transfer {
		return Transfer{From: from, To: to, Amount: m.Amount, Reason: reason}
	}
	switch m.Kind {
	case Staked:
		return transfer(player, Stakes(table), Stake)
	case Refunded:
		return transfer(Stakes(table), player, Refund)
	case DecidedAtOnce:
		return transfer(player, house, Stake)
	case Returned:
		return transfer(house, player, Payout)
	case Contributed:
		return transfer(house, m.Pool, Contribution).orReversed(Refund)
	case Funded:
		return transfer(house, m.Pool, Funding)
	case BonusPaid:
		return transfer(m.Pool, player, Payout)
	case JackpotPaid:
		return transfer(m.Pool, player, Prize)
	case Carried:
		return transfer(FractionSource, m.Pool, Carry).orReversed(Carry)
	case BalanceCorrected:
		return transfer(house, player, Correction).orReversed(Correction)
	case DebtCorrected:
		return transfer(house, Debt(m.Player), Correction).orReversed(Correction)
	}
	return Transfer{}
}

// orReversed turns a transfer of a negative amount round, and gives it that reason.
func (t Transfer) orReversed(reason Reason) Transfer {
	if t.Amount >= 0 {
		return t
	}
	return Transfer{From: t.To, To: t.From, Amount: -t.Amount, Reason: reason}
}
