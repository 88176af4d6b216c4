package checkpoint

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/sabot-games/sabot/internal/base/sealed"
	"github.com/sabot-games/sabot/internal/records/audit"
	"github.com/sabot-games/sabot/internal/store"
)

const mostFindings = 100

// Verify reads all that the checkpoint covers again. It returns the first difference in each list, or nothing if all is as it was.
// Play can go on meanwhile.
func (c *Checkpoint) Verify(ctx context.Context, db *store.Store) (findings []string, _ error) {
	err := db.Browse(ctx, func(tx *store.Tx) error {
		installation, err := c.installationIn(tx)
		if err != nil {
			return err
		}
		for _, covered := range c.covered() {
			finding, err := covered.verify(reader{tx, installation.Secret}, covered.list)
			if err != nil {
				return fmt.Errorf("%s cannot be read: %w", covered.list.title, err)
			}
			if finding != "" && len(findings) < mostFindings {
				findings = append(findings, finding)
			}
		}
		return nil
	})
	return findings, err
}

type coveredList struct {
	*chain
	list list
}

func (c *Checkpoint) covered() (all []coveredList) {
	for _, l := range lists {
		if c.Lists[l.name] != nil {
			all = append(all, coveredList{c.Lists[l.name], l})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.Books)) {
		all = append(all, coveredList{&c.Books[name].Journal, journalOf(name)}, coveredList{&c.Books[name].Ledger, ledgerOf(name)})
	}
	return all
}

func (c *Checkpoint) installationIn(tx *store.Tx) (store.Installation, error) {
	installation, err := tx.Installation()
	if store.IgnoreNotFound(err) != nil {
		return installation, err
	}
	return installation, c.admit(installation)
}

// IsSignerKnown reports whether the database's audit log names the key that has signed the checkpoint.
func (c *Checkpoint) IsSignerKnown(ctx context.Context, db *store.Store) (bool, error) {
	return store.Get(ctx, db, func(tx *store.Tx) (bool, error) { return isAnnounced(tx, c.Signer) })
}

// An opening has the seeds in play and every balance, so it is encrypted with the installation's secret. If there is a seed key, it is
// encrypted with that too.
var placeOfOpening = store.SealedAt{Book: "a checkpoint"}

func sealOpening(tx *store.Tx, in store.Installation, opening audit.Opening) ([]byte, error) {
	var packed bytes.Buffer
	packing := gzip.NewWriter(&packed)
	err := errors.Join(json.NewEncoder(packing).Encode(opening), packing.Close())
	return sealed.KeyOf(in.Secret).Seal([]byte(tx.Seal(packed.Bytes(), placeOfOpening)), format), err
}

// ReadOpening returns what an audit needs to start from the checkpoint.
func (c *Checkpoint) ReadOpening(tx *store.Tx) (opening audit.Opening, _ error) {
	installation, err := c.installationIn(tx)
	if err != nil {
		return opening, err
	}
	packed, err := sealed.KeyOf(installation.Secret).Open(c.Opening, format)
	if err == nil {
		packed, err = tx.Unseal(packed, placeOfOpening)
	}
	if err != nil {
		return opening, err
	}
	unpacked, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return opening, err
	}
	err = json.NewDecoder(unpacked).Decode(&opening)
	return opening, err
}
