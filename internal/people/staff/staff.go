// Package staff keeps the members of staff: their roles, API tokens, invitations, passwords and sign-ins.
//
// Every change is written to the audit log. The parameter by names the admin who makes it, or is [CommandLine].
//
// A member of staff has two kinds of row in the table tokens: one API token, which never expires, and any number of sign-ins,
// which do.
package staff

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/sabot-games/sabot/internal/base/plaintext"
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/people/tokens"
	"github.com/sabot-games/sabot/internal/store"
)

// CommandLine is the actor that the audit log shows for a change made with the sabot command.
const CommandLine = "command line"

const longestName = 40

var errBadRole = refusal.Invalid("malformed", "A role is dealer, supervisor, admin, support, risk, finance or partner.")

var errPartner = refusal.Invalid("malformed", "The role partner needs an operator, no other role has one, and neither can be changed.")

// Post is what a member of staff is taken on as.
type Post struct {
	Role game.Role
	// Operator is whom a partner works for. It is empty for every other role.
	Operator string
}

// Member is a member of staff as the back office lists them.
type Member struct {
	Name string
	Post
	HasPassword, HasToken, HasSecondFactor bool
	// InvitedUntil is when their password link expires, or zero if they have none. It can be in the past.
	InvitedUntil time.Time
}

// Access says in a few words whether the member can get in.
func (m Member) Access() string {
	switch {
	case m.HasPassword || m.HasToken:
		return "active"
	case m.InvitedUntil.IsZero():
		return "revoked"
	case m.InvitedUntil.After(store.Now()):
		return "invited"
	}
	return "link expired"
}

// Members returns all staff, sorted by name.
func Members(tx *store.Tx) ([]Member, error) {
	const query = `
		SELECT name, role, operator_id, password <> '', EXISTS (SELECT 1 FROM tokens WHERE staff_id = id AND expires_at IS NULL),
			EXISTS (SELECT 1 FROM second_factors WHERE staff_id = id AND is_confirmed = 1),
			(SELECT max(expires_at) FROM invitations WHERE staff_id = id)
		FROM staff ORDER BY lower(name)`
	return store.List(tx, query, nil, func(m *Member) []any {
		return []any{&m.Name, &m.Role, &m.Operator, &m.HasPassword, &m.HasToken, &m.HasSecondFactor, store.TimeColumn(&m.InvitedUntil)}
	})
}

// Add creates a member of staff and returns their API token.
func Add(ctx context.Context, db *store.Store, by, name string, role game.Role) (string, error) {
	return AddTo(ctx, db, by, name, Post{Role: role})
}

// AddTo is [Add] for any post, that of a partner included.
func AddTo(ctx context.Context, db *store.Store, by, name string, post Post) (string, error) {
	token := tokens.New()
	return token, db.Write(ctx, func(tx *store.Tx) error {
		id, err := create(tx, by, name, post)
		if err != nil {
			return err
		}
		return saveAPIToken(tx, id, token)
	})
}

// create stores a member of staff who has neither a token nor a password, and returns their id.
func create(tx *store.Tx, by, name string, post Post) (int64, error) {
	name, err := plaintext.Line(name, longestName)
	if err != nil {
		return 0, refusal.Invalid("bad_name", "The name %s.", err)
	}
	if err := post.check(tx); err != nil {
		return 0, err
	}
	if other, err := findAccount(tx, name); !errors.Is(err, store.ErrNotFound) {
		return 0, cmp.Or[error](err, refusal.Conflict("name_taken", "There is already a member of staff named %q.", other.name))
	}
	const query = `INSERT INTO staff (name, role, created_at) VALUES (?, ?, ?) RETURNING id`
	var id int64
	err = tx.One(query, []any{name, post.Role, store.Now().UnixMilli()}, &id)
	if err != nil {
		return 0, err
	}
	entry := store.AuditEntry{Actor: by, Action: "add-staff", Subject: logSubject(name), Detail: string(post.Role)}
	// Format 1 has no column for the operator.
	if post.Operator != "" {
		entry.Detail += " of the operator " + post.Operator
		err = tx.Exec(`UPDATE staff SET operator_id = ? WHERE id = ?`, post.Operator, id)
	}
	return id, errors.Join(err, tx.Log(entry))
}

func (p Post) check(tx *store.Tx) error {
	switch {
	case !p.Role.IsStaff():
		return errBadRole
	case (p.Role == game.RolePartner) != (p.Operator != ""):
		return errPartner
	case p.Operator == "":
		return nil
	}
	return operators.CheckExists(tx, p.Operator)
}

// ReplaceToken gives a member of staff a new API token. The old one stops working at once.
func ReplaceToken(ctx context.Context, db *store.Store, by, name string) (string, error) {
	token := tokens.New()
	entry := store.AuditEntry{Actor: by, Action: "new-token"}
	return token, change(ctx, db, name, entry, func(tx *store.Tx, id int64) error { return saveAPIToken(tx, id, token) })
}

// saveAPIToken replaces the API token of a member of staff.
func saveAPIToken(tx *store.Tx, id int64, token string) error {
	return errors.Join(
		tx.Exec(`DELETE FROM tokens WHERE staff_id = ? AND expires_at IS NULL`, id),
		tx.Exec(`INSERT INTO tokens (hash, staff_id, created_at) VALUES (?, ?, ?)`, tokens.Hash(token), id, store.Now().UnixMilli()),
	)
}

// SetRole gives a member of staff another role, which applies from their next request on.
func SetRole(ctx context.Context, db *store.Store, by, name string, role game.Role) error {
	if !role.IsStaff() {
		return errBadRole
	}
	entry := store.AuditEntry{Actor: by, Action: "set-role", Detail: string(role)}
	return change(ctx, db, name, entry, func(tx *store.Tx, id int64) error {
		var before game.Role
		if err := tx.One(`SELECT role FROM staff WHERE id = ?`, []any{id}, &before); err != nil || before.IsStudios() != role.IsStudios() {
			return cmp.Or[error](err, errPartner)
		}
		return tx.Exec(`UPDATE staff SET role = ? WHERE id = ?`, role, id)
	})
}

// Revoke deletes the API token, password, second factor, sign-ins and invitation of a member of staff. Their name stays in the records.
func Revoke(ctx context.Context, db *store.Store, by, name string) error {
	entry := store.AuditEntry{Actor: by, Action: "revoke-staff"}
	return change(ctx, db, name, entry, func(tx *store.Tx, id int64) error {
		return errors.Join(
			tx.Exec(`DELETE FROM tokens WHERE staff_id = ?`, id),
			tx.Exec(`DELETE FROM invitations WHERE staff_id = ?`, id),
			deleteFactor(tx, id),
			tx.Exec(`UPDATE staff SET password = '' WHERE id = ?`, id),
		)
	})
}

// IsRevoked reports whether a member of staff has neither a password nor a token, as after [Revoke].
func IsRevoked(ctx context.Context, db *store.Store, name string) (bool, error) {
	const query = `
		SELECT password = '' AND NOT EXISTS (SELECT 1 FROM tokens WHERE staff_id = id)
		FROM staff WHERE name = ?`
	var isRevoked bool
	err := db.Read(ctx, func(tx *store.Tx) error { return tx.One(query, []any{name}, &isRevoked) })
	return isRevoked, err
}

// HasGivenAccess reports whether an admin has made a password link or an API token for a member of staff since a time.
func HasGivenAccess(tx *store.Tx, admin, name string, since time.Time) (hasGiven bool, err error) {
	const query = `SELECT EXISTS (SELECT 1 FROM staff_log WHERE subject = ? AND actor = ? AND at > ? AND action IN ('invite', 'new-token'))`
	err = tx.One(query, []any{logSubject(name), admin, since.UnixMilli()}, &hasGiven)
	return hasGiven, err
}

// CheckNotSelf refuses an admin who wants to change their own role or revoke their own access. The back office asks this
// first, so that it cannot lose its last admin. The command line has no such limit.
func CheckNotSelf(by, name string) error {
	if nameKey(by) == nameKey(name) {
		return refusal.Forbidden("forbidden", "Only another admin can change your own role or access.")
	}
	return nil
}

// CheckExists refuses a name that no member of staff has.
func CheckExists(tx *store.Tx, name string) error {
	_, err := existingAccount(tx, name)
	return err
}

// change applies a change to the named member of staff, and logs the entry with them as its subject.
func change(ctx context.Context, db *store.Store, name string, entry store.AuditEntry, apply func(tx *store.Tx, id int64) error) error {
	return db.Write(ctx, func(tx *store.Tx) error {
		member, err := existingAccount(tx, name)
		if err != nil {
			return err
		}
		if err := apply(tx, member.id); err != nil {
			return err
		}
		entry.Subject = logSubject(member.name)
		return tx.Log(entry)
	})
}
