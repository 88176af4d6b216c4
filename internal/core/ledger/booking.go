package ledger

import (
	"slices"

	"github.com/sabot-games/sabot/money"
)

// Movement is what a game says has happened to some money, such as "player 7 stakes 10.00". It names no table's account:
// [Book] works out the transfers.
type Movement struct {
	Kind MovementKind
	// Amount is in the Denomination's currency, unless the kind says otherwise.
	Amount       money.Amount
	Denomination Denomination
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
	// Contributed is the house's contribution to a pool, for stakes of the Denomination. Its amount is in the base currency, and is
	// negative when a void takes a contribution back.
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
	// PoolCorrected is what the house puts into a pool by hand, or takes out if it is negative.
	PoolCorrected
)

// Book returns the transfers for what happened in one step at a table. The decided stakes become a single transfer for each
// currency, and those come first. The others keep their order.
func Book(table string, movements []Movement) []Transfer {
	transfers := collections(table, movements)
	for _, movement := range movements {
		switch {
		case movement.Kind == Decided || movement.Amount == 0:
		case movement.Denomination.Currency.IsBase():
			transfers = append(transfers, movement.transfer(table))
		default:
			transfers = append(transfers, movement.foreignTransfers(table)...)
		}
	}
	return transfers
}

func collections(table string, movements []Movement) (transfers []Transfer) {
	for _, movement := range movements {
		if movement.Kind != Decided || movement.Amount == 0 {
			continue
		}
		currency := movement.Denomination.Currency
		i := slices.IndexFunc(transfers, func(t Transfer) bool { return t.From.currency == currency })
		if i < 0 {
			i = len(transfers)
			transfers = append(transfers, Transfer{From: Stakes(table).In(currency), To: House(table).In(currency), Reason: Collection})
		}
		transfers[i].Amount += movement.Amount
	}
	return transfers
}

// transfer books one movement as if it were in the base currency. An unknown kind, or a negative amount where there can be none,
// gives a transfer that no [Sheet] accepts.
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
	case PoolCorrected:
		return transfer(house, m.Pool, Correction).orReversed(Correction)
	}
	return Transfer{}
}

// foreignTransfers books a movement in another currency than the base. Money to or from a pool takes two transfers: one in the base
// currency between the pool and the [Exchange], and one in the other currency between the exchange and the house or the player.
func (m Movement) foreignTransfers(table string) []Transfer {
	d, plain := m.Denomination, m.transfer(table)
	foreign := plain
	foreign.From = plain.From.In(d.Currency)
	foreign.To = plain.To.In(d.Currency)
	if m.Pool == (Account{}) {
		return []Transfer{foreign}
	}
	if m.Kind == Contributed {
		// An exchange of the smallest value still needs a transfer on each side.
		foreign.Amount = max(d.Buys(plain.Amount), 1)
	} else {
		plain.Amount = d.Cost(foreign.Amount)
	}
	exchange := Exchange(table)
	if plain.From == m.Pool {
		plain.To = exchange
		foreign.From = exchange.In(d.Currency)
		return []Transfer{plain, foreign}
	}
	foreign.To = exchange.In(d.Currency)
	plain.From = exchange
	return []Transfer{foreign, plain}
}

// ForeignAccountsOfTable returns the further accounts that a table needs for players in some other currencies.
func ForeignAccountsOfTable(table string, currencies []Currency) (accounts []Account) {
	for _, currency := range currencies {
		accounts = append(accounts, House(table).In(currency), Stakes(table).In(currency), Exchange(table).In(currency))
	}
	if len(accounts) > 0 {
		accounts = append(accounts, Exchange(table))
	}
	return accounts
}

// orReversed turns a transfer of a negative amount round, and gives it that reason.
func (t Transfer) orReversed(reason Reason) Transfer {
	if t.Amount >= 0 {
		return t
	}
	return Transfer{From: t.To, To: t.From, Amount: -t.Amount, Reason: reason}
}
