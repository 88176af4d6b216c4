package tokens

import (
	"context"

	"github.com/sabot-games/sabot/internal/store"
)

// Claim is a token's hash, and who held the token when it was last identified.
type Claim struct {
	Hash   []byte
	Holder Holder
}

// Outdated returns the positions of the claims that no longer hold: those whose token has expired or was revoked, and those whose holder
// has another role or group.
func Outdated(ctx context.Context, db *store.Store, claims []Claim) (invalid, changed []int, _ error) {
	err := db.Browse(ctx, func(tx *store.Tx) error {
		doubtful, err := doubtfulAmong(tx, claims)
		if err != nil {
			return err
		}
		holders, err := holdersOf(tx, claims, doubtful)
		for _, i := range doubtful {
			if holder, isValid := holders[i]; !isValid {
				invalid = append(invalid, i)
			} else if holder != claims[i].Holder {
				changed = append(changed, i)
			}
		}
		return err
	})
	return invalid, changed, err
}

// doubtfulAmong leaves out the claims of players whose token and group are as they were. They are nearly all, and no row is read for them.
func doubtfulAmong(tx *store.Tx, claims []Claim) (doubtful []int, _ error) {
	const query = `
		SELECT claim FROM bulk_rows WHERE NOT EXISTS (
			SELECT 1 FROM tokens CROSS JOIN players
			WHERE hash = asked AND (expires_at IS NULL OR expires_at > now) AND players.id = player_id AND limit_group = claimed)`
	now := store.Now().UnixMilli()
	asked := store.NewBulkRows(len(claims), "claim BIGINT, asked BYTEA, claimed TEXT, now BIGINT")
	for i, claim := range claims {
		asked.Add(int64(i), claim.Hash, claim.Holder.Group, now)
	}
	var i int
	err := tx.EachWith(asked, query, []any{&i}, func() error {
		doubtful = append(doubtful, i)
		return nil
	})
	return doubtful, err
}

// holdersOf is [HolderOf] for the claims at some positions. The result lacks the invalid ones.
func holdersOf(tx *store.Tx, claims []Claim, positions []int) (map[int]Holder, error) {
	const query = `
		SELECT claim, ` + holderFields + ` FROM bulk_rows CROSS JOIN tokens ` + withHolders + `
		WHERE hash = asked AND (expires_at IS NULL OR expires_at > now)
		UNION ALL SELECT claim, ` + keyFields + ` FROM bulk_rows CROSS JOIN operator_keys WHERE hash = asked`
	asked := store.NewBulkRows(len(positions), "claim BIGINT, asked BYTEA, now BIGINT")
	for _, i := range positions {
		asked.Add(int64(i), claims[i].Hash, store.Now().UnixMilli())
	}
	holders := map[int]Holder{}
	var i int
	var holder Holder
	err := tx.EachWith(asked, query, append([]any{&i}, holderColumns(&holder)...), func() error {
		holders[i] = holder
		return nil
	})
	return holders, err
}
