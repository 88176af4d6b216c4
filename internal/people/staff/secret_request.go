package staff

import (
	"context"
	"errors"

	"github.com/sabot-games/sabot/internal/people/tokens"
	"github.com/sabot-games/sabot/internal/store"
)

// SecretRequest asks to store an invitation or an API token that the caller has chosen. The back office's forms use it.
//
// It is idempotent. While the secret is in force, a repeat succeeds and changes nothing, so a form that is sent twice can
// show the same secret twice.
type SecretRequest struct {
	// By is the admin who asks, and Name is the member of staff whom the secret is for.
	By, Name string
	Secret   string
	// Seen is the id of the audit log's newest entry when the admin opened the form. If a later entry is about the same
	// member of staff, their secret is not replaced, and the error is [ErrChanged].
	Seen int64
}

// ErrChanged refuses a [SecretRequest] for a member of staff whose access has changed since the admin looked at it.
var ErrChanged = errors.New("their access has changed")

// AddAndInvite creates a member of staff, with the secret as their invitation.
func (r SecretRequest) AddAndInvite(ctx context.Context, db *store.Store, post Post) error {
	return r.writeOnce(ctx, db, func(tx *store.Tx) error {
		id, err := create(tx, r.By, r.Name, post)
		if err != nil {
			return err
		}
		if err := saveInvitation(tx, id, r.Secret); err != nil {
			return err
		}
		return tx.Log(store.AuditEntry{Actor: r.By, Action: "invite", Subject: logSubject(normalised(r.Name))})
	})
}

// Invite makes the secret the only invitation of a member of staff.
func (r SecretRequest) Invite(ctx context.Context, db *store.Store) error {
	return r.replace(ctx, db, "invite", saveInvitation)
}

// ReplaceToken makes the secret the only API token of a member of staff.
func (r SecretRequest) ReplaceToken(ctx context.Context, db *store.Store) error {
	return r.replace(ctx, db, "new-token", saveAPIToken)
}

func (r SecretRequest) replace(
	ctx context.Context, db *store.Store, action string, save func(tx *store.Tx, id int64, secret string) error,
) error {
	return r.writeOnce(ctx, db, func(tx *store.Tx) error {
		member, err := existingAccount(tx, r.Name)
		if err != nil {
			return err
		}
		unseen, err := tx.AuditEntriesAfter(r.Seen, logSubject(member.name))
		if err != nil {
			return err
		}
		if len(unseen) > 0 {
			return ErrChanged
		}
		if err := save(tx, member.id, r.Secret); err != nil {
			return err
		}
		return tx.Log(store.AuditEntry{Actor: r.By, Action: action, Subject: logSubject(member.name)})
	})
}

// writeOnce runs work in a transaction, unless the secret is in force already.
func (r SecretRequest) writeOnce(ctx context.Context, db *store.Store, work func(*store.Tx) error) error {
	return db.Write(ctx, func(tx *store.Tx) error {
		isRepeat, err := tokens.IsInForce(tx, r.Secret)
		if err != nil || isRepeat {
			return err
		}
		return work(tx)
	})
}
