package staff

import (
	"context"
	"errors"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/people/tokens"
	"github.com/sabot-games/sabot/internal/store"
)

// An invitation's link is the server's address, one of these paths, and the token. Browsers do not send a fragment, so the
// token reaches no server's log.
const (
	InvitationPath = "/staff#invitation="
	FirstAdminPath = "/staff#admin="
)

const invitationLife = 7 * 24 * time.Hour

// firstAdmin takes the place of a member's id in the invitation that creates the first admin. It is stored as null.
const firstAdmin int64 = 0

var errBadInvitation = refusal.Forbidden("bad_invitation", "This link has been used or replaced, or is older than a week.")

// Invite returns a token with which a member of staff can choose a password, once. It replaces their earlier invitation.
func Invite(ctx context.Context, db *store.Store, by, name string) (string, error) {
	token := tokens.New()
	entry := store.AuditEntry{Actor: by, Action: "invite"}
	return token, change(ctx, db, name, entry, func(tx *store.Tx, id int64) error { return saveInvitation(tx, id, token) })
}

// InviteFirstAdmin returns a token that creates an admin, and replaces any earlier such token. If there is an admin already,
// it returns "".
func InviteFirstAdmin(ctx context.Context, db *store.Store) (token string, err error) {
	err = db.Write(ctx, func(tx *store.Tx) error {
		exists, err := adminExists(tx)
		if err != nil || exists {
			return err
		}
		token = tokens.New()
		return saveInvitation(tx, firstAdmin, token)
	})
	return token, err
}

// Acceptance is the answer to an invitation.
type Acceptance struct {
	Invitation, Password string
	// Name is used only for the first admin. Everyone else was given a name with their invitation.
	Name string
}

// accept is [Gate.Accept] without the rate limit.
func accept(ctx context.Context, db *store.Store, acceptance Acceptance, requiresFactor bool) (Session, error) {
	passwordHash, err := hashPassword(ctx, acceptance.Password)
	if err != nil {
		return Session{}, err
	}
	var session Session
	err = db.Write(ctx, func(tx *store.Tx) error {
		id, err := takeInvitation(tx, acceptance.Invitation)
		if err == nil && id == firstAdmin {
			id, err = createFirstAdmin(tx, acceptance.Name)
		}
		if err != nil {
			return err
		}
		if err := savePassword(tx, id, passwordHash); err != nil {
			return err
		}
		session, err = startSessionByLink(tx, id, passwordHash, requiresFactor)
		if err != nil {
			return err
		}
		name := session.Member.Name
		return tx.Log(store.AuditEntry{Actor: name, Action: "set-password", Subject: logSubject(name)})
	})
	return session, err
}

func startSessionByLink(tx *store.Tx, id int64, passwordHash string, requiresFactor bool) (Session, error) {
	f, factorErr := factorOf(tx, id)
	session, err := startSession(tx, id, passwordHash)
	if err := errors.Join(factorErr, err); err != nil || !requiresFactor && !f.isConfirmed {
		return session, err
	}
	return Session{Member: session.Member}, endSignIns(tx, id)
}

func createFirstAdmin(tx *store.Tx, name string) (int64, error) {
	exists, err := adminExists(tx)
	if err != nil {
		return 0, err
	}
	if exists {
		return 0, errBadInvitation
	}
	return create(tx, "the first link", name, Post{Role: game.RoleAdmin})
}

func adminExists(tx *store.Tx) (bool, error) {
	var exists bool
	err := tx.One(`SELECT EXISTS (SELECT 1 FROM staff WHERE role = ?)`, []any{game.RoleAdmin}, &exists)
	return exists, err
}

// saveInvitation replaces the invitation of a member of staff, or that of [firstAdmin].
func saveInvitation(tx *store.Tx, id int64, token string) error {
	const insert = `INSERT INTO invitations (hash, staff_id, expires_at) VALUES (?, nullif(CAST(? AS BIGINT), 0), ?)`
	return errors.Join(
		tx.Exec(`DELETE FROM invitations WHERE coalesce(staff_id, 0) = ?`, id),
		tx.Exec(insert, tokens.Hash(token), id, store.Now().Add(invitationLife).UnixMilli()),
	)
}

// takeInvitation deletes an invitation, and returns the id of the member of staff whom it was for, or [firstAdmin].
func takeInvitation(tx *store.Tx, token string) (int64, error) {
	const query = `DELETE FROM invitations WHERE hash = ? AND expires_at > ? RETURNING coalesce(staff_id, 0)`
	var id int64
	err := tx.One(query, []any{tokens.Hash(token), store.Now().UnixMilli()}, &id)
	if errors.Is(err, store.ErrNotFound) {
		return 0, errBadInvitation
	}
	return id, err
}
