package app

import (
	"github.com/sabot-games/sabot/internal/engine/registry"
	"github.com/sabot-games/sabot/internal/store"
)

// install checks that the settings suit the database: the same kind of money, the same currency, and no table dropped while
// it holds stakes. A new database takes its kind of money and its currency from the settings.
func (a *App) install(tx *store.Tx) error {
	installation, err := tx.Install(a.config.Money, a.config.Currency)
	if err != nil {
		return err
	}
	a.installation = installation
	return registry.CheckSuccession(tx, a.config.Tables)
}

// logStart writes the start to the audit log, with an entry for each setting that has changed since the previous start.
func (a *App) logStart(tx *store.Tx) error {
	previous, err := tx.SwapSettings(a.config.Written)
	if err != nil {
		return err
	}
	if err := tx.Log(store.AuditEntry{Actor: "the server", Action: "start"}); err != nil {
		return err
	}
	for _, change := range a.config.Changes(previous) {
		entry := store.AuditEntry{Actor: "the settings file", Action: "change-setting", Subject: change[0], Detail: change[1]}
		if err := tx.Log(entry); err != nil {
			return err
		}
	}
	return nil
}
