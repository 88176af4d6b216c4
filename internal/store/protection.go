package store

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/sabot-games/sabot/internal/core/protection"
)

// NoteProtection adds a player's guard, which has just been changed, to the list of such changes. The side is "player", "operator"
// or "studio".
func (tx *Tx) NoteProtection(changed Player, side string, at time.Time) error {
	const query = `
		INSERT INTO protection_changes (id, player_id, at, changed_by, guard)
		VALUES ((SELECT coalesce(max(id), 0) + 1 FROM protection_changes), ?, ?, ?, ?)`
	guard, err := json.Marshal(changed.Guard)
	return errors.Join(err, tx.Exec(query, changed.ID, at.UnixMilli(), side, string(guard)))
}

// Person is a hash that recognises a player after their account has been erased, or lost in a restore. Their number would not do,
// because they get a new one, and a restored database gives the old one to somebody else.
type Person string

// PersonOf returns the hash of a player who has not been erased. A guest is known only by their number and the time of their creation.
func (in Installation) PersonOf(p Player) Person {
	known := p.Operator + " " + p.ExternalID
	if p.ExternalID == "" {
		known = fmt.Sprint(p.ID, p.CreatedAt.UnixMilli())
	}
	return Person(fmt.Sprintf("%x", sha256.Sum256([]byte(in.ID+" "+known))))
}

// WaitingBreaks returns the running breaks of the people who have no account.
func (tx *Tx) WaitingBreaks() (map[Person]protection.Break, error) {
	breaks := map[Person]protection.Break{}
	var person Person
	var b protection.Break
	const query = `SELECT person, until, excluded FROM waiting_breaks WHERE until > ?`
	err := tx.Each(query, []any{Now().UnixMilli()}, []any{&person, TimeColumn(&b.Until), &b.IsExclusion}, func() error {
		breaks[person] = b
		return nil
	})
	return breaks, err
}

// KeepBreak stores a break until its person has an account again.
func (tx *Tx) KeepBreak(person Person, b protection.Break) error {
	const query = `
		INSERT INTO waiting_breaks (person, until, excluded) VALUES (?, ?, ?)
		ON CONFLICT (person) DO UPDATE SET until = excluded.until, excluded = excluded.excluded`
	return tx.Exec(query, person, b.Until.UnixMilli(), b.IsExclusion)
}

// ResumeBreak puts a player on the break that is waiting for them, if there is one.
func (tx *Tx) ResumeBreak(person Person, player Player) error {
	const query = `DELETE FROM waiting_breaks WHERE person = ? RETURNING until, excluded`
	var waiting protection.Break
	if err := tx.One(query, []any{person}, TimeColumn(&waiting.Until), &waiting.IsExclusion); err != nil {
		return IgnoreNotFound(err)
	}
	return tx.ImposeBreak(player, waiting)
}

// ImposeBreak gives a player a break that they took before a restore or an erasure, unless they are on one that is as strict.
// The transaction must have locked their account, or created them.
func (tx *Tx) ImposeBreak(player Player, b protection.Break) error {
	now, before := Now(), player.Guard
	player.Guard = before.OnBreak(now, b)
	if player.Guard == before {
		return nil
	}
	detail := "until " + b.Until.Format(time.RFC3339)
	return errors.Join(
		tx.SaveGuard(player),
		tx.NoteProtection(player, "player", now),
		tx.Log(AuditEntry{Actor: TheServer, Action: "resume-break", Subject: PlayerSubject(player.ID), Detail: detail}),
	)
}
