package rounds

import (
	"cmp"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/records/history"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

// Amendment is a void, correction or adjustment that has been made.
type Amendment struct {
	store.Correction

	// Result is how the round ended according to a correction. It is empty for a void and for an adjustment.
	Result string
	// Adjustments has the player whom an adjustment paid or charged.
	Adjustments []Change
}

// Title says what kind of amendment it is, so that "by" and a name can follow.
func (a Amendment) Title() string {
	switch {
	case a.Void:
		return "Voided"
	case a.Result != "":
		return "Corrected"
	case len(a.Adjustments) == 0:
		return "Adjusted"
	}
	titles := map[string]string{
		game.Goodwill: "Goodwill paid", game.WriteOff: "Debt written off", game.Collection: "Debt collected",
		game.Unpaid: "Refused by the wallet, and booked as a debt",
	}
	return cmp.Or(titles[a.Adjustments[0].Kind], "Adjusted")
}

// Change is what an amendment does to one player's money.
type Change struct {
	game.Change

	Nickname string
}

// IsLoss reports whether the player has to give money back.
func (c Change) IsLoss() bool { return c.Difference < 0 }

// Size returns the difference without its sign.
func (c Change) Size() money.Amount { return max(c.Difference, -c.Difference) }

// OnBalance returns the part of the difference that moves on the player's balance. The rest makes a debt or pays one off.
func (c Change) OnBalance() money.Amount { return c.Difference - c.OnDebt }

// NewDebt returns the part of a loss that the player's balance cannot cover.
func (c Change) NewDebt() money.Amount { return max(-c.OnDebt, 0) }

// DebtPaidOff returns the part of a gain that goes to an earlier debt.
func (c Change) DebtPaidOff() money.Amount { return max(c.OnDebt, 0) }

// amendmentsOf returns a round's amendments, oldest first.
func amendmentsOf(tx *store.Tx, g *game.Game, id store.RoundID) ([]Amendment, error) {
	corrections, err := tx.Corrections(id)
	if err != nil {
		return nil, err
	}
	amendments := make([]Amendment, len(corrections))
	for i, correction := range corrections {
		amendments[i], err = amendmentOf(tx, g, correction)
		if err != nil {
			return nil, err
		}
	}
	return amendments, nil
}

func amendmentOf(tx *store.Tx, g *game.Game, correction store.Correction) (Amendment, error) {
	if correction.Void {
		return Amendment{Correction: correction}, nil
	}
	if correction.HasRecord() {
		result, err := resultIn(g, correction.Record)
		return Amendment{Correction: correction, Result: result}, err
	}
	changes, err := changesIn(tx, correction)
	if err != nil {
		return Amendment{}, err
	}
	adjustments, err := withNicknames(tx, changes)
	return Amendment{Correction: correction, Adjustments: adjustments}, err
}

// allChanges returns the changes that all of a round's amendments have made.
func allChanges(tx *store.Tx, id store.RoundID) ([]game.Change, error) {
	corrections, err := tx.Corrections(id)
	if err != nil {
		return nil, err
	}
	var all []game.Change
	for _, correction := range corrections {
		changes, err := changesIn(tx, correction)
		if err != nil {
			return nil, err
		}
		all = append(all, changes...)
	}
	return all, nil
}

// changesIn returns each player's part in a stored correction.
func changesIn(tx *store.Tx, correction store.Correction) ([]game.Change, error) {
	results, err := tx.Results(correction.Round, correction.Entry)
	if err != nil {
		return nil, err
	}
	changes := make([]game.Change, len(results))
	for i, result := range results {
		changes[i], err = result.Change()
		if err != nil {
			return nil, err
		}
	}
	return changes, nil
}

func withNicknames(tx *store.Tx, changes []game.Change) ([]Change, error) {
	nicknames, err := history.Nicknames(tx, changes, func(c game.Change) ledger.PlayerID { return c.Player })
	named := make([]Change, len(changes))
	for i, change := range changes {
		named[i] = Change{Change: change, Nickname: nicknames[i]}
	}
	return named, err
}
