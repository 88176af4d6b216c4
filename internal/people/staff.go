package people

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/sabot-games/sabot/internal/game"
	"github.com/sabot-games/sabot/internal/plaintext"
	"github.com/sabot-games/sabot/internal/refusal"
	"github.com/sabot-games/sabot/internal/store"
)

const (
	longestStaffName = 40
	// SignInLife is longer than a shift, so that no dealer is signed out at the table.
	SignInLife     = 16 * time.Hour
	invitationLife = 7 * 24 * time.Hour
)

// AddStaff makes a member of staff and returns their API token.
func AddStaff(ctx context.Context, db *store.Store, name string, role game.Role) (string, error) {
	name, err := plaintext.Line(name, longestStaffName)
	if err != nil {
		return "", fmt.Errorf("the name %w", err)
	}
	token := rand.Text()
	err = db.Write(ctx, func(tx *store.Tx) error {
		id, err := tx.AddStaff(name, role)
		if err != nil {
			return err
		}
		return tx.SetStaffToken(id, hashOf(token))
	})
	if errors.Is(err, store.ErrNameTaken) {
		return "", fmt.Errorf("there is already a member of staff named %q (`sabot staff token` replaces their token)", name)
	}
	return token, err
}

// ReplaceStaffToken gives a member of staff a new API token, and ends the old one.
func ReplaceStaffToken(ctx context.Context, db *store.Store, name string) (string, error) {
	return giveToken(ctx, db, name, (*store.Tx).SetStaffToken)
}

// Invite returns a token with which a member of staff can choose a password, once.
func Invite(ctx context.Context, db *store.Store, name string) (string, error) {
	return giveToken(ctx, db, name, invite)
}

// Revoke ends a member of staff's API token, password, sign-ins and invitation. Their name stays on what they did.
func Revoke(ctx context.Context, db *store.Store, name string) error {
	return changeStaff(ctx, db, name, (*store.Tx).Revoke)
}

func invite(tx *store.Tx, staff int64, hash []byte) error {
	return tx.Invite(staff, hash, store.Now().Add(invitationLife))
}

func giveToken(ctx context.Context, db *store.Store, name string, keep func(*store.Tx, int64, []byte) error) (string, error) {
	token := rand.Text()
	return token, changeStaff(ctx, db, name, func(tx *store.Tx, staff int64) error { return keep(tx, staff, hashOf(token)) })
}

func changeStaff(ctx context.Context, db *store.Store, name string, change func(tx *store.Tx, staff int64) error) error {
	err := db.Write(ctx, func(tx *store.Tx) error {
		staff, err := tx.StaffNamed(asStored(name))
		if err != nil {
			return err
		}
		return change(tx, staff.ID)
	})
	if errors.Is(err, store.ErrNotFound) {
		return fmt.Errorf("there is no member of staff named %q", name)
	}
	return err
}

// asStored returns a name as it was stored, or one that nobody has.
func asStored(name string) string {
	line, _ := plaintext.Line(name, longestStaffName)
	return line
}

// InviteFirstAdmin returns a token that makes an admin, in place of any earlier one, or "" if there is an admin.
func InviteFirstAdmin(ctx context.Context, db *store.Store) (token string, err error) {
	err = db.Write(ctx, func(tx *store.Tx) error {
		if has, err := tx.HasAdmin(); has || err != nil {
			return err
		}
		token = rand.Text()
		return invite(tx, 0, hashOf(token))
	})
	return token, err
}

var errBadInvitation = refusal.Forbidden("bad_invitation", "This link has been used or replaced, or is older than a week.")

// Accept uses an invitation to set a password, and returns the token of a sign-in. Only the first admin gives a name.
func Accept(ctx context.Context, db *store.Store, invitation, name, password string) (string, error) {
	hash, err := hashPassword(password)
	if err != nil {
		return "", err
	}
	token := rand.Text()
	return token, db.Write(ctx, func(tx *store.Tx) error {
		staff, err := tx.TakeInvitation(hashOf(invitation))
		if errors.Is(err, store.ErrNotFound) {
			return errBadInvitation
		}
		if err == nil && staff == 0 {
			staff, err = addFirstAdmin(tx, name)
		}
		if err != nil {
			return err
		}
		return errors.Join(tx.SetPassword(staff, hash), tx.AddSignIn(staff, hashOf(token), store.Now().Add(SignInLife)))
	})
}

func addFirstAdmin(tx *store.Tx, name string) (int64, error) {
	if has, err := tx.HasAdmin(); has || err != nil {
		return 0, cmp.Or[error](err, errBadInvitation)
	}
	name, err := plaintext.Line(name, longestStaffName)
	if err != nil {
		return 0, refusal.Invalid("bad_name", "The name %s.", err)
	}
	id, err := tx.AddStaff(name, game.RoleAdmin)
	if errors.Is(err, store.ErrNameTaken) {
		err = refusal.Conflict("name_taken", "Another member of staff has that name.")
	}
	return id, err
}

// SignIn returns a token for a name and its password. It takes as long, and says the same, whichever of them is wrong.
func SignIn(ctx context.Context, db *store.Store, name, password string) (string, error) {
	wrong := refusal.UnknownSender("wrong_password", "The name or the password is wrong.")
	staff, err := store.Get(ctx, db, func(tx *store.Tx) (store.Staff, error) { return tx.StaffNamed(asStored(name)) })
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return "", err
	}
	if !passwordMatches(staff.Password, password) {
		return "", wrong
	}
	token := rand.Text()
	return token, db.Write(ctx, func(tx *store.Tx) error {
		// The password may have been replaced while the old one was being checked.
		if now, err := tx.StaffNamed(staff.Name); err != nil || now.Password != staff.Password {
			return cmp.Or[error](err, wrong)
		}
		return tx.AddSignIn(staff.ID, hashOf(token), store.Now().Add(SignInLife))
	})
}

// NameKey is the same for all spellings of a name that sign the same person in.
func NameKey(name string) string { return strings.ToLower(asStored(name)) }

// SignOut ends a sign-in.
func SignOut(ctx context.Context, db *store.Store, token string) error {
	return db.Write(ctx, func(tx *store.Tx) error { return tx.EndSignIn(hashOf(token)) })
}
