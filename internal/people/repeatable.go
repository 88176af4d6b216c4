package people

import (
	"context"
	"errors"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/store"
)

// Issue is a request to store a secret that the caller has chosen: an invitation, an API token or an operator's key.
//
// It can be sent twice. While the secret is in force, a repeat succeeds and changes nothing, so the caller can show the
// same secret again.
type Issue struct {
	// By is the admin who asks, and Name is the member of staff or the key.
	By, Name string
	Secret   string
	// Seen is the audit log's last line when the admin asked. If a later line is about the same member of staff, their
	// secret is not replaced, and the error is [ErrChanged].
	Seen int64
}

// ErrChanged is the answer to an [Issue] for a member of staff whose access has changed since the admin looked at it.
var ErrChanged = errors.New("their access has changed")

// errRepeat rolls back the transaction of a request that has been carried out before.
var errRepeat = errors.New("the secret is stored already")

// AddAndInvite adds a member of staff, with the secret as their invitation.
func (i Issue) AddAndInvite(ctx context.Context, db *store.Store, role game.Role) error {
	return ignoreRepeat(db.Write(ctx, func(tx *store.Tx) error {
		if err := i.checkIsNew(tx); err != nil {
			return err
		}
		staff, err := addStaff(tx, i.By, i.Name, role)
		if err != nil {
			return err
		}
		entry := store.AuditEntry{Actor: i.By, Action: "invite", Subject: "staff " + asStored(i.Name)}
		return errors.Join(invite(tx, staff, hashOf(i.Secret)), tx.Log(entry))
	}))
}

// Invite makes the secret the only invitation of a member of staff.
func (i Issue) Invite(ctx context.Context, db *store.Store) error {
	return i.replace(ctx, db, "invite", invite)
}

// ReplaceToken makes the secret the only API token of a member of staff.
func (i Issue) ReplaceToken(ctx context.Context, db *store.Store) error {
	return i.replace(ctx, db, "new-token", (*store.Tx).SetStaffToken)
}

// AddKey makes the secret a key to the operator's API.
func (i Issue) AddKey(ctx context.Context, db *store.Store) error {
	return ignoreRepeat(db.Write(ctx, func(tx *store.Tx) error {
		if err := i.checkIsNew(tx); err != nil {
			return err
		}
		return addKey(tx, i.By, i.Name, i.Secret)
	}))
}

func (i Issue) replace(ctx context.Context, db *store.Store, action string, save func(*store.Tx, int64, []byte) error) error {
	return ignoreRepeat(changeStaff(ctx, db, store.AuditEntry{Actor: i.By, Action: action}, i.Name, func(tx *store.Tx, staff int64) error {
		if err := i.checkIsNew(tx); err != nil {
			return err
		}
		member, err := tx.StaffNamed(asStored(i.Name))
		if err != nil {
			return err
		}
		later, err := tx.AuditEntriesAfter(i.Seen, "staff "+member.Name)
		if err != nil {
			return err
		}
		if len(later) > 0 {
			return ErrChanged
		}
		return save(tx, staff, hashOf(i.Secret))
	}))
}

func (i Issue) checkIsNew(tx *store.Tx) error {
	stored, err := tx.HasSecret(hashOf(i.Secret))
	if err == nil && stored {
		return errRepeat
	}
	return err
}

func ignoreRepeat(err error) error {
	if errors.Is(err, errRepeat) {
		return nil
	}
	return err
}
