package statements

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"slices"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

// Statement returns an operator's statement for a month such as "2026-12", with every round that has been paid so far.
func (k *Keeper) Statement(ctx context.Context, operator, month string) (wire.Statement, error) {
	if first, err := time.Parse(monthLayout, month); err != nil || first.Year() < 2000 {
		return wire.Statement{}, refusal.Invalid("malformed", "A month is written like 2026-12.")
	}
	if err := k.Update(ctx); err != nil {
		return wire.Statement{}, err
	}
	return store.Get(ctx, k.Store, func(tx *store.Tx) (wire.Statement, error) { return k.read(tx, operator, month) })
}

func (k *Keeper) read(tx *store.Tx, operator, month string) (wire.Statement, error) {
	accounts, err := k.readAccounts(tx)
	if err != nil {
		return wire.Statement{}, err
	}
	a := accounts[operator]
	if month > a.monthOf(k.Now()) {
		return wire.Statement{}, refusal.NotFound("unknown_month", "The month %s has not begun.", month)
	}
	// A month without play can be frozen by the row of a later one.
	const query = `SELECT time_zone, revenue_share FROM statements WHERE operator_id = ? AND month >= ? ORDER BY month LIMIT 1`
	terms := a.Terms
	termsErr := store.IgnoreNotFound(tx.One(query, []any{operator, month}, &terms.TimeZone, &terms.RevenueShare))
	installation, installationErr := tx.Installation()
	stored, err := readLines(tx, "operator_id = ? AND month = ?", operator, month)

	statement := terms.statementOf(month, stored, installation.Currency)
	statement.Operator = operator
	statement.Final = month <= a.lastFrozen
	return statement, errors.Join(termsErr, installationErr, err)
}

func (t Terms) statementOf(month string, stored lines, base string) wire.Statement {
	from, _ := time.ParseInLocation(monthLayout, month, t.zone()) // It has been checked.
	until, _ := time.ParseInLocation(monthLayout, monthAfter(month, +1), t.zone())
	statement := wire.Statement{
		Month: month, TimeZone: t.TimeZone, From: from.UTC(), Until: until.UTC(), BaseCurrency: base, Share: t.RevenueShare,
		Currencies: []wire.StatementLine{},
	}
	partsToCents := big.NewRat(1, ledger.PartsPerCent)
	for key, sums := range stored {
		line := wire.StatementLine{
			Currency: key.currency.CodeOr(base), Stakes: sums.Stakes, Payouts: sums.Payouts, Voids: sums.Voids, Corrections: sums.Corrections,
			Contributions: sums.Contributions.Times(partsToCents), Prizes: sums.Prizes,
			GGR: sums.Stakes.Minus(sums.Payouts), GGRInBase: sums.Value.Times(partsToCents),
		}
		statement.Currencies = append(statement.Currencies, line)
		statement.GGR = statement.GGR.Plus(line.GGRInBase)
	}
	slices.SortFunc(statement.Currencies, func(a, b wire.StatementLine) int { return cmp.Compare(a.Currency, b.Currency) })
	var share game.Share
	_ = share.UnmarshalText([]byte(t.RevenueShare)) // It has been checked.
	statement.ShareAmount = statement.GGR.Times(share.Rat())
	return statement
}

// Months returns the months in which an operator's players have played, and the present one, newest first.
func (k *Keeper) Months(ctx context.Context, operator string) ([]string, error) {
	if err := k.Update(ctx); err != nil {
		return nil, err
	}
	return store.Get(ctx, k.Store, func(tx *store.Tx) ([]string, error) {
		accounts, err := k.readAccounts(tx)
		if err != nil {
			return nil, err
		}
		const query = `SELECT month FROM statement_lines WHERE operator_id = ? UNION SELECT CAST(? AS TEXT) ORDER BY 1 DESC`
		return store.List(tx, query, []any{operator, accounts[operator].monthOf(k.Now())}, func(month *string) []any { return []any{month} })
	})
}
