package wallet

import (
	"cmp"

	"github.com/sabot-games/sabot/internal/store"
)

// storedCall is a call together with how it has fared.
type storedCall struct {
	Call

	// Attempts counts all that were begun, and Failures those in a row that did not get the call done.
	Attempts, Failures int
	// IsRepeat is true of a rollback that has succeeded once.
	IsRepeat bool
	Answer   string

	// account is the player's as it was when the call was read.
	account accountMark
}

// A win or a rollback has its bet's token. A bet of 0 is never given up, so it has the player's newest.
const (
	callFields = `
		c.id, c.bet_id, c.kind, c.player_id, c.table_id, c.book, c.round, c.amount, c.at, c.entry, c.state, c.due_at,
		c.operator_id, coalesce(external_id, ''), players.currency, c.attempts, c.failures, c.is_repeat, c.answer,
		CASE WHEN c.kind = 'bet' AND c.amount = 0 THEN wallet_players.token ELSE bet.token END, version, undebited`
	callJoins = `
		JOIN wallet_calls bet ON bet.id = c.bet_id JOIN players ON players.id = c.player_id
		JOIN wallet_players ON wallet_players.player_id = c.player_id JOIN accounts ON name = 'player:' || c.player_id`
)

func (c *storedCall) columns() []any {
	return []any{
		&c.ID, &c.Bet, &c.Kind, &c.Player, &c.Table, &c.Round.Book, &c.Round.Number, &c.Amount, store.TimeColumn(&c.At), &c.Entry,
		&c.State, store.TimeColumn(&c.DueAt), &c.Operator, &c.User, &c.Currency, &c.Attempts, &c.Failures, &c.IsRepeat, &c.Answer,
		&c.token, &c.account.version, &c.account.undebited,
	}
}

func (w *Wallets) readCalls(tx *store.Tx, ids []string) (calls []storedCall, _ error) {
	asked := store.NewBulkRows(len(ids), "asked TEXT")
	for _, id := range ids {
		asked.Add(id)
	}
	var call storedCall
	const query = `SELECT ` + callFields + ` FROM bulk_rows CROSS JOIN wallet_calls c ` + callJoins + ` WHERE c.id = asked`
	err := tx.EachWith(asked, query, call.columns(), func() error {
		call.Currency = cmp.Or(call.Currency, w.Directory.Roster().Base)
		calls = append(calls, call)
		return nil
	})
	return calls, err
}

// listCalls returns the calls that the end of a query selects from the table c.
func (w *Wallets) listCalls(tx *store.Tx, ending string, args ...any) ([]storedCall, error) {
	calls, err := store.List(tx, `SELECT `+callFields+` FROM wallet_calls c `+callJoins+` `+ending, args, (*storedCall).columns)
	for i := range calls {
		calls[i].Currency = cmp.Or(calls[i].Currency, w.Directory.Roster().Base)
	}
	return calls, err
}
