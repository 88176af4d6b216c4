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

// Validate makes an empty value an error. A script whose variable is not set would otherwise pass an audit that checks less than it thinks.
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

// read returns a checkpoint, and a finding if its signer is not to be trusted.
func (f checkpointFlags) read(ctx context.Context, db *store.Store, path string) (_ *checkpoint.Checkpoint, findings []string, _ error) {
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
	if !isKnown {
		findings = []string{fmt.Sprintf("the audit log does not name the key that has signed %s", path)}
	}
	return c, findings, err
}

// verify returns what differs from the checkpoint, if there is one.
func (f checkpointFlags) verify(ctx context.Context, db *store.Store) ([]string, error) {
	if f.Checkpoint == nil {
		return nil, nil
	}
	c, distrust, err := f.read(ctx, db, *f.Checkpoint)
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
	return append(findings, distrust...), nil
}

// opening returns what the replay starts from.
func (f checkpointFlags) opening(ctx context.Context, db *store.Store) (audit.Opening, []string, error) {
	if f.From == nil {
		return audit.Opening{}, nil, nil
	}
	c, distrust, err := f.read(ctx, db, *f.From)
	if err != nil {
		return audit.Opening{}, nil, err
	}
	opening, err := store.Get(ctx, db, c.ReadOpening)
	if err == nil {
		fmt.Printf("The replay starts from the checkpoint of %s, and takes all before it on trust.\n", c.MadeAt.Format(time.RFC3339))
	}
	return opening, distrust, err
}
