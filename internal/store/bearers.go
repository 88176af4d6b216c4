package store

import "github.com/sabot-games/sabot/internal/core/game"

// Bearers is [Tx.Bearer] for many tokens at once. The result is keyed by hash, and lacks the tokens that are not valid.
func (tx *Tx) Bearers(tokenHashes [][]byte) (map[string]game.Sender, error) {
	asked := NewBulkRows(len(tokenHashes), "asked BYTEA, now BIGINT")
	now := Now().UnixMilli()
	for _, hash := range tokenHashes {
		asked.Add(hash, now)
	}
	const query = `
		SELECT hash, coalesce(staff.role, 'player'), coalesce(staff.id, tokens.player_id), coalesce(staff.name, '')
		FROM bulk_rows CROSS JOIN tokens LEFT JOIN staff ON staff.id = tokens.staff_id
		WHERE hash = asked AND (expires_at IS NULL OR expires_at > now)
		UNION ALL SELECT hash, 'operator', id, name FROM bulk_rows CROSS JOIN operator_keys WHERE hash = asked`
	bearers := make(map[string]game.Sender, len(tokenHashes))
	var hash []byte
	var sender game.Sender
	err := tx.EachWith(asked, query, []any{&hash, &sender.Role, &sender.ID, &sender.Name}, func() error {
		bearers[string(hash)] = sender
		return nil
	})
	return bearers, err
}
