package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/sabot-games/sabot/internal/audit"
	"github.com/sabot-games/sabot/internal/games"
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
	return auditAloud(ctx, db)
}

func auditAloud(ctx context.Context, db *store.Store) error {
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
