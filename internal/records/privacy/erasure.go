// Package privacy exports what is kept of a player, erases what names them, and deletes what has been kept for long enough.
// docs/guides/privacy.md lists what each of the three covers.
package privacy

import (
	"context"
	"errors"

	"github.com/sabot-games/sabot/internal/base/plaintext"
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/records/inplay"
	"github.com/sabot-games/sabot/internal/records/risk"
	"github.com/sabot-games/sabot/internal/store"
)

// erasedName takes the place of a nickname.
const erasedName = "Erased"

// Eraser erases players.
type Eraser struct {
	Store *store.Store
	Hub   *feed.Hub
}

// Asker is who asks for an erasure.
type Asker struct {
	// Name is for the audit log.
	Name string
	// IsStudio lets the erasure end the studio's own block and limits, which an operator cannot lift.
	IsStudio bool
}

// erasure is one player's erasure, and what was read for it. The slow reading comes before the writing transaction.
type erasure struct {
	player ledger.PlayerID
	by     Asker
	// version is that of the player's account when they had nothing in play. Every stake changes it.
	version int64
	// calls has the ids of the calls to the player's wallet.
	calls *store.BulkRows
	// retractions tells the tables of the chat messages that were deleted.
	retractions []feed.News
}

// Erase removes what names a player, and signs them out everywhere. Their rounds and payments stay under their number. It does nothing
// to a player who has been erased before.
func (e Eraser) Erase(ctx context.Context, by Asker, player ledger.PlayerID) error {
	job := &erasure{player: player, by: by, calls: store.NewBulkRows(0, "own_call TEXT")}
	if err := e.Store.Read(ctx, job.prepare); err != nil {
		return err
	}
	if err := e.Store.Write(ctx, job.carryOut); err != nil {
		return err
	}
	for _, news := range job.retractions {
		e.Hub.Send(news)
	}
	e.Hub.Send(feed.News{Notes: []feed.Note{{Player: player, Drop: true}}})
	return nil
}

func (e *erasure) prepare(tx *store.Tx) error {
	balance, balanceErr := tx.Balance(ledger.Player(e.player))
	unfinished, err := inplay.Of(tx, e.player)
	switch {
	case balanceErr != nil || err != nil:
		return errors.Join(balanceErr, err)
	case len(unfinished) > 0:
		return refusal.Conflict("still_playing", "The player has a stake, a seat or a bonus at table %s.", unfinished[0].Table)
	}
	e.version = balance.Version
	if !balance.HasWallet {
		return nil
	}
	var id, state string
	var isDue bool
	const query = `SELECT id, state, due_at IS NOT NULL FROM wallet_calls WHERE player_id = ?`
	return tx.Each(query, []any{e.player}, []any{&id, &state, &isDue}, func() error {
		if isDue || state == string(store.CallWaiting) {
			return refusal.Conflict("wallet_call_open", "The call %s to the player's wallet is not finished.", id)
		}
		e.calls.Add(id)
		return nil
	})
}

// admit locks the player's accounts, and refuses unless they are empty and unchanged. A guest's balance does not count, because it is
// play money that nobody but the guest can withdraw.
func (e *erasure) admit(tx *store.Tx) error {
	sheet, err := tx.Sheet(ledger.Player(e.player), ledger.Debt(e.player))
	if err != nil {
		return err
	}
	const query = `
		SELECT external_id IS NULL, EXISTS (SELECT 1 FROM wallet_calls WHERE player_id = ?1 AND due_at IS NOT NULL) FROM players WHERE id = ?1`
	var isGuest, isCalling bool
	if err := tx.One(query, []any{e.player}, &isGuest, &isCalling); err != nil {
		return err
	}
	balance := sheet.Balance(ledger.Player(e.player))
	debt := -sheet.Balance(ledger.Debt(e.player)).Amount
	switch {
	case balance.Amount != 0 && !balance.HasWallet && !isGuest:
		return refusal.Conflict("has_balance", "The player has a balance of %s. Withdraw it first.", balance.Amount)
	case debt != 0:
		return refusal.Conflict("has_balance", "The player owes %s. The studio must write that off first.", debt)
	case balance.Version != e.version || isCalling:
		return refusal.Conflict("still_playing", "The player's account has just been used. Try again.")
	}
	return nil
}

func (e *erasure) carryOut(tx *store.Tx) error {
	if err := e.admit(tx); err != nil {
		return err
	}
	player, err := tx.Player(e.player)
	if err != nil || !player.ErasedAt.IsZero() {
		return err
	}
	if player.Guard.IsRestrainedByStudio() && !e.by.IsStudio {
		return refusal.Conflict("restrained_by_studio", "The studio has blocked or limited the player, so only the studio can erase them.")
	}
	entry := store.AuditEntry{Actor: e.by.Name, Action: "erase", Subject: store.PlayerSubject(e.player)}
	return errors.Join(
		keepBreak(tx, player), hidePaymentIDs(tx, player), forgetName(tx, player), e.deleteChat(tx), e.deleteRows(tx), tx.Log(entry),
	)
}

// keepBreak lets a running break hold for whoever next gets the same id from the operator. A guest has no such id.
func keepBreak(tx *store.Tx, player store.Player) error {
	if player.ExternalID == "" || !player.Guard.Break().IsRunning(store.Now()) {
		return nil
	}
	installation, err := tx.Installation()
	return errors.Join(err, tx.KeepBreak(installation.PersonOf(player), player.Guard.Break()))
}

// hidePaymentIDs leaves the ids that do not name the player, so that the operator can still match those with its own records.
func hidePaymentIDs(tx *store.Tx, player store.Player) error {
	hidden := store.NewBulkRows(0, "payment BIGINT, hidden BYTEA")
	var serial int64
	var id string
	err := tx.Each(`SELECT serial, id FROM payments WHERE player_id = ?`, []any{player.ID}, []any{&serial, &id}, func() error {
		if plaintext.Contains(id, player.Nickname) || player.ExternalID != "" && plaintext.Contains(id, player.ExternalID) {
			hidden.Add(serial, []byte(store.HiddenPaymentID(id)))
		}
		return nil
	})
	return errors.Join(err, tx.ExecWith(hidden, `UPDATE payments SET id = hidden FROM bulk_rows WHERE serial = payment`))
}

func forgetName(tx *store.Tx, player store.Player) error {
	var salt string
	if err := tx.One(`SELECT salt FROM players WHERE id = ?`, []any{player.ID}, &salt); err != nil {
		return err
	}
	const query = `UPDATE players SET nickname = ?, folded = ?, external_id = NULL, salt = ?, erased_at = ? WHERE id = ?`
	identity := store.IdentityOf(salt, player.ExternalID, false)
	return tx.Exec(query, erasedName, plaintext.Fold(erasedName), identity, store.Now().UnixMilli(), player.ID)
}

// recentMessages is how many of a player's deleted messages are taken off the screens that are open.
const recentMessages = 50

func (e *erasure) deleteChat(tx *store.Tx) error {
	const own = ` FROM chat WHERE sender_id = ? AND sender_role = 'player'`
	var id int64
	var table string
	err := tx.Each(`SELECT id, table_id`+own+` ORDER BY id DESC LIMIT ?`, []any{e.player, recentMessages}, []any{&id, &table}, func() error {
		e.retractions = append(e.retractions, feed.ToTable(table, wire.Message{Type: "retracted", Retracted: id}.Encode()))
		return nil
	})
	return errors.Join(err, tx.Exec(`DELETE`+own, e.player))
}

func (e *erasure) deleteRows(tx *store.Tx) error {
	for _, statement := range []string{
		`DELETE FROM tokens WHERE player_id = ?1`,
		`DELETE FROM launches WHERE player_id = ?1`,
		`DELETE FROM round_links WHERE player_id = ?1`,
		`DELETE FROM sessions WHERE player_id = ?1`,
		`DELETE FROM refusals WHERE player_id = ?1`,
		`DELETE FROM notes WHERE player_id = ?1`,
		`DELETE FROM log_texts WHERE player_id = ?1`,
		`DELETE FROM alert_notes WHERE alert_id IN (SELECT id FROM alerts WHERE ?1 IN (player_id, partner_id))`,
		`UPDATE wallet_players SET token = '' WHERE player_id = ?1`,
	} {
		if err := tx.Exec(statement, e.player); err != nil {
			return err
		}
	}
	// A wallet's status is kept for the audit. Any other answer is the wallet's own text, which can repeat the player's id.
	const blankCalls = `
		UPDATE wallet_calls SET token = '', answer = CASE WHEN answer LIKE 'RS%' AND answer NOT LIKE '% %' THEN answer ELSE '' END
		FROM bulk_rows WHERE id = own_call`
	return errors.Join(tx.ExecWith(e.calls, blankCalls), tx.Exec(`DELETE FROM risk_memory WHERE subject = ?`, risk.PlayerSubject(e.player)))
}
