package main

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/sabot-games/sabot/internal/records/audit"
	"github.com/sabot-games/sabot/internal/records/checkpoint"
	"github.com/sabot-games/sabot/internal/store"
)

// checkpointFlags are the audit's flags about checkpoints.
type checkpointFlags struct {
	Checkpoint *string `help:"Also fail if anything that this checkpoint covers was changed or removed." placeholder:"FILE"`
	From       *string `help:"Trust everything before this checkpoint, and replay only what came after." placeholder:"FILE"`
	Signer     *string `help:"The public key that must have signed them (default: any that the audit log names)." placeholder:"HEX"`
}

var signerForm = regexp.MustCompile(`^\s*[[:xdigit:]]{64}\s*$`)

// Validate refuses a flag with an empty value. Otherwise a script whose variable is not set would skip that check, and still pass the
// audit.
func (f checkpointFlags) Validate() error {
	for name, value := range map[string]*string{"--checkpoint": f.Checkpoint, "--from": f.From, "--signer": f.Signer} {
		if value != nil && *value == "" {
			return fmt.Errorf("%s is empty", name)
		}
	}
	if f.Signer != nil && f.Checkpoint == nil && f.From == nil {
		return errors.New("--signer needs --checkpoint or --from")
	}
	if f.Signer != nil && !signerForm.MatchString(*f.Signer) {
		return errors.New("--signer must be the 64 hexadecimal digits that sabot checkpoint prints")
	}
	return nil
}

// readCheckpoint reads a checkpoint's file and checks who has signed it. A signer other than --signer is an error. Without that flag,
// a signer whom the audit log does not name is returned as a finding.
func (f checkpointFlags) readCheckpoint(ctx context.Context, db *store.Store, path string) (*checkpoint.Checkpoint, []string, error) {
	c, err := checkpoint.Read(path)
	if err != nil {
		return nil, nil, err
	}
	if f.Signer != nil {
		if !strings.EqualFold(strings.TrimSpace(*f.Signer), string(c.Signer)) {
			return nil, nil, fmt.Errorf("%s is signed by %s, and not by the key of --signer", path, c.Signer)
		}
		return c, nil, nil
	}
	isKnown, err := c.IsSignerKnown(ctx, db)
	if err != nil || isKnown {
		return c, nil, err
	}
	return c, []string{fmt.Sprintf("the audit log does not name the key that has signed %s", path)}, nil
}

// compareWithCheckpoint returns a finding for each difference between the database and the file of --checkpoint. Without that flag,
// it does nothing.
func (f checkpointFlags) compareWithCheckpoint(ctx context.Context, db *store.Store) ([]string, error) {
	if f.Checkpoint == nil {
		return nil, nil
	}
	c, signerFindings, err := f.readCheckpoint(ctx, db, *f.Checkpoint)
	if err != nil {
		return nil, err
	}
	findings, err := c.Verify(ctx, db)
	if err != nil {
		return nil, err
	}
	fmt.Printf("Compared %d rows with the checkpoint of %s, signed by %s.\n", c.Rows(), c.MadeAt.Format(time.RFC3339), c.Signer)
	if c.Since.Before(c.MadeAt) {
		fmt.Printf("It continues every checkpoint since that of %s.\n", c.Since.Format(time.RFC3339))
	}
	return append(findings, signerFindings...), nil
}

// startOfReplay returns the state that the file of --from vouches for, and any finding about its signer. Without that flag, the
// replay starts from an empty database.
func (f checkpointFlags) startOfReplay(ctx context.Context, db *store.Store) (audit.Opening, []string, error) {
	if f.From == nil {
		return audit.Opening{}, nil, nil
	}
	c, signerFindings, err := f.readCheckpoint(ctx, db, *f.From)
	if err != nil {
		return audit.Opening{}, nil, err
	}
	opening, err := store.Get(ctx, db, c.ReadOpening)
	if err == nil {
		fmt.Printf("The replay starts from the checkpoint of %s, and takes all before it on trust.\n", c.MadeAt.Format(time.RFC3339))
	}
	return opening, signerFindings, err
}
