package history

import (
	"time"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/store"
)

// Session is a stretch of requests from one player at one address.
type Session struct {
	Address   string    `json:"address"`
	StartedAt time.Time `json:"started_at"`
	LastAt    time.Time `json:"last_at"`
}

// Sessions returns a player's latest recorded sessions, newest first.
func Sessions(tx *store.Tx, player ledger.PlayerID, limit int) ([]Session, error) {
	const query = `SELECT address, started_at, last_at FROM sessions WHERE player_id = ? ORDER BY started_at DESC LIMIT ?`
	return store.List(tx, query, []any{player, limit}, func(s *Session) []any {
		return []any{&s.Address, store.TimeColumn(&s.StartedAt), store.TimeColumn(&s.LastAt)}
	})
}
