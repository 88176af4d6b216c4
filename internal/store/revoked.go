package store

// IsRevoked reports whether the named member of staff has neither a password nor a token, as after [Tx.Revoke].
func (tx *Tx) IsRevoked(name string) (revoked bool, err error) {
	const query = `
		SELECT password = '' AND NOT EXISTS (SELECT 1 FROM tokens WHERE staff_id = id)
		FROM staff WHERE lower(name) = ?`
	err = tx.One(query, []any{lower(name)}, &revoked)
	return revoked, err
}
