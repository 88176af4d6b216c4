package store

import (
	"crypto/rand"
	"fmt"
	"strings"
)

// Installation is what a database is, for good.
type Installation struct {
	// ID tells databases apart. It is no secret.
	ID              string
	Money, Currency string
}

// Install fixes the kind of money and the currency the first time, and afterwards refuses any others.
func (tx *Tx) Install(money, currency string) (Installation, error) {
	id := strings.ToLower(rand.Text()[:8])
	if err := tx.exec(`INSERT INTO installation VALUES (1, ?, ?, ?) ON CONFLICT DO NOTHING`, id, money, currency); err != nil {
		return Installation{}, err
	}
	var in Installation
	if err := tx.one(`SELECT id, money, currency FROM installation`, nil, &in.ID, &in.Money, &in.Currency); err != nil {
		return in, err
	}
	if in.Money != money || in.Currency != currency {
		return in, fmt.Errorf("the database holds %s money in %s, but the settings ask for %s money in %s: use another data folder",
			in.Money, in.Currency, money, currency)
	}
	return in, nil
}
