package operators

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/store"
)

// Roster is all operators and today's rates, as they were at one moment. It is never changed, so goroutines can share it.
type Roster struct {
	// Base is the code of the base currency.
	Base string

	// version changes with every change of an operator or a rate.
	version       int64
	operators     map[string]*Operator
	denominations map[ledger.Currency]ledger.Denomination
	// byWeight has the operators in the order of their heaviest currencies, the heaviest first.
	byWeight []*Operator
}

func readVersion(tx *store.Tx) (version int64, err error) {
	const query = `SELECT (SELECT coalesce(max(version), 0) FROM operators) + (SELECT coalesce(max(id), 0) FROM rates)`
	err = tx.One(query, nil, &version)
	return version, err
}

type operatorRow struct {
	id       string
	version  int64
	settings Settings
}

func readRoster(tx *store.Tx, defaults Defaults) (*Roster, error) {
	version, versionErr := readVersion(tx)
	installation, installationErr := tx.Installation()
	rates, ratesErr := LatestRates(tx)
	rows, err := store.List(tx, `SELECT id, version, settings FROM operators`, nil, func(r *operatorRow) []any {
		return []any{&r.id, &r.version, store.JSONColumn(&r.settings)}
	})
	if err := errors.Join(versionErr, installationErr, ratesErr, err); err != nil {
		return nil, err
	}
	roster := newRoster(installation, rates, rows, defaults)
	roster.version = version
	return roster, nil
}

func newRoster(installation store.Installation, rates []Rate, rows []operatorRow, defaults Defaults) *Roster {
	r := &Roster{
		Base: installation.Currency, operators: map[string]*Operator{},
		denominations: map[ledger.Currency]ledger.Denomination{{}: {IsWhole: installation.IsWhole}},
	}
	for _, rate := range rates {
		r.denominations[rate.Currency] = rate.Denomination()
	}
	for _, row := range append([]operatorRow{{id: store.DefaultOperator}}, rows...) {
		o := newOperator(row.id, row.version, row.settings, r.Base, defaults)
		o.heaviest = r.heaviestOf(o)
		r.operators[o.ID] = o
	}
	r.byWeight = slices.SortedStableFunc(slices.Values(r.Operators()), func(a, b *Operator) int {
		return b.heaviest.Weight().Cmp(a.heaviest.Weight())
	})
	return r
}

func (r *Roster) heaviestOf(o *Operator) ledger.Denomination {
	heaviest := r.Denomination(r.currencyOf(o.Currencies[0]))
	for _, code := range o.Currencies {
		heaviest = heaviest.Heavier(r.Denomination(r.currencyOf(code)))
	}
	if o.ID == store.DefaultOperator {
		// Its guests and its earliest players are in the base currency, whatever it lists.
		return r.Denomination(ledger.Currency{}).Heavier(heaviest)
	}
	return heaviest
}

// currencyOf takes a code that has been checked.
func (r *Roster) currencyOf(code string) (currency ledger.Currency) {
	if code != r.Base {
		currency, _ = ledger.ParseCurrency(code)
	}
	return currency
}

// IsPlain reports whether no operator and no currency has been set up, and the base currency has two decimals.
// Every viewer then sees a table's amounts as they are.
func (r *Roster) IsPlain() bool { return r.version == 0 && !r.Denomination(ledger.Currency{}).IsWhole }

// Operators returns all operators, by id.
func (r *Roster) Operators() []*Operator {
	return slices.SortedFunc(maps.Values(r.operators), func(a, b *Operator) int { return cmp.Compare(a.ID, b.ID) })
}

// Operator returns the operator with an id, or a refusal.
func (r *Roster) Operator(id string) (*Operator, error) {
	if o := r.operators[id]; o != nil {
		return o, nil
	}
	return nil, ErrUnknownOperator(id)
}

// ErrUnknownOperator returns the refusal for an id that no operator has.
func ErrUnknownOperator(id string) error {
	return refusal.NotFound("unknown_operator", "There is no operator %.40q.", id)
}

// Knows reports whether the roster has a home's operator and a rate for its currency. If it does not, it is out of date.
func (r *Roster) Knows(home store.Home) bool {
	_, hasRate := r.denominations[home.Currency]
	return hasRate && (home.Operator == "" || r.operators[home.Operator] != nil)
}

// Denomination returns a currency's denomination at today's rate. The roster must know the currency.
func (r *Roster) Denomination(currency ledger.Currency) ledger.Denomination {
	return r.denominations[currency]
}

// Tariff returns today's terms for a player at a table.
func (r *Roster) Tariff(home store.Home, table string) game.Tariff {
	tariff := game.Tariff{Denomination: r.Denomination(home.Currency)}
	if o := r.operators[home.Operator]; o != nil {
		tariff.Bounds = o.Bounds(home.Group, table)
	}
	return tariff
}

// Heaviest returns the denomination with the greatest weight among those of the operators who have a table.
func (r *Roster) Heaviest(table string, isExclusive bool) ledger.Denomination {
	for _, o := range r.byWeight {
		if o.Has(table, isExclusive) {
			return o.heaviest
		}
	}
	return ledger.Denomination{}
}

// Hears reports whether one operator's players see the chat messages of another's.
func (r *Roster) Hears(listener, speaker string) bool {
	return listener == speaker || r.SharesChat(listener) && r.SharesChat(speaker)
}

// SharesChat reports whether an operator's players chat with those of other operators.
func (r *Roster) SharesChat(id string) bool {
	return r.operators[id] != nil && *r.operators[id].SharedChat
}

// CheckExists refuses an id that no operator has. It also works on a database of format 1, which has only the default operator.
func CheckExists(tx *store.Tx, id string) error {
	if id == store.DefaultOperator {
		return nil
	}
	isOutdated, err := tx.IsOutdated()
	exists := false
	if err == nil && !isOutdated && validID.MatchString(id) {
		err = tx.One(`SELECT EXISTS (SELECT 1 FROM operators WHERE id = ?)`, []any{id}, &exists)
	}
	return cmp.Or(err, game.Require(exists, ErrUnknownOperator(id)))
}
