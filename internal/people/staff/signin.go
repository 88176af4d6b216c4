package staff

import (
	"cmp"
	"context"
	"crypto/subtle"
	"encoding/hex"
	"errors"
	"slices"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/people/tokens"
	"github.com/sabot-games/sabot/internal/store"
)

// SessionLife is how long a sign-in lasts. It is longer than a shift, so that no dealer is signed out at the table.
const SessionLife = 16 * time.Hour

// Session is a successful sign-in.
type Session struct {
	Member game.Sender
	Token  string
	// BrowserMark is a secret for the browser to keep after the session has ended. The [Gate] recognises it by that.
	BrowserMark string
	// RecoveryCodes is set if the sign-in has confirmed a new second factor. They cannot be looked up later.
	RecoveryCodes []string
}

// Attempt is an attempt to sign in.
type Attempt struct {
	Name, Password string
	// Code is from an authenticator app, or is a recovery code. It is empty for someone who has no second factor.
	Code string
	// Address is the network that the attempt came from, for the audit log.
	Address string
	// BrowserMarks has the [Session.BrowserMark] of each person who has signed in with the same browser before.
	BrowserMarks []string
}

var errWrongPassword = refusal.UnknownSender("wrong_password", "The name or the password is wrong.")

// withPassword checks an attempt's password, and then calls work in a transaction. An attempt from a known browser is hashed
// even if the queue is full.
func withPassword(ctx context.Context, db *store.Store, attempt Attempt, fromKnownBrowser bool, work func(*store.Tx, account) error) error {
	member, err := store.Get(ctx, db, func(tx *store.Tx) (account, error) { return findAccount(tx, attempt.Name) })
	if store.IgnoreNotFound(err) != nil {
		return err
	}
	var matches bool
	err = hashing.run(ctx, fromKnownBrowser, func() { matches = passwordMatches(member.passwordHash, attempt.Password) })
	if err != nil {
		return err
	}
	if !matches {
		// An unknown name is not logged, because it may be a password that was typed into the wrong field.
		entry := store.AuditEntry{Actor: cmp.Or(member.name, "an unknown name"), Action: "failed-sign-in", Detail: "from " + attempt.Address}
		return cmp.Or[error](db.Write(ctx, func(tx *store.Tx) error { return tx.Log(entry) }), errWrongPassword)
	}
	return db.Write(ctx, func(tx *store.Tx) error {
		// The password may have been replaced while the old one was being checked.
		current, err := findAccount(tx, member.name)
		if err != nil {
			return err
		}
		if current.passwordHash != member.passwordHash {
			return errWrongPassword
		}
		return work(tx, member)
	})
}

// logSignIn starts the session of someone who has passed every check.
func logSignIn(tx *store.Tx, member account, attempt Attempt) (Session, error) {
	session, err := startSession(tx, member.id, member.passwordHash)
	if err != nil {
		return Session{}, err
	}
	return session, tx.Log(store.AuditEntry{Actor: member.name, Action: "sign-in", Detail: "from " + attempt.Address})
}

// startSession stores a new sign-in, and deletes the member's expired ones.
func startSession(tx *store.Tx, id int64, passwordHash string) (Session, error) {
	const insert = `INSERT INTO tokens (hash, staff_id, created_at, expires_at) VALUES (?, ?, ?, ?)`
	token := tokens.New()
	now := store.Now()
	err := errors.Join(
		tx.Exec(`DELETE FROM tokens WHERE staff_id = ? AND expires_at <= ?`, id, now.UnixMilli()),
		tx.Exec(insert, tokens.Hash(token), id, now.UnixMilli(), now.Add(SessionLife).UnixMilli()),
	)
	if err != nil {
		return Session{}, err
	}
	member, err := tokens.HolderOf(tx, token)
	return Session{Member: member.Sender, Token: token, BrowserMark: browserMark(passwordHash)}, err
}

// SignOut ends the session with that token. It leaves an API token alone.
func SignOut(ctx context.Context, db *store.Store, token string) error {
	return db.Write(ctx, func(tx *store.Tx) error {
		return tx.Exec(`DELETE FROM tokens WHERE hash = ? AND expires_at IS NOT NULL`, tokens.Hash(token))
	})
}

// endSignIns ends all sessions of a member of staff. It leaves their API token alone.
func endSignIns(tx *store.Tx, id int64) error {
	return tx.Exec(`DELETE FROM tokens WHERE staff_id = ? AND expires_at IS NOT NULL`, id)
}

// knowsBrowser reports whether a browser has signed in under that name before, with the password that is still current.
func knowsBrowser(ctx context.Context, db *store.Store, name string, marks []string) (bool, error) {
	member, err := store.Get(ctx, db, func(tx *store.Tx) (account, error) { return findAccount(tx, name) })
	if err != nil || member.passwordHash == "" {
		return false, store.IgnoreNotFound(err)
	}
	expected := []byte(browserMark(member.passwordHash))
	isExpected := func(mark string) bool { return subtle.ConstantTimeCompare([]byte(mark), expected) == 1 }
	return slices.ContainsFunc(marks, isExpected), nil
}

// browserMark is derived from the password's salted hash, so it needs no storage, and a new password makes it invalid.
func browserMark(passwordHash string) string {
	return hex.EncodeToString(tokens.Hash("browser " + passwordHash))
}
