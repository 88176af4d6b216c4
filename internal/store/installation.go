package store

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/sabot-games/sabot/internal/base/iso4217"
)

// Installation is the identity of a database. Its ID, its kind of money and its currency never change.
type Installation struct {
	// ID tells databases apart. It is no secret.
	ID              string
	Money, Currency string
	// IsWhole is true if that currency has no decimals here. An installation from format 1 has two, whatever its currency.
	IsWhole bool
	// Restores counts the backups that the database descends from.
	Restores int
	// Era changes with each restore, also with a second restore of the same backup. After a restore the database gives out some
	// row ids and account versions for a second time, so they are unique only within one era.
	Era string
	// Secret is random, and is drawn at the first start in format 2. Checkpoints are hashed and encrypted with it.
	Secret string
}

// Install stores the kind of money and the currency at the first start, and refuses any others at later starts. At the first
// start after a restore it begins a new era.
func (tx *Tx) Install(money, currency string) (Installation, error) {
	decimals, _ := iso4217.Decimals(currency)
	if _, err := tx.Installation(); errors.Is(err, ErrNotFound) && decimals > 2 {
		return Installation{}, fmt.Errorf("the currency %s has %d decimals, and Sabot counts in hundredths", currency, decimals)
	}
	id := strings.ToLower(rand.Text()[:8])
	const first = `INSERT INTO installation (only_row, id, money, currency, is_whole) VALUES (1, ?, ?, ?, ?) ON CONFLICT DO NOTHING`
	const newEra = `UPDATE installation SET era = CAST(restores AS TEXT) || ? WHERE era NOT LIKE CAST(restores AS TEXT) || '.%'`
	err := errors.Join(
		tx.Exec(first, id, money, currency, decimals == 0),
		tx.Exec(newEra, "."+id),
		tx.Exec(`UPDATE installation SET secret = ? WHERE secret = ''`, rand.Text()),
		tx.adoptSeedKey(),
	)
	if err != nil {
		return Installation{}, err
	}
	in, err := tx.Installation()
	if err != nil {
		return in, err
	}
	return in, in.Admit(money, currency)
}

// Installation returns [ErrNotFound] if no server has started on the database yet.
func (tx *Tx) Installation() (in Installation, err error) {
	query := `SELECT id, money, currency, is_whole, restores, era, secret FROM installation`
	if isOutdated, err := tx.IsOutdated(); err != nil {
		return in, err
	} else if isOutdated {
		query = `SELECT id, money, currency, 0, restores, era, '' FROM installation`
	}
	err = tx.One(query, nil, &in.ID, &in.Money, &in.Currency, &in.IsWhole, &in.Restores, &in.Era, &in.Secret)
	return in, err
}

// Admit refuses settings that ask for another kind of money or another currency.
func (in Installation) Admit(money, currency string) error {
	if in.Money != money || in.Currency != currency {
		return fmt.Errorf("the database holds %s money in %s, but the settings ask for %s money in %s: "+
			"give its own settings with --config, or use another database",
			in.Money, in.Currency, money, currency)
	}
	return nil
}

// SwapSettings stores the settings of this start. It returns those of the start before, or nil if there was none.
func (tx *Tx) SwapSettings(settings map[string]string) (before map[string]string, err error) {
	text, err := json.Marshal(settings)
	err = errors.Join(err, tx.One(`SELECT settings FROM installation`, nil, JSONColumn(&before)),
		tx.Exec(`UPDATE installation SET settings = ?`, string(text)))
	return before, err
}
