package people

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"strings"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/store"
)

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
	hash, err := hashPassword(ctx, password)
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
		if err := errors.Join(tx.SetPassword(staff, hash), tx.AddSignIn(staff, hashOf(token), store.Now().Add(SignInLife))); err != nil {
			return err
		}
		who, err := tx.Bearer(hashOf(token))
		return errors.Join(err, tx.Log(store.AuditEntry{Actor: who.Name, Action: "set-password", Subject: "staff " + who.Name}))
	})
}

func addFirstAdmin(tx *store.Tx, name string) (int64, error) {
	if has, err := tx.HasAdmin(); has || err != nil {
		return 0, cmp.Or[error](err, errBadInvitation)
	}
	return addStaff(tx, "the first link", name, game.RoleAdmin)
}

// Attempt is someone's try at signing in.
type Attempt struct {
	Name, Password string
	// Address is where it came from, for the audit log.
	Address string
	// FromKnownBrowser is the result of [KnowsBrowser]. A flood of strangers' attempts cannot keep such a browser out.
	FromKnownBrowser bool
}

// SignIn returns a token for a name and its password. It takes as long, and says the same, whichever of them is wrong.
func SignIn(ctx context.Context, db *store.Store, attempt Attempt) (string, error) {
	wrong := refusal.UnknownSender("wrong_password", "The name or the password is wrong.")
	staff, err := store.Get(ctx, db, func(tx *store.Tx) (store.Staff, error) { return tx.StaffNamed(asStored(attempt.Name)) })
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return "", err
	}
	var matches bool
	err = hashing.run(ctx, attempt.FromKnownBrowser, func() { matches = passwordMatches(staff.Password, attempt.Password) })
	if err != nil {
		return "", err
	}
	// A name that nobody has is not logged, since it may be a password that went into the wrong field.
	entry := store.AuditEntry{Actor: cmp.Or(staff.Name, "an unknown name"), Action: "sign-in", Detail: "from " + attempt.Address}
	if !matches {
		entry.Action = "failed-sign-in"
		return "", cmp.Or[error](db.Write(ctx, func(tx *store.Tx) error { return tx.Log(entry) }), wrong)
	}
	token := rand.Text()
	return token, db.Write(ctx, func(tx *store.Tx) error {
		// The password may have been replaced while the old one was being checked.
		if now, err := tx.StaffNamed(staff.Name); err != nil || now.Password != staff.Password {
			return cmp.Or[error](err, wrong)
		}
		return errors.Join(tx.AddSignIn(staff.ID, hashOf(token), store.Now().Add(SignInLife)), tx.Log(entry))
	})
}

// NameKey is the same for all spellings of a name that sign the same person in.
func NameKey(name string) string { return strings.ToLower(asStored(name)) }

// SignOut ends a sign-in.
func SignOut(ctx context.Context, db *store.Store, token string) error {
	return db.Write(ctx, func(tx *store.Tx) error { return tx.EndSignIn(hashOf(token)) })
}
