// Package ledger has accounts and the transfers between them. Money only moves, so all accounts sum to zero.
package ledger

import (
	"strconv"
	"strings"

	"github.com/sabot-games/sabot/money"
)

// PlayerID is a player's number. No player has 0.
type PlayerID int64

// Account is an account's name. An account that was never used holds nothing.
type Account string

// Cashier is the outside world: deposits come from it and withdrawals go to it.
const Cashier Account = "cashier"

// FractionSource is the other side of every [Fraction] account.
const FractionSource Account = housePrefix + ":fractions"

// PartsPerCent is the unit of the [Fraction] accounts.
const PartsPerCent = 1_000_000

const (
	playerPrefix = "player:"
	housePrefix  = "house:"
	debtPrefix   = "debt:"
)

// Player returns the account that holds a player's balance.
func Player(id PlayerID) Account { return Account(playerPrefix + strconv.FormatInt(int64(id), 10)) }

// Debt returns the account that is below zero by what a correction could not take back from a player.
func Debt(id PlayerID) Account { return Account(debtPrefix + strconv.FormatInt(int64(id), 10)) }

// House returns the account that takes a table's lost stakes and pays its wins.
func House(table string) Account { return Account(housePrefix + table) }

// Stakes returns the account that holds a table's undecided stakes.
func Stakes(table string) Account { return Account("stakes:" + table) }

// Pool returns the account of a progressive prize. Any number of tables can share one.
func Pool(name string) Account { return Account("pool:" + name) }

// Fraction returns the account that carries what is owed to pools in parts of a cent. It counts [PartsPerCent] to the
// cent, and deals with [FractionSource] alone.
func Fraction(name string) Account { return Account("fraction:" + name) }

// Player returns whose account a is, and false if it is no player's.
func (a Account) Player() (PlayerID, bool) {
	number, isPlayer := strings.CutPrefix(string(a), playerPrefix)
	id, err := strconv.ParseInt(number, 10, 64)
	return PlayerID(id), isPlayer && err == nil
}

// MayOverdraw reports whether a can go below zero, which only the house, the cashier and debts can.
func (a Account) MayOverdraw() bool {
	return a == Cashier || strings.HasPrefix(string(a), housePrefix) || strings.HasPrefix(string(a), debtPrefix)
}

// Balance is what an account holds. Its version grows with every transfer, so the newer of two readings is known.
type Balance struct {
	Amount  money.Amount
	Version int64
}

// Reason says why money moved. Reasons are stored, so none is ever renamed.
type Reason string

// The reasons.
const (
	Stake        Reason = "stake"
	Refund       Reason = "refund"
	Collection   Reason = "collection"
	Payout       Reason = "payout"
	Contribution Reason = "contribution"
	Carry        Reason = "carry"
	Funding      Reason = "funding"
	Prize        Reason = "prize"
	Correction   Reason = "correction"
	Grant        Reason = "grant"
	Deposit      Reason = "deposit"
	Withdrawal   Reason = "withdrawal"
)

// Transfer moves a positive amount between two accounts.
type Transfer struct {
	From, To Account
	Amount   money.Amount
	Reason   Reason
}
