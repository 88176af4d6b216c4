package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/sabot-games/sabot/internal/games"
	"github.com/sabot-games/sabot/internal/records/audit"
	"github.com/sabot-games/sabot/internal/store"
)

type auditCommand struct {
	dataFlags
	checkpointFlags
}

func (c *auditCommand) Run(ctx context.Context) error {
	return c.withStore(ctx, func(db *store.Store) error {
		outdated, err := store.Get(ctx, db, (*store.Tx).IsOutdated)
		if err != nil {
			return err
		}
		if outdated {
			return c.auditUpgradedCopy(ctx, db)
		}
		return c.auditAndPrint(ctx, db)
	})
}

// auditUpgradedCopy audits a database of an older format by upgrading a temporary copy. It leaves the database
// itself unchanged, because an older release may be using it, or may be needed again after a rollback.
func (f checkpointFlags) auditUpgradedCopy(ctx context.Context, db *store.Store) error {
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
	return f.auditAndPrint(ctx, upgraded)
}

func (f checkpointFlags) auditAndPrint(ctx context.Context, db *store.Store) error {
	findings, err := f.compareWithCheckpoint(ctx, db)
	if err != nil {
		return err
	}
	opening, signerFindings, err := f.startOfReplay(ctx, db)
	if err != nil {
		return err
	}
	// These are reported before the replay starts, because a changed database can keep the replay from finishing.
	findings = append(findings, signerFindings...)
	if len(findings) > 0 {
		fmt.Println(strings.Join(findings, "\n"))
		return errors.New("the database does not agree with the checkpoint: " + findings[0])
	}
	report, err := audit.RunFrom(ctx, db, games.All, opening)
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
