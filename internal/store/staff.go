package store

import (
	"errors"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
)

// ErrNameTaken is the answer to a second member of staff with one name.
var ErrNameTaken = errors.New("the name is taken")

// Staff is a member of staff.
type Staff struct {
	game.Sender

	// Password is its hash, or empty.
	Password string
}

// AddStaff stores a member of staff, who has neither a token nor a password yet.
func (tx *Tx) AddStaff(name string, role game.Role) (id int64, err error) {
	const query = `INSERT INTO staff (name, role, created_at) VALUES (?, ?, ?) ON CONFLICT DO NOTHING RETURNING id`
	if err = tx.One(query, []any{name, role, Now().UnixMilli()}, &id); errors.Is(err, ErrNotFound) {
		err = ErrNameTaken
	}
	return id, err
}

// StaffNamed returns a member of staff, whatever the case of the name's Latin letters.
func (tx *Tx) StaffNamed(name string) (s Staff, err error) {
	const query = `SELECT id, name, role, password FROM staff WHERE lower(name) = ?`
	err = tx.One(query, []any{lower(name)}, &s.ID, &s.Name, &s.Role, &s.Password)
	return s, err
}

// Member is a member of staff as the back office lists them.
type Member struct {
	Name                  string
	Role                  game.Role
	HasPassword, HasToken bool
}

// Members returns all staff, by name.
func (tx *Tx) Members() ([]Member, error) {
	const query = `
		SELECT name, role, password <> '', EXISTS (SELECT 1 FROM tokens WHERE staff_id = id AND expires_at IS NULL)
		FROM staff ORDER BY lower(name)`
	return List(tx, query, nil, func(m *Member) []any { return []any{&m.Name, &m.Role, &m.HasPassword, &m.HasToken} })
}

// SetRole gives a member of staff another role.
func (tx *Tx) SetRole(staff int64, role game.Role) error {
	return tx.Exec(`UPDATE staff SET role = ? WHERE id = ?`, role, staff)
}

// HasAdmin reports whether there is an admin.
func (tx *Tx) HasAdmin() (has bool, err error) {
	err = tx.One(`SELECT EXISTS (SELECT 1 FROM staff WHERE role = ?)`, []any{game.RoleAdmin}, &has)
	return has, err
}

// SetStaffToken makes the token with that hash the only API token of a member of staff.
func (tx *Tx) SetStaffToken(staff int64, tokenHash []byte) error {
	if err := tx.Exec(`DELETE FROM tokens WHERE staff_id = ? AND expires_at IS NULL`, staff); err != nil {
		return err
	}
	return tx.Exec(`INSERT INTO tokens (hash, staff_id, created_at) VALUES (?, ?, ?)`, tokenHash, staff, Now().UnixMilli())
}

// SetPassword stores a password's hash, and ends the sign-ins that were made with the old one.
func (tx *Tx) SetPassword(staff int64, hash string) error {
	if err := tx.Exec(`DELETE FROM tokens WHERE staff_id = ? AND expires_at IS NOT NULL`, staff); err != nil {
		return err
	}
	return tx.Exec(`UPDATE staff SET password = ? WHERE id = ?`, hash, staff)
}

// Revoke leaves a member of staff without any way in.
func (tx *Tx) Revoke(staff int64) error {
	return errors.Join(
		tx.Exec(`DELETE FROM tokens WHERE staff_id = ?`, staff),
		tx.Exec(`DELETE FROM invitations WHERE staff_id = ?`, staff),
		tx.SetPassword(staff, ""),
	)
}

// AddSignIn stores a token that lasts until then, and forgets the same person's that have run out.
func (tx *Tx) AddSignIn(staff int64, tokenHash []byte, until time.Time) error {
	now := Now().UnixMilli()
	if err := tx.Exec(`DELETE FROM tokens WHERE staff_id = ? AND expires_at <= ?`, staff, now); err != nil {
		return err
	}
	return tx.Exec(`INSERT INTO tokens (hash, staff_id, created_at, expires_at) VALUES (?, ?, ?, ?)`, tokenHash, staff, now, until.UnixMilli())
}

// EndSignIn ends a sign-in. It does nothing to an API token.
func (tx *Tx) EndSignIn(tokenHash []byte) error {
	return tx.Exec(`DELETE FROM tokens WHERE hash = ? AND expires_at IS NOT NULL`, tokenHash)
}

// Invite replaces the invitation of a member of staff or, with 0, that which makes the first admin.
func (tx *Tx) Invite(staff int64, tokenHash []byte, until time.Time) error {
	if err := tx.Exec(`DELETE FROM invitations WHERE coalesce(staff_id, 0) = ?`, staff); err != nil {
		return err
	}
	return tx.Exec(`INSERT INTO invitations VALUES (?, nullif(CAST(? AS BIGINT), 0), ?)`, tokenHash, staff, until.UnixMilli())
}

// TakeInvitation uses an invitation up, and returns whom it is for.
func (tx *Tx) TakeInvitation(tokenHash []byte) (staff int64, err error) {
	const query = `DELETE FROM invitations WHERE hash = ? AND expires_at > ? RETURNING coalesce(staff_id, 0)`
	err = tx.One(query, []any{tokenHash, Now().UnixMilli()}, &staff)
	return staff, err
}
