package audit

import (
	"encoding/json"
	"errors"
	"time"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/protection"
	"github.com/sabot-games/sabot/internal/store"
)

// A checkpoint covers only rows that never change. These checks tie the rows that do change to those. Each is one statement, and so is
// safe during play.

// checkGuards checks that each player's limits, break and blocks are those of their last recorded change.
func (a *audit) checkGuards() error {
	const query = `
		SELECT id, guard, coalesce((SELECT guard FROM protection_changes WHERE player_id = players.id ORDER BY id DESC LIMIT 1), '{}')
		FROM players ORDER BY id`
	var player ledger.PlayerID
	var stored, recorded []byte
	return a.tx.Each(query, nil, []any{&player, &stored, &recorded}, func() error {
		var inForce, due protection.Guard
		err := errors.Join(json.Unmarshal(stored, &inForce), json.Unmarshal(recorded, &due))
		if now := store.Now(); err != nil || inForce.Choices(now) != due.Choices(now) {
			a.found("player %d's protection is not what its last recorded change has made it", player)
		}
		return nil
	})
}

// checkBreaks checks that every recorded break still holds until its end. Nothing can shorten one, not even a later change.
func (a *audit) checkBreaks() error {
	const query = `
		SELECT players.id, players.guard, c.guard FROM protection_changes c CROSS JOIN players
		WHERE c.guard LIKE '%break_until%' AND players.id = player_id ORDER BY c.id`
	var player ledger.PlayerID
	var inForce, recorded protection.Guard
	return a.tx.Each(query, nil, []any{&player, store.JSONColumn(&inForce), store.JSONColumn(&recorded)}, func() error {
		if inForce.OnBreak(store.Now(), recorded.Break()) != inForce {
			a.found("player %d's break until %s has been cut short", player, recorded.BreakUntil.Format(time.RFC3339))
		}
		inForce = protection.Guard{}
		recorded = protection.Guard{}
		return nil
	})
}

// checkErasures checks that every erasure is in the audit log, and that nobody can sign in to an erased account.
func (a *audit) checkErasures() error {
	const query = `
		SELECT id FROM players WHERE erased_at IS NOT NULL AND (
			external_id IS NOT NULL OR EXISTS (SELECT 1 FROM tokens WHERE player_id = players.id)
			OR NOT EXISTS (SELECT 1 FROM staff_log WHERE subject = 'player ' || players.id AND action = 'erase'))`
	var player ledger.PlayerID
	return a.tx.Each(query, nil, []any{&player}, func() error {
		a.found("player %d is marked as erased, and no erasure explains how they are stored", player)
		return nil
	})
}

// checkLogTexts checks the texts that are kept beside the audit log against the hashes in it. Only an erasure removes one.
func (a *audit) checkLogTexts() error {
	const query = `
		SELECT staff_log.id, text_hash, coalesce(player_id, 0), coalesce(log_texts.salt, ''), coalesce(text, ''),
			line IS NULL AND EXISTS (SELECT 1 FROM players WHERE erased_at IS NOT NULL AND players.id = ` + playerOfTextHash + `)
		FROM staff_log LEFT JOIN log_texts ON line = staff_log.id WHERE text_hash <> '' ORDER BY staff_log.id`
	var line int64
	var player ledger.PlayerID
	var hash, salt, text string
	var isErased bool
	return a.tx.Each(query, nil, []any{&line, &hash, &player, &salt, &text, &isErased}, func() error {
		if !isErased && hash != store.LogTextHash(player, salt, text) {
			a.found("the audit log (log_texts): the text of line %d was changed or removed", line)
		}
		return nil
	})
}

// playerOfTextHash is the SQL for the number that a [store.LogTextHash] starts with. A space and 64 digits follow it.
const playerOfTextHash = `CAST(substr(text_hash, 1, length(text_hash) - 65) AS BIGINT)`
