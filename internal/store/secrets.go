package store

// HasSecret reports whether the token, invitation or operator's key with that hash is stored, and so not yet used or replaced.
func (tx *Tx) HasSecret(hash []byte) (has bool, err error) {
	const query = `
		SELECT EXISTS (SELECT 1 FROM tokens WHERE hash = ?1) OR EXISTS (SELECT 1 FROM operator_keys WHERE hash = ?1)
			OR EXISTS (SELECT 1 FROM invitations WHERE hash = ?1 AND expires_at > ?2)`
	err = tx.One(query, []any{hash, Now().UnixMilli()}, &has)
	return has, err
}
