// Package checkpoint makes and verifies checkpoints: signed files that show later whether a database's records have been changed.
//
// A checkpoint has a hash chain over each list of records that only grows, such as a book's journal or the audit log. It is made by
// reading, so the tables do no work for it. docs/guides/checkpoints.md says what it proves and what it does not.
package checkpoint

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"github.com/sabot-games/sabot/internal/records/audit"
	"github.com/sabot-games/sabot/internal/store"
)

const format = "sabot-checkpoint/1"

// Checkpoint is the signed part of a checkpoint's file.
type Checkpoint struct {
	Format string    `json:"format"`
	MadeAt time.Time `json:"made_at"`
	// Installation and Era are those of the database. SecretHash shows whether it still has the secret that its rows were hashed with.
	Installation string `json:"installation"`
	Era          string `json:"era"`
	SecretHash   string `json:"secret_hash"`
	// Since is when the first checkpoint was made that this one continues. It stands for all from then on.
	Since time.Time `json:"since"`
	// Lists has a chain for each of [lists], by its name.
	Lists map[string]*chain `json:"lists"`
	Books map[string]*book  `json:"books"`
	// Opening is an [audit.Opening], compressed and encrypted.
	Opening []byte `json:"opening"`

	// Signer is the public key that has signed the file.
	Signer Signer `json:"-"`
}

// book has the chains of one book.
type book struct {
	Journal chain `json:"journal"`
	Ledger  chain `json:"ledger"`
}

// Rows returns the number of rows that the checkpoint covers.
func (c *Checkpoint) Rows() (rows int64) {
	for _, list := range c.Lists {
		rows += list.End.Rows
	}
	for _, b := range c.Books {
		rows += b.Journal.End.Rows + b.Ledger.End.Rows
	}
	return rows
}

// ErrOtherEra is the error for continuing a checkpoint from before a restore.
var ErrOtherEra = errors.New("the database has been restored since")

// limits is how far each list reached at the checkpoint's moment.
type limits struct {
	installation store.Installation
	lists        map[string]int64
	opening      audit.Opening
}

// Make returns a checkpoint of the database as it is now. Play can go on meanwhile.
//
// If earlier is not nil, Make reads only the rows that are new since then, and takes earlier over. The result is then as strict as
// earlier about the older rows, so a change that was made between the two cannot be signed into the later one.
func Make(ctx context.Context, db *store.Store, key ed25519.PrivateKey, earlier *Checkpoint) (*Checkpoint, error) {
	if err := db.Read(ctx, (*store.Tx).CheckSeedKey); err != nil {
		return nil, err
	}
	if err := announce(ctx, db, SignerOf(key)); err != nil {
		return nil, err
	}
	lastLine, err := db.LastFinalLogLine(ctx)
	if err != nil {
		return nil, err
	}
	c := &Checkpoint{Format: format, MadeAt: store.Now(), Signer: SignerOf(key), Lists: map[string]*chain{}, Books: map[string]*book{}}
	var reached limits
	err = db.Read(ctx, func(tx *store.Tx) (err error) {
		if reached, err = readLimits(tx); err == nil {
			c.Opening, err = sealOpening(tx, reached.installation, reached.opening)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	reached.lists[auditLog.name] = lastLine
	if err := c.follow(earlier, reached.installation); err != nil {
		return nil, err
	}
	return c, db.Browse(ctx, func(tx *store.Tx) error { return c.extend(reader{tx, reached.installation.Secret}, reached) })
}

func readLimits(tx *store.Tx) (reached limits, err error) {
	if reached.installation, err = tx.Installation(); err != nil {
		return reached, err
	}
	reached.lists = map[string]int64{}
	for _, list := range lists {
		var last int64
		if err := tx.One(`SELECT coalesce(max(`+list.position+`), 0) FROM `+list.from, nil, &last); err != nil {
			return reached, err
		}
		reached.lists[list.name] = last
	}
	reached.opening, err = audit.ReadOpening(tx)
	return reached, err
}

func hashOfSecret(in store.Installation) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte("checkpoint "+in.Secret)))
}

// follow makes c a checkpoint of an installation, which continues earlier unless that is nil.
func (c *Checkpoint) follow(earlier *Checkpoint, in store.Installation) error {
	c.Installation = in.ID
	c.Era = in.Era
	c.SecretHash = hashOfSecret(in)
	c.Since = c.MadeAt
	if earlier == nil {
		return nil
	}
	if err := earlier.admit(in); err != nil {
		return err
	}
	if earlier.Era != in.Era {
		return ErrOtherEra
	}
	c.Since = earlier.Since
	c.Lists = earlier.Lists
	c.Books = earlier.Books
	return nil
}

// ErrOtherDatabase is the error for a checkpoint that was not made of this database, or of one that it is a backup of.
var ErrOtherDatabase = errors.New("the checkpoint is of another database, or the table installation has been changed")

func (c *Checkpoint) admit(in store.Installation) error {
	if c.Installation != in.ID || c.SecretHash != hashOfSecret(in) {
		return ErrOtherDatabase
	}
	return nil
}

func (c *Checkpoint) extend(r reader, reached limits) error {
	for _, list := range lists {
		c.Lists[list.name] = cmp.Or(c.Lists[list.name], &chain{})
		if err := c.Lists[list.name].extend(r, list, reached.lists[list.name]); err != nil {
			return err
		}
	}
	for name, entries := range reached.opening.Entries {
		b := cmp.Or(c.Books[name], &book{})
		c.Books[name] = b
		if err := errors.Join(b.Journal.extend(r, journalOf(name), entries), b.Ledger.extend(r, ledgerOf(name), entries)); err != nil {
			return err
		}
	}
	return nil
}

// announce writes a key into the audit log before it signs its first checkpoint. Someone who can change only the files then cannot
// sign them with a key of their own.
func announce(ctx context.Context, db *store.Store, signer Signer) error {
	return db.Write(ctx, func(tx *store.Tx) error {
		if err := requireServed(tx); err != nil {
			return err
		}
		if isKnown, err := isAnnounced(tx, signer); err != nil || isKnown {
			return err
		}
		return tx.Log(store.AuditEntry{Actor: store.TheServer, Action: "add-checkpoint-key", Subject: signer.subject()})
	})
}

func isAnnounced(tx *store.Tx, signer Signer) (bool, error) {
	lines, err := tx.AuditEntriesAfter(0, signer.subject())
	return len(lines) > 0, err
}

var errNotServed = errors.New("no server of this version has started on the database yet: start one, and then make the checkpoint")

func requireServed(tx *store.Tx) error {
	if isOutdated, err := tx.IsOutdated(); err != nil || isOutdated {
		return cmp.Or(err, errNotServed)
	}
	if in, err := tx.Installation(); in.Secret == "" {
		return cmp.Or(store.IgnoreNotFound(err), errNotServed)
	}
	return nil
}
