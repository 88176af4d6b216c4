package people

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/sabot-games/sabot/internal/base/plaintext"
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/store"
)

const (
	longestStaffName = 40
	// SignInLife is longer than a shift, so that no dealer is signed out at the table.
	SignInLife     = 16 * time.Hour
	invitationLife = 7 * 24 * time.Hour
)

// The paths of the links that a token ends. It is in the fragment, which reaches no server's log.
const (
	InvitationPath = "/staff#invitation="
	FirstAdminPath = "/staff#admin="
)

// CommandLine stands in the audit log for whoever has the data folder.
const CommandLine = "command line"

// AddStaff makes a member of staff and returns their API token. Like the functions below, it logs by whom.
func AddStaff(ctx context.Context, db *store.Store, by, name string, role game.Role) (string, error) {
	token := rand.Text()
	return token, db.Write(ctx, func(tx *store.Tx) error {
		id, err := addStaff(tx, by, name, role)
		if err != nil {
			return err
		}
		return tx.SetStaffToken(id, hashOf(token))
	})
}

func addStaff(tx *store.Tx, by, name string, role game.Role) (int64, error) {
	name, err := plaintext.Line(name, longestStaffName)
	if err != nil {
		return 0, refusal.Invalid("bad_name", "The name %s.", err)
	} else if !role.Covers(game.RoleDealer) {
		return 0, errBadRole
	}
	id, err := tx.AddStaff(name, role)
	if errors.Is(err, store.ErrNameTaken) {
		return 0, refusal.Conflict("name_taken", "There is already a member of staff named %q.", name)
	}
	return id, errors.Join(err, tx.Log(store.AuditEntry{Actor: by, Action: "add-staff", Subject: "staff " + name, Detail: string(role)}))
}

var errBadRole = refusal.Invalid("malformed", "A role is dealer, supervisor or admin.")

// ReplaceStaffToken gives a member of staff a new API token, and ends the old one.
func ReplaceStaffToken(ctx context.Context, db *store.Store, by, name string) (string, error) {
	token := rand.Text()
	return token, changeStaff(ctx, db, store.AuditEntry{Actor: by, Action: "new-token"}, name, func(tx *store.Tx, staff int64) error {
		return tx.SetStaffToken(staff, hashOf(token))
	})
}

// Invite returns a token with which a member of staff can choose a password, once.
func Invite(ctx context.Context, db *store.Store, by, name string) (string, error) {
	token := rand.Text()
	return token, changeStaff(ctx, db, store.AuditEntry{Actor: by, Action: "invite"}, name, func(tx *store.Tx, staff int64) error {
		return invite(tx, staff, hashOf(token))
	})
}

// Revoke ends a member of staff's API token, password, sign-ins and invitation. Their name stays on what they did.
func Revoke(ctx context.Context, db *store.Store, by, name string) error {
	return changeStaff(ctx, db, store.AuditEntry{Actor: by, Action: "revoke-staff"}, name, (*store.Tx).Revoke)
}

// SetRole gives a member of staff another role, from their next request on.
func SetRole(ctx context.Context, db *store.Store, by, name string, role game.Role) error {
	if !role.Covers(game.RoleDealer) {
		return errBadRole
	}
	entry := store.AuditEntry{Actor: by, Action: "set-role", Detail: string(role)}
	return changeStaff(ctx, db, entry, name, func(tx *store.Tx, staff int64) error {
		return tx.SetRole(staff, role)
	})
}

func invite(tx *store.Tx, staff int64, hash []byte) error {
	return tx.Invite(staff, hash, store.Now().Add(invitationLife))
}

func changeStaff(
	ctx context.Context, db *store.Store, entry store.AuditEntry, name string, change func(tx *store.Tx, staff int64) error,
) error {
	return db.Write(ctx, func(tx *store.Tx) error {
		staff, err := tx.StaffNamed(asStored(name))
		if errors.Is(err, store.ErrNotFound) {
			return refusal.NotFound("unknown_name", "There is no member of staff named %.60q.", name)
		} else if err != nil {
			return err
		}
		entry.Subject = "staff " + staff.Name
		return errors.Join(change(tx, staff.ID), tx.Log(entry))
	})
}

// asStored returns a name as it was stored, or one that nobody has.
func asStored(name string) string {
	line, _ := plaintext.Line(name, longestStaffName)
	return line
}
