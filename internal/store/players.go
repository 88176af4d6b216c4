package store

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/protection"
	"github.com/sabot-games/sabot/money"
)

// DefaultOperator is the operator that every installation has. The guests are its players, and so are all who came before there
// were other operators.
const DefaultOperator = "default"

// Home is where a player belongs. Only the group can change.
type Home struct {
	Operator string
	Currency ledger.Currency
	// Group names the operator's limits that hold for the player. It is empty for the standard ones.
	Group string
}

// Player is what is stored about a player, apart from their accounts and their history.
type Player struct {
	ID       ledger.PlayerID
	Nickname string
	Home
	// ExternalID is the operator's id for the player. It is empty for a guest.
	ExternalID string
	CreatedAt  time.Time
	// ErasedAt is when all that names the player was removed, or zero. They have no ExternalID from then on.
	ErasedAt time.Time
	Muted    bool
	// PaidIn is all that the player was given or has deposited, less withdrawals.
	PaidIn money.Amount
	Guard  protection.Guard
}

const (
	playerFields = `id, nickname, coalesce(external_id, ''), created_at, muted, paid_in, guard,
		session_start, session_net, last_stake, reminded, operator_id, currency, limit_group, erased_at`
	selectPlayers = `SELECT ` + playerFields + ` FROM players `
)

func playerColumns(p *Player) []any {
	s := &p.Guard.Session
	return []any{
		&p.ID, &p.Nickname, &p.ExternalID, TimeColumn(&p.CreatedAt), &p.Muted, &p.PaidIn, JSONColumn(&p.Guard),
		TimeColumn(&s.Start), &s.NetAtStart, TimeColumn(&s.LastStake), TimeColumn(&s.Reminded),
		&p.Operator, TextColumn(&p.Currency), &p.Group, TimeColumn(&p.ErasedAt),
	}
}

// Player returns the player with that number.
func (tx *Tx) Player(id ledger.PlayerID) (p Player, err error) {
	err = tx.One(selectPlayers+`WHERE id = ?`, []any{id}, playerColumns(&p)...)
	return p, err
}

// ErrUnknownPlayer returns the refusal for a number that no player has.
func ErrUnknownPlayer(id ledger.PlayerID) error {
	return refusal.NotFound("unknown_player", "There is no player %d.", id)
}

// Funds is a player together with their two accounts.
type Funds struct {
	Player
	Balance ledger.Balance
	// Debt is what they owe. It is positive or 0.
	Debt money.Amount
}

// FundsOf reads a player and their accounts in one statement, without locking them.
func (tx *Tx) FundsOf(id ledger.PlayerID) (f Funds, err error) {
	const query = `
		SELECT ` + playerFields + `,
			coalesce(amount, 0), coalesce(changes, 0), coalesce(result, 0), chips IS NOT NULL, coalesce(chips, 0),
			coalesce((SELECT -balance FROM accounts WHERE name = ?3), 0)
		FROM players LEFT JOIN (
			SELECT coalesce(known, balance) AS amount, version AS changes, net AS result, undebited AS chips FROM accounts WHERE name = ?2
		) AS account ON true WHERE id = ?1`
	b := &f.Balance
	columns := append(playerColumns(&f.Player), &b.Amount, &b.Version, &b.Net, &b.HasWallet, &b.Undebited, &f.Debt)
	err = tx.One(query, []any{id, ledger.Player(id).String(), ledger.Debt(id).String()}, columns...)
	b.Currency = f.Currency
	return f, err
}

// Players returns the players with these numbers. A number that nobody has is missing from the result.
func (tx *Tx) Players(ids []ledger.PlayerID) (map[ledger.PlayerID]Player, error) {
	asked := NewBulkRows(len(ids), "player BIGINT")
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		asked.Add(int64(id))
	}
	players := make(map[ledger.PlayerID]Player, len(ids))
	var p Player
	err := tx.EachWith(asked, `SELECT `+playerFields+` FROM bulk_rows CROSS JOIN players WHERE id = player`, playerColumns(&p), func() error {
		players[p.ID] = p
		p = Player{}
		return nil
	})
	return players, err
}

// SaveGuard writes the guard of a player whose account the transaction has locked.
func (tx *Tx) SaveGuard(p Player) error { return tx.saveGuards(map[ledger.PlayerID]Player{p.ID: p}) }

func (tx *Tx) saveGuards(players map[ledger.PlayerID]Player) error {
	rows := NewBulkRows(len(players), "player BIGINT, changed TEXT, began BIGINT, net BIGINT, staked BIGINT, told BIGINT")
	for id, p := range players {
		guard, err := json.Marshal(p.Guard)
		if err != nil {
			return err
		}
		s := p.Guard.Session
		rows.Add(int64(id), string(guard), OrNull(s.Start), int64(s.NetAtStart), OrNull(s.LastStake), OrNull(s.Reminded))
	}
	return tx.ExecWith(rows, `
		UPDATE players SET guard = changed, session_start = began, session_net = net, last_stake = staked, reminded = told
		FROM bulk_rows WHERE id = player`)
}

// IdentityOf returns what a checkpoint covers in place of the operator's id for a player. An erasure deletes the id, and stores this hash
// in place of the salt. So checkpoints still agree, and without the salt nobody can try ids against the hash.
func IdentityOf(salt, externalID string, isErased bool) string {
	if isErased && externalID == "" {
		return salt
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(salt+" "+externalID)))
}

// NameOf returns a player's nickname, or the name of a member of staff.
func (tx *Tx) NameOf(sender game.Sender) (name string, err error) {
	player, isPlayer := sender.Player()
	if !isPlayer {
		return sender.Name, nil
	}
	err = tx.One(`SELECT nickname FROM players WHERE id = ?`, []any{player}, &name)
	return name, err
}
