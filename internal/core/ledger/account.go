// Package ledger has accounts and the transfers between them. Money only moves, so in each currency all accounts sum to zero.
package ledger

import (
	"cmp"
	"slices"
)

// PlayerID is a player's number. No player has 0.
type PlayerID int64

// Kind says what an account is for. Each kind has a constructor that explains it.
type Kind uint8

// The kinds.
const (
	// KindUnknown is the kind of the zero [Account], and of a stored name that no account has. No money can be posted to it.
	KindUnknown Kind = iota
	KindCashier
	KindPlayer
	KindDebt
	KindHouse
	KindStakes
	KindPool
	KindFraction
	KindFractionSource
	KindExchange
)

// kindNames are stored, so none is ever renamed.
var kindNames = [...]string{
	KindUnknown:        "unknown",
	KindCashier:        "cashier",
	KindPlayer:         "player",
	KindDebt:           "debt",
	KindHouse:          "house",
	KindStakes:         "stakes",
	KindPool:           "pool",
	KindFraction:       "fraction",
	KindFractionSource: "fraction_source",
	KindExchange:       "exchange",
}

// String returns the kind as the column accounts.kind holds it.
func (k Kind) String() string { return kindNames[k] }

// Account identifies an account by its kind, its owner and its currency. It is comparable, so it can be a map's key.
// An account need not be opened: one that was never used holds nothing.
//
// The constructors return accounts in the base currency. [Account.In] gives the same account in another. A player's accounts are
// the exception. A player has one currency for good, so it is no part of their identity, and [Balance.Currency] has it.
type Account struct {
	kind     Kind
	currency Currency
	// The owner is a player, or the name of a table or pool. The cashier and the fractions' source have neither.
	player PlayerID
	owner  string
}

// Cashier is the outside world: deposits come from it and withdrawals go to it.
var Cashier = Account{kind: KindCashier}

// FractionSource is the other side of every [Fraction] account.
var FractionSource = Account{kind: KindFractionSource}

// PartsPerCent is the unit of the [Fraction] accounts.
const PartsPerCent = 1_000_000

// Player returns the account that holds a player's balance.
func Player(id PlayerID) Account { return Account{kind: KindPlayer, player: id} }

// Debt returns the account of what a player owes, as a negative balance. A debt arises when a correction takes back more than
// the player's balance holds.
func Debt(id PlayerID) Account { return Account{kind: KindDebt, player: id} }

// House returns the account that takes a table's lost stakes and pays its wins.
func House(table string) Account { return Account{kind: KindHouse, owner: table} }

// Stakes returns the account that holds a table's undecided stakes.
func Stakes(table string) Account { return Account{kind: KindStakes, owner: table} }

// Exchange returns the account through which a table moves money between a pool, which is in the base currency, and another
// currency. It takes one of the two in and pays the other out, so that each currency still sums to zero.
func Exchange(table string) Account { return Account{kind: KindExchange, owner: table} }

// Pool returns the account of a progressive prize. Any number of tables can share one.
func Pool(name string) Account { return Account{kind: KindPool, owner: name} }

// Fraction returns the account that carries contributions to pools until they add up to whole cents. It counts [PartsPerCent]
// to the cent, so its only transfers are to and from [FractionSource], which counts in the same unit.
func Fraction(name string) Account { return Account{kind: KindFraction, owner: name} }

// In returns the account of the same kind and owner in a currency.
func (a Account) In(currency Currency) Account {
	if !a.isPlayers() {
		a.currency = currency
	}
	return a
}

// isPlayers reports whether the account is a player's balance or debt.
func (a Account) isPlayers() bool { return a.kind == KindPlayer || a.kind == KindDebt }

// Kind returns what the account is for.
func (a Account) Kind() Kind { return a.kind }

// Currency returns the currency in the account's name. A player's accounts have none there.
func (a Account) Currency() Currency { return a.currency }

// Owner returns who owns the account: a player for a balance or a debt, and the name of a table or pool for the others.
// Whichever does not apply is zero.
func (a Account) Owner() (player PlayerID, name string) { return a.player, a.owner }

// Player returns the player whose balance the account holds. It reports false for every other kind, a debt included.
func (a Account) Player() (PlayerID, bool) {
	if a.kind != KindPlayer {
		return 0, false
	}
	return a.player, true
}

// MayOverdraw reports whether the account's balance can go below zero.
func (a Account) MayOverdraw() bool {
	return slices.Contains([]Kind{KindCashier, KindHouse, KindDebt, KindFractionSource, KindExchange}, a.kind)
}

// Compare orders accounts by currency, kind and owner, for [slices.SortFunc].
func (a Account) Compare(b Account) int {
	return cmp.Or(
		a.currency.Compare(b.currency),
		cmp.Compare(a.kind, b.kind),
		cmp.Compare(a.player, b.player),
		cmp.Compare(a.owner, b.owner),
	)
}
