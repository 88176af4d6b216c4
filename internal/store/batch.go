package store

import (
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/turnover"
)

// Batch is everything that a table stores in one commit, for one command or for many.
type Batch struct {
	Books       []Book
	Snapshots   []Snapshot
	Entries     []Entry
	Receipts    []Receipt
	Rounds      []Round
	Corrections []Correction
	Incidents   []Incident
	Disclosures []Disclosure
	Prizes      []Prize
	Turnover    turnover.Daily
	Wallets     WalletWork
	// Guarded has the players whose guard has changed.
	Guarded map[ledger.PlayerID]Player
	Sheet   *ledger.Sheet
}

// Save writes a batch. The number of its statements does not grow with that of its bets or players.
func (tx *Tx) Save(b Batch) error {
	for _, save := range []func() error{
		func() error { return tx.saveBooks(b.Books) },
		func() error { return tx.saveSnapshots(b.Snapshots) },
		func() error { return tx.saveEntries(b.Entries) },
		func() error { return tx.saveReceipts(b.Receipts) },
		func() error { return tx.saveResults(b.Corrections, b.Rounds) },
		func() error { return tx.saveRounds(b.Rounds) },
		func() error { return forEach(b.Corrections, tx.saveCorrection) },
		func() error { return tx.saveIncidents(b.Incidents, b.Corrections) },
		func() error { return tx.saveDisclosures(b.Disclosures) },
		func() error { return forEach(b.Prizes, tx.savePrize) },
		func() error { return tx.SaveWalletWork(b.Wallets) },
		func() error { return tx.saveGuards(b.Guarded) },
		func() error { return tx.saveTurnover(b.Turnover) },
		func() error { return forEach(b.Corrections, tx.saveRestatement) },
	} {
		if err := save(); err != nil {
			return err
		}
	}
	if err := tx.SaveSheet(b.Sheet); err != nil {
		return err
	}
	return tx.flush()
}

func forEach[Row any](rows []Row, do func(Row) error) error {
	for _, row := range rows {
		if err := do(row); err != nil {
			return err
		}
	}
	return nil
}
