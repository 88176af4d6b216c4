package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"

	"github.com/sabot-games/sabot/internal/base/plaintext"
	"github.com/sabot-games/sabot/internal/base/textfile"
	"github.com/sabot-games/sabot/internal/core/fair"
	"github.com/sabot-games/sabot/internal/records/proof"
)

const largestRecord = 1 << 20

type verifyCommand struct {
	File       string  `arg:"" help:"The record, as downloaded from the history."`
	Commitment *string `help:"The commitment (fingerprint) that you noted before you bet. The record must have it." placeholder:"SHA256"`
	PlayerSeed *string `help:"The seed that you gave a solo shoe, or '' for none. The record must have it." placeholder:"TEXT"`
}

func (c *verifyCommand) Run() error {
	text, err := textfile.Read(c.File, largestRecord)
	if err != nil {
		return fmt.Errorf("cannot read the record: %w", err)
	}
	record, err := proof.Read(text)
	if err != nil {
		return fmt.Errorf("%s is no record of a shoe or series: %w", c.File, err)
	}
	if err := c.compare(record); err != nil {
		return err
	}
	checked, err := proof.Check(record)
	if err != nil && asStored(record.PlayerSeed) != record.PlayerSeed {
		err = fmt.Errorf("%w\nNo table stores the player's seed %+.80q with such spaces or accents: was the file edited?", err, record.PlayerSeed)
	}
	if err != nil {
		return fmt.Errorf("%s fails the check: %w", c.File, err)
	}
	fmt.Printf("Commitment:    %s\nPlayer's seed: %.80q\n", record.Commitment, record.PlayerSeed)
	if len(record.Rounds) == 0 {
		fmt.Println("The seed matches the commitment. The record has no rounds, so there is nothing else to check.")
		return nil
	}
	fmt.Printf("Rounds:        %s\nThe record agrees with its seed in all %s.\n", describeRounds(record.Rounds), checked)
	fmt.Println("That shows nothing was changed after the bets if the lines above are what you saw when you played.")
	return nil
}

// compare checks that the record has the commitment and the player's seed that were given as flags.
func (c *verifyCommand) compare(record fair.Record) error {
	var commitment string
	if c.Commitment != nil {
		// A commitment that was copied from a page or a note can have spaces and line breaks in it.
		commitment = strings.Join(strings.Fields(*c.Commitment), "")
	}
	switch {
	case c.Commitment != nil && len(commitment) != 2*sha256.Size:
		return errors.New("--commitment takes all 64 characters, which the shield at the table opens")
	case c.Commitment != nil && !strings.EqualFold(commitment, record.Commitment):
		return fmt.Errorf("%s has another commitment than yours: %.64q", c.File, record.Commitment)
	case c.PlayerSeed != nil && *c.PlayerSeed != record.PlayerSeed && asStored(*c.PlayerSeed) != record.PlayerSeed:
		return fmt.Errorf("%s has another player's seed than yours: %.80q", c.File, record.PlayerSeed)
	}
	return nil
}

// asStored normalises the spaces and accents of a player's seed as a table does. A seed that a table would refuse is unchanged.
func asStored(seed string) string {
	if line, err := plaintext.Line(seed, len(seed)); err == nil {
		return line
	}
	return seed
}

func describeRounds(rounds []fair.ShownRound) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%d, from %.80q to %.80q", len(rounds), rounds[0].Round, rounds[len(rounds)-1].Round)
	for _, round := range rounds {
		if round.Void {
			fmt.Fprintf(&text, "; %.80q was voided", round.Round)
		}
	}
	return text.String()
}
