package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/sabot-games/sabot/internal/games"
	"github.com/sabot-games/sabot/internal/records/audit"
	"github.com/sabot-games/sabot/internal/store"
)

type auditCommand struct {
	dataFlags
}

func (c *auditCommand) Run(ctx context.Context) error {
	db, err := c.open(ctx, store.ToVisit)
	if err != nil {
		return err
	}
	defer db.Close()
	outdated, err := store.Get(ctx, db, (*store.Tx).IsOutdated)
	if err != nil {
		return err
	}
	if outdated {
		return auditUpgradedCopy(ctx, db)
	}
	return auditAndPrint(ctx, db)
}

// auditUpgradedCopy audits a database of an older format by upgrading a temporary copy. It leaves the database
// itself unchanged, because an older release may be using it, or may be needed again after a rollback.
func auditUpgradedCopy(ctx context.Context, db *store.Store) error {
	// The copy holds the shoes in play. Only the owner can read a folder that MkdirTemp has made.
	folder, err := os.MkdirTemp("", "sabot-audit-*")
	if err != nil {
		return fmt.Errorf("a database of an older format is audited in a temporary copy: %w", err)
	}
	defer os.RemoveAll(folder)
	fmt.Fprintf(os.Stderr, "The database keeps its older format until a server starts. Auditing an upgraded copy in %s...\n", folder)
	upgraded, err := db.UpgradedCopy(ctx, folder)
	if err != nil {
		return fmt.Errorf("cannot make the copy (TMPDIR chooses another place for it): %w", err)
	}
	defer upgraded.Close()
	return auditAndPrint(ctx, upgraded)
}

func auditAndPrint(ctx context.Context, db *store.Store) error {
	report, err := audit.Run(ctx, db, games.All)
	if err != nil {
		return fmt.Errorf("the audit could not finish: %w", err)
	}
	fmt.Printf("Replayed %d journal entries and %d rounds, with %d transfers between %d accounts.\n",
		report.Entries, report.Rounds, report.Transfers, report.Accounts)
	for _, finding := range report.Findings {
		fmt.Println(finding)
	}
	if len(report.Findings) > 0 {
		return errors.New("the database does not agree with its journal: " + report.Findings[0])
	}
	fmt.Println("Everything agrees, and the accounts sum to zero.")
	return nil
}
