package ledger

import (
	"strconv"
	"strings"
)

// fractionSourceName looks like the name of a house account, but no table's id has a colon.
const fractionSourceName = "house::fractions"

// String returns the account's name, such as "player:7", "house:studio" or "cashier". Stored transfers hold these names and
// are never rewritten, so no account's name may change.
//
// A currency other than the base goes in front, as in "JPY/house:studio". A name in the base currency starts with a small letter,
// so the two cannot collide, whatever a table or a pool is called.
func (a Account) String() string {
	if a.currency.IsBase() {
		return a.nameWithoutCurrency()
	}
	return a.currency.String() + "/" + a.nameWithoutCurrency()
}

func (a Account) nameWithoutCurrency() string {
	switch a.kind {
	case KindUnknown:
		return a.owner
	case KindCashier:
		return a.kind.String()
	case KindFractionSource:
		return fractionSourceName
	case KindPlayer, KindDebt:
		var digits [20]byte
		return a.kind.String() + ":" + string(strconv.AppendInt(digits[:0], int64(a.player), 10))
	default:
		return a.kind.String() + ":" + a.owner
	}
}

// AccountNamed is the inverse of [Account.String]. A text that is no account's name gives an account of [KindUnknown], which
// prints as that text. That lets the audit read a damaged database and say what is wrong with it.
func AccountNamed(name string) Account {
	account := parseName(name)
	// Each account has one spelling: "player:07" and "/cashier" are not names.
	if account.kind == KindUnknown || account.String() != name {
		return Account{owner: name}
	}
	return account
}

// parseName is lenient, so its caller must check that the account has the name.
func parseName(name string) Account {
	code, rest, hasSlash := strings.Cut(name, "/")
	if !hasSlash {
		return parseWithoutCurrency(name)
	}
	currency, err := ParseCurrency(code)
	if err != nil {
		// The slash is part of the owner's name.
		return parseWithoutCurrency(name)
	}
	return parseWithoutCurrency(rest).In(currency)
}

func parseWithoutCurrency(name string) Account {
	if name == fractionSourceName {
		return FractionSource
	}
	kind, owner, _ := strings.Cut(name, ":")
	switch kind {
	case KindCashier.String():
		return Cashier
	case KindPlayer.String():
		return Player(parsePlayer(owner))
	case KindDebt.String():
		return Debt(parsePlayer(owner))
	case KindHouse.String():
		return House(owner)
	case KindStakes.String():
		return Stakes(owner)
	case KindExchange.String():
		return Exchange(owner)
	case KindPool.String():
		return Pool(owner)
	case KindFraction.String():
		return Fraction(owner)
	default:
		return Account{}
	}
}

// parsePlayer returns 0 for a text that is no number.
func parsePlayer(text string) PlayerID {
	id, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return 0
	}
	return PlayerID(id)
}

// MarshalText writes the account's name, so that JSON and logs show it.
func (a Account) MarshalText() ([]byte, error) { return []byte(a.String()), nil }
